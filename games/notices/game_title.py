"""The title that names a game in mail subjects and webhooks, such as "Splendor “Friday club” with Ben (abcd)".

Whatever a player typed stands between our name and the code, where `games.mail.parse.subjects` reads no command.
"""

from collections.abc import Sequence

from games.core.loaded_game import LoadedGame
from games.models import Seat
from games.text import _, join_list


def game_title(loaded: LoadedGame, seat: Seat) -> str:
    """Return the game's title for this seat. It is constant during a game, as Gmail threads only equal subjects."""
    game = loaded.game
    if game.started_at is not None:
        return title_among(loaded.names, seat, game.title)
    if game.title:  # an invitee is not yet told who else was asked
        return _("Splendor “{title}” ({code})", title=game.title, code=game.pk[:4])
    return _("Splendor ({code})", code=game.pk[:4])


def title_among(names: Sequence[str], seat: Seat, title: str = "") -> str:
    """Return the title of a started game, given the names of all its seats and the host's own `title`, if any."""
    rivals, code = join_list(name for number, name in enumerate(names) if number != seat.number), seat.game_id[:4]
    if title:
        return _("Splendor “{title}” with {rivals} ({code})", title=title, rivals=rivals, code=code)
    return _("Splendor with {rivals} ({code})", rivals=rivals, code=code)
