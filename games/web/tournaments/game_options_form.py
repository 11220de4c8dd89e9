"""The form for the options of a tournament's games, which an organiser chooses at first and can change later."""

from copy import deepcopy
from typing import Any

from django import forms
from django.http import QueryDict

from games.engine.modules import module_of
from games.engine.ruleset import PRESETS, RuleSet
from games.models import Tournament
from games.text import _, digits, format_duration, lazy
from games.tournaments.options import Options
from games.web.lobby.forms import NewGameForm, choice_field
from games.web.lobby.rule_fields import MODULE_HINTS, NO_MODULE, NOBLE_FIELDS, RULE_FIELDS, chosen_rule_set

Format = Tournament.Format
_DAY = 86400
_ROUND_DAYS = (1, 2, 3, 5, 7, 10, 14, 21, 28, 42, 56, 90, 180)
_RULE_WORDS = {"None": "none", "True": "yes", "False": "no"}


class GameOptionsForm(forms.Form):
    """A field that is left out keeps its value in `current`, but for a checkbox."""

    module_hints = MODULE_HINTS

    round_seconds = choice_field(lazy("A round lasts at most"), [])
    allows_undo = forms.BooleanField(label=lazy("Allow undo"), required=False)
    hints = forms.BooleanField(label=lazy("Allow hints, and leave the games unrated"), required=False)

    def __init__(self, current: Options, data: QueryDict | None = None, **arguments: Any) -> None:
        super().__init__(data, initial=_initial(current), **arguments)
        self.current = current
        for name in ("rules", "module", "clock", "on_timeout", "skip_weekends", *RULE_FIELDS):
            self.fields[name] = deepcopy(NewGameForm.base_fields[name])
        clocks = {int(value) for value, _label in self._choices("clock") if value != "none"}
        self._offer("clock", _durations({*clocks, current.seconds_per_move}))
        lengths = _durations({days * _DAY for days in _ROUND_DAYS} | {current.round_length})
        self._offer("round_seconds", lengths)
        for name in RULE_FIELDS:  # the operator can choose numbers that the list lacks
            if self.initial[name] not in [str(value) for value, _label in self._choices(name)]:
                self._offer(name, [*self._choices(name), (self.initial[name], digits(self.initial[name]))])
        if current.format == Format.LADDER:
            self.fields["round_seconds"].label = _("A challenge lasts at most")
            del self.fields["on_timeout"]

    def game_fields(self) -> list[forms.BoundField]:
        names = ("rules", "clock", "on_timeout", "skip_weekends", "allows_undo", "hints")
        return [self[name] for name in names if name in self.fields]

    def rule_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in RULE_FIELDS]

    def changeable_options(self) -> dict[str, Any]:
        """Return the values of `options.CHANGEABLE_FIELDS`. The form must be valid."""
        chosen, current = self.cleaned_data, self.current
        return {
            "rules": chosen_rule_set(
                chosen | {name: chosen[name] or self.initial[name] for name in ("rules", "module")}
            ),
            "seconds_per_move": int(chosen["clock"] or current.seconds_per_move),
            "on_timeout": chosen.get("on_timeout") or current.on_timeout,
            "round_seconds": int(chosen["round_seconds"] or 0) or current.round_seconds,
            **{name: chosen[name] for name in ("skip_weekends", "allows_undo", "hints")},
        }

    def _choices(self, name: str) -> list[tuple[Any, Any]]:
        return list(self.fields[name].widget.choices)

    def _offer(self, name: str, choices: list[tuple[Any, Any]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices


def _durations(seconds: set[int]) -> list[tuple[Any, Any]]:
    return [(each, format_duration(each)) for each in sorted(seconds)]


def _preset_of(rules: RuleSet) -> str:
    """Return the preset as changes to which the rules are shown: their own, or else the house rules.

    Under a module without nobles the form cannot change the nobles' rules, so those tell the preset.
    """
    compared = RULE_FIELDS if module_of(rules).has_nobles else NOBLE_FIELDS
    for name, preset in PRESETS.items():
        if all(getattr(preset, rule) == getattr(rules, rule) for rule in compared):
            return name
    return "house"


def _initial(options: Options) -> dict[str, Any]:
    """Return the fields' values for these options."""
    preset = _preset_of(options.rules)
    rules = {name: str(getattr(options.rules, name)) for name in RULE_FIELDS}
    usual = {name: str(getattr(PRESETS[preset], name)) for name in RULE_FIELDS}
    changed = {name: "" if value == usual[name] else _RULE_WORDS.get(value, value) for name, value in rules.items()}
    # As the text that a browser sends, so that Django can tell which fields have changed.
    plain = {name: str(value) if type(value) is int else value for name, value in vars(options).items()}
    return (
        plain
        | changed
        | {"rules": preset, "module": options.rules.module or NO_MODULE, "clock": plain["seconds_per_move"]}
    )
