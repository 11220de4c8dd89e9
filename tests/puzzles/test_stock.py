"""The included puzzles, and how a site makes more."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.bots.endings import forced_win
from games.bots.puzzles import same_up_to_payment
from games.core.queue import Broker
from games.engine import winners
from games.jobs import puzzles as job
from games.models import StoredPuzzle
from games.puzzles import stock
from games.puzzles.puzzle import Puzzle
from tests.support.page_text import press
from tests.support.puzzles import included


def assert_proved(puzzle):
    proof = forced_win(puzzle.view, puzzle.turns)
    assert (proof.turns, proof.moves) == (puzzle.turns, puzzle.winning)
    assert puzzle.line[0] in puzzle.winning
    assert all(same_up_to_payment(move, puzzle.line[0]) for move in puzzle.winning)
    assert tuple(winners(puzzle.after(puzzle.line).state)) == (puzzle.seat,)


def test_the_solver_proves_every_included_puzzle():
    assert {puzzle.grade for puzzle in included()} == {1, 2, 3, 4, 5}
    for puzzle in included():
        assert_proved(puzzle)


@pytest.mark.django_db
@pytest.mark.sqlite_only
def test_a_child_process_makes_a_proved_batch_at_most_twice_a_day(monkeypatch):
    monkeypatch.setattr(stock, "BATCH_SIZE", 1)
    monkeypatch.setattr(job.secrets, "randbits", lambda bits: 1)
    job.make_puzzles()
    job.make_puzzles()
    row = StoredPuzzle.objects.get()
    assert_proved(Puzzle.from_data(row.pk, row.data))


@pytest.mark.django_db
def test_only_an_answer_asks_for_more(client, monkeypatch, django_capture_on_commit_callbacks):
    sent = []
    monkeypatch.setattr(Broker, "send", lambda task, subject: sent.append(task))
    with django_capture_on_commit_callbacks(execute=True):
        page = client.get("/puzzles/")
    assert sent == []
    with django_capture_on_commit_callbacks(execute=True):
        press(client, page, give_up="on")
    assert sent == ["make_puzzles"]


@pytest.mark.django_db
def test_new_puzzles_go_to_days_that_have_begun_nowhere_and_the_stock_is_bounded(clock, monkeypatch):
    monkeypatch.setattr(stock, "MAX_STORED", 5)
    today, data = timezone.now().date(), included()[0].to_data()
    days = [today + timedelta(ahead) for ahead in range(3)]
    before = [stock.of_day(day).id for day in days]
    for _ in range(5):
        stock.add(data)
        clock.skip(seconds=1)
    after = [stock.of_day(day).id for day in days]
    assert after[:2] == before[:2] and after[2] != before[2]
    listed = [puzzle_id for ids in stock.ids_by_grade(today).values() for puzzle_id in ids]
    assert after[2] not in listed and len(listed) == len(included()) + 2
    stock.add(data)
    assert StoredPuzzle.objects.count() == 5
