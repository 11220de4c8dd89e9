"""Processes each stored mail once, as a player's reply, a bounce report or a request for a new game.

Parsing is slow, so it comes first, with nothing locked. Acting on the mail and marking it as done are one transaction.
"""

import logging
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from games.commands import dispatch, moving, questions
from games.commands.command_table import SYNTAX
from games.commands.submission import Answer, Submission
from games.core import fast_queries
from games.core.player_identity import strip_plus_tag
from games.core.tokens import Purpose
from games.core.transactions import DATABASE_OUTAGE, atomic_write
from games.mail.parse import Unreadable, parse_headers, parse_mail
from games.models import IncomingMail, Move, Seat
from games.notices import outbox
from games.reader.intent import Intent, read_mail_intent
from games.text import _, use_language

from . import bounces, new_games, routing
from .answers import refuse_unreadable, send_answer

log = logging.getLogger(__name__)

State = IncomingMail.State
_BATCH_SIZE = 2  # small, because each mail can be 25 MB


class Outcome(NamedTuple):
    """The result of processing a mail, which is stored in its row."""

    summary: str  # for the operator, so it holds no move, plan or token
    moved: bool = False
    state: str = State.DONE


class _AlreadyProcessed(Exception):
    """Another worker finished this mail first, so our transaction is rolled back."""


def process_waiting_mail(seat_id: int | None) -> None:
    """Process one seat's waiting mail in order of arrival; for None, the mail that leads to no seat."""
    while mails := _oldest_waiting(seat_id):
        for mail in mails:
            _process(mail)
        if len(mails) < _BATCH_SIZE:
            return


def _oldest_waiting(seat_id: int | None) -> list[IncomingMail]:
    if seat_id is None:
        return list(IncomingMail.objects.filter(seat=None, state=State.WAITING).order_by("pk")[:_BATCH_SIZE])
    return fast_queries.waiting_mail_of_seat(seat_id, _BATCH_SIZE)


def _process(mail: IncomingMail) -> None:
    try:
        _commit(mail, _prepare(mail))
    except DATABASE_OUTAGE:  # the database is failing, so the mail stays waiting
        raise
    except Exception as error:
        log.exception("in=%d crashed: %s", mail.pk, type(error).__name__)
        _commit(mail, partial(_report_crash, mail, error))


def _commit(mail: IncomingMail, act: Callable[[], Outcome]) -> None:
    """Run `act` and mark the mail as processed, in one transaction."""
    try:
        with atomic_write(), outbox.caused_by(mail.pk):
            outcome = act()
            _mark_processed(mail, outcome)
    except _AlreadyProcessed:
        return
    log.info("in=%d %s", mail.pk, outcome.summary)


def _prepare(mail: IncomingMail) -> Callable[[], Outcome]:
    """Parse the mail, and return the function that acts on it."""
    if mail.purpose == Purpose.DOCTOR:  # the test mail that `splendor doctor` sends to the service
        return lambda: Outcome("the doctor's mail came back")
    try:
        parsed = parse_mail(bytes(mail.raw), mail.envelope_sender)
    except Unreadable as error:
        refuse = partial(refuse_unreadable, mail, error)
        return lambda: Outcome(refuse())
    if report := parsed.report:
        return lambda: Outcome(bounces.handle_report(report))
    if parsed.robot:
        return lambda: Outcome(f"ignored: {parsed.robot}")
    intent = read_mail_intent(parsed.headers.non_reply_subject, parsed.reply_texts(), SYNTAX, parsed.uncertain_lines)
    if mail.purpose is None and intent.has("new"):
        lines = [parsed.headers.non_reply_subject, *next(parsed.reply_texts(), [])[:20]]
        return lambda: Outcome(new_games.request_game(parsed.headers, intent, lines))
    if mail.seat is None:
        return lambda: Outcome("ignored: it leads to no seat")
    return _prepare_reply(mail, mail.seat, intent)


def _prepare_reply(mail: IncomingMail, seat: Seat, intent: Intent) -> Callable[[], Outcome]:
    submission = Submission(seat, _intended_position(mail, intent), Move.Source.MAIL, mail.purpose == Purpose.RESIGN)
    submission.replies_to = routing.notice_replied_to(mail)
    with use_language(submission.player.language):
        intent = questions.interpret(submission, intent)
        if refusal := _refusal_of_whole_mail(mail, submission, intent):
            return partial(_refuse, submission, refusal)
        dispatch.prepare(submission, intent)
    return partial(_run_reply, submission, intent)


def _refuse(submission: Submission, refusal: Answer) -> Outcome:
    with use_language(submission.player.language):
        return Outcome(send_answer(submission.seat, refusal))


def _run_reply(submission: Submission, intent: Intent) -> Outcome:
    """Run the player's commands, and answer if there is something to say."""
    with use_language(submission.player.language):
        answer = dispatch.run(submission, intent)
        moving.add_receipt(submission)
        if answer.sentences or answer.table:
            summary = send_answer(submission.seat, answer)
        else:
            summary = "played" if answer.moved else "followed"
    if not submission.crashes:
        return Outcome(summary, answer.moved)
    # The operator can have a crashed mail processed again, which must not repeat a command that succeeded.
    state = State.DONE if submission.carried_out else State.CRASHED
    return Outcome(f"crashed: {', '.join(submission.crashes.values())}; {summary}", answer.moved, state)


def _refusal_of_whole_mail(mail: IncomingMail, submission: Submission, intent: Intent) -> Answer | None:
    """Return a refusal if the mail is from a rival, or is a reply to a digest that does not say which game."""
    if _is_from_a_rival(mail, submission):
        warning = _(
            "A reply to your mail came from another player's address, so it was not followed. Your mails let "
            "anyone move for you: if you passed one on, revoke your links in your settings."
        )
        return Answer([warning], refused="rival")
    if mail.purpose == Purpose.DIGEST and not dispatch.needs_no_game(intent):
        why = _("Your digest had several games, so nothing was played. This is the first: to move in it, reply here.")
        return Answer([why], refused="digest")
    return None


def _is_from_a_rival(mail: IncomingMail, submission: Submission) -> bool:
    own_address = submission.player.email or ""
    if mail.sender in ("", own_address, strip_plus_tag(own_address)):  # me+two@ can often send only as me@
        return False
    return Seat.objects.filter(game_id=submission.seat.game_id, player__email=mail.sender).exists()


def _intended_position(mail: IncomingMail, intent: Intent) -> int:
    """Return the position that the reply is about, which is normally the one in its reply address.

    An `undo` can be overtaken by a later reply to the same mail that moves. It then means the move before that one.
    """
    if not intent.has("undo"):
        return mail.position
    move = IncomingMail.objects.filter(seat=mail.seat, position=mail.position, moved=True).first()
    asked_at, moved_at = (parse_headers(bytes(each.raw)).written_at if each else None for each in (mail, move))
    return mail.position - 1 if asked_at and moved_at and asked_at < moved_at else mail.position


def _report_crash(mail: IncomingMail, error: Exception) -> Outcome:
    """Keep the mail for the operator and, if a person sent it to a seat, tell them that nothing was done."""
    try:
        with atomic_write():
            seat = Seat.objects.filter(pk=mail.seat_id).first() if mail.seat_id else None
            if seat and seat.player and not parse_headers(bytes(mail.raw), mail.envelope_sender).robot:
                with use_language(seat.player.language):
                    send_answer(seat, Answer([dispatch.crash_refusal().message], refused="crashed"))
    except DATABASE_OUTAGE:
        raise
    except Exception:  # the mail must still be marked, or it would block the seat's later mail
        log.exception("in=%d could not be answered", mail.pk)
    return Outcome(f"crashed: {type(error).__name__}", state=State.CRASHED)


def _mark_processed(mail: IncomingMail, outcome: Outcome) -> None:
    waiting = {"id": mail.pk, "state": State.WAITING}
    columns = {"state": outcome.state, "outcome": outcome.summary[:200], "moved": outcome.moved}
    if fast_queries.update(IncomingMail, waiting | {"emptied": False}, **columns):
        return
    # `emptied` on a waiting mail means that an account was erased meanwhile, so the text goes now.
    if not fast_queries.update(IncomingMail, waiting, **columns, raw=b"", sender="", envelope_sender=None):
        raise _AlreadyProcessed
