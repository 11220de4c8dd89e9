"""Solving puzzles on the site, with no sign-in and no scripts."""

import re
from html import unescape

import pytest
from django.apps import apps

from games.core.thinking_time import Busy
from games.engine import legal_moves, play
from games.puzzles import stock
from games.puzzles.attempts import Verdict
from games.puzzles.defence import defend
from tests.support.page_text import press, words
from tests.support.puzzles import included, move_judged

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_only, pytest.mark.usefixtures("clock")]


def puzzle_of(turns):
    return next(puzzle for puzzle in included() if puzzle.turns == turns)


def page_of(client, puzzle):
    return client.get(f"/puzzles/{puzzle.id}/")


def send(client, page, move):
    return press(client, page, {"try": str(move)}, **{"try": ""})


def link_to(page, label):
    return unescape(re.search(rf'href="([^"]+)">{label}</a>', page.text)[1])


def test_a_fresh_site_has_a_puzzle_each_day_and_more_of_each_grade_and_stores_nothing(client, clock):
    monday = client.get("/puzzles/")
    for grade in ("Very easy", "Easy", "Medium", "Hard", "Very hard"):
        assert re.search(rf"uzzle · {grade}\b", words(client.get(link_to(monday, grade))))
    clock.skip(days=1)
    assert "Today's puzzle" in words(monday) and words(client.get("/puzzles/")) != words(monday)
    assert [model for model in apps.get_app_config("games").get_models() if model.objects.exists()] == []
    assert client.get("/puzzles/0/").status_code == 404


def test_the_page_is_the_same_whatever_the_solution_is(client, monkeypatch):
    puzzle = puzzle_of(2)
    source = re.sub(r'value="\w{64}"', "", page_of(client, puzzle).text)
    other = move_judged(puzzle, Verdict.WRONG)
    changed = puzzle.from_data(puzzle.id, puzzle.to_data() | {"winning": [str(other)], "line": [str(other)]})
    monkeypatch.setattr(stock, "find", lambda puzzle_id: changed)
    assert re.sub(r'value="\w{64}"', "", page_of(client, puzzle).text) == source


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_puzzle_is_played_to_the_end_against_the_best_defence(client, turns):
    puzzle = puzzle_of(turns)
    page = page_of(client, puzzle)
    for left, move in zip(range(turns, 0, -1), puzzle.line[::2], strict=False):
        assert f"Win in {left} turn" in words(page)
        page = send(client, page, move)
    assert "You have solved the puzzle" in words(page) and "You win" in words(page)
    assert link_to(page, "Next puzzle") != f"/puzzles/{puzzle.id}/"


def test_another_winning_form_of_the_solution_is_right_too(client):
    puzzle = next(puzzle for puzzle in included() if puzzle.turns == 2 and len(puzzle.winning) > 1)
    other = next(move for move in puzzle.winning if move != puzzle.line[0])
    assert "Right! Your rival has answered" in words(send(client, page_of(client, puzzle), other))


def test_a_spoiling_payment_or_return_is_named(client):
    puzzle = next(puzzle for puzzle in included() if move_judged(puzzle, Verdict.NEARLY))
    assert re.search(
        "Nearly.* spoil", words(send(client, page_of(client, puzzle), move_judged(puzzle, Verdict.NEARLY)))
    )


def test_a_wrong_move_is_told_the_rivals_answer_and_can_be_tried_again(client):
    puzzle = puzzle_of(2)
    wrong = move_judged(puzzle, Verdict.WRONG)
    page = send(client, page_of(client, puzzle), wrong)
    assert f"Your rival answers “{wrong}” with “{defend(puzzle.history.state, wrong, 2).reply}”." in words(page)
    assert "The solution is" not in words(page)
    page = send(client, page, puzzle.line[0])
    state = puzzle.after(puzzle.line[:2]).state
    too_little = next(move for move in legal_moves(state) if play(state, move).points[puzzle.seat] < 15)
    page = send(client, page, too_little)
    assert "Wrong." in words(page) and "Win in 1 turn" in words(page)


def test_text_that_is_no_legal_move_is_explained_and_stays_text(client):
    page = page_of(client, puzzle_of(1))
    assert "There is no card 99" in words(send(client, page, "buy 99"))
    refused = send(client, page, "<b>hello</b>")
    assert refused.status_code == 422 and "<b>hello" not in refused.text


def test_the_solution_is_shown_on_request_and_can_be_stepped_through(client):
    puzzle = puzzle_of(2)
    page = press(client, page_of(client, puzzle), give_up="on")
    assert f"The solution is “{puzzle.line[0]}”" in words(page)
    for _move in puzzle.line:
        page = client.get(link_to(page, "Next move"))
    assert "Next move" not in words(page) and "Next puzzle" in words(page)


def test_progress_that_was_altered_or_is_of_another_puzzle_opens_the_start(client):
    first, second = puzzle_of(1), puzzle_of(2)
    solved = send(client, page_of(client, first), first.line[0]).request["QUERY_STRING"]
    for address in (f"/puzzles/{second.id}/?{solved}", f"/puzzles/{first.id}/?{solved}x", "/puzzles/?at=%00:é&step=x"):
        assert "Win in" in words(client.get(address))


def test_a_busy_solver_keeps_nobody_from_solving(client, monkeypatch):
    def busy(*args, player):
        raise Busy("Busy.")

    monkeypatch.setattr("games.puzzles.attempts.think", busy)
    puzzle = puzzle_of(2)
    page = send(client, page_of(client, puzzle), move_judged(puzzle, Verdict.WRONG))
    assert "does not force the win in time" in words(page)
    assert "Solved!" in words(send(client, send(client, page, puzzle.line[0]), puzzle.line[2]))
