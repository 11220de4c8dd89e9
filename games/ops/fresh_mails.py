"""Mails everyone who is in a game afresh, once earlier mail can no longer be relied on."""

from games.core.loaded_game import LoadedGame
from games.core.locks import lock_game
from games.core.signing_key import adopt_key
from games.core.transactions import atomic_write
from games.models import Game, Player, PushDevice, Seat
from games.notices import kinds, outbox
from games.notices.kinds import NewLinks
from games.play.current_turn import restart_turn

from .backup import Progress
from .fresh_club_mails import mail_every_club


def replace_lost_key(progress: Progress) -> int:
    """Make the key in the settings the site's own and mail fresh links, all or nothing. Return the number of games."""
    with atomic_write():
        # Whoever had a leaked key may have added a device, which would get the fresh links.
        PushDevice.objects.all().delete()
        Player.objects.filter(has_push=True).update(has_push=False)
        games = mail_every_game(NewLinks(), progress)
        adopt_key()
    return games


def mail_every_game(notice: kinds.Notice, progress: Progress) -> int:
    """Send the notice to each seat of an unfinished game, restart each turn, and repeat each open invitation.

    Return the number of games.
    """
    unfinished = Game.objects.filter(status__in=[Game.Status.OPEN, Game.Status.RUNNING]).order_by("pk")
    game_ids = list(unfinished.values_list("pk", flat=True))
    for game_id in progress(game_ids, "queueing mail", len(game_ids)):
        with lock_game(game_id) as loaded:
            _mail_game(loaded, notice)
    mail_every_club()
    return len(game_ids)


def _mail_game(loaded: LoadedGame, notice: kinds.Notice) -> None:
    for seat in loaded.active_humans() if loaded.game.running else loaded.seats:
        if seat.accepted:
            outbox.notify(seat, notice, loaded.game.position, dedupe_key=outbox.unique_key())
        elif _needs_another_invitation(seat):
            outbox.notify(seat, kinds.Invitation(), 0, dedupe_key=outbox.unique_key())
    restart_turn(loaded)


def _needs_another_invitation(seat: Seat) -> bool:
    """An invitation that was held back, for a block or a rate limit, stays so."""
    return outbox.has_notice(seat, kinds.Invitation) and not outbox.has_notice(seat, kinds.Invitation, unsent=True)
