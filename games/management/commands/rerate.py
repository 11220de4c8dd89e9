"""`splendor rerate`: recomputes every rating from the histories of the rated games."""

from typing import Any

from games.core.loaded_game import load_game
from games.management.base import DatabaseCommand, with_progress
from games.play.results import places
from games.ratings.rebuild import rebuild_ratings
from games.ratings.update import Result, result_of


class Command(DatabaseCommand):
    help = "Rebuild every rating from the histories of the rated games. It is safe while the site runs."
    requires_existing_site = True

    def handle(self, **_: Any) -> None:
        games, players = rebuild_ratings(_replay_result, lambda ids: with_progress(ids, "replaying"))
        self.print_line(f"games counted: {games}; players rated: {players}")


def _replay_result(game_id: str) -> Result | None:
    loaded = load_game(game_id)
    return result_of(loaded, places(loaded.state))
