"""Chat, nudges and hints: things that the table hears of, and that are no entry."""

from datetime import timedelta

from django.utils import timezone

from games import bots, notices
from games.declined import Declined
from games.limits import Limit
from games.models import Remark, Seat
from games.people import plain_text
from games.tables import Table, locked, table_of
from games.wording import _, command

from .moves import require_playing

MAX_CHAT = 1000
CHAT = Limit("chat", 100, timedelta(days=1))
_BETWEEN_NUDGES = timedelta(days=1)


def say(seat: Seat, text: str) -> None:
    if len(text) > MAX_CHAT:
        raise Declined(_("A message has at most {most} characters, so yours was not passed on.", most=MAX_CHAT))
    if not (text := plain_text(text)):
        raise Declined(_("There was nothing to say."))
    with locked(seat.game_id) as table:
        if not CHAT.allows(seat.pk):
            raise Declined(_("You can send {most} messages a day to a table.", most=CHAT.most), code="rate_limited")
        remark(table, seat, Remark.Kind.CHAT, text)
        if table.game.ended_at:  # no turn mail is left for it to ride in
            for other in table.seats:
                if other.pk != seat.pk and not other.mails.filter(kind="chat", state="waiting").exists():
                    notices.tell(other, "chat", table.game.position, again=notices.anew())


def remark(table: Table, seat: Seat, kind: str, text: str = "") -> None:
    game = table.game
    game.remark_count += 1
    game.active_at = timezone.now()
    game.save(update_fields=["remark_count", "active_at"])
    Remark.objects.create(game=game, number=game.remark_count, seat=seat, position=game.position, kind=kind, text=text)


def nudge(seat: Seat) -> str:
    now = timezone.now()
    with locked(seat.game_id) as table:
        seat, game = table.seat(seat.pk), table.game
        require_playing(table, seat)
        mover, name = table.seats[table.state.mover], table.names[table.state.mover]
        if mover is seat:
            raise Declined(_("It is your own turn."))
        if mover.player is None or mover.player.is_away(now) or mover.player.digest_at or not mover.player.reachable:
            raise Declined(_("{name} cannot be nudged just now.", name=name))
        if seat.nudged_at and now - seat.nudged_at < _BETWEEN_NUDGES:
            raise Declined(_("You can nudge once a day."), code="rate_limited")
        seat.nudged_at = game.active_at = now
        seat.save(update_fields=["nudged_at"])
        game.save(update_fields=["active_at"])
        notices.tell(mover, "reminder", game.position, again=notices.anew(), nudged_by=seat.number)
    return _("{name} will get a nudge.", name=name)


def hint(seat: Seat) -> tuple[str, str]:
    """A sentence, and the command that the medium bot would send."""
    table = table_of(seat.game_id)
    require_playing(table, seat)
    if not table.game.hints:
        raise Declined(_("This game does not allow hints."))
    if table.game.mover != seat.number:
        raise Declined(_("A hint is for your own turn."))
    position = table.game.position
    move = bots.choose(table.history.view(seat.number), "medium", seed=position)
    with locked(seat.game_id) as table:
        if not seat.remarks.filter(kind=Remark.Kind.HINT, position=table.game.position).exists():
            remark(table, seat, Remark.Kind.HINT)
    return _("A bot would play “{move}”. The table sees that you asked.", move=command(move)), command(move)
