"""Makes a restored database fit to serve, although mail about later moves is still in the players' mailboxes.

The rows are loaded in the backup's own schema, and this needs the newest. So loading leaves a mark, and whichever
process first finds the mark after the migrations does the work.
"""

import secrets
from datetime import datetime, timedelta

from django.db import connection
from django.db.models import F, Max, Model
from django.utils import timezone

from games.clocks import outages
from games.core import eras, tokens
from games.core.transactions import atomic_write
from games.models import Entrant, Game, Heartbeat, Member, Move, OutgoingMail, Player, Restore, Seat
from games.notices import kinds, outbox
from games.notices.kinds import Restored
from games.puzzles import subscriptions as daily_puzzle
from games.tournaments import rescheduling

from .backup import Progress
from .fresh_mails import mail_every_game

_PENDING = "restore-pending"  # the name of a heartbeat, whose time is the backup's; every schema has that table
_IDS_SKIPPED = 1_000_000
_IDS_SKIPPED_A_SECOND = 4  # of the backup's age, so that a second restore skips the ids of the first
_AGE_CYCLE = timedelta(days=100)  # keeps the ids short enough for a token, whatever the clock says


def mark_pending(backup_at: datetime) -> None:
    """Call this in the transaction that loads the rows. A backup that has the mark already keeps its earlier time."""
    Heartbeat.objects.get_or_create(name=_PENDING, defaults={"at": backup_at})


def resume_site(progress: Progress = lambda items, _description, _total: items) -> None:
    """If a restore is pending: begin an era, skip the ids that may have been used, and mail every game afresh."""
    mark = Heartbeat.objects.filter(name=_PENDING)
    if not mark.exists():
        return
    with atomic_write():
        if pending := mark.select_for_update().first():
            now, notice = timezone.now(), Restored(pending.at.isoformat())
            age = max(now - pending.at, timedelta())
            _begin_era(now)
            _skip_ids(_IDS_SKIPPED + (age % _AGE_CYCLE) // timedelta(seconds=1) * _IDS_SKIPPED_A_SECOND)
            _extend_open_games(age)
            rescheduling.allow_for_restore(age)
            daily_puzzle.allow_for_restore(pending.at, now)
            _replace_waiting_mail(notice, now)
            mail_every_game(notice, progress)
            Heartbeat.objects.filter(name=outages.SWEEP).update(at=now)  # or the lost time would pass for an outage
            mark.delete()
    eras.current_era.cache_clear()


def _begin_era(now: datetime) -> None:
    era = 1 + secrets.randbelow(256**tokens.ERA_BYTES - 1)
    last = {"last_seat": _last_id(Seat), "last_move": _last_id(Move), "last_mail": _last_id(OutgoingMail)}
    Restore.objects.create(at=now, era=era, **last)
    # A Message-ID depends on the era, so those of the old threads cannot be built any more.
    Seat.objects.exclude(first_mail=None).update(first_mail=None)


def _last_id(model: type[Model]) -> int:
    return model._base_manager.aggregate(last=Max("pk"))["last"] or 0


def _skip_ids(count: int) -> None:
    """Skip ids in the tables whose ids leave the site, in links and webhooks."""
    with connection.cursor() as cursor:
        for model in (OutgoingMail, Seat, Player, Member, Entrant):
            table, last = model._meta.db_table, _last_id(model) + count
            if connection.vendor == "postgresql":
                cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])
            else:
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last])


def _extend_open_games(age: timedelta) -> None:
    """Give each open game and each invitation to a club as long as it had left, since the answers are lost too."""
    Game.objects.filter(status=Game.Status.OPEN).update(created_at=F("created_at") + age)
    Member.objects.filter(state=Member.State.INVITED).update(created_at=F("created_at") + age)


def _replace_waiting_mail(notice: Restored, now: datetime) -> None:
    """Drop the mail that was waiting, which has probably gone out since. A finished game still gets its result."""
    waiting = OutgoingMail.objects.filter(state=OutgoingMail.State.WAITING)
    results = waiting.filter(kind=kinds.Result.kind, channel=OutgoingMail.Channel.MAIL)
    untold = list(Seat.objects.filter(pk__in=results.values("seat")).select_related("player", "game"))
    waiting.filter(kind=kinds.Digest.kind).delete()  # a dropped row would keep that day's from being queued again
    waiting.update(state=OutgoingMail.State.DROPPED, due_at=None, outcome="it was waiting in a backup", fault="")
    for seat in untold:
        outbox.notify(seat, notice, seat.game.position, dedupe_key=outbox.unique_key())
    for player in Player.objects.exclude(digest_at=None):
        outbox.schedule_digest(player, now)
