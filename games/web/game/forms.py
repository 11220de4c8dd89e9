"""Forms that validate the table page's POST data and query string."""

import re

from django import forms

from games.engine.parsing import MAX_MOVE_LENGTH
from games.play.plans import MAX_PLAN_LENGTH as MAX_LINE_LENGTH
from games.text import lazy

_LENGTH_ERRORS = {
    "max_length": lazy("That is longer than {most} characters, so nothing was done.", most=MAX_LINE_LENGTH)
}
_NO_POSITION = lazy("That form did not say which turn it was for, so nothing was done. Send it again.")
_MAX_NUMBER = 1_000_000
MAX_TAPS = 20  # in one request


def _line_field() -> forms.CharField:
    return forms.CharField(required=False, max_length=MAX_LINE_LENGTH, error_messages=_LENGTH_ERRORS)


class CommandForm(forms.Form):
    """Validates one command, chat message or plan, from a player who saw the table at `position`."""

    position = forms.IntegerField(
        min_value=0,
        max_value=_MAX_NUMBER,
        error_messages=dict.fromkeys(("required", "invalid", "min_value", "max_value"), _NO_POSITION),
    )
    era = forms.IntegerField(required=False, min_value=0)  # of the page; see games/core/eras.py
    move = _line_field()
    say = _line_field()
    plan = _line_field()
    offered = _line_field()  # the moves of the page's question about an extra token, parted by commas
    heard = forms.IntegerField(required=False, min_value=0, max_value=_MAX_NUMBER)  # how many remarks the page knew of
    sure = forms.BooleanField(required=False)  # the page has asked "do you really want to resign?"


class TapsField(forms.Field):
    """The ids of the buttons that were tapped, in order. Anything else is left out."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: list[str] | None) -> list[str]:
        return [tap for tap in (value or [])[:MAX_TAPS] if re.fullmatch(r"[a-z]+(-[0-9]{1,3})?", tap)]


class QueryForm(forms.Form):
    """Validates the table page's query string. Callers treat an invalid field as absent."""

    move = forms.CharField(required=False, max_length=MAX_MOVE_LENGTH)  # the draft move, picked but not confirmed
    at = forms.IntegerField(required=False, min_value=0, max_value=_MAX_NUMBER)  # the position it was picked at
    otherwise = forms.BooleanField(required=False)  # it is a second choice for the plan's last turn
    tap = TapsField(required=False)
    resign = forms.BooleanField(required=False)  # show the question
    played = forms.BooleanField(required=False)  # the player has come straight from a move in another game
    to = forms.IntegerField(required=False, min_value=0, max_value=_MAX_NUMBER)  # the position on the replay's slider
    chat = forms.IntegerField(required=False, min_value=1, max_value=_MAX_NUMBER)  # the last remark to show
    seal = forms.CharField(required=False)  # a mailed seal to compare with the deal's
