from games.models import Seat
from games.tables import Table
from games.wording import _, listed


def game_title(table: Table, seat: Seat) -> str:
    """Where a mail comes from. It never changes during a game, since Gmail threads only equal subjects."""
    rivals = listed(name for number, name in enumerate(table.names) if number != seat.number)
    return _("Splendor with {rivals} ({code})", rivals=rivals, code=table.game.pk[:4])
