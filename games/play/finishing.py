"""The end of a game."""

from django.utils import timezone

from games.core.loaded_game import LoadedGame
from games.engine import State, winners
from games.engine.ending import standing
from games.models import Game, Seat
from games.notices import outbox
from games.ratings.update import rate_game


def finish(loaded: LoadedGame, announce: bool = True) -> None:
    game = loaded.game
    game.status, game.ended_at = Game.Status.FINISHED, game.ended_at or timezone.now()
    game.save(update_fields=["status", "ended_at"])
    for seat, place in zip(loaded.seats, places(loaded.state), strict=True):
        seat.place, seat.plan = place, []
    Seat.objects.bulk_update(loaded.seats, ["place", "plan"])
    rate_game(loaded)
    if announce:
        for seat in loaded.seats:
            outbox.notify(seat, "result", game.position)


def places(state: State) -> list[int | None]:
    """By seat: 1 for each winner, and equal places for equal results. A closed game has none."""
    seats = range(len(state.hands))
    if not winners(state):
        return [None for _ in seats]
    return [1 + sum(standing(state, rival) > standing(state, seat) for rival in seats) for seat in seats]
