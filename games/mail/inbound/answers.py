"""Queues the single answer to a player's mail. It goes to the seat's own address, whoever sent the mail."""

from datetime import timedelta

from django.db.models import F

from games.commands.submission import Answer
from games.core.declined import Declined
from games.core.rate_limits import RateLimit
from games.mail.parse import Unreadable
from games.models import Game, IncomingMail, Member, Seat
from games.notices import kinds, outbox
from games.text import _, use_language

from . import puzzle_replies
from .member_answers import refuse_member

# Answers with no move between them. The limit ends a mail loop with an auto-responder that we fail to recognise.
MAX_ANSWERS_IN_A_ROW = 10
_REFUSED_VACATIONS = RateLimit("refused vacations answered past the limit", 1, timedelta(days=1))


def send_answer(seat: Seat, answer: Answer) -> str:
    """Queue the answer unless the seat has had too many. Return the outcome, for the operator."""
    under_limit = Seat.objects.filter(pk=seat.pk, answers__lt=MAX_ANSWERS_IN_A_ROW).update(answers=F("answers") + 1)
    outcome = "played" if answer.moved else "refused" if answer.refused else "followed"
    if not under_limit and not _is_sent_past_the_limit(seat, answer):
        return f"{outcome}, not answered: too many answers in a row"
    seat.refresh_from_db(fields=["answers", "first_mail"])
    if under_limit and seat.answers == MAX_ANSWERS_IN_A_ROW:
        answer.add(
            _(
                "This is the last answer that you get until you next move, in case a robot is writing. "
                "Your commands still work."
            )
        )
    queue_answer(seat, _notice_kind(answer)(answer.sentences, answer.offers, answer.guide, answer.headline))
    return f"{outcome}, answered"


def queue_answer(seat: Seat, notice: kinds.Notice) -> None:
    """Queue a notice that answers the seat's mail. The caller limits how many it sends."""
    outbox.notify(seat, notice, current_position(seat), dedupe_key=outbox.unique_key(), asked_for=True)


def current_position(seat: Seat) -> int:
    """Read the position anew, since the mail's commands may have changed it."""
    return Game.objects.values_list("position", flat=True).get(pk=seat.game_id)


def refuse_mail(writer: Seat | Member, declined: Declined) -> str:
    """Tell a seat or a member why nothing in a mail was followed. Return the outcome, for the operator."""
    if isinstance(writer, Member):
        return refuse_member(writer, declined)
    return send_answer(writer, Answer([declined.message], refused=declined.code))


def refuse_unreadable(mail: IncomingMail, error: Unreadable) -> str:
    """Tell the writer that their mail was encrypted or too large. Return the outcome, for the operator."""
    writer = mail.writer
    player = writer.player if writer else puzzle_replies.writer_of(mail)
    if player is None:
        return f"ignored: {error}"
    with use_language(player.language):
        if error.reason == "encrypted":
            sentence = _("Your mail was encrypted, so it could not be read. Send it again without encryption.")
        else:
            sentence = _("Your mail was too large or too deeply nested to read. Send the command alone.")
        declined = Declined(sentence, code=error.reason)
        return refuse_mail(writer, declined) if writer else puzzle_replies.refuse(mail, player, declined)


def _is_sent_past_the_limit(seat: Seat, answer: Answer) -> bool:
    # Only a reply to the question can confirm a resignation, so the question is asked once.
    if answer.asks_to_resign and not outbox.has_notice(seat, kinds.ConfirmResignation, position=current_position(seat)):
        return True
    # A player who is not told would leave, and believe that their clocks are paused.
    return answer.refuses_vacation and _REFUSED_VACATIONS.consume(seat.pk)


def _notice_kind(answer: Answer) -> type[kinds.Answer]:
    if answer.asks_to_resign:
        return kinds.ConfirmResignation
    if answer.refused:
        return kinds.Refusal
    return kinds.Help if answer.guide else kinds.Receipt if answer.sentences else kinds.Board
