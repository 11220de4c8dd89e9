"""Reads a reply to a refusal as a choice among its offers: `yes`, `no`, a number, or the word that was missing."""

from dataclasses import replace

from games.core.loaded_game import load_game
from games.engine import Buy, Move, Reserve
from games.engine.parsing import try_parse
from games.notices import kinds
from games.reader.choosing import choices_numbered, move_picked_by_words
from games.reader.intent import ANSWER_COMMANDS, Intent, read_intent
from games.reader.moves.outcomes import Ask, Play, Reading
from games.reader.moves.powers import without_extra_token
from games.reader.short_answers import ShortAnswer

from .colour_answers import answer_with_colour
from .command_table import syntax_for
from .moving import read_for_seat
from .submission import Submission


def offers_replied_to(submission: Submission) -> list[str]:
    """Return the offers of the refusal that the mail replies to, if it does."""
    return submission.replies_to.offers if isinstance(submission.replies_to, kinds.Refusal) else []


def pick_offer(submission: Submission, intent: Intent) -> Intent | None:
    """Return the intent with its answer replaced by the offer that it picks, or None if it does not answer."""
    offers, answer = offers_replied_to(submission), intent.answer
    moves = [try_parse(offer) for offer in offers]
    game = load_game(submission.seat.game_id).game
    if with_a_token := answer_with_colour(submission, intent, offers):
        return with_a_token
    if answer is None and all(moves) and len(intent.commands) == 1:
        agrees = intent.has("confirm") or (intent.has("agree", "accept") and not game.undo_consent)
        answer = ShortAnswer("yes") if agrees else None
    if answer is None:
        picked = _picked_by_words(submission, intent.prose, moves)
        return intent.with_move(picked) if picked else None
    if not answer.number and (game.started_at is None or (game.undo_consent and not any(moves))):
        return None  # a yes or no is then about the invitation, or the undo
    if answer.word != "no" and (intent.taken_back or intent.has("no", "cancel", "decline")):
        return _without_answer(submission, intent, answer).with_move(None)  # so the question is asked again
    return _with_answer(submission, _without_answer(submission, intent, answer), answer, offers)


def _without_answer(submission: Submission, intent: Intent, answer: ShortAnswer) -> Intent:
    """Return what the text says besides its answer. The rest of that line may be a command: "Yes, say Good luck!"."""
    on_its_line = read_intent([answer.rest], syntax_for(submission.seat))
    commands = [line for line in (*on_its_line.commands, *intent.commands) if line.name not in ANSWER_COMMANDS]
    below = [line for line in intent.lines if line not in answer.line or not line]
    return replace(intent, commands=list(dict.fromkeys(commands)), lines=[*on_its_line.lines, *below])


def _with_answer(submission: Submission, rest: Intent, answer: ShortAnswer, offers: list[str]) -> Intent:
    moves = [try_parse(offer) for offer in offers]
    if submission.seat.game.started_at is not None:
        move = _picked_by_words(submission, rest.prose, moves) or read_for_seat(submission, rest.lines)
        if move and not (isinstance(move, Ask) and move.in_passing):
            return rest.with_move(move)  # "No, buy 35"
    if answer.word == "no":
        return rest.with_move(_corrected(submission, rest, offers, moves))
    picks = choices_numbered(answer.number, moves) if answer.number else list(range(len(offers)))
    if len(picks) == 1 and moves[picks[0]]:  # the rest may still raise a doubt: "Yes, but only if…"
        return rest.with_move(read_for_seat(submission, [offers[picks[0]], *rest.lines]))
    if len(picks) == 1 and not rest.retracted:
        offered = read_intent([offers[picks[0]]], syntax_for(submission.seat)).commands
        rest = replace(rest, commands=list(dict.fromkeys([*offered, *rest.commands])))
    return rest.with_move(None)


def _picked_by_words(submission: Submission, prose: list[str], offered: list[Move | None]) -> Play | None:
    """Return the move that a few words pick: "reserve it", "give back a red", "the two-pointer"."""
    moves = [move for move in offered if move]
    if len(prose) != 1 or not moves:
        return None
    if move := move_picked_by_words(prose[0], moves):
        return Play(move)
    for kind, verb in ((Buy, "buy"), (Reserve, "reserve")):
        if len(moves) > 1 and all(isinstance(each, kind) for each in moves):
            reading = read_for_seat(submission, [f"{verb} {prose[0]}"])
            if (
                isinstance(reading, Play)
                and reading.move in (*moves, *map(without_extra_token, moves))
                and not reading.has_other_words
            ):
                return reading
    return None


def _corrected(submission: Submission, rest: Intent, offers: list[str], moves: list[Move | None]) -> Reading:
    """Return a new question if a "no" goes on to change the offer, as "No, reserve it" does."""
    reading = read_for_seat(submission, [offers[0], *rest.prose]) if moves[0] and rest.prose else None
    meant = tuple(move for move in reading.meant if move not in moves) if isinstance(reading, Ask) else ()
    return reading._replace(meant=meant, in_passing=False) if isinstance(reading, Ask) and meant else None
