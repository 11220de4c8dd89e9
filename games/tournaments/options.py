"""What an organiser chooses for a tournament, with the defaults and the limits."""

from dataclasses import dataclass, fields, replace
from typing import Any, Self

from games.core.declined import Declined
from games.engine import RuleSet
from games.engine.ruleset import PRESETS
from games.lobby import hosting
from games.models import Game, Tournament
from games.text import _, format_duration

Format = Tournament.Format
_DAY = 86400

DEFAULT_SECONDS_PER_MOVE = 2 * _DAY
DEFAULT_ROUND_SECONDS_A_SEAT = 14 * _DAY  # a seat makes about 28 moves
MIN_ORGANISERS_ROUND_SECONDS = _DAY  # each round mails everyone, so only the operator can make it shorter
MAX_ROUND_SECONDS = 365 * _DAY
MAX_ROUNDS = 50
MAX_SEASONS = 1000
# The last division can be half as large again, and must still fit one round robin.
MIN_DIVISION_SIZE, MAX_DIVISION_SIZE = 4, 14
GAME_FIELDS = ("seconds_per_move", "skip_weekends", "on_timeout", "allows_undo", "hints")  # as `Game` names them
CHANGEABLE_FIELDS = (*GAME_FIELDS, "rules", "round_seconds")


@dataclass(frozen=True)
class Options:
    """The fields of a `Tournament` that are chosen. None leaves the choice to the format."""

    format: str
    table: int = 2
    round_count: int | None = None  # 1 plays a round robin all at once
    round_seconds: int | None = None
    season_count: int | None = None
    division_size: int = 8
    promoted: int = 2
    rules: RuleSet = PRESETS["house"]
    seconds_per_move: int = DEFAULT_SECONDS_PER_MOVE
    skip_weekends: bool = False
    on_timeout: str = Game.OnTimeout.STAND_IN
    allows_undo: bool = True
    hints: bool = False

    @classmethod
    def of(cls, tournament: Tournament) -> Self:
        stored = {field.name: getattr(tournament, field.name) for field in fields(cls)}
        return cls(**stored | {"rules": tournament.rule_set})

    @property
    def round_length(self) -> int:
        """The seconds that a round lasts."""
        return self.round_seconds or DEFAULT_ROUND_SECONDS_A_SEAT * self.table

    def to_columns(self) -> dict[str, Any]:
        """Return the columns to store. On a ladder a timeout always forfeits."""
        options = replace(self, on_timeout=Game.OnTimeout.FORFEIT) if self.format == Format.LADDER else self
        return vars(options) | {"rules": self.rules.to_data(), "round_seconds": self.round_length}


def check(options: Options) -> None:
    """Raise Declined for options that no tournament can have."""
    if options.format not in Format.values:
        raise Declined(_("The format is a round robin, a Swiss, a ladder or a league."), code="bad_format")
    if not hosting.MIN_PLAYERS <= options.table <= hosting.MAX_PLAYERS:
        raise Declined(_("A table seats 2, 3 or 4."), code="bad_table")
    if options.seconds_per_move is None:
        raise Declined(_("A tournament needs a clock."), code="bad_clock")
    hosting.check_options("en", {"seconds_per_move": options.seconds_per_move, "on_timeout": options.on_timeout})
    if options.round_seconds is not None and not 1 <= options.round_seconds <= MAX_ROUND_SECONDS:
        message = _("A round lasts at least a second, and at most {time}.", time=format_duration(MAX_ROUND_SECONDS))
        raise Declined(message, code="bad_rounds")
    if options.round_count is not None and options.format == Format.LADDER:
        raise Declined(_("A ladder has no rounds: it goes on until an organiser ends it."), code="bad_rounds")
    if options.round_count is not None and not 1 <= options.round_count <= MAX_ROUNDS:
        raise Declined(_("A tournament has from 1 to {most} rounds.", most=MAX_ROUNDS), code="bad_rounds")
    _check_league(options)


def check_organisers_round(seconds: int) -> None:
    if seconds < MIN_ORGANISERS_ROUND_SECONDS:
        raise Declined(_("A round lasts at least a day."), code="bad_rounds")


def _check_league(options: Options) -> None:
    if options.season_count is not None and not 1 <= options.season_count <= MAX_SEASONS:
        raise Declined(_("A league has from 1 to {most} seasons.", most=MAX_SEASONS), code="bad_league")
    if not MIN_DIVISION_SIZE <= options.division_size <= MAX_DIVISION_SIZE:
        message = _("A division has from {least} to {most} players.", least=MIN_DIVISION_SIZE, most=MAX_DIVISION_SIZE)
        raise Declined(message, code="bad_league")
    if not 1 <= options.promoted <= options.division_size // 2:
        raise Declined(_("At least one player goes up from a division, and at most half of it."), code="bad_league")
