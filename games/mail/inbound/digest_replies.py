"""Carries out a reply to a digest of several games: each line in the game and position that its code names."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from games.commands import dispatch, moving, questions
from games.commands.command_table import COMMANDS, Scope, syntax_for
from games.commands.submission import Answer, Submission
from games.core.declined import Declined
from games.core.loaded_game import load_game
from games.core.locks import lock_players
from games.models import Move, Seat
from games.notices import kinds
from games.notices.kinds import DigestGame
from games.reader.code_lines import CodeLine
from games.reader.commands.command_lines import CommandLine
from games.reader.intent import Intent, read_intent
from games.text import _, bidi_isolate, move_command

from . import held_commands
from .game_codes import MAX_CODES_NAMED, CodeLines


class GameLines(NamedTuple):
    """What the reply asks of one game."""

    code: str
    submission: Submission
    intent: Intent


@dataclass
class DigestReply:
    """A reply that has been read. `submission` and `intent` are for what needs no game, such as `digest off`."""

    submission: Submission
    intent: Intent
    uncoded: Intent  # what the lines without a code say
    games: list[GameLines] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)  # of the lines that lead to no game


def shown_games(submission: Submission) -> list[DigestGame]:
    """Return the games of the digest that a mail replies to. There are none for an old digest, or any other mail."""
    return submission.replies_to.shown if isinstance(submission.replies_to, kinds.Digest) else []


def prepare(submission: Submission, uncoded: Intent, code_lines: CodeLines) -> DigestReply:
    """Read the reply and do its slow work, outside any transaction. `uncoded` is what its lines without a code say."""
    submission.several_games = True
    uncoded = questions.interpret(replace(submission, answer=Answer()), uncoded)
    shown, lines = shown_games(submission), code_lines.lines
    game_of = {code: _game_named(code, shown) for code in code_lines.other_codes}
    games = list(dict.fromkeys(filter(None, game_of.values())))
    seats = submission.player.seats.select_related("game").in_bulk([game.seat_id for game in games])
    common = [line for line in uncoded.commands if _needs_no_game(line)]
    reply = DigestReply(submission, Intent(), uncoded)
    for game in games:
        seat = seats[game.seat_id]
        seat.player = submission.player
        own = [line.text if isinstance(line, CodeLine) and game_of[line.code] == game else None for line in lines]
        each = _read_game(game, seat, own, lines, uncoded)
        common += filter(held_commands.reaches_account, each.intent.commands)
        intent = replace(
            each.intent, commands=[c for c in each.intent.commands if not held_commands.reaches_account(c)]
        )
        if intent or not each.intent:
            dispatch.prepare(each.submission, intent)
            reply.games.append(each._replace(intent=intent))
    reply.intent = Intent(commands=list(dict.fromkeys(common)), retracted=uncoded.retracted)
    dispatch.prepare(submission, reply.intent)
    if shown:
        unknown = [code for code, game in game_of.items() if game is None][:MAX_CODES_NAMED]
        reply.refusals += (
            _("Your digest showed no game “{code}”, so that line was not followed.", code=code) for code in unknown
        )
    elif game_of:
        reply.refusals.append(code_lines.explain_other_codes())
    return reply


def run(reply: DigestReply, sender: str) -> None:
    """Run each game's lines, then those about the account."""
    submission = reply.submission
    with lock_players(submission.player, also_game=submission.seat.game_id):
        for game in reply.games:
            _run_game(game)
        if _asks_for_a_game(reply) or not (reply.games or reply.refusals or reply.intent):
            reply.refusals.append(_explain_missing_code(reply))
        for sentence in reply.refusals:
            submission.answer.refuse(Declined(sentence, code="digest"))
        if reply.intent:
            held_commands.run_or_hold(submission, reply.intent, sender)


def _game_named(code: str, shown: list[DigestGame]) -> DigestGame | None:
    return next((game for game in shown if code.startswith(game.code) and game.game_id.startswith(code)), None)


def _needs_no_game(line: CommandLine) -> bool:
    return COMMANDS[line.name].scope is not Scope.SEAT


def _read_game(
    game: DigestGame, seat: Seat, own: list[str | None], lines: list[str | CodeLine], uncoded: Intent
) -> GameLines:
    """Read one game's lines. `own` has the text of each of `lines` that is for this game, and None for the others.

    Lines without a code can cast doubt on its move, but are never themselves followed in it.
    """

    syntax = syntax_for(seat)

    def read(texts: list[str]) -> GameLines:
        submission = Submission(seat, game.position, Move.Source.MAIL)
        return GameLines(game.code, submission, questions.interpret(submission, read_intent(texts, syntax)))

    alone = read([part for text in own if text is not None for part in (text, "")])
    if not alone.intent.tries_to_move:
        return alone
    in_context: list[str] = []
    for line, text in zip(lines, own, strict=True):  # the empty lines keep chat from running on into a move
        in_context += [line] if isinstance(line, str) else ["", text or "", ""]
    whole = read(in_context)
    if error := moving.excluded_move_error(uncoded):
        alone.submission.answer.refuse(error)
        return alone._replace(intent=Intent(commands=alone.intent.commands))
    # A word such as `no` does nothing beside a move, except to cast doubt on it.
    doubts = [line for line in whole.intent.commands if whole.intent.tries_to_move and line.name in ("no", "cancel")]
    return whole._replace(intent=replace(whole.intent, commands=[*dict.fromkeys(alone.intent.commands + doubts)]))


def _run_game(game: GameLines) -> None:
    submission, intent, answer = game.submission, game.intent, game.submission.answer
    loaded = load_game(submission.seat.game_id)
    if not loaded.game.running:  # so it is not locked, and to lock it now would break the order of locks
        answer.refuse(Declined(_("The game is over."), code="game_over"))
        return
    if intent.has("plan") and loaded.game.position != submission.position and loaded.mover == submission.seat:
        # It would play at once, on a table that the digest did not show.
        message = _("The table has changed since you wrote that plan. Look again, and send it once more.")
        answer.refuse(Declined(message, code="late"))
        intent = replace(intent, commands=[line for line in intent.commands if line.name != "plan"])
    if intent or not answer.refused:
        dispatch.run(submission, intent)
    moving.add_receipt(submission)
    if answer.moved and not answer.sentences:
        move = load_game(loaded.game.pk).history.entries[submission.position]
        answer.add(_("“{move}” was played.", move=move_command(str(move))))


def _asks_for_a_game(reply: DigestReply) -> bool:
    """Return whether a line without a code was meant for some game. It may instead be the rest of a coded move."""
    uncoded, moved = reply.uncoded, any(game.submission.answer.moved for game in reply.games)
    return not all(map(_needs_no_game, uncoded.commands)) or uncoded.too_many or (uncoded.tries_to_move and not moved)


def _explain_missing_code(reply: DigestReply) -> str:
    if shown := shown_games(reply.submission):
        return _(
            "Your digest had several games, so a line without a code is followed in none. In a reply to the digest, "
            "begin each line with its game's code, as in “{example}”.",
            example=f"{bidi_isolate(shown[0].code)}: {move_command('buy 17')}",
        )
    return _("The mail that you replied to was about several games, so nothing was played.")
