"""What a webhook says. Others may read the channel, so it is no more than a spectator sees, and no link can move."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from games import links
from games.clocks.deadlines import deadline_to_tell
from games.engine import winners
from games.engine.events import event
from games.mail.writing import Occasion
from games.mail.writing.subjects import game_title
from games.models import Move
from games.tables import Table
from games.wording import _, moment
from games.wording.events import headline, outcome

TEST = "webhook-test"


@dataclass(frozen=True)
class News:
    id: str  # the same on every retry
    kind: str
    at: datetime
    title: str
    lines: list[str]
    link: str
    facts: dict[str, Any] = field(default_factory=dict)  # for programs


def news_of(occasion: Occasion) -> News:
    """In the active language."""
    mail, now = occasion.mail, occasion.now
    name = f"msg_{occasion.player.handle}_{mail.pk}"
    if mail.kind == TEST:
        lines = [_("It works. You will hear here when it is your turn, and when a game ends.")]
        return News(name, "test", mail.created_at, _("A test from Splendor"), lines, links.site())
    table, seat = occasion.at_table
    game, deadline = game_title(table, seat), None
    if mail.kind == "result":
        title, lines = _("Game over: {game}", game=game), [outcome(table.state, table.names)]
    else:
        title = _("Your turn: {game}", game=game) if mail.kind == "turn" else _("Still your turn: {game}", game=game)
        lines = _last_move(table)
        if deadline := deadline_to_tell(table.game, occasion.player, now):
            lines.append(_("Move by {when}.", when=moment(deadline, occasion.player.zone)))
    facts = {
        "game": table.game.pk,
        "position": mail.position,
        "seat": seat.number,
        "names": table.names,
        "points": list(table.state.points),
        "winners": list(winners(table.state)),
        "deadline": deadline and deadline.isoformat(timespec="seconds"),
    }
    return News(name, mail.kind, mail.created_at, title, lines, links.game(table.game.pk), facts)


def _last_move(table: Table) -> list[str]:
    history, sources = table.played
    if not history.position:
        return []
    return [headline(event(history, history.position, None), table.names, sources[-1] == Move.Source.STAND_IN)]
