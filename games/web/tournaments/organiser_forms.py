"""The forms in which an organiser extends a round, removes a player, corrects a result, or ends a tournament."""

from typing import Any

from django import forms
from django.http import QueryDict

from games.models import Pairing, Round
from games.models.tournaments import MAX_REASON_LENGTH
from games.text import _, format_duration, join_list, lazy
from games.tournaments.entries import has_entered
from games.tournaments.loaded import LoadedTournament
from games.tournaments.options import Options
from games.tournaments.results import scored

from .game_options_form import GameOptionsForm

_DAY = 86400
_EXTENSION_DAYS = (1, 2, 3, 5, 7, 14, 28)
_FORFEIT = "forfeit"


def _reason_field() -> forms.CharField:
    attributes = {"dir": "auto", "autocomplete": "off", "maxlength": MAX_REASON_LENGTH}
    label = lazy("Reason, for the log (optional)")
    return forms.CharField(label=label, required=False, widget=forms.TextInput(attributes))


def _choice(label: str, choices: list[tuple[Any, str]], initial: object = None, gone: str = "") -> forms.ChoiceField:
    """`gone` says why a choice that the page offered is no longer on the list."""
    errors = {"required": _("Choose one from the list."), "invalid_choice": gone or _("Choose one from the list.")}
    return forms.ChoiceField(label=label, choices=choices, initial=initial, error_messages=errors)


class ActForm(forms.Form):
    """Several of these share a page, so the ids of their fields hold the name of the act."""

    reason = _reason_field()

    def __init__(self, act: str, data: QueryDict | None) -> None:
        super().__init__(data, auto_id=f"{act}-%s")


class ExtensionForm(ActForm):
    def __init__(self, loaded: LoadedTournament, data: QueryDict | None) -> None:
        super().__init__("extend", data)
        self.rounds = [each for each in loaded.rounds if each.state in (Round.State.STARTING, Round.State.PLAYING)]
        is_ladder, gone = loaded.tournament.is_ladder, _("Only a round that is being played can be extended.")
        choices = [(each.number, _players_in(loaded, each) if is_ladder else "") for each in self.rounds]
        self.fields["round"] = _choice(_("Game"), choices, next((each.number for each in self.rounds), None), gone)
        if not is_ladder:
            self.fields["round"].widget = forms.HiddenInput()
        lengths = [(days * _DAY, format_duration(days * _DAY)) for days in _EXTENSION_DAYS]
        self.fields["seconds"] = _choice(_("Extend by"), lengths, 7 * _DAY)


class RemovalForm(ActForm):
    def __init__(self, loaded: LoadedTournament, data: QueryDict | None) -> None:
        super().__init__("remove", data)
        entered = [(each.pk, loaded.names[each.pk]) for each in loaded.entrants.values() if has_entered(each)]
        self.has_players = bool(entered)
        choices = [("", _("Choose a player")), *sorted(entered, key=lambda each: each[1].casefold())]
        self.fields["entrant"] = _choice(_("Player"), choices, gone=_("That player is not in the tournament."))


class CorrectionForm(ActForm):
    def __init__(self, loaded: LoadedTournament, pairing: Pairing, data: QueryDict | None) -> None:
        super().__init__("correct", data)
        places = [(place, _("Place {place}", place=place)) for place in range(1, len(pairing.entrants) + 1)]
        results = scored(pairing, loaded.tournament.table)
        self.counted = [each.place if each.counts else None for each in results]
        self.place_names = [f"place-{seat}" for seat in range(len(results))]
        for name, result, place in zip(self.place_names, results, self.counted, strict=True):
            self.fields[name] = _choice(
                loaded.names[result.entrant], [*places, (_FORFEIT, _("Forfeit"))], place or _FORFEIT
            )

    def places(self) -> list[int | None]:
        chosen = (self.cleaned_data[name] for name in self.place_names)
        return [None if each == _FORFEIT else int(each) for each in chosen]


class ChangeForm(GameOptionsForm):
    reason = _reason_field()

    def __init__(self, loaded: LoadedTournament, data: QueryDict | None) -> None:
        super().__init__(Options.of(loaded.tournament), data, auto_id="change-%s")


def _players_in(loaded: LoadedTournament, challenge: Round) -> str:
    return join_list(loaded.names[each] for pairing in loaded.pairings_in(challenge) for each in pairing.entrants)
