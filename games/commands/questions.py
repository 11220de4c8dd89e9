"""Gives a text its meaning for one seat: as the answer to our question, or else as a move in own words."""

from dataclasses import replace

from games.core.loaded_game import load_game
from games.engine import Move
from games.engine.parsing import try_parse
from games.notices import kinds
from games.reader.choosing import choices_numbered, move_picked_by_words
from games.reader.commands.command_lines import CommandLine
from games.reader.intent import Intent, read_intent
from games.reader.moves.outcomes import Ask, Play, Reason
from games.reader.short_answers import ShortAnswer
from games.text import command_word

from .command_table import SYNTAX
from .moving import read_for_seat
from .submission import Submission

_SHORT_ANSWERS = ("yes", "no", "confirm", "agree", "accept")


def interpret(submission: Submission, intent: Intent) -> Intent:
    """Return what the text means for this seat. Call it once, before anything looks at the commands."""
    offers = offers_replied_to(submission)
    if offers and (answered := _as_an_answer(submission, intent, offers)) is not None:
        return answered
    if submission.seat.game.started_at is None:
        return intent
    if intent.uncertain_lines and not any(intent.lines):
        return _from_uncertain_lines(submission, intent)
    move = read_for_seat(submission, intent.lines)
    others = [line for line in intent.commands if line.name not in _SHORT_ANSWERS]
    if isinstance(move, Ask) and move.in_passing and (others or (intent.commands and not offers)):
        move = None  # "undo, I should have bought 17" asks for an undo
    if isinstance(move, Play) and (word := _word_against_it(intent)):
        move = Ask(Reason.DOUBT, word, (move.move,))
        intent = replace(intent, commands=[line for line in intent.commands if line.name not in ("no", "cancel")])
    return intent.with_move(move) if move or not intent.uncertain_lines else _from_uncertain_lines(submission, intent)


def offers_replied_to(submission: Submission) -> list[str]:
    """Return the offers of the refusal that the mail replies to, if it does."""
    return submission.replies_to.offers if isinstance(submission.replies_to, kinds.Refusal) else []


def _word_against_it(intent: Intent) -> str:
    """Return a line such as "no" or "cancel" that stands under the move, and so was taken for a command."""
    opens_with_no = intent.answer is not None and intent.answer.word == "no"
    names = ("cancel", "decline") if opens_with_no else ("cancel", "decline", "no")
    return next((command_word(name) for name in names if intent.has(name)), "")


def _from_uncertain_lines(submission: Submission, intent: Intent) -> Intent:
    for line in intent.uncertain_lines[:5]:
        if isinstance(move := read_for_seat(submission, [line]), Play):
            return intent.with_move(Ask(Reason.MAY_BE_QUOTED, line, (move.move,)))
    return intent.with_move(None)


def _as_an_answer(submission: Submission, intent: Intent, offers: list[str]) -> Intent | None:
    """Return the intent with its short answer replaced by the offer that it picks, or None if it picks none."""
    answer, moves = intent.answer, [try_parse(offer) for offer in offers]
    in_lobby = submission.seat.game.started_at is None
    if answer is None and intent.has("confirm", "agree", "accept") and len(intent.commands) == 1 and all(moves):
        answer = ShortAnswer("yes", 0, "", "")
    if answer is None:
        picked = (
            move_picked_by_words(" ".join(intent.prose), [move for move in moves if move])
            if len(intent.prose) == 1
            else None
        )
        return intent.with_move(Play(picked)) if picked and not in_lobby else None
    if in_lobby and not answer.number:
        return None  # there, yes and no are commands of their own
    rest = replace(
        intent,
        commands=[line for line in intent.commands if line.name not in _SHORT_ANSWERS],
        lines=[answer.rest, *(line for line in intent.lines if line not in answer.line or not line)],
    )
    if (
        not in_lobby
        and (move := read_for_seat(submission, rest.lines))
        and not (isinstance(move, Ask) and move.in_passing)
    ):
        return rest.with_move(move)  # "No, buy 35"
    picks = choices_numbered(answer.number, moves) if answer.number else list(range(len(offers)))
    if answer.word == "no" or len(picks) != 1 or (answer.rest and not moves[picks[0]]):
        return rest.with_move(None)  # `answer_no_command` answers it
    return _with_offer(submission, rest, offers[picks[0]], moves[picks[0]])


def _with_offer(submission: Submission, rest: Intent, offer: str, move: Move | None) -> Intent:
    if move:  # the rest of the text may still raise a doubt: "Yes, but only if…"
        return rest.with_move(read_for_seat(submission, [offer, *rest.lines]))
    offered = [] if rest.retracted else read_intent([offer], SYNTAX).commands
    return replace(rest, commands=[*offered, *(line for line in rest.commands if line not in offered)]).with_move(None)


def resolve_yes_or_no(submission: Submission, intent: Intent) -> list[CommandLine]:
    """Return the commands, with "yes", "no" or "confirm" replaced by its meaning where a question is open."""
    asked_to_resign, meanings = submission.confirms_resignation, {}
    if intent.retracted and intent.has("yes"):
        submission.confirms_resignation = False  # so we ask again
    if submission.confirms_resignation:
        meanings["confirm"] = "confirm resign"
    if intent.has("yes", "no") and len(intent.commands) == 1 and not intent.tries_to_move:
        if asked_to_resign:
            meanings |= {"yes": "confirm resign", "no": "board"}
        elif load_game(submission.seat.game_id).game.undo_consent:
            meanings |= {"yes": "agree", "no": "disagree"}
    return [line._replace(name=meanings.get(line.name, line.name)) for line in intent.commands]
