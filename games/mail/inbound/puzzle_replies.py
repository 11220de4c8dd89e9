"""Carries out a reply to a mail of the daily puzzle, and queues its single answer to the player's own address."""

from datetime import timedelta

from games.commands import puzzle_dispatch
from games.commands.puzzle_dispatch import PuzzleSubmission
from games.core.declined import Declined
from games.core.rate_limits import RateLimit
from games.models import IncomingMail, Player
from games.notices import outbox
from games.notices.kinds import KINDS
from games.notices.puzzle_kinds import PuzzleAnswer, PuzzleNotice
from games.reader.intent import Intent
from games.text import _, use_language

from .senders import is_own_address

# It ends a mail loop with an auto-responder that we fail to recognise. One more answer says that it is the last.
ANSWER_LIMIT = RateLimit("answers about puzzles", 20, timedelta(days=1))
_LAST_ANSWER = RateLimit("last answer about puzzles", 1, timedelta(days=1))


def writer_of(mail: IncomingMail) -> Player | None:
    """Return the player whose puzzle mail this one answers, if it does and they have not been erased since."""
    return (
        Player.objects.filter(pk=mail.puzzle_player_id).exclude(email=None).first() if mail.puzzle_player_id else None
    )


def prepare(mail: IncomingMail, player: Player, intent: Intent) -> PuzzleSubmission:
    """Find what the mail answers, and judge its move, outside any transaction."""
    submission = PuzzleSubmission(player, mail.received_at, is_own_address(mail.sender, player))
    submission.replies_to = _notice_replied_to(mail, player)
    with use_language(player.language):
        puzzle_dispatch.prepare(submission, intent)
    return submission


def run(submission: PuzzleSubmission, intent: Intent) -> str:
    """Run the reply and answer it. Return the outcome, for the operator."""
    player, answer = submission.player, submission.answer
    puzzle_dispatch.run(submission, intent)
    with use_language(player.language):  # the mail may have changed it
        headline = answer.headline or (_("Nothing has changed") if answer.refused else _("Done"))
        day = submission.mailed.day.isoformat() if submission.mailed else ""
        offers = list(dict.fromkeys(answer.offers))
        notice = PuzzleAnswer(headline, answer.sentences, offers, day, asks=submission.asks and bool(offers))
        return _send_answer(player, notice, "refused" if answer.refused else "followed")


def _send_answer(player: Player, notice: PuzzleAnswer, outcome: str) -> str:
    """Queue the answer unless the player has had too many today. Return the outcome, for the operator."""
    if not ANSWER_LIMIT.consume(player.pk):
        if not _LAST_ANSWER.consume(player.pk):
            return f"{outcome}, not answered: too many answers today"
        notice.sentences.append(
            _("This is the last answer that you get for a day, in case a robot is writing. Your commands still work.")
        )
    outbox.notify_player(player, notice, asked_for=True)
    return f"{outcome}, answered"


def refuse(mail: IncomingMail, player: Player, declined: Declined) -> str:
    """Tell the player why nothing in a mail was followed. Return the outcome, for the operator."""
    day = getattr(_notice_replied_to(mail, player), "day", "")
    return _send_answer(player, PuzzleAnswer(_("Nothing has changed"), [declined.message], day=day), "refused")


def _notice_replied_to(mail: IncomingMail, player: Player) -> PuzzleNotice | None:
    row = player.mails.filter(pk=mail.notice_id or 0, emptied=False).first()
    notice = KINDS[row.kind].from_details(row.details) if row else None
    return notice if isinstance(notice, PuzzleNotice) else None
