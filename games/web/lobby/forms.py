"""The new-game form. Every field is optional and falls back to its default."""

import re
from typing import Any

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils.functional import lazy as deferred

from games.bots import LEVELS
from games.core.declined import Declined
from games.core.titles import clean_title
from games.lobby.past_rivals import past_rivals, rivals_by_handle
from games.models import Game, Player
from games.models.games import DEFAULT_SECONDS_PER_MOVE, MAX_TITLE_LENGTH
from games.text import digits, format_duration, lazy
from games.text.seat_names import seat_name

from .rule_fields import MODULE_CHOICES, MODULE_HINTS, NO_MODULE, RULE_FIELDS, chosen_rule_set

MAX_ADDRESS_LIST_LENGTH = 1000
_HOUR, _DAY = 3600, 86400
_CLOCK_SECONDS = (_HOUR, 12 * _HOUR, _DAY, 2 * _DAY, DEFAULT_SECONDS_PER_MOVE, 5 * _DAY, 7 * _DAY, 14 * _DAY)
_digits, _duration, _seat_name = deferred(digits, str), deferred(format_duration, str), deferred(seat_name, str)


def parse_addresses(text: str) -> list[str]:
    """Extract the addresses from a typed or pasted list, such as `ben@example.org, "Roy, Cleo" <cleo@example.org>`."""
    found: list[str] = []
    for piece in re.split(r"[,;،؛\n]", re.sub(r'"[^"<>]*"\s*(?=<)', "", text)):
        *named, rest = re.split(r"[<>]", piece)
        words = [word for index, part in enumerate(named) for word in part.split() if index % 2 or "@" in word]
        found += [*words, *rest.split()]
    cleaned = (word.strip("\"'()[].\u200e\u200f").removeprefix("mailto:") for word in found)
    return [word for word in cleaned if word not in ("", "and", "&", "و")]


def rival_choices(rivals: list[Player]) -> list[tuple[str, str]]:
    """Return each rival's handle and name. Equal names get a number added, the latest rival's being 1."""
    names = [rival.name for rival in rivals]
    return [
        (rival.handle, name if names.count(name) == 1 else f"{name} {digits(names[: at + 1].count(name))}")
        for at, (rival, name) in enumerate(zip(rivals, names, strict=True))
    ]


def choice_field(label: Any, choices: list[tuple[Any, Any]], initial: object = "", **kwargs: Any) -> forms.ChoiceField:
    errors = {"invalid_choice": lazy("Choose one from the list.")}
    return forms.ChoiceField(
        label=label, choices=choices, initial=str(initial), required=False, error_messages=errors, **kwargs
    )


def _bot_field(label: Any) -> forms.ChoiceField:
    return choice_field(label, [("", lazy("None")), *((level, _seat_name("", level)) for level in LEVELS)])


def _rule_field(label: Any, *choices: tuple[Any, Any]) -> forms.ChoiceField:
    return choice_field(label, [("", lazy("As in the rules chosen above")), *choices])


def _number_choices(maximum: int) -> list[tuple[int, Any]]:
    return [(number, _digits(number)) for number in range(1, maximum + 1)]


class _RivalsField(forms.MultipleChoiceField):
    def valid_value(self, value: str) -> bool:
        return True  # `clean_rivals` checks it: a game that has begun since may have pushed the rival off the list


class NewGameForm(forms.Form):
    module_hints = MODULE_HINTS

    friends = forms.CharField(
        label=lazy("Your friends’ addresses"),
        help_text=lazy("Each gets an invitation, and needs no account. A game has up to four players."),
        required=False,
        max_length=MAX_ADDRESS_LIST_LENGTH,
        error_messages={
            "max_length": lazy("That is too long for four addresses."),
            "null_characters_not_allowed": lazy("That holds a character that no address has."),
        },
        widget=forms.Textarea(
            {
                "rows": 2,
                "dir": "ltr",
                "inputmode": "email",
                "autocapitalize": "none",
                "spellcheck": "false",
                "placeholder": "ben@example.org, cleo@example.org",
            }
        ),
    )
    rivals = _RivalsField(label=lazy("Past rivals to invite"), required=False, widget=forms.CheckboxSelectMultiple)
    only_hosts = forms.BooleanField(label=lazy("I only host this game, and do not play"), required=False)
    title = forms.CharField(
        label=lazy("Title (optional)"),
        help_text=lazy("It tells this game from your others, in lists and in the subject of its mail."),
        required=False,
        widget=forms.TextInput({"dir": "auto", "autocomplete": "off", "maxlength": MAX_TITLE_LENGTH}),
    )
    open_seats = choice_field(lazy("Seats to fill by link"), [(0, lazy("None")), *_number_choices(4)], 0)
    bot = _bot_field(lazy("Bot"))
    rules = choice_field(lazy("Rules"), [("house", lazy("House rules")), ("classic", lazy("Classic rules"))], "house")
    module = choice_field(lazy("Base game or expansion"), MODULE_CHOICES, NO_MODULE, widget=forms.RadioSelect)
    clock = choice_field(
        lazy("Time for a move"),
        [*((seconds, _duration(seconds)) for seconds in _CLOCK_SECONDS), ("none", lazy("No clock"))],
        DEFAULT_SECONDS_PER_MOVE,
    )
    first_seat = choice_field(
        lazy("Who moves first"),
        [
            (Game.FirstSeat.DRAWN.value, lazy("Drawn at random")),
            (Game.FirstSeat.IN_ORDER.value, lazy("In the order given, me first")),
            (Game.FirstSeat.GUEST.value, lazy("In the order given, me last")),
        ],
        Game.FirstSeat.DRAWN.value,
    )
    public = forms.BooleanField(
        label=lazy("List it in the lobby, where anyone can take a free seat or watch"), required=False
    )

    nobles_dealt = _rule_field(
        lazy("Nobles dealt"), ("none", lazy("One more than there are players")), *_number_choices(10)
    )
    nobles_come_together = _rule_field(
        lazy("Several nobles due at once"), ("yes", lazy("All come")), ("no", lazy("One comes a turn"))
    )
    reserve_limit = _rule_field(lazy("Reserved cards in hand"), ("none", lazy("No limit")), *_number_choices(5))
    gold_limit = _rule_field(lazy("Gold in hand"), ("none", lazy("No limit")), *_number_choices(5))
    ties_are_shared = _rule_field(
        lazy("A tie on points"), ("yes", lazy("The win is shared")), ("no", lazy("The fewest cards bought wins"))
    )

    stakes = choice_field(
        lazy("Rating and hints"),
        [("rated", lazy("Rated")), ("unrated", lazy("Unrated")), ("hints", lazy("Unrated, with hints"))],
        "rated",
        help_text=lazy("A game with a bot is never rated. One against bots only always has hints."),
    )
    on_timeout = choice_field(
        lazy("When time runs out"),
        [
            (Game.OnTimeout.STAND_IN.value, lazy("A stand-in plays one move")),
            (Game.OnTimeout.FORFEIT.value, lazy("The player forfeits")),
            (Game.OnTimeout.NOTHING.value, lazy("Nothing happens")),
        ],
        Game.OnTimeout.STAND_IN.value,
    )
    skip_weekends = forms.BooleanField(label=lazy("Stop the clock at weekends"), required=False)
    second_bot = _bot_field(lazy("Second bot"))
    third_bot = _bot_field(lazy("Third bot"))
    language = choice_field(
        lazy("Language of the invitations"),
        [("", lazy("The same as mine")), *settings.LANGUAGES],
        help_text=lazy("Friends who play here already keep their own."),
    )

    def __init__(self, host: Player, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.host = host
        rivals = self.fields["rivals"]
        assert isinstance(rivals, _RivalsField)
        rivals.choices = rival_choices(past_rivals(host))

    def clean_rivals(self) -> list[Player]:
        try:
            return rivals_by_handle(self.host, self.cleaned_data["rivals"])
        except Declined as declined:
            raise forms.ValidationError(declined.message) from None

    def clean_title(self) -> str:
        try:
            return clean_title(self.cleaned_data["title"])
        except Declined as declined:
            raise forms.ValidationError(declined.message) from None

    def rule_fields(self) -> list[forms.BoundField]:
        """Return the fields that override single rules of the chosen preset."""
        return [self[name] for name in RULE_FIELDS]

    def advanced_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("stakes", "on_timeout", "skip_weekends", "second_bot", "third_bot", "language")]

    def game_options(self) -> dict[str, Any]:
        """Return the keyword arguments for `host_game`. The form must be valid."""
        chosen = {name: self.cleaned_data[name] or field.initial or "" for name, field in self.fields.items()}
        return {
            "title": chosen["title"],
            "rules": chosen_rule_set(chosen),
            "invitees": parse_addresses(chosen["friends"]),
            "rivals": self.cleaned_data["rivals"],
            "host_plays": not chosen["only_hosts"],
            "first_seat": chosen["first_seat"],
            "bots": [chosen[name] for name in ("bot", "second_bot", "third_bot") if chosen[name]],
            "open_seats": int(chosen["open_seats"]),
            "seconds_per_move": None if chosen["clock"] == "none" else int(chosen["clock"]),
            "rated": chosen["stakes"] == "rated",
            "hints": chosen["stakes"] == "hints",
            "public": bool(chosen["public"]),
            "skip_weekends": bool(chosen["skip_weekends"]),
            "on_timeout": chosen["on_timeout"],
            "language": chosen["language"],
        }
