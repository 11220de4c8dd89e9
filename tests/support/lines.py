"""Builds a seat's view and lines of play from a few words, and asks why one line is better than another."""

from games.bots.review.lines import restored_line
from games.bots.review.reasons import reason_for
from games.engine import Hand, view
from games.text.reasons import reason_in_words
from tests.support.positions import position


def table(rival=None, **own):
    state = position(**own)
    return view(state._replace(hands=(state.hands[0], rival or Hand())), 0)


def line(start, text):
    """Play turns that are parted by semicolons. "buy 1 > 17" guesses that card 17 turns up."""
    turns = [turn.partition(" > ") for turn in text.split("; ") if turn]
    steps = restored_line(start, [(move, int(drawn or 0)) for move, _, drawn in turns])
    assert len(steps) == len(turns)
    return steps


def why(start, played, better, real=""):
    return reason_in_words(reason_for(start, *(line(start, text) for text in (played, better, real))), ["Ada", "Ben"])
