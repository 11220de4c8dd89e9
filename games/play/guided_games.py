"""Chooses what follows a learner's move in the lesson: the rival's answer, or the skip to the prepared ending."""

from games.bots.lesson import rival, script
from games.core.loaded_game import LoadedGame
from games.engine import Entry
from games.models import Move


def lesson_entries(loaded: LoadedGame) -> tuple[list[Entry], list[str], str | None]:
    """Return the arguments of `append_entries` for the rival's turn, and store where a skip ends.

    The skipped entries count as copied, like those of a game that is played on, so none of them can be taken back.
    """
    game, view = loaded.game, loaded.history.view(script.RIVAL)
    if view.round != script.OPENING_ROUNDS:
        return [rival.rival_move(view)], [Move.Source.BOT], rival.VERSION
    entries = rival.skip_to_ending(view)
    game.continued_at = game.position + len(entries)
    game.save(update_fields=["continued_at"])
    return entries, [Move.Source.IMPORT] * len(entries), None
