"""Selects the chat messages and other remarks that a game's mail shows."""

from typing import NamedTuple

from games.core.loaded_game import LoadedGame
from games.models import Remark, Seat
from games.notices.channel import NoticeContext
from games.text.remarks import describe_remark

MAX_REMARKS = 10
MAX_CHARACTERS = 2000


class Chat(NamedTuple):
    sentences: list[str]  # oldest first
    truncated: bool  # earlier remarks were left out


def unseen_chat(context: NoticeContext, loaded: LoadedGame, seat: Seat, names: list[str]) -> Chat:
    """Return the other seats' newest remarks that no mail has shown this seat, and mark them shown in `context`."""
    newest = loaded.game.remark_count
    if newest <= seat.remarks_seen:
        return Chat([], truncated=False)
    unseen = Remark.objects.filter(game=loaded.game, number__gt=seat.remarks_seen, number__lte=newest)
    rows = list(unseen.exclude(seat=seat).order_by("-number").values_list("seat", "kind", "text")[: MAX_REMARKS + 1])
    context.remarks_shown[seat.pk] = newest
    sentences, characters_left = [], MAX_CHARACTERS
    for speaker, kind, text in rows[:MAX_REMARKS]:
        if (characters_left := characters_left - len(text)) < 0:
            break
        sentences.append(describe_remark(kind, names[loaded.seat(speaker).number], text, context.player.zone))
    return Chat(sentences[::-1], truncated=len(sentences) < len(rows))
