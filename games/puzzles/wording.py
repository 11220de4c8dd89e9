"""The sentences about puzzles that pages and mails share."""

from collections.abc import Sequence

from games.engine import History
from games.engine.events import event
from games.models import MailedPuzzle, Player
from games.text import _, command_word, move_command, ngettext
from games.text.events import describe, outcome
from games.text.times import format_hour, zone_name

from .puzzle import Puzzle
from .streaks import Streak
from .subscriptions import Start, mail_hour

Outcome = MailedPuzzle.Outcome


def names(puzzle: Puzzle) -> list[str]:
    """Return the names of the two seats. They are neutral, so that every sentence about a move reads well."""
    return [_("The solver") if seat == puzzle.seat else _("The rival") for seat in range(2)]


def goal(turns: int) -> str:
    return ngettext("Win in {count} turn", "Win in {count} turns", turns)


def task(puzzle: Puzzle) -> str:
    if puzzle.turns == 1:
        return _("Find the one move that wins, whatever your rival does.")
    return _(
        "Find the one move that wins within {count} turns of yours, whatever your rival does and whatever is "
        "turned up.",
        count=puzzle.turns,
    )


def facts(puzzle: Puzzle) -> list[str]:
    """Return what a solver must know that the table does not show."""
    if puzzle.seat == 0:
        order = _("You began the game, so your rival has one more turn after you reach 15 points.")
    else:
        order = _("Your rival began the game, so each round ends with your turn.")
    if puzzle.rules.ties_are_shared:
        return [order, _("A shared win does not count.")]
    own, rival = (len(puzzle.view.hands[seat].cards) for seat in (puzzle.seat, 1 - puzzle.seat))
    tie = _("A tie goes to the fewest cards bought: you have {own}, and your rival has {rival}.", own=own, rival=rival)
    return [order, tie]


def grade_name(grade: int) -> str:
    return (_("Very easy"), _("Easy"), _("Medium"), _("Hard"), _("Very hard"))[grade - 1]


def solution(puzzle: Puzzle) -> str:
    return _("The solution is “{move}”.", move=move_command(puzzle.line[0]))


def moves_in_words(puzzle: Puzzle, history: History) -> list[str]:
    """Describe each move that `history` adds to the puzzle's position, and the result if the game is over."""
    numbers = range(puzzle.history.position + 1, history.position + 1)
    moves = [describe(event(history, number, puzzle.seat), names(puzzle)) for number in numbers]
    return [*moves, outcome(history.state, names(puzzle))] if history.state.over else moves


def streak(count: Streak) -> str:
    if count.best > count.current:
        return _("Your streak: {count}. Your best: {best}.", count=count.current, best=count.best)
    return _("Your streak: {count}.", count=count.current)


def how_it_counts(counted: Outcome | None, count: Streak) -> Sequence[str]:
    """Say what an answer did to the streak. `counted` is the result of `streaks.record`."""
    if counted is None:
        return _("Only your first answer to a puzzle counts."), streak(count)
    if counted == Outcome.LATE:
        return _("This answer came more than 24 hours after the puzzle, so it does not count."), streak(count)
    return (streak(count),)


def schedule(player: Player) -> str:
    hour, zone = format_hour(mail_hour(player)), zone_name(player.time_zone)
    return _("You get a puzzle by mail each day at {hour} (time zone: {zone}).", hour=hour, zone=zone)


def switched_on(player: Player, start: Start) -> str:
    first = {
        Start.NOW: _("Today's is on its way."),
        Start.NEXT_DAY: _("You have had today's."),
        Start.AFTER_VACATION: _("The first comes after your vacation."),
    }[start]
    return f"{schedule(player)} {first}"


def switched_off() -> str:
    return _(
        "You get no daily puzzle now, and your other mail is unchanged. To get it again, send “{line}”.",
        line=command_word("puzzles"),
    )
