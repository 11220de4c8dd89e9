"""What a webhook says. Others may read the channel, so it is no more than a spectator sees, and no link can move."""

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
    id: str  # the same on every retry
    kind: str
    at: datetime
    title: str
    lines: list[str]
    link: str
    facts: dict[str, Any] = field(default_factory=dict)  # for programs


def build_content(context: NoticeContext) -> WebhookContent:
    """In the active language."""
    mail, now = context.row, context.now
    name = f"msg_{context.player.handle}_{mail.pk}"
    if isinstance(context.notice, kinds.WebhookTest):
        lines = [_("It works. You will hear here when it is your turn, and when a game ends.")]
        return WebhookContent(name, "test", mail.created_at, _("A test from Splendor"), lines, links.site())
    loaded, seat = context.game_and_seat
    game, deadline = game_title(loaded, seat), None
    if isinstance(context.notice, kinds.Result):
        title, lines = _("Game over: {game}", game=game), [outcome(loaded.state, loaded.names)]
    else:
        title = (
            _("Your turn: {game}", game=game)
            if isinstance(context.notice, kinds.Turn)
            else _("Still your turn: {game}", game=game)
        )
        lines = _last_move(loaded)
        if deadline := deadline_to_show(loaded.game, context.player, now):
            lines.append(_("Move by {when}.", when=format_datetime(deadline, context.player.zone)))
    facts = {
        "game": loaded.game.pk,
        "position": mail.position,
        "seat": seat.number,
        "names": loaded.names,
        "points": list(loaded.state.points),
        "winners": list(winners(loaded.state)),
        "deadline": deadline and deadline.isoformat(timespec="seconds"),
    }
    return WebhookContent(name, mail.kind, mail.created_at, title, lines, links.game(loaded.game.pk), facts)


def _last_move(loaded: LoadedGame) -> list[str]:
    history, sources = loaded.stored
    if not history.position:
        return []
    return [headline(event(history, history.position, None), loaded.names, sources[-1] == Move.Source.STAND_IN)]
