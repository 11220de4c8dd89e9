"""What the table's forms may send."""

from django import forms

from games.engine.parsing import MAX_MOVE_LENGTH as LONGEST_MOVE
from games.play.plans import MAX_LENGTH as LONGEST_LINE
from games.text import lazy

_TOO_LONG = {"max_length": lazy("That is longer than {most} characters, so nothing was done.", most=LONGEST_LINE)}
_NO_POSITION = lazy("That form did not say which turn it was for, so nothing was done. Send it again.")
_MAX_ENTRIES = 1_000_000


def _line() -> forms.CharField:
    return forms.CharField(required=False, max_length=LONGEST_LINE, error_messages=_TOO_LONG)


class CommandForm(forms.Form):
    """One command, one message or one plan, from a player who saw the table at `position`."""

    position = forms.IntegerField(
        min_value=0,
        max_value=_MAX_ENTRIES,
        error_messages=dict.fromkeys(("required", "invalid", "min_value", "max_value"), _NO_POSITION),
    )
    move = _line()
    say = _line()
    plan = _line()
    heard = forms.IntegerField(required=False, min_value=0, max_value=_MAX_ENTRIES)  # remarks on the page
    sure = forms.BooleanField(required=False)  # the page has asked "do you really want to resign?"


class QueryForm(forms.Form):
    """The query of a table's address. A field that is not valid counts as absent."""

    move = forms.CharField(required=False, max_length=LONGEST_MOVE)  # picked, and not yet confirmed
    at = forms.IntegerField(required=False, min_value=0, max_value=_MAX_ENTRIES)  # the position it was picked at
    to = forms.IntegerField(required=False, min_value=0, max_value=_MAX_ENTRIES)  # the replay's slider
    chat = forms.IntegerField(required=False, min_value=1, max_value=_MAX_ENTRIES)  # the last remark to show
    seal = forms.CharField(required=False)
