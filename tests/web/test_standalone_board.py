"""A board that belongs to no running game: it is drawn from a view, and takes a move by taps or by text."""

from random import Random

import pytest
from django.test import RequestFactory

from games.core.declined import Declined
from games.engine import HOUSE, Deal, parse, start, view
from games.web.game.standalone_board import StandaloneBoard

SEEN = view(start(HOUSE, 2, Deal.shuffled(HOUSE, 2, Random(1))), 0)
BOARD = StandaloneBoard(SEEN, ["Ada", "<Ben>"], 0, "/here/", {"line": "abc"})


def page(board, query="", **headers):
    request = RequestFactory().get(f"/here/{query}", headers=headers)
    return board.render(request, "game/standalone_page.html", {}).text


def tried(text):
    return BOARD.tried_move(RequestFactory().get("/here/", {"try": text}))


def test_taps_build_a_move_which_is_sent_with_the_boards_own_fields():
    html = page(BOARD, "?move=take+white+blue&tap=pile-3")
    assert 'name="try" value="take white blue red"' in html
    assert html.count('name="line" value="abc"') == 3
    assert "&lt;Ben&gt;" in html


def test_the_script_gets_only_the_board_and_the_bar():
    html = page(BOARD, "?tap=pile-3", **{"X-Picking": "1"})
    assert 'id="felt"' in html
    assert "<html" not in html


def test_a_board_without_a_path_takes_no_move_and_can_point_one_out():
    html = page(StandaloneBoard(SEEN, ["Ada", "Ben"], 0, marked_move=parse("take white blue red")), "?tap=pile-2")
    assert 'name="try"' not in html
    assert html.count("pile marked") == 3


@pytest.mark.parametrize("text", ["take red red", "I'll take two rubies please", "بردار قرمز قرمز"])
def test_a_move_is_read_as_a_command_or_in_own_words(text):
    assert tried(text) == parse("take red red")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("take red red red", "three"), ("hello", "not a move"), ("x" * 301, "300 characters"), ("\0", "not a move")],
)
def test_what_is_no_legal_move_is_refused_with_its_cause(text, cause):
    with pytest.raises(Declined, match=cause):
        tried(text)
