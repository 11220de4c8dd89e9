"""Processes each stored mail once, as a reply, a bounce report, or a request for a new game or the daily puzzle.

Parsing is slow, so it comes first, with nothing locked. Acting on the mail and marking it as done are one transaction.
"""

import logging
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from games.clocks import outages
from games.commands import dispatch, moving, questions
from games.commands.command_table import MEMBER_SYNTAX, SYNTAX, syntax_for
from games.commands.steps import crash_refusal
from games.commands.submission import Answer, AnySubmission, MemberSubmission, Submission
from games.core import fast_queries
from games.core.declined import Declined
from games.core.tokens import Purpose
from games.core.transactions import DATABASE_OUTAGE, atomic_write
from games.mail.parse import Unreadable, excerpts, parse_mail
from games.models import IncomingMail, Move, Seat
from games.notices import outbox
from games.reader.intent import Intent, read_mail_intent
from games.text import _, use_language

from . import (
    bounces,
    digest_replies,
    held_commands,
    member_replies,
    new_games,
    puzzle_replies,
    puzzle_requests,
    routing,
    senders,
    stored_form,
)
from .answers import refuse_mail, refuse_unreadable, send_answer
from .digest_answers import send_digest_answer
from .game_codes import CodeLines
from .lost_tables import refuse_lost_reply
from .member_answers import send_member_answer
from .stand_in_receipt import ensure_receipt

log = logging.getLogger(__name__)

State = IncomingMail.State
_BATCH_SIZE = 2  # small, because a mail that crashed on arrival is stored whole, and can be 25 MB


class Outcome(NamedTuple):
    """The result of processing a mail, which is stored in its row."""

    summary: str  # for the operator, so it holds no move, plan or token
    moved: bool = False
    state: str = State.DONE

    @property
    def ignored(self) -> bool:
        """Whether the mail came to nothing, as with a robot that writes on past the limit on answers."""
        return self.summary.startswith(("ignored", "refused, not answered"))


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
        return partial(_record_loop_mail, mail)
    raw = bytes(mail.raw)
    try:
        parsed = excerpts.read_excerpt(raw) if excerpts.is_excerpt(raw) else parse_mail(raw, mail.envelope_sender)
    except Unreadable as error:
        refuse = partial(refuse_unreadable, mail, error)
        return lambda: Outcome(refuse())
    if report := parsed.report:
        return lambda: Outcome(bounces.handle_report(report))
    if parsed.robot:
        return lambda: Outcome(f"ignored: {parsed.robot}")
    if mail.purpose == Purpose.LOST and (seat := mail.seat):
        return lambda: Outcome(refuse_lost_reply(seat))
    code_lines = CodeLines(mail)
    subject, texts = code_lines.subject(parsed.headers.non_reply_subject), code_lines.texts(parsed.reply_texts())
    syntax = MEMBER_SYNTAX if mail.member_id else SYNTAX if mail.purpose == Purpose.DIGEST else syntax_for(mail.seat)
    intent = read_mail_intent(subject, texts, syntax, parsed.uncertain_lines)
    if mail.purpose is None and (new_games.is_request(intent) or puzzle_requests.is_request(intent)):
        lines = [parsed.headers.non_reply_subject, *next(parsed.reply_texts(), [])[:20]]
        request = new_games.request_game if new_games.is_request(intent) else puzzle_requests.run
        return lambda: Outcome(request(parsed.headers, intent, lines))
    intent = new_games.with_recipients(intent, parsed.headers)
    if player := puzzle_replies.writer_of(mail):
        reply = puzzle_replies.prepare(mail, player, intent)
        return lambda: _outcome(puzzle_replies.run(reply, intent), [reply])
    if mail.seat:
        return _prepare_reply(mail, mail.seat, intent, code_lines)
    if mail.member and mail.member.player and mail.member.player.email:
        return partial(_run_member_reply, mail, *member_replies.prepare(mail, mail.member, intent))
    return lambda: Outcome("ignored: it leads to no seat")


def _record_loop_mail(mail: IncomingMail) -> Outcome:
    outages.record_loop_mail(mail.received_at)
    return Outcome("the doctor's mail came back")


def _prepare_reply(mail: IncomingMail, seat: Seat, intent: Intent, code_lines: CodeLines) -> Callable[[], Outcome]:
    submission = Submission(seat, _intended_position(mail, intent), Move.Source.MAIL, mail.purpose == Purpose.RESIGN)
    submission.replies_to = routing.notice_replied_to(mail)
    games = [seat.game_id, *(game.game_id for game in digest_replies.shown_games(submission))]
    if senders.is_rival(mail.sender, submission.player, games):
        return partial(_refuse_rival, submission)
    with use_language(submission.player.language):
        if mail.purpose == Purpose.DIGEST:
            return partial(_run_digest_reply, mail, digest_replies.prepare(submission, intent, code_lines))
        intent = questions.interpret(submission, intent)
        dispatch.prepare(submission, intent)
    return partial(_run_reply, mail, submission, intent, code_lines)


def _refuse_rival(submission: Submission) -> Outcome:
    with use_language(submission.player.language):
        warning = _(
            "A reply to your mail came from another player's address, so it was not followed. Your mails let "
            "anyone move for you: if you passed one on, revoke your links in your settings."
        )
        return Outcome(send_answer(submission.seat, Answer([warning], refused="rival")))


def _run_reply(mail: IncomingMail, submission: Submission, intent: Intent, code_lines: CodeLines) -> Outcome:
    """Run the player's commands, and answer if there is something to say."""
    with use_language(submission.player.language):
        answer, other_games = submission.answer, code_lines.explain_other_codes()
        if intent or not other_games:
            held_commands.run_or_hold(submission, intent, mail.sender)  # it calls `dispatch.run`
    with use_language(submission.player.language):  # the mail may have changed it
        if other_games:
            answer.refuse(Declined(other_games, code="other_game"))
        moving.add_receipt(submission)
        if answer.sentences or answer.table:
            summary = send_answer(submission.seat, answer)
        else:
            summary = "played" if answer.moved else "followed" if submission.carried_out else "left to a confirmation"
        if submission.as_member:
            send_member_answer(submission.as_member)
        ensure_receipt(submission, mail.pk)
    return _outcome(summary, [submission])


def _run_member_reply(mail: IncomingMail, submission: MemberSubmission, intent: Intent) -> Outcome:
    return _outcome(member_replies.run(mail, submission, intent), [submission])


def _run_digest_reply(mail: IncomingMail, reply: digest_replies.DigestReply) -> Outcome:
    with use_language(reply.submission.player.language):
        digest_replies.run(reply, mail.sender)
    with use_language(reply.submission.player.language):
        summary = send_digest_answer(reply)
        ensure_receipt(reply.submission, mail.pk)
    return _outcome(summary, [reply.submission, *(game.submission for game in reply.games)])


def _outcome(summary: str, submissions: list[AnySubmission]) -> Outcome:
    moved = any(each.answer.moved for each in submissions)
    if not (crashes := [error for each in submissions for error in each.crashes.values()]):
        return Outcome(summary, moved)
    # The operator can have a crashed mail processed again, which must not repeat a command that succeeded.
    state = State.DONE if any(each.carried_out for each in submissions) else State.CRASHED
    return Outcome(f"crashed: {', '.join(crashes)}; {summary}", moved, state)


def _intended_position(mail: IncomingMail, intent: Intent) -> int:
    """Return the position that the reply is about, which is normally the one in its reply address.

    An `undo` can be overtaken by a later reply to the same mail that moves. It then means the move before that one.
    """
    if not intent.has("undo"):
        return mail.position
    move = IncomingMail.objects.filter(seat=mail.seat, position=mail.position, moved=True).first()
    asked_at, moved_at = (each and excerpts.stored_headers(bytes(each.raw)).written_at for each in (mail, move))
    return mail.position - 1 if asked_at and moved_at and asked_at < moved_at else mail.position


def _report_crash(mail: IncomingMail, error: Exception) -> Outcome:
    """Keep the mail for the operator and, if a person sent it as a reply, tell them that nothing was done."""
    try:
        with atomic_write():
            writer = IncomingMail.objects.defer("raw").get(pk=mail.pk).writer  # loaded anew, after the rollback
            player = writer.player if writer else puzzle_replies.writer_of(mail)
            if player and not excerpts.stored_headers(bytes(mail.raw), mail.envelope_sender).robot:
                with use_language(player.language):
                    if writer:
                        refuse_mail(writer, crash_refusal())
                    else:
                        puzzle_replies.refuse(mail, player, crash_refusal())
    except DATABASE_OUTAGE:
        raise
    except Exception:  # the mail must still be marked, or it would block the seat's later mail
        log.exception("in=%d could not be answered", mail.pk)
    return Outcome(f"crashed: {type(error).__name__}", state=State.CRASHED)


def _mark_processed(mail: IncomingMail, outcome: Outcome) -> None:
    waiting = {"id": mail.pk, "state": State.WAITING}
    columns = {"state": outcome.state, "outcome": outcome.summary[:200], "moved": outcome.moved}
    if fast_queries.update(IncomingMail, waiting | {"emptied": False}, **columns, **_text_to_keep(mail, outcome)):
        return
    # `emptied` on a waiting mail means that an account was erased meanwhile, so the text goes now.
    if not fast_queries.update(IncomingMail, waiting, **columns, raw=b"", sender="", envelope_sender=None):
        raise _AlreadyProcessed


def _text_to_keep(mail: IncomingMail, outcome: Outcome) -> dict[str, bytes]:
    """Return the row's new text, if it changes. A crashed mail keeps all of it, so that it can be processed again."""
    if outcome.state == State.CRASHED:
        return {}
    if outcome.ignored:
        return {"raw": b""}
    return {"raw": stored_form.once_processed(bytes(mail.raw))} if len(mail.raw) > stored_form.MAX_WHOLE_BYTES else {}
