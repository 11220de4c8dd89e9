"""Answers a move that was sent in reply to a member's mail. That mail shows no table, so the move is never played."""

from dataclasses import replace

from django.db.models import QuerySet

from games.core.declined import Declined
from games.core.loaded_game import load_game
from games.models import Game, Move, Seat
from games.reader.intent import Intent
from games.reader.moves.offers import legal_offers
from games.reader.moves.outcomes import Ask, Play
from games.text import _, move_command
from games.text.refusals import explain

from .moving import read_for_seat
from .submission import MemberSubmission, Submission


def interpret(submission: MemberSubmission, intent: Intent) -> Intent:
    """Return the intent with the move that it holds, if any. Own words are read against a game of the member's."""
    seats = list(_running_seats(submission)) if any(intent.lines) else []
    waiting = [seat for seat in seats if seat.game.mover == seat.number]
    if not seats:
        return intent
    seat = (waiting or seats)[0]
    seat.player = submission.player
    in_game = Submission(seat, seat.game.position, Move.Source.MAIL)
    move = read_for_seat(in_game, intent.lines)
    if move is None or (isinstance(move, Ask) and move.in_passing):
        return intent
    submission.in_game = in_game if len(waiting) == 1 else None
    return replace(intent, move=move, tries_to_move=True)


def refuse(submission: MemberSubmission, intent: Intent) -> None:
    """Offer the move with its table if one game alone waits for the member, and otherwise list their games."""
    message = _("A move counts only in reply to a mail that shows the table, so none was played.")
    in_game, move = submission.in_game, intent.move
    loaded = load_game(in_game.seat.game_id) if in_game else None
    if not (in_game and move and loaded and loaded.game.mover == in_game.seat.number):
        submission.answer.refuse(Declined(message, code="no_game"))
        submission.answer.show("games")
        return
    meant = (move.move,) if isinstance(move, Play) else move.meant
    offers = legal_offers(meant, loaded.history.view(in_game.seat.number))
    in_game.answer.refuse(Declined(message, [move_command(each) for each in offers.moves], "no_game"))
    in_game.answer.add(_("This game waits for your move. Send it in reply to this mail."))
    in_game.answer.add(explain(offers.refusal) if offers.refusal else "")


def _running_seats(submission: MemberSubmission) -> QuerySet[Seat]:
    """Return the member's seats in all the club's tournaments, since they may have answered the wrong one's mail."""
    seats = submission.player.seats.filter(game__status=Game.Status.RUNNING).select_related("game")
    return seats.filter(game__pairing__round__tournament__club=submission.member.club_id).order_by("pk")
