"""Reads a colour as the answer to our question which extra token a move, or the first turn of a plan, takes."""

from dataclasses import replace

from games.core.loaded_game import load_game
from games.engine import Move, Take
from games.engine.lexer import normalize
from games.engine.parsing import try_parse
from games.reader.commands.command_lines import CommandLine
from games.reader.commands.plan_syntax import THEN
from games.reader.intent import ANSWER_COMMANDS, Intent
from games.reader.moves.outcomes import Play
from games.reader.token_answers import move_asked_about, with_the_answer

from .command_table import syntax_for
from .moving import read_for_seat, table_as_seen
from .submission import Submission


def answer_with_colour(submission: Submission, intent: Intent, offers: list[str]) -> Intent | None:
    """Return the intent with the whole move, if the offers differ only in their extra token and it names a colour."""
    moves = [try_parse(offer) for offer in offers]
    is_a_plan = len(offers) > 1 and not any(moves)
    plans = [_first_turn_and_rest(submission, offer) for offer in offers if is_a_plan]
    asked, answer = move_asked_about([first for first, _rest in plans] if is_a_plan else moves), intent.answer
    if asked is None or (answer and answer.number) or intent.has("cancel", "decline"):
        return None
    own = read_for_seat(submission, intent.lines)
    meant = () if own is None else (own.move,) if isinstance(own, Play) else own.meant
    if any(not isinstance(move, Take) or sum(move.tokens) > 1 for move in meant):
        return None  # it sends a whole move instead
    if intent.has("no") and not (answer and answer.word == "no"):
        return None  # under the colour, it takes that back
    lines = with_the_answer(intent.lines, asked, table_as_seen(submission, load_game(submission.seat.game_id).history))
    commands = [line for line in intent.commands if line.name not in ANSWER_COMMANDS]
    reading = read_for_seat(submission, lines) if lines else None
    if not is_a_plan:
        return replace(intent, commands=commands).with_move(reading) if reading else None
    if not isinstance(reading, Play):
        return None
    return replace(intent, commands=[CommandLine("plan", f"{reading.move} {plans[0][1]}"), *commands]).with_move(None)


def _first_turn_and_rest(submission: Submission, offer: str) -> tuple[Move | None, str]:
    """Return the first move of an offered plan, and its later turns from their "then" on."""
    name, plan = syntax_for(submission.seat).match(offer) or CommandLine("")
    then = THEN.search(plan := normalize(plan)) if name == "plan" else None
    return (try_parse(plan[: then.start()]), plan[then.start() :]) if then else (None, "")
