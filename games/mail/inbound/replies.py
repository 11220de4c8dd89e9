"""A player's reply: its orders are followed, and it gets one answer at most, at the seat's own address."""

from typing import Any

from django.db.models import F

from games.commands.dispatch import Answer, is_for_the_account, obey
from games.commands.lobby import obey_while_open
from games.core.player_identity import strip_plus_tag
from games.core.tokens import Purpose
from games.mail.parse import Unreadable, parse_headers
from games.models import Game, IncomingMail, Move, Seat
from games.notices import outbox
from games.reader.intent import Intent
from games.text import _, use_language

MAX_ANSWERS_IN_A_ROW = 10  # without a move between them: a robot with no marks would answer each


def follow(mail: IncomingMail, seat: Seat, intent: Intent) -> str:
    """Returns what became of the mail, in words that the operator may see."""
    assert seat.player is not None
    with use_language(seat.player.language):
        if _from_a_rival(mail, seat):
            warning = _(
                "A reply to your mail came from another player's address, so it was not followed. Your mails let "
                "anyone move for you: if you passed one on, revoke your links in your settings."
            )
            return send_answer(seat, Answer([warning], refused="rival"))
        confirming = mail.purpose == Purpose.RESIGN
        if mail.purpose == Purpose.DIGEST and not is_for_the_account(intent):
            why = _(
                "Your digest had several games, so nothing was played. This is the first: to move in it, reply here."
            )
            answer = Answer([why], refused="digest")
        elif seat.game.started_at is None:
            answer = obey_while_open(seat, intent)
        else:
            answer = obey(seat, intent, _position_meant(mail, intent), Move.Source.MAIL, asked_to_confirm=confirming)
        if answer.moved and (seat.player.receipts or answer.sentences):
            answer.sentences.insert(0, _("Your move was played."))
        if answer.sentences or answer.table:
            return send_answer(seat, answer)
    return "played" if answer.moved else "followed"


def refuse_unreadable(mail: IncomingMail, problem: Unreadable) -> str:
    if mail.seat is None or mail.seat.player is None:
        return f"ignored: {problem}"
    with use_language(mail.seat.player.language):
        if problem.reason == "encrypted":
            sentence = _("Your mail was encrypted, so it could not be read. Send it again without encryption.")
        else:
            sentence = _("Your mail was too large or too deeply nested to read. Send the command alone.")
        return send_answer(mail.seat, Answer([sentence], refused=problem.reason))


def send_answer(seat: Seat, answer: Answer) -> str:
    counted = Seat.objects.filter(pk=seat.pk, answers__lt=MAX_ANSWERS_IN_A_ROW).update(answers=F("answers") + 1)
    done = "played" if answer.moved else "refused" if answer.refused else "followed"
    position = Game.objects.values_list("position", flat=True).get(pk=seat.game_id)
    # Only its own mail can confirm a resignation, so one of those goes in any case.
    if not counted and (not answer.asks_to_resign or seat.mails.filter(kind="confirm", position=position).exists()):
        return f"{done}, not answered: too many answers in a row"
    seat.refresh_from_db(fields=["answers", "first_mail"])
    if seat.answers == MAX_ANSWERS_IN_A_ROW:
        answer.add(
            _(
                "This is the last answer that you get until you next move, in case a robot is writing. "
                "Your commands still work."
            )
        )
    details: dict[str, Any] = {"sentences": answer.sentences, "offers": answer.offers, "guide": answer.guide}
    outbox.notify(seat, _kind(answer), position, again=outbox.unique_key(), asked_for=True, **details)
    return f"{done}, answered"


def _position_meant(mail: IncomingMail, intent: Intent) -> int:
    """An undo that was written before a move from the same mail, and overtaken by it, meant the move before."""
    if not intent.asks("undo"):
        return mail.position
    moved = IncomingMail.objects.filter(seat=mail.seat, position=mail.position, outcome__startswith="played").first()
    asked_at, moved_at = (parse_headers(bytes(each.raw)).written_at if each else None for each in (mail, moved))
    return mail.position - 1 if asked_at and moved_at and asked_at < moved_at else mail.position


def _kind(answer: Answer) -> str:
    if answer.asks_to_resign:
        return "confirm"
    if answer.refused:
        return "refusal"
    return "help" if answer.guide else "receipt" if answer.sentences else "board"


def _from_a_rival(mail: IncomingMail, seat: Seat) -> bool:
    own = (seat.player and seat.player.email) or ""
    if mail.sender in ("", own, strip_plus_tag(own)):  # me+two@ can often send only as me@
        return False
    return Seat.objects.filter(game_id=seat.game_id, player__email=mail.sender).exists()
