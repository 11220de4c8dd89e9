"""Loads a tournament with its entrants, rounds and pairings, for reading."""

import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from django.db import connection

from games.models import Entrant, Pairing, Round, Tournament
from games.text import _
from games.text.seat_names import seat_name

_MAX_CACHED = 8  # a round's end sends the same standings to every player
_loading = threading.Lock()  # or each thread that composes those mails would load the same rows
Value = TypeVar("Value")


@dataclass
class Rows:
    """A tournament's rows at one revision. Threads share them, so nothing may change them."""

    entrants: dict[int, Entrant]
    rounds: dict[int, Round]  # by number
    pairings: dict[int, list[Pairing]]  # by round number
    derived: dict[object, Any] = field(default_factory=dict)  # such as the standings
    _deriving: "threading.RLock" = field(default_factory=threading.RLock)

    def derive(self, key: object, compute: Callable[[], Value]) -> Value:
        """Return what `compute` gives for these rows. It runs once, however many threads ask at the same time."""
        with self._deriving:
            if key not in self.derived:
                self.derived[key] = compute()
            value: Value = self.derived[key]
        return value


@dataclass
class LoadedTournament:
    tournament: Tournament
    rows: Rows

    @property
    def entrants(self) -> dict[int, Entrant]:
        """Everyone who was asked or has entered, by id and in that order."""
        return self.rows.entrants

    @cached_property
    def rounds(self) -> list[Round]:
        return list(self.rows.rounds.values())

    @cached_property
    def pairings(self) -> list[Pairing]:
        return [pairing for of_round in self.rows.pairings.values() for pairing in of_round]

    @cached_property
    def names(self) -> dict[int, str]:
        """The name of each entrant who has taken part or said yes, by id. Equal names get a number added."""
        found = self.tournament.entrants.order_by("pk").values_list("member", "member__player__name")
        own_names = {member: seat_name(name or "", "") for member, name in found}
        named = [each for each in self.entrants.values() if each.state not in _UNNAMED or each.seed is not None]
        members = dict.fromkeys(entrant.member_id for entrant in named)
        unique = dict(zip(members, _made_unique([own_names[member] for member in members]), strict=True))
        return {entrant.pk: unique[entrant.member_id] for entrant in named}

    @property
    def title(self) -> str:
        return title_of(self.tournament)

    @property
    def round_count(self) -> int | None:
        """How many rounds it has. None on a ladder, before the start, and until the final's rounds are planned."""
        tournament = self.tournament
        if tournament.is_ladder or not self.rounds:
            return None
        if tournament.state == Tournament.State.FINISHED:
            return len(self.rounds)
        if tournament.format == Tournament.Format.SWISS:
            return tournament.round_count
        return None if self.rounds[-1].advancing else len(self.rounds)

    def entrant_of(self, member_id: int) -> Entrant | None:
        return next((each for each in reversed(self.entrants.values()) if each.member_id == member_id), None)

    def round(self, number: int) -> Round:
        """Raises KeyError."""
        return self.rows.rounds[number]

    def pairings_in(self, round_: Round) -> list[Pairing]:
        return self.rows.pairings[round_.number]

    def group_name(self, stage: int, group: int) -> str:
        """Return the name of a division, a group or the final, or "" if everyone plays together."""
        if self._group_counts.get(stage, 1) == 1:
            return _("Final") if stage else ""
        if self.tournament.format == Tournament.Format.LEAGUE:
            return _("Division {number}", number=group + 1)
        if stage:
            return _("Stage {stage}, group {number}", stage=stage + 1, number=group + 1)
        return _("Group {number}", number=group + 1)

    @cached_property
    def _group_counts(self) -> dict[int, int]:
        return Counter(stage for stage, _group in {(each.round.stage, each.group) for each in self.pairings})


_UNNAMED = (Entrant.State.ASKED, Entrant.State.DECLINED)  # an invitee's own name would reveal that they are known


def load_tournament(tournament_id: str) -> LoadedTournament:
    """Load a tournament for reading. Raises Tournament.DoesNotExist."""
    tournament = Tournament.objects.select_related("club").get(pk=tournament_id)
    if connection.in_atomic_block:  # it may be changing the rows, and may yet be rolled back
        return reload(tournament)
    with _loading:
        return LoadedTournament(tournament, _cached_rows(tournament_id, tournament.revision))


def reload(tournament: Tournament) -> LoadedTournament:
    """Load the rows of a tournament that is locked, or that is being audited."""
    return LoadedTournament(tournament, _load_rows(tournament.pk, tournament.revision))


def title_of(tournament: Tournament) -> str:
    if tournament.format == Tournament.Format.LEAGUE:
        return _("{name}, season {number}", name=tournament.name, number=tournament.season)
    return tournament.name


def _load_rows(tournament_id: str, _revision: int) -> Rows:
    """Read the rows that point at others first, so that a change in between leaves none pointing at nothing."""
    all_pairings = list(Pairing.objects.filter(round__tournament=tournament_id).order_by("pk"))
    rounds = {each.pk: each for each in Round.objects.filter(tournament=tournament_id).order_by("number")}
    entrants = {each.pk: each for each in Entrant.objects.filter(tournament=tournament_id).order_by("pk")}
    pairings: dict[int, list[Pairing]] = {each.number: [] for each in rounds.values()}
    for pairing in all_pairings:
        if round_ := rounds.get(pairing.round_id):  # a planned round is deleted if the tournament ends early
            pairing.round = round_
            pairings[round_.number].append(pairing)
    return Rows(entrants, {each.number: each for each in rounds.values()}, pairings)


_cached_rows = lru_cache(_MAX_CACHED)(_load_rows)


def _made_unique(names: list[str]) -> list[str]:
    counts, taken, unique = Counter(names), set(names), []
    last_number = Counter[str]()
    for name in names:
        numbered = name
        while counts[name] > 1 and numbered in taken:
            last_number[name] += 1
            numbered = f"{name} {last_number[name]}"
        taken.add(numbered)
        unique.append(numbered)
    return unique
