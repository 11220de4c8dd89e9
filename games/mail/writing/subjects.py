from collections.abc import Sequence

from games.models import Seat
from games.tables import Table
from games.wording import _, listed


def game_title(table: Table, seat: Seat) -> str:
    """Where a mail comes from. It never changes during a game, since Gmail threads only equal subjects."""
    if table.game.started_at is None:  # an invitee is not yet told who else was asked
        return _("Splendor ({code})", code=table.game.pk[:4])
    return title_among(table.names, seat)


def title_among(names: Sequence[str], seat: Seat) -> str:
    rivals = listed(name for number, name in enumerate(names) if number != seat.number)
    return _("Splendor with {rivals} ({code})", rivals=rivals, code=seat.game_id[:4])
