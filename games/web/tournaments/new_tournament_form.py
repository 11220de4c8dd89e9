"""The form for a new tournament, but for its roster."""

from datetime import datetime, time, timedelta
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone

from games.core.declined import Declined
from games.core.titles import clean_title
from games.lobby.hosting import MAX_PLAYERS, MIN_PLAYERS
from games.models import Player, Tournament
from games.models.games import MAX_TITLE_LENGTH
from games.text import _, digits, format_duration, lazy, ngettext
from games.text.times import format_hour
from games.tournaments import options as limits
from games.tournaments.creation import DEFAULT_TIME_TO_ENTER, MAX_TIME_TO_ENTER
from games.tournaments.options import Options
from games.tournaments.wording import format_name
from games.web.lobby.forms import choice_field

from .game_options_form import GameOptionsForm

Format = Tournament.Format
START_HOUR = time(9)
_SEASON_COUNTS = (1, 2, 3, 4, 5, 6, 8, 10, 12)
_NUMBER_FIELDS = ("table", "round_count", "season_count", "division_size", "promoted")
_FIELD_OF_REFUSAL = {"bad_rounds": "round_count", "bad_league": "promoted"}


class NewTournamentForm(GameOptionsForm):
    name = forms.CharField(
        label=lazy("Name of the tournament"),
        error_messages={"required": lazy("A name cannot be empty.")},
        widget=forms.TextInput({"dir": "auto", "autocomplete": "off", "maxlength": MAX_TITLE_LENGTH}),
    )
    format = choice_field(lazy("Format"), [], widget=forms.RadioSelect)
    table = choice_field(lazy("Players at a table"), [])
    plays = forms.BooleanField(label=lazy("I play too"), required=False, initial=True)
    round_count = choice_field(lazy("Rounds"), [])
    start_day = forms.DateField(
        label=lazy("Start date"),
        required=False,
        input_formats=["%Y-%m-%d"],
        error_messages={"invalid": lazy("Write the date as year-month-day.")},
        widget=forms.DateInput({"type": "date"}),
    )
    season_count = choice_field(lazy("Seasons"), [])
    division_size = choice_field(lazy("Players in a division"), [])
    promoted = choice_field(lazy("Players who go up or down"), [])

    def __init__(self, organiser: Player, data: QueryDict | None = None) -> None:
        super().__init__(Options(Format.ROUND_ROBIN.value), data)
        self.zone = organiser.zone
        today = timezone.now().astimezone(self.zone).date()
        self.first_day, self.last_day = today + timedelta(days=1), today + MAX_TIME_TO_ENTER - timedelta(days=1)
        self.fields["start_day"].widget.attrs |= {"min": self.first_day.isoformat(), "max": self.last_day.isoformat()}
        self.fields["start_day"].help_text = _(
            "It starts at {hour} that day. With no date, it starts when all have answered, or else after {days} days.",
            hour=format_hour(START_HOUR),
            days=DEFAULT_TIME_TO_ENTER.days,
        )
        rounds = [
            (count, ngettext("{count} round", "{count} rounds", count)) for count in range(2, limits.MAX_ROUNDS + 1)
        ]
        usual_length = _("{time} for each seat", time=format_duration(limits.DEFAULT_ROUND_SECONDS_A_SEAT))
        self._offer("format", [(each, format_name(each)) for each in Format.values])
        self._offer("table", _numbers(range(MIN_PLAYERS, MAX_PLAYERS + 1)))
        self._offer("round_count", [("", _("As many as the format needs")), (1, _("All games at once")), *rounds])
        self._offer("round_seconds", [("", usual_length), *self._choices("round_seconds")])
        self._offer("season_count", [("", _("Until an organiser ends it")), *_numbers(_SEASON_COUNTS)])
        self._offer("division_size", _numbers(range(limits.MIN_DIVISION_SIZE, limits.MAX_DIVISION_SIZE + 1)))
        self._offer("promoted", _numbers(range(1, limits.MAX_DIVISION_SIZE // 2 + 1)))

    def format_hints(self) -> dict[str, str]:
        return {
            Format.ROUND_ROBIN: _("Everyone meets everyone. A large field plays groups and a final."),
            Format.SWISS: _("A few rounds for any number of players, against rivals with like points."),
            Format.LADDER: _("No rounds and no end date: challenge those above you."),
            Format.LEAGUE: _("A round robin that repeats, with divisions, promotion and relegation."),
        }

    def clean_name(self) -> str:
        try:
            name = clean_title(self.cleaned_data["name"])
        except Declined as declined:
            raise forms.ValidationError(declined.message) from None
        if not name:
            raise forms.ValidationError(_("A name cannot be empty."))
        return name

    def clean_start_day(self) -> datetime | None:
        if (day := self.cleaned_data["start_day"]) is None:
            return None
        if not self.first_day <= day <= self.last_day:
            raise forms.ValidationError(_("Choose a day from tomorrow on, within the coming year."))
        return datetime.combine(day, START_HOUR, self.zone)

    def clean(self) -> dict[str, Any]:
        try:
            if not self.errors:
                limits.check(self.options())
        except Declined as declined:
            self.add_error(_FIELD_OF_REFUSAL.get(declined.code), declined.message)
        return self.cleaned_data

    def options(self) -> Options:
        """The form must be valid. A league's fields count for a league only."""
        chosen = self.cleaned_data
        format_ = chosen["format"] or self.current.format
        names = _NUMBER_FIELDS if format_ == Format.LEAGUE else _NUMBER_FIELDS[:2]
        numbers: dict[str, Any] = {name: int(chosen[name]) for name in names if chosen[name]}
        return Options(format_, **numbers, **self.changeable_options())


def _numbers(numbers: range | tuple[int, ...]) -> list[tuple[Any, Any]]:
    return [(number, digits(number)) for number in numbers]
