"""Stopping mail to an address that is dead, or whose owner has complained."""

from django.utils import timezone

from games.clocks.deadlines import start_clock
from games.core.locks import lock_game, lock_players
from games.mail.parse import Report
from games.models import Game, OutgoingMail, Player, Seat
from games.notices import kinds

from . import routing

_STOPS = {"hard": Player.Mail.BOUNCED, "complaint": Player.Mail.COMPLAINED}
_MAX_TRIED = 10


def handle_report(report: Report) -> str:
    """Anyone can write a report, so it counts only against the player whose own secret it quotes."""
    if report.kind not in _STOPS:
        return "ignored: a report of a passing failure"
    mail = next(filter(None, map(routing.find_sent_mail, report.message_ids[:_MAX_TRIED])), None)
    if mail is not None and mail.address not in ("", mail.player.email):
        return "ignored: a report about an address that is no player's"
    player = mail.player if mail else _owner_of(report.reply_to)
    if player is None:
        return "ignored: a report that quotes no mail of ours"
    if player.email not in report.recipients and Player.objects.filter(email__in=report.recipients[:50]).exists():
        return "ignored: a report that names one player and quotes another's mail"
    stop_mail(player, _STOPS[report.kind], mail)
    return f"mail to player {player.pk} is stopped: {_STOPS[report.kind]}"


def stop_mail(player: Player, why: Player.Mail, mail: OutgoingMail | None = None) -> None:
    with lock_players(player):
        Player.objects.filter(pk=player.pk, email=player.email).update(mail=why)
        if mail is not None:
            OutgoingMail.objects.filter(pk=mail.pk).update(outcome=f"reported afterwards: {why}")
        if mail and mail.seat and mail.kind == kinds.Turn.kind and why == Player.Mail.BOUNCED and player.reachable:
            _pause_clock(mail.seat, mail.position)


def _pause_clock(seat: Seat, position: int) -> None:
    """The clock was started by a mail that, as we now learn, never arrived."""
    with lock_game(seat.game_id) as loaded:
        if seat.player and loaded.game.position == position:
            Game.objects.filter(pk=seat.game_id).update(clock_from=None)
            start_clock(loaded.game, seat.player, timezone.now(), told=False)


def _owner_of(reply_addresses: tuple[str, ...]) -> Player | None:
    for address in reply_addresses[:_MAX_TRIED]:
        route = routing.route_by_token(routing.tag_of(address) or "")
        if route and route.seat_id:
            return Player.objects.filter(seats=route.seat_id).first()
    return None
