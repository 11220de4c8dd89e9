"""Starts and ends vacations. A vacation applies to all of a player's games."""

import math
from datetime import datetime, timedelta

from django.utils import timezone

from games.core.declined import Declined
from games.core.loaded_game import LoadedGame
from games.core.locks import lock_game, lock_players
from games.models import Game, Player, Remark, Seat, Vacation
from games.notices import kinds, outbox
from games.text import _, command_word, format_datetime, format_day, ngettext

from . import stand_in_delay
from .chat import add_remark
from .current_turn import refresh_clock
from .stand_in import mark_present

ALLOWANCE = timedelta(days=30)  # of paused clocks, in any 365 days
MAX_VACATION = timedelta(days=90)  # with the stand-in playing
_YEAR = timedelta(days=365)


def start_vacation(player: Player, until: datetime, stand_in: bool, *, mail_game: str | None = None) -> str:
    """Start a vacation that lasts from now to `until`, replacing any current one. Return the receipt.

    If a mail asked for it, `mail_game` is the id of that mail's own game, or "". In any other the stand-in first waits.
    """
    now = timezone.now()
    if until <= now:
        raise Declined(_("That date has passed."))
    if until - now > MAX_VACATION:
        raise Declined(
            _(
                "A vacation lasts at most {count} days, and that one would end on {day}.",
                count=MAX_VACATION.days,
                day=format_day(until.astimezone(player.zone).date(), year=True),
            )
        )
    with lock_players(player):
        _end_vacation(player, now)
        if not stand_in and until - now > (left := allowance_left(player, now)):
            message = ngettext(
                "You have {count} day of paused clocks left this year. For longer, let a stand-in play.",
                "You have {count} days of paused clocks left this year. For longer, let a stand-in play.",
                left.days,
            )
            raise Declined(
                message, [_("vacation {count} days stand-in", count=math.ceil((until - now) / timedelta(days=1)))]
            )
        warning = ""
        if stand_in and mail_game is not None:
            warning = stand_in_delay.begin(player, mail_game)
        else:
            stand_in_delay.clear(player)
        Vacation.objects.create(player=player, starts=now, ends=until, stand_in=stand_in)
        player.away_until, player.away_stand_in = until, stand_in
        player.save(update_fields=["away_until", "away_stand_in"])
        _announce_in_games(player, Remark.Kind.AWAY, until.isoformat())
    when, back = format_datetime(until, player.zone), command_word("back")
    if stand_in:
        receipt = _("A stand-in plays for you until {when}. To return sooner, send “{back}”.", when=when, back=back)
        return f"{receipt} {warning}".strip()
    return _("Your clocks are paused until {when}. To return sooner, send “{back}”.", when=when, back=back)


def come_back(player: Player) -> str:
    """End the player's vacation, and take back every seat that the stand-in holds."""
    now = timezone.now()
    with lock_players(player):
        was_away = Player.objects.get(pk=player.pk).is_away(now)
        if was_away:
            _end_vacation(player, now)
            stand_in_delay.clear(player)
            player.away_until = now
            player.save(update_fields=["away_until"])
            _announce_in_games(player, Remark.Kind.BACK)
        taken_back = [take_seat_back(seat) for seat in _running_seats(player) if seat.stand_in]
    return _("Welcome back!") if was_away or taken_back else _("You were not away, so nothing has changed.")


def take_seat_back(seat: Seat) -> str:
    """Return to its owner a seat that the stand-in took over after repeated timeouts."""
    with lock_game(seat.game_id) as loaded:
        seat = loaded.seat(seat.pk)
        if seat.stand_in and loaded.game.running:
            mark_present(seat)
            add_remark(loaded, seat, Remark.Kind.BACK)
            refresh_clock(loaded)
    return _("Welcome back! The seat is yours again.")


def allowance_left(player: Player, now: datetime) -> timedelta:
    """Return how much longer the player may pause their clocks, given their vacations of the last 365 days."""
    taken = player.vacations.filter(stand_in=False, ends__gt=now - _YEAR).values_list("starts", "ends")
    return max(timedelta(), ALLOWANCE - sum((ends - max(starts, now - _YEAR) for starts, ends in taken), timedelta()))


def _end_vacation(player: Player, now: datetime) -> None:
    player.vacations.filter(ends__gt=now).update(ends=now)


def _running_seats(player: Player) -> list[Seat]:
    return list(player.seats.filter(game__status=Game.Status.RUNNING).order_by("game_id"))


def _announce_in_games(player: Player, kind: str, text: str = "") -> None:
    """Add a remark to each of the player's running games, and update its clock."""
    for seat in _running_seats(player):
        with lock_game(seat.game_id) as loaded:
            if loaded.state.hands[seat.number].out:
                continue
            add_remark(loaded, seat, kind, text)
            refresh_clock(loaded)
            if kind == Remark.Kind.AWAY:
                _notify_rivals(loaded, loaded.seat(seat.pk))


def _notify_rivals(loaded: LoadedGame, away: Seat) -> None:
    """Notify the others of a vacation, at most once a day however often its dates change."""
    today = timezone.now().date()
    if away.vacation_announced_on == today:
        return
    away.vacation_announced_on = today
    away.save(update_fields=["vacation_announced_on"])
    for other in loaded.active_humans():
        if other is not away:
            outbox.notify(other, kinds.Away(who=away.number), loaded.game.position, dedupe_key=outbox.unique_key())
