"""Builds the text and data of a webhook message.

Other people may read the chat channel, so a message holds only what a spectator can see, and no signed link.
"""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from games.clocks.deadlines import deadline_to_show
from games.core import links
from games.core.loaded_game import LoadedGame
from games.engine import winners
from games.engine.events import event
from games.models import Move
from games.notices import kinds
from games.notices.channel import NoticeContext
from games.notices.game_title import game_title
from games.text import _, format_datetime
from games.text.events import headline, outcome


@dataclass(frozen=True)
class WebhookContent:
    """What one webhook message says, before it is put into the receiver's format."""

    id: str  # the same on every retry
    kind: str
    at: datetime
    title: str
    lines: list[str]
    link: str
    data: dict[str, Any] = field(default_factory=dict)  # machine-readable fields, sent only in the JSON format


def build_content(context: NoticeContext) -> WebhookContent:
    """Return the content for a notice, in the active language."""
    row, now = context.row, context.now
    message_id = f"msg_{context.player.handle}_{row.pk}"
    if isinstance(context.notice, kinds.WebhookTest):
        lines = [_("It works. You will hear here when it is your turn, and when a game ends.")]
        return WebhookContent(message_id, "test", row.created_at, _("A test from Splendor"), lines, links.site())
    loaded, seat = context.game_and_seat
    game_name, deadline = game_title(loaded, seat), None
    if isinstance(context.notice, kinds.Result):
        title, lines = _("Game over: {game}", game=game_name), [outcome(loaded.state, loaded.names)]
    else:
        title = (
            _("Your turn: {game}", game=game_name)
            if isinstance(context.notice, kinds.Turn)
            else _("Still your turn: {game}", game=game_name)
        )
        lines = _last_move(loaded)
        if deadline := deadline_to_show(loaded.game, context.player, now):
            lines.append(_("Move by {when}.", when=format_datetime(deadline, context.player.zone)))
    data = {
        "game": loaded.game.pk,
        "position": row.position,
        "seat": seat.number,
        "names": loaded.names,
        "points": list(loaded.state.points),
        "winners": list(winners(loaded.state)),
        "deadline": deadline and deadline.isoformat(timespec="seconds"),
    }
    return WebhookContent(message_id, row.kind, row.created_at, title, lines, links.game(loaded.game.pk), data)


def _last_move(loaded: LoadedGame) -> list[str]:
    history, sources = loaded.stored
    if not history.position:
        return []
    return [headline(event(history, history.position, None), loaded.names, sources[-1] == Move.Source.STAND_IN)]
