"""Checks that the stored state of games and ratings agrees with a replay of the move histories."""

from collections.abc import Iterator

from django.db import connection

from games.core.loaded_game import LoadedGame, load_game
from games.engine import BadSetup, BrokenHistory, Deal, History, spell
from games.models import Game, Rating, RatingChange
from games.play.results import places
from games.ratings.skill import apply_result, initial_rating
from games.ratings.update import result_of

from .backup import read_snapshot

_TRIGGERS = {
    "sqlite": ("SELECT name FROM sqlite_master WHERE type = 'trigger'", ("update", "delete", "replace")),
    "postgresql": ("SELECT tgname FROM pg_trigger WHERE tgenabled <> 'D'", ("change", "truncate")),
}


def audit_game(game_id: str) -> list[str]:
    """Replay a game, and return a sentence for each difference from what is stored."""
    with read_snapshot():
        loaded = load_game(game_id)
        game = loaded.game
        rows = list(game.moves.order_by("position").values_list("position", "text"))
        try:
            initial = History.begin(game.rule_set, game.size, Deal.from_data(game.deal))
            history = initial.replay(text for _position, text in rows)
        except (BadSetup, BrokenHistory) as error:
            return [f"it cannot be replayed: {error}"]
        faults = [
            f"{name} is stored as {stored}, and should be {expected}"
            for name, stored, expected in _comparisons(loaded, history)
            if stored != expected
        ]
        if rows != list(enumerate(map(spell, history.entries))):
            faults.append("its history has a gap, or an entry that is not canonical")
        return faults


def _comparisons(loaded: LoadedGame, history: History) -> Iterator[tuple[str, object, object]]:
    """Yield the name, stored value and expected value of everything that is derived from a game's history."""
    game, state = loaded.game, history.state
    placed = places(state) if state.over else [None] * game.size
    yield "position", game.position, history.position
    yield "status", game.status, (Game.Status.FINISHED if state.over else Game.Status.RUNNING).value
    yield "mover", game.mover, None if state.over else state.mover
    yield "points", game.points, list(state.points)
    yield "seats", [seat.number for seat in loaded.seats], list(range(game.size))
    yield "places", [seat.place for seat in loaded.seats], placed
    yield "rating changes", game.rating_changes.count(), game.size if result_of(loaded, placed) else 0


def audit_site() -> Iterator[str]:
    """Yield a sentence for each wrong rating, and for each missing trigger that keeps the moves append-only."""
    query, kinds = _TRIGGERS[connection.vendor]
    with connection.cursor() as cursor:
        cursor.execute(query)
        present = {name for (name,) in cursor.fetchall()}
    yield from (f"the trigger move_no_{kind} is missing" for kind in kinds if f"move_no_{kind}" not in present)
    with read_snapshot():
        stored = dict(Rating.objects.filter(games__gt=0).values_list("pk", "value"))
        wrong = {player for player, _value in stored.items() ^ _recompute_ratings().items()}
    yield from (f"the rating of player {player} is wrong; `splendor rerate` mends it" for player in sorted(wrong))


def _recompute_ratings() -> dict[int, int]:
    """Return the rating that each player id should have, without storing anything."""
    ratings: dict[int, Rating] = {}
    counted = Game.objects.filter(pk__in=RatingChange.objects.values("game")).order_by("ended_at", "pk")
    for game in counted.prefetch_related("seats").iterator(500):
        seats = sorted(game.seats.all(), key=lambda seat: seat.number)
        rated = [ratings.setdefault(seat.player_id or 0, initial_rating(seat.player_id or 0)) for seat in seats]
        apply_result(game, rated, [seat.place or 0 for seat in seats])
    return {player: rating.value for player, rating in ratings.items()}
