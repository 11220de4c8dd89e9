"""Forms for signing in and for changing a player's settings, mail address and vacation."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.utils.dates import WEEKDAYS

from games.core.declined import Declined
from games.core.player_identity import clean_name
from games.engine.vocabulary import VOCABULARIES
from games.models.players import MAX_NAME_LENGTH
from games.text import _, join_list, language, lazy
from games.text.times import zone_name

_WEEKENDS = ("56", "45", "34", "4", "6")  # each digit is a weekday, with Monday as 0
_ADDRESS_ERRORS = dict.fromkeys(("required", "max_length", "null_characters_not_allowed"), lazy("Give a mail address."))


@cache
def _time_zones() -> list[str]:
    return ["UTC", *sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))]


def _weekend_choices() -> list[tuple[str, str]]:
    named = [(days, join_list(WEEKDAYS[int(day)] for day in days)) for days in _WEEKENDS]
    return [("", _("As is usual for my language")), *named]


def _time_field(label: Any, help_text: Any = "") -> forms.TimeField:
    return forms.TimeField(
        label=label,
        help_text=help_text,
        required=False,
        input_formats=["%H:%M", "%H:%M:00"],
        widget=forms.TimeInput({"type": "time"}, "%H:%M"),
        error_messages={"invalid": lazy("Give an hour such as 22:00.")},
    )


def _email_field(label: Any) -> forms.CharField:
    widget = forms.EmailInput({"autocomplete": "email", "autocapitalize": "none"})
    return forms.CharField(label=label, max_length=254, widget=widget, error_messages=_ADDRESS_ERRORS)


class SignInForm(forms.Form):
    email = _email_field(lazy("Your mail address"))


class EmailChangeForm(forms.Form):
    email = _email_field(lazy("New address"))


class CodeForm(forms.Form):
    code = forms.CharField(
        label=lazy("The code from the mail"),
        max_length=40,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "one-time-code", "dir": "ltr"}),
    )


class WelcomeForm(forms.Form):
    """Asks a new player for their name and time zone."""

    name = forms.CharField(
        label=lazy("Your name at the table"),
        widget=forms.TextInput({"maxlength": MAX_NAME_LENGTH, "autocomplete": "nickname", "dir": "auto"}),
        error_messages={"required": lazy("A name cannot be empty.")},
    )
    time_zone = forms.ChoiceField(label=lazy("Time zone"))

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        field, current = self.fields["time_zone"], self.initial["time_zone"]
        assert isinstance(field, forms.ChoiceField)
        # Always offer the current zone: one that was set by mail may not be in the list.
        keys = dict.fromkeys([current, *VOCABULARIES[language()].time_zones, *_time_zones()])
        field.choices = [(key, zone_name(key)) for key in keys]

    def clean_name(self) -> str:
        try:
            return clean_name(self.cleaned_data["name"])
        except Declined as declined:
            raise forms.ValidationError(declined.message) from None


class SettingsForm(WelcomeForm):
    language = forms.ChoiceField(label=lazy("Language"), choices=settings.LANGUAGES)
    weekend = forms.ChoiceField(label=lazy("My weekend"), choices=_weekend_choices, required=False)
    goes_to_next_game = forms.BooleanField(label=lazy("After a move, go straight to my next game"), required=False)
    text_only = forms.BooleanField(label=lazy("Send my mail as plain text"), required=False)
    receipts = forms.BooleanField(label=lazy("Send a receipt for each move by mail"), required=False)
    quiet_from = _time_field(lazy("Quiet from"))
    quiet_until = _time_field(lazy("Quiet until"))
    digest_at = _time_field(lazy("Daily digest at"), lazy("Get one mail a day for all your waiting games."))

    def clean(self) -> dict[str, Any]:
        starts, ends = self.cleaned_data.get("quiet_from"), self.cleaned_data.get("quiet_until")
        if (starts is None) != (ends is None) or (starts is not None and starts == ends):
            self.add_error("quiet_until", _("Give the hours at which your quiet time begins and ends."))
        return self.cleaned_data


class VacationForm(forms.Form):
    until = forms.CharField(
        label=lazy("For how long?"),
        help_text=lazy("Such as “10 days”, or “until 5 Jan”."),
        max_length=80,
        widget=forms.TextInput({"dir": "auto", "autocomplete": "off"}),
    )
    stand_in = forms.BooleanField(label=lazy("Let a stand-in play where another person is playing"), required=False)
