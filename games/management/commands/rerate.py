from typing import Any

from games.management.base import StoringCommand, with_progress
from games.play.finishing import places
from games.ratings.rebuilding import rebuild
from games.ratings.recording import Result, result_of
from games.tables import table_of


class Command(StoringCommand):
    help = "Rebuild every rating from the histories of the rated games. It is safe while the site runs."
    needs_a_site = True

    def handle(self, **_: Any) -> None:
        games, players = rebuild(_replayed, lambda ids: with_progress(ids, "replaying"))
        self.say(f"games counted: {games}; players rated: {players}")


def _replayed(game_id: str) -> Result | None:
    table = table_of(game_id)
    return result_of(table, places(table.state))
