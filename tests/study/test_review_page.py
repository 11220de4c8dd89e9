"""Tests of a review's page, and of the pages that step through its lines."""

import re

import pytest

from games.core import links
from games.core.rate_limits import RateLimit
from games.jobs import reviews
from games.models import Game, Job, Review
from games.study.reviews import findings_of
from tests.support import quick_review
from tests.support.in_process import import_game, run_due_tasks
from tests.support.page_text import words
from tests.support.reviewed_games import thrown_record
from tests.support.sign_in import client_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def loaded(monkeypatch):
    monkeypatch.setattr(reviews, "review", quick_review.review)
    monkeypatch.setattr(reviews, "run_in_subprocess", lambda run, history, timeout, progress: run(history, progress))
    record = thrown_record()
    return import_game(record, len(record["moves"]), [{"name": "<i>Ada"}, {}])


@pytest.fixture
def page(loaded):
    return links.game(loaded.game.pk, "review/")


def store(loaded, *turns, accuracy=(None, None), **findings):
    findings = findings or {"format": 2, "accuracy": accuracy}
    chances = [[0.5, 0.5]] * (loaded.game.position + 1)
    Review.objects.create(
        game=loaded.game, percent=100, attempts=1, findings=findings | {"chances": chances, "turns": turns}
    )


def first_format_turn(loaded):
    return {"number": 1, "seat": 0, "played": str(loaded.history.entries[0]), "better": "reserve deck 1", "loss": 0.25}


@pytest.mark.sqlite_only
def test_every_seat_has_a_part_and_every_move_a_mark_and_the_visitors_part_is_first(client, loaded, page):
    assert "<progress" in client.get(page).text and client.get(page, {"pulse": ""}).text == "0"
    run_due_tasks()
    assert client.get(page, {"pulse": ""}).text == "100"
    shown, last, found = client.get(page), loaded.game.position, findings_of(loaded.game)
    ben = words(shown, '<section id="seat-1"', "</section>")
    assert ben.startswith(f"Ben Accuracy {found.accuracy[1]}%") and f"Move {last}, round {last // 2} Blunder" in ben
    assert "It missed a move that wins by force" in ben and f"/retry/{last}/" in shown.text
    assert sorted(map(int, re.findall(r'id="move-(\d+)"', shown.text))) == list(range(1, last + 1))
    assert shown.text.partition('id="every-move"')[2].count("badge graded") == last
    assert re.findall(r'<h2 id="name-\d">(.*?)<', shown.text) == ["&lt;i&gt;Ada", "Ben"] and "<i>" not in shown.text
    for own in (client_of(loaded.seats[1].player).get(page), client.get(links.seat(loaded.seats[1], "review/"))):
        assert re.findall(r'<h2 id="name-\d">(.*?)<', own.text) == ["Ben (you)", "&lt;i&gt;Ada"]
    assert not Job.objects.exists()


@pytest.mark.sqlite_only
def test_a_seat_with_no_mistake_or_no_move_is_told_so(client, loaded, page):
    store(loaded, first_format_turn(loaded) | {"chance": 0.5, "loss": 0.02}, accuracy=(78, None))
    said = words(client.get(page))
    assert "found no mistake in the moves of <i>Ada" in said and "Ben made no move to review" in said


@pytest.mark.sqlite_only
def test_a_line_is_stepped_through_by_links_and_its_guesses_are_called_so(client, loaded, page):
    start = loaded.history.states[0]
    taken, guess = start.table[0], start.decks[0][5]
    better = [[f"reserve {taken}", guess], [f"reserve {guess}", 0]]
    lines = {"better_line": better, "played_line": [[str(loaded.history.entries[0]), 0]], "reason": {"kind": "unclear"}}
    store(loaded, first_format_turn(loaded) | {"chance": 0.3} | lines, accuracy=(4, None))
    for base in (page, links.seat(loaded.seats[0], "review/")):
        path = base.removeprefix(links.site(""))
        assert f'href="{path}1/better/0/"' in client.get(base).text
        first, second, last = (client.get(f"{base}1/better/{step}/") for step in range(3))
        assert f'href="{path}1/better/1/#status"' in first.text and "its guess" not in words(first)
        assert f"Card {guess} is its guess at what would turn up." in words(second)
        assert "not what was played" in words(last) and "The line ends here." in words(last)
        assert client.get(f"{base}1/played/1/").status_code == 200
    for missing in ("1/better/3/", "1/other/0/", "2/better/0/", "0/better/0/"):
        assert client.get(page + missing).status_code == 404


def test_a_running_game_has_no_lines(client):
    assert client.get(links.game(import_game(played=4).game.pk, "review/1/better/0/")).status_code == 404


def test_a_review_of_the_first_format_opens_and_is_written_anew(client, loaded, page):
    store(loaded, first_format_turn(loaded), old=True)
    shown = client.get(page)
    assert "That cost about 25% of a win." in shown.text and "<progress" in shown.text
    assert client.get(page, {"pulse": ""}).text == "0"
    run_due_tasks()
    assert "Every move" in client.get(page).text


def test_past_the_limit_an_old_review_still_opens_and_a_missing_one_is_refused(client, loaded, page, monkeypatch):
    monkeypatch.setattr(RateLimit, "consume", lambda *_: False)
    assert client.get(page).status_code == 429
    store(loaded, first_format_turn(loaded), old=True)
    assert "That cost about 25%" in client.get(page).text and not Job.objects.exists()


def test_a_spectators_review_waits_behind_others_until_a_player_asks_for_it(client, loaded, page):
    client.get(page)
    assert Job.objects.get().bulk
    client.get(links.seat(loaded.seats[0], "review/"))
    assert not Job.objects.get().bulk


def test_a_failed_review_is_tried_again_only_by_its_button(client, loaded, page):
    Review.objects.create(game=loaded.game, attempts=3, failed=True)
    assert "could not be written" in client.get(page).text and not Job.objects.exists()
    assert "<progress" in client.post(page).text
    run_due_tasks()
    assert findings_of(loaded.game)


def test_the_moves_that_a_game_copied_from_another_are_not_reviewed(client, loaded, page):
    Game.objects.update(continued_at=loaded.game.position - 1)
    client.get(page)
    run_due_tasks()
    assert [turn.number for turn in findings_of(loaded.game).turns] == [loaded.game.position]
