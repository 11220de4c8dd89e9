"""The title that names a game in mail subjects and webhooks, such as "Splendor with Ben (abcd)"."""

from collections.abc import Sequence

from games.core.loaded_game import LoadedGame
from games.models import Seat
from games.text import _, join_list


def game_title(loaded: LoadedGame, seat: Seat) -> str:
    """Return the game's title for this seat. It is constant during a game, as Gmail threads only equal subjects."""
    if loaded.game.started_at is None:  # an invitee is not yet told who else was asked
        return _("Splendor ({code})", code=loaded.game.pk[:4])
    return title_among(loaded.names, seat)


def title_among(names: Sequence[str], seat: Seat) -> str:
    """Return the title of a started game, given the names of all its seats."""
    rivals = join_list(name for number, name in enumerate(names) if number != seat.number)
    return _("Splendor with {rivals} ({code})", rivals=rivals, code=seat.game_id[:4])
