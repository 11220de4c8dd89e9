"""Chat, nudges and hints: things that the table hears of, and that are no entry."""

from datetime import timedelta

from django.utils import timezone

from games import bots
from games.core.declined import Declined
from games.core.loaded_game import LoadedGame, load_game, lock_game
from games.core.player_identity import clean_line
from games.core.rate_limits import RateLimit
from games.models import Remark, Seat
from games.notices import outbox
from games.text import _, move_command

from .moves import require_playing

MAX_CHAT_LENGTH = 1000
CHAT_LIMIT = RateLimit("chat", 100, timedelta(days=1))
_BETWEEN_NUDGES = timedelta(days=1)


def say(seat: Seat, text: str) -> None:
    if len(text) > MAX_CHAT_LENGTH:
        raise Declined(_("A message has at most {most} characters, so yours was not passed on.", most=MAX_CHAT_LENGTH))
    if not (text := clean_line(text)):
        raise Declined(_("There was nothing to say."))
    with lock_game(seat.game_id) as loaded:
        if not CHAT_LIMIT.consume(seat.pk):
            raise Declined(
                _("You can send {most} messages a day to a table.", most=CHAT_LIMIT.limit), code="rate_limited"
            )
        add_remark(loaded, seat, Remark.Kind.CHAT, text)
        if loaded.game.ended_at:  # no turn mail is left for it to ride in
            for other in loaded.seats:
                if other.pk != seat.pk and not other.mails.filter(kind="chat", state="waiting").exists():
                    outbox.notify(other, "chat", loaded.game.position, again=outbox.unique_key())


def add_remark(loaded: LoadedGame, seat: Seat, kind: str, text: str = "") -> None:
    game = loaded.game
    game.remark_count += 1
    game.active_at = timezone.now()
    game.save(update_fields=["remark_count", "active_at"])
    Remark.objects.create(game=game, number=game.remark_count, seat=seat, position=game.position, kind=kind, text=text)


def nudge(seat: Seat) -> str:
    now = timezone.now()
    with lock_game(seat.game_id) as loaded:
        seat, game = loaded.seat(seat.pk), loaded.game
        require_playing(loaded, seat)
        mover, name = loaded.seats[loaded.state.mover], loaded.names[loaded.state.mover]
        if mover is seat:
            raise Declined(_("It is your own turn."))
        if mover.player is None or mover.player.is_away(now) or mover.player.digest_at or not mover.player.reachable:
            raise Declined(_("{name} cannot be nudged just now.", name=name))
        if seat.nudged_at and now - seat.nudged_at < _BETWEEN_NUDGES:
            raise Declined(_("You can nudge once a day."), code="rate_limited")
        seat.nudged_at = game.active_at = now
        seat.save(update_fields=["nudged_at"])
        game.save(update_fields=["active_at"])
        outbox.notify(mover, "reminder", game.position, again=outbox.unique_key(), nudged_by=seat.number)
    return _("{name} will get a nudge.", name=name)


def hint(seat: Seat) -> tuple[str, str]:
    """A sentence, and the command that the medium bot would send."""
    loaded = load_game(seat.game_id)
    require_playing(loaded, seat)
    if not loaded.game.hints:
        raise Declined(_("This game does not allow hints."))
    if loaded.game.mover != seat.number:
        raise Declined(_("A hint is for your own turn."))
    position = loaded.game.position
    move = bots.choose(loaded.history.view(seat.number), "medium", seed=position)
    with lock_game(seat.game_id) as loaded:
        if not seat.remarks.filter(kind=Remark.Kind.HINT, position=loaded.game.position).exists():
            add_remark(loaded, seat, Remark.Kind.HINT)
    return _("A bot would play “{move}”. The table sees that you asked.", move=move_command(move)), move_command(move)
