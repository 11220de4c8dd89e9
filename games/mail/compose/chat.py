"""The remarks that ride along in a mail."""

from typing import NamedTuple

from games.core.loaded_game import LoadedGame
from games.models import Remark, Seat
from games.notices.channel import NoticeContext
from games.text.remarks import describe_remark

MAX_REMARKS = 10
MAX_CHARACTERS = 2000


class Chat(NamedTuple):
    sentences: list[str]  # oldest first
    cut: bool  # earlier ones were left out


def unseen_chat(context: NoticeContext, loaded: LoadedGame, seat: Seat, names: list[str]) -> Chat:
    """The newest of the others' remarks that no mail has shown this seat. Notes on `occasion` that this one does."""
    newest = loaded.game.remark_count
    if newest <= seat.remarks_seen:
        return Chat([], cut=False)
    unseen = Remark.objects.filter(game=loaded.game, number__gt=seat.remarks_seen, number__lte=newest)
    rows = list(unseen.exclude(seat=seat).order_by("-number").values_list("seat", "kind", "text")[: MAX_REMARKS + 1])
    context.remarks_shown[seat.pk] = newest
    sentences, room = [], MAX_CHARACTERS
    for speaker, kind, text in rows[:MAX_REMARKS]:
        if (room := room - len(text)) < 0:
            break
        sentences.append(describe_remark(kind, names[loaded.seat(speaker).number], text, context.player.zone))
    return Chat(sentences[::-1], cut=len(sentences) < len(rows))
