"""The form for a new game. Each field may be left out, and then has its default."""

import re
from dataclasses import replace
from typing import Any

from django import forms
from django.conf import settings
from django.utils.functional import lazy as deferred

from games.bots import LEVELS
from games.engine import RuleSet
from games.engine.ruleset import PRESETS
from games.models import Game
from games.models.games import THREE_DAYS
from games.text import digits, duration, lazy
from games.text.names import seat_name

MAX_CHARACTERS = 1000
_HOUR, _DAY = 3600, 86400
_CLOCKS = (_HOUR, 12 * _HOUR, _DAY, 2 * _DAY, THREE_DAYS, 5 * _DAY, 7 * _DAY, 14 * _DAY)
_RULES = ("nobles_dealt", "nobles_come_together", "reserve_limit", "gold_limit", "ties_are_shared")
_RULE_VALUES = {"none": None, "yes": True, "no": False}
_digits, _duration, _seat_name = deferred(digits, str), deferred(duration, str), deferred(seat_name, str)


def addresses_in(text: str) -> list[str]:
    """From a list as people type or paste one: `ben@example.org, "Roy, Cleo" <cleo@example.org>`."""
    found: list[str] = []
    for piece in re.split(r"[,;،؛\n]", re.sub(r'"[^"<>]*"\s*(?=<)', "", text)):
        *named, rest = re.split(r"[<>]", piece)
        words = [word for at, part in enumerate(named) for word in part.split() if at % 2 or "@" in word]
        found += [*words, *rest.split()]
    cleaned = (word.strip("\"'()[].\u200e\u200f").removeprefix("mailto:") for word in found)
    return [word for word in cleaned if word not in ("", "and", "&", "و")]


def _choice(label: Any, choices: list[tuple[Any, Any]], initial: object = "", **more: Any) -> forms.ChoiceField:
    wrong = {"invalid_choice": lazy("Choose one from the list.")}
    return forms.ChoiceField(
        label=label, choices=choices, initial=str(initial), required=False, error_messages=wrong, **more
    )


def _bot(label: Any) -> forms.ChoiceField:
    return _choice(label, [("", lazy("None")), *((level, _seat_name("", level)) for level in LEVELS)])


def _rule(label: Any, *choices: tuple[Any, Any]) -> forms.ChoiceField:
    return _choice(label, [("", lazy("As in the rules chosen above")), *choices])


def _numbers(most: int) -> list[tuple[int, Any]]:
    return [(number, _digits(number)) for number in range(1, most + 1)]


class NewGameForm(forms.Form):
    friends = forms.CharField(
        label=lazy("Your friends’ addresses"),
        help_text=lazy("Up to three. Each gets an invitation, and needs no account."),
        required=False,
        max_length=MAX_CHARACTERS,
        error_messages={
            "max_length": lazy("That is too long for three addresses."),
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
    open_seats = _choice(lazy("Seats to fill by link"), [(0, lazy("None")), *_numbers(3)], 0)
    bot = _bot(lazy("Bot"))
    rules = _choice(lazy("Rules"), [("house", lazy("House rules")), ("classic", lazy("Classic rules"))], "house")
    clock = _choice(
        lazy("Time for a move"),
        [*((seconds, _duration(seconds)) for seconds in _CLOCKS), ("none", lazy("No clock"))],
        THREE_DAYS,
    )
    public = forms.BooleanField(
        label=lazy("List it in the lobby, where anyone can take a free seat or watch"), required=False
    )

    nobles_dealt = _rule(lazy("Nobles dealt"), ("none", lazy("One more than there are players")), *_numbers(10))
    nobles_come_together = _rule(
        lazy("Several nobles due at once"), ("yes", lazy("All come")), ("no", lazy("One comes a turn"))
    )
    reserve_limit = _rule(lazy("Reserved cards in hand"), ("none", lazy("No limit")), *_numbers(5))
    gold_limit = _rule(lazy("Gold in hand"), ("none", lazy("No limit")), *_numbers(5))
    ties_are_shared = _rule(
        lazy("A tie on points"), ("yes", lazy("The win is shared")), ("no", lazy("The fewest cards bought wins"))
    )

    stakes = _choice(
        lazy("Rating and hints"),
        [("rated", lazy("Rated")), ("unrated", lazy("Unrated")), ("hints", lazy("Unrated, with hints"))],
        "rated",
        help_text=lazy("A game with a bot is never rated."),
    )
    on_timeout = _choice(
        lazy("When time runs out"),
        [
            (Game.OnTimeout.STAND_IN.value, lazy("A stand-in plays one move")),
            (Game.OnTimeout.FORFEIT.value, lazy("The player forfeits")),
            (Game.OnTimeout.NOTHING.value, lazy("Nothing happens")),
        ],
        Game.OnTimeout.STAND_IN.value,
    )
    skip_weekends = forms.BooleanField(label=lazy("Stop the clock at weekends"), required=False)
    second_bot = _bot(lazy("Second bot"))
    third_bot = _bot(lazy("Third bot"))
    language = _choice(
        lazy("Language of the invitations"),
        [("", lazy("The same as mine")), *settings.LANGUAGES],
        help_text=lazy("Friends who play here already keep their own."),
    )

    def own_rules(self) -> list[forms.BoundField]:
        return [self[name] for name in _RULES]

    def more_options(self) -> list[forms.BoundField]:
        return [self[name] for name in ("stakes", "on_timeout", "skip_weekends", "second_bot", "third_bot", "language")]

    def wishes(self) -> dict[str, Any]:
        """The arguments of `host_game`, from a valid form."""
        chosen = {name: self.cleaned_data[name] or field.initial or "" for name, field in self.fields.items()}
        return {
            "rules": _rule_set(chosen),
            "invitees": addresses_in(chosen["friends"]),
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


def _rule_set(chosen: dict[str, str]) -> RuleSet:
    changed: dict[str, Any] = {
        name: _RULE_VALUES[value] if value in _RULE_VALUES else int(value) for name in _RULES if (value := chosen[name])
    }
    return replace(PRESETS[chosen["rules"]], **changed)
