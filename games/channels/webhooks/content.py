"""Builds the text and data of a webhook message.

Other people may read the chat channel, so a message holds only what a spectator can see, and no signed link.
"""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from games.channels.summary import summarize
from games.core import links
from games.engine import winners
from games.notices import kinds
from games.notices.channel import NoticeContext
from games.text import _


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
    row = context.row
    message_id = f"msg_{context.player.handle}_{row.pk}"
    if isinstance(context.notice, kinds.WebhookTest):
        lines = [_("It works. You will hear here when it is your turn, and when a game ends.")]
        return WebhookContent(message_id, "test", row.created_at, _("A test from Splendor"), lines, links.site())
    loaded, seat = context.game_and_seat
    title, lines, deadline = summarize(context)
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
