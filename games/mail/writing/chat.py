"""The remarks that ride along in a mail."""

from typing import NamedTuple

from games.models import Remark, Seat
from games.tables import Table
from games.wording.remarks import remark

from .notes import Occasion

MOST_REMARKS = 10
MOST_CHARACTERS = 2000


class Chat(NamedTuple):
    sentences: list[str]  # oldest first
    cut: bool  # earlier ones were left out


def unseen_chat(occasion: Occasion, table: Table, seat: Seat, names: list[str]) -> Chat:
    """The newest of the others' remarks that no mail has shown this seat. Notes on `occasion` that this one does."""
    newest = table.game.remark_count
    if newest <= seat.remarks_seen:
        return Chat([], cut=False)
    unseen = Remark.objects.filter(game=table.game, number__gt=seat.remarks_seen, number__lte=newest)
    rows = list(unseen.exclude(seat=seat).order_by("-number").values_list("seat", "kind", "text")[: MOST_REMARKS + 1])
    occasion.remarks_shown[seat.pk] = newest
    sentences, room = [], MOST_CHARACTERS
    for speaker, kind, text in rows[:MOST_REMARKS]:
        if (room := room - len(text)) < 0:
            break
        sentences.append(remark(kind, names[table.seat(speaker).number], text, occasion.player.zone))
    return Chat(sentences[::-1], cut=len(sentences) < len(rows))
