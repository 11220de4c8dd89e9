"""Runs a reply to a mail of the daily puzzle: a move that answers it, and the few commands that make sense there."""

from dataclasses import dataclass
from datetime import datetime

from games.accounts import mailed_links
from games.core.declined import Declined
from games.core.locks import lock_players
from games.models import MailedLink, MailedPuzzle, Player
from games.notices.puzzle_kinds import PuzzleAnswer, PuzzleInvitation, PuzzlesStopped
from games.puzzles import attempts, invitations, stock, streaks, wording
from games.puzzles.attempts import Attempt, Verdict
from games.puzzles.puzzle import Puzzle
from games.puzzles.reading import read_answer
from games.reader.commands.command_lines import CommandLine
from games.reader.intent import ANSWER_COMMANDS, Intent
from games.text import _, command_word, use_language

from . import daily_puzzle
from .command_table import COMMANDS
from .moving import too_many_commands
from .puzzle_help import explain_puzzles, no_puzzle, refuse_no_command
from .steps import report_errors, step
from .submission import AnySubmission

Outcome = MailedPuzzle.Outcome
_STOPS = ("stop puzzles", "unsubscribe")  # here, neither stops the mail of games
_GIVES_UP = ("solution", "resign")
_ASKS_HOW = ("help", "board", "hint")
_READ_WITH_THE_MOVE = (*ANSWER_COMMANDS, *_GIVES_UP, *_ASKS_HOW, "cancel", "decline", "disagree", "say")


@dataclass
class PuzzleSubmission(AnySubmission):
    """One reply to a mail of the daily puzzle, with the results of its commands so far."""

    sender: Player
    received_at: datetime
    from_own_address: bool
    # Filled in by `prepare`
    mailed: MailedPuzzle | None = None
    puzzle: Puzzle | None = None
    attempt: Attempt | None = None
    asks: bool = False  # the move was unclear, and the answer's offers are what it may have meant

    @property
    def player(self) -> Player:
        return self.sender

    @property
    def log_label(self) -> str:
        return f"puzzle of player={self.sender.pk}"


def prepare(submission: PuzzleSubmission, intent: Intent) -> None:
    """Read the move and judge it. That may take a search, so call this outside any transaction."""
    notice = submission.replies_to
    if day := getattr(notice, "day", ""):
        submission.mailed = submission.player.mailed_puzzles.filter(day=day).first()
    puzzle = submission.puzzle = stock.find(submission.mailed.puzzle) if submission.mailed else None
    with report_errors(submission, ""):
        if intent.too_many:
            raise too_many_commands()
        if puzzle:
            submission.asks = True
            offers = notice.offers if isinstance(notice, PuzzleAnswer) and notice.asks else []
            move = read_answer(intent, puzzle.view, offers)
            submission.asks = False
            submission.attempt = attempts.try_first_move(puzzle, move, submission.player) if move else None


def run(submission: PuzzleSubmission, intent: Intent) -> None:
    """Count the answer, and carry out the commands. One that fails does not undo the others."""
    player, answer = submission.player, submission.answer
    with lock_players(player):
        # The language comes first, so that the answer is in it, and then the time zone, in which the others are read.
        lines = sorted(intent.commands, key=lambda line: (line.name != "language", line.name != "time zone"))
        with use_language(player.language):
            for line in lines[: intent.has("language")]:
                _run_command(submission, line)
        with use_language(player.language):
            if submission.attempt or (intent.has(*_GIVES_UP) and not intent.retracted):
                with step(submission, ""):
                    _count_answer(submission)
            for line in lines[intent.has("language") :]:
                if line.name not in _READ_WITH_THE_MOVE:
                    _run_command(submission, line)
            if _says_yes(intent) and not intent.has("puzzles", *_STOPS):
                with step(submission, "puzzles"):
                    _accept(submission)
            if intent.has(*_ASKS_HOW) and not answer.sentences:
                explain_puzzles(answer, player, submission.mailed, intent)
            elif not answer.sentences:
                refuse_no_command(answer, player, submission.mailed if submission.puzzle else None, intent)
            if submission.asks:
                answer.headline = _("Which move do you mean?")
                answer.add(_("This did not count as your answer."))


def _count_answer(submission: PuzzleSubmission) -> None:
    mailed, puzzle, attempt, answer = submission.mailed, submission.puzzle, submission.attempt, submission.answer
    if mailed is None or puzzle is None:
        raise no_puzzle()
    if attempt and attempt.verdict is Verdict.NEARLY:
        answer.headline = _("Nearly")
        answer.add(wording.verdict(puzzle, attempt))
        answer.add(_("This did not count as your answer."))
        return
    outcome = attempt.outcome if attempt else Outcome.SHOWN
    counted = streaks.record(mailed, outcome, attempt.move if attempt else None, submission.received_at)
    submission.asks, answer.offers = False, []
    answer.headline = {Outcome.RIGHT: _("Right!"), Outcome.WRONG: _("Wrong answer")}.get(outcome, _("The solution"))
    answer.sentences += [
        *([wording.verdict(puzzle, attempt)] if attempt else []),
        wording.solution(puzzle),
        *wording.how_it_counts(counted, streaks.streak_of(submission.player, submission.received_at)),
        _("Against the best defence, it goes:"),
        *(f"• {line}" for line in wording.moves_in_words(puzzle, puzzle.line)),
    ]


def _run_command(submission: PuzzleSubmission, line: CommandLine) -> None:
    with step(submission, line.name):
        if line.name in _STOPS:
            submission.answer.headline = submission.answer.headline or _("Switched off")
            daily_puzzle.switch_off(submission, "")
        elif (handler := COMMANDS[line.name].account_handler) is None:
            word = command_word("plan" if line.name == "plan in chat" else line.name)
            raise Declined(_("“{command}” does nothing here. Send it in reply to a game's mail.", command=word))
        elif not submission.from_own_address:  # a puzzle's mail may have been passed on
            raise Declined(_("Your account has not changed. Send that command from your own address."))
        else:
            handler(submission, line.argument)


def _says_yes(intent: Intent) -> bool:
    return intent.has("yes", "confirm", "accept", "agree") and not (intent.retracted or intent.has("no", "decline"))


def _accept(submission: PuzzleSubmission) -> None:
    """Take a yes as the wish for the daily puzzle, if the mail that it answers asks about that."""
    notice, player = submission.replies_to, submission.player
    if isinstance(notice, PuzzlesStopped):
        _run_command(submission, CommandLine("puzzles"))
    elif isinstance(notice, PuzzleInvitation):
        link = mailed_links.get_unexpired(notice.link, MailedLink.Purpose.PUZZLES)
        if link is None:
            message = _("That question has been answered already, or has expired, so your answer changed nothing.")
            raise Declined(message, [command_word("puzzles")])
        submission.answer.add(wording.switched_on(player, invitations.accept(link)))
