"""Waits for the mail that answers what was done in the local mailbox, while other games' mail arrives there too."""

import time
from collections.abc import Callable
from typing import TypeVar

from django.db.models import F

from games.mail.inbound import routing
from games.models import IncomingMail, MailboxMail, OutgoingMail, Seat

from .mailbox_message import MailboxMessage

TIMEOUT_SECONDS = 3.0
_POLL_SECONDS = 0.05
_MAX_MAILS_SEARCHED = 100

Result = TypeVar("Result")


def newest_mail_id() -> int:
    return MailboxMail.objects.order_by("-pk").values_list("pk", flat=True).first() or 0


def wait_for_first_turn(game_id: str, after_id: int) -> MailboxMessage | None:
    """Return a new game's first turn mail, or None if it does not come in time."""
    return _wait_for(lambda: _turn_mail(game_id, after_id))


def wait_for_answer(sent: IncomingMail, after_id: int) -> MailboxMessage | None:
    """Return the mail to read next after `sent`, or None if none comes in time. `after_id` was the newest before it.

    After a move that is the game's next turn mail. Otherwise it is a mail that `sent` caused: its sender's, if any.
    """
    game_id = Seat.objects.filter(pk=sent.seat_id or 0).values_list("game_id", flat=True).first() or ""
    _wait_for(lambda: _is_answered(sent, game_id, after_id))
    if sent.moved and (turn := _turn_mail(game_id, after_id)):
        return turn
    caused = [
        mail
        for mail in _new_mails(game_id, after_id, sent.sender)
        if (mail.game == game_id or mail.to == sent.sender) and _cause_of(mail) == sent.pk
    ]
    # A mail of no game answers a digest, and one of another game a `rematch` or `new`. Those come last.
    return max(
        caused, key=lambda mail: (mail.game == game_id, mail.kind == "turn", mail.to == sent.sender), default=None
    )


def _is_answered(sent: IncomingMail, game_id: str, after_id: int) -> bool:
    """Reload the outcome of `sent`, and return whether all the mail that it leads to has arrived."""
    sent.refresh_from_db(fields=["state", "moved", "outcome"])
    if sent.state == IncomingMail.State.WAITING:
        return False
    unsent = OutgoingMail.objects.filter(due_at__isnull=False, cause=sent.pk, channel=OutgoingMail.Channel.MAIL)
    if unsent.filter(outcome="").exists():  # a row with an outcome is held, as for quiet hours
        return False
    is_running = Seat.objects.filter(game=game_id, number=F("game__mover")).exists()
    return not (sent.moved and is_running) or _turn_mail(game_id, after_id) is not None


def _turn_mail(game_id: str, after_id: int) -> MailboxMessage | None:
    return next((mail for mail in _new_mails(game_id, after_id) if (mail.game, mail.kind) == (game_id, "turn")), None)


def _new_mails(game_id: str, after_id: int, sender: str = "") -> list[MailboxMessage]:
    """Return the latest mail to the game's players and to `sender`, newest first."""
    addresses = [sender, *filter(None, Seat.objects.filter(game=game_id).values_list("player__email", flat=True))]
    rows = MailboxMail.objects.filter(pk__gt=after_id, address__in=addresses).order_by("-pk")
    return [MailboxMessage(row) for row in rows[:_MAX_MAILS_SEARCHED]]


def _cause_of(mail: MailboxMessage) -> int | None:
    row = routing.find_sent_mail(mail.message_id)
    return row.cause if row else None


def _wait_for(find: Callable[[], Result]) -> Result:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (found := find()) and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
    return found
