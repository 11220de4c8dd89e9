"""Stores chat and other remarks, which everyone at the table sees but which are not part of the history."""

from datetime import timedelta

from django.utils import timezone

from games.core.declined import Declined
from games.core.loaded_game import LoadedGame
from games.core.locks import lock_game
from games.core.player_identity import clean_line
from games.core.rate_limits import RateLimit
from games.models import Remark, Seat
from games.notices import kinds, outbox
from games.text import _

MAX_CHAT_LENGTH = 1000
CHAT_LIMIT = RateLimit("chat", 100, timedelta(days=1))


def say(seat: Seat, text: str, remarks_seen: int | None = None) -> None:
    """Add a chat message. A page passes how many remarks it showed, so that a form sent twice adds one message."""
    if len(text) > MAX_CHAT_LENGTH:
        raise Declined(_("A message has at most {most} characters, so yours was not passed on.", most=MAX_CHAT_LENGTH))
    if not (text := clean_line(text)):
        raise Declined(_("There was nothing to say."))
    with lock_game(seat.game_id) as loaded:
        same = seat.remarks.filter(kind=Remark.Kind.CHAT, text=text)
        if remarks_seen is not None and same.filter(number__gt=remarks_seen).exists():
            return
        if not CHAT_LIMIT.consume(seat.pk):
            raise Declined(
                _("You can send {most} messages a day to a table.", most=CHAT_LIMIT.limit), code="rate_limited"
            )
        add_remark(loaded, seat, Remark.Kind.CHAT, text)
        if loaded.game.ended_at:  # no turn mail will follow to carry it
            for other in loaded.seats:
                if other.pk != seat.pk and not outbox.has_notice(other, kinds.Chat, unsent=True):
                    outbox.notify(other, kinds.Chat(), loaded.game.position, dedupe_key=outbox.unique_key())


def add_remark(loaded: LoadedGame, seat: Seat, kind: str, text: str = "") -> None:
    """Store a remark, which also counts as activity in the game."""
    game = loaded.game
    game.remark_count += 1
    game.active_at = timezone.now()
    game.save(update_fields=["remark_count", "active_at"])
    Remark.objects.create(game=game, number=game.remark_count, seat=seat, position=game.position, kind=kind, text=text)
