"""Builds the signed links in the mails of the daily puzzle. Once mailed, each must keep working."""

from games.core import links, tokens
from games.core.tokens import Purpose
from games.models import MailedPuzzle, Player


def mailed(puzzle: MailedPuzzle) -> str:
    """Return the secret URL at which a player answers one day's puzzle, and which gives access to nothing else."""
    return links.site(
        f"/puzzles/mailed/{tokens.for_player(puzzle.player, Purpose.PUZZLE_LINK, puzzle.day.toordinal())}/"
    )


def stop(player: Player) -> str:
    return links.site(f"/puzzles/stop/{tokens.for_player(player, Purpose.STOP_PUZZLES)}/")
