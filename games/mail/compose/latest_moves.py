"""Words the moves that a mail tells of, and chooses the few that go on its first screen."""

from typing import NamedTuple

from games.core.loaded_game import LoadedGame
from games.engine.events import events_since_turn
from games.models import Seat
from games.text.continued_games import goes_on_sentence
from games.text.events import details_of, headline, milestones

from .missed_moves import missed_moves

MAX_EVENTS = 8
_MAX_RECENT = 3
_MAX_RECENT_CHARACTERS = 190  # if the moves are longer in full, they are told without payments and new cards


class LatestMoves(NamedTuple):
    recent: list[str]  # for the first screen
    earlier: list[str]  # for further down: the reader's own move if there is no room, and moves that they missed
    news: list[str]  # for a digest: all of these in short, but for a last move that the reader made
    latest: str  # the last one in short


def latest_moves(loaded: LoadedGame, seat: Seat, position: int, names: list[str]) -> LatestMoves:
    """Return the seat's last move and all since, up to `position`, and any before it that no mail has told of."""
    events = events_since_turn(loaded.history.until(position), seat.number)[-MAX_EVENTS:]
    events = [event for event in events if not loaded.is_copied(event.number)]
    missed = missed_moves(loaded, seat, position, position - len(events), names)
    if position == loaded.game.continued_at:
        return LatestMoves([goes_on_sentence(loaded.game.guided)], [], [], "")
    if not events:
        return LatestMoves([], missed, missed, "")
    by_stand_in = [loaded.by_stand_in(event.number) for event in events]
    headlines = [headline(event, names, stand_in) for event, stand_in in zip(events, by_stand_in, strict=True)]
    short = [" ".join([line, *milestones(event, briefly=True)]) for event, line in zip(events, headlines, strict=True)]
    full = [" ".join([line, *details_of(event)]) for event, line in zip(events, headlines, strict=True)]
    is_own = events[0].seat == seat.number and not by_stand_in[0]
    news = missed + short[is_own:]
    for count in (len(events), len(names) - 1):
        if count <= _MAX_RECENT and sum(map(len, full[-count:])) <= _MAX_RECENT_CHARACTERS:
            return LatestMoves(full[-count:], missed + full[:-count], news, headlines[-1])
    return LatestMoves(short[-count:], missed + full[:-count], news, headlines[-1])
