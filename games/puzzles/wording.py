"""The sentences about puzzles that pages and mails share."""

from collections.abc import Sequence

from games.engine import Buy, Move, State, play, winners
from games.engine.events import event
from games.engine.state import WINNING_POINTS
from games.models import MailedPuzzle, Player
from games.text import _, command_word, move_command, ngettext
from games.text.events import noble_visits, points_in_words
from games.text.rules import rules_summary
from games.text.times import format_hour, zone_name

from .attempts import Attempt, Verdict
from .puzzle import Puzzle
from .streaks import Streak
from .subscriptions import Start, mail_hour

Outcome = MailedPuzzle.Outcome


def names(puzzle: Puzzle) -> list[str]:
    return [_("Player") if seat == puzzle.seat else _("Rival") for seat in range(2)]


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


def facts(puzzle: Puzzle, played: Sequence[Move] = ()) -> list[str]:
    """Return what a solver must know that the table does not show: who began, the rules that vary, and ties."""
    if puzzle.seat == 0:
        order = _("You began the game, so your rival has one more turn after you reach 15 points.")
    else:
        order = _("Your rival began the game, so each round ends with your turn.")
    _nobles_dealt, *rules, _tie_rule = rules_summary(puzzle.rules, 2)
    hands = puzzle.after(played).state.hands
    own, rival = len(hands[puzzle.seat].cards), len(hands[1 - puzzle.seat].cards)
    tie = _("A tie goes to the fewest cards bought: you have {own}, and your rival has {rival}.", own=own, rival=rival)
    return [order, " ".join(rules), _("A shared win does not count.") if puzzle.rules.ties_are_shared else tie]


def how_to_answer() -> list[str]:
    return [
        _(
            "Reply with your move, in your own words or as in a game: take tokens by their colours, and buy or reserve "
            "a card by its number."
        ),
        _("Your first move counts, if it comes within 24 hours."),
        _(
            "Reply “{solution}” to give up, or “{stop}” to get no more puzzles.",
            solution=command_word("solution"),
            stop=command_word("stop puzzles"),
        ),
    ]


def grade_name(grade: int) -> str:
    return (_("Very easy"), _("Easy"), _("Medium"), _("Hard"), _("Very hard"))[grade - 1]


def solution(puzzle: Puzzle) -> str:
    return _("The solution is “{move}”.", move=move_command(puzzle.line[0]))


def moves_in_words(puzzle: Puzzle, played: Sequence[Move]) -> list[str]:
    """Describe each of the moves that follow the puzzle's position, and then the result if the game is over."""
    history, lines = puzzle.after(played), []
    for number, move in enumerate(played, puzzle.history.position + 1):
        done, command = event(history, number, puzzle.seat), move_command(move)
        line = _("You: “{move}”.", move=command) if done.seat == puzzle.seat else _("Rival: “{move}”.", move=command)
        turned_up = [_("Card {card} was turned up.", card=done.turned_up)] if done.turned_up else []
        lines.append(" ".join([line, *noble_visits(done), *turned_up]))
    return [*lines, _result(puzzle, history.state)] if history.state.over else lines


def verdict(puzzle: Puzzle, attempt: Attempt, played: Sequence[Move] = ()) -> str:
    """Say whether a move that follows those `played` is right and, as far as that is known, why not."""
    move, turns = move_command(attempt.move), puzzle.turns_left(played)
    if attempt.verdict is Verdict.RIGHT:
        return _("“{move}” forces the win.", move=move)
    if attempt.verdict is Verdict.NEARLY:
        if isinstance(attempt.move, Buy):
            return _("“{move}” buys the right card, but the way you pay spoils it.", move=move)
        return _("“{move}” is the right move, but the tokens that you give back spoil it.", move=move)
    if attempt.needs_luck:
        return _("“{move}” could win with luck, but not whatever the hidden cards are.", move=move)
    after_move = puzzle.after([*played, attempt.move]).state
    if after_move.over:
        return f"{_('“{move}” ends the game.', move=move)} {_result(puzzle, after_move)}"
    if turns == 1 and (points := after_move.points[puzzle.seat]) < WINNING_POINTS:
        return _(
            "“{move}” leaves you with {points}, and that was your last turn.", move=move, points=points_in_words(points)
        )
    if attempt.reply is None:
        return _("“{move}” does not force the win in time.", move=move)
    answered = _("Your rival answers “{move}” with “{reply}”.", move=move, reply=move_command(attempt.reply))
    if (after_reply := play(after_move, attempt.reply)).over:
        return f"{answered} {_result(puzzle, after_reply)}"
    return f"{answered} {_('Then you cannot force the win in time.')}"


def _result(puzzle: Puzzle, state: State) -> str:
    own, rival, won = state.points[puzzle.seat], state.points[1 - puzzle.seat], winners(state)
    if len(won) > 1:
        return _("The win is shared, at {points} each.", points=points_in_words(own))
    if puzzle.seat in won:
        sentence = _("You win, {own} to {rival}.", own=own, rival=rival)
    else:
        sentence = _("You lose, {own} to {rival}.", own=own, rival=rival)
    return f"{sentence} {_('The tie went to the fewest cards bought.')}" if own == rival else sentence


def too_late() -> str:
    return _("This answer came more than 24 hours after the puzzle, so it does not count.")


def streak(count: Streak) -> str:
    if count.best > count.current:
        return _("Your streak: {count}. Your best: {best}.", count=count.current, best=count.best)
    return _("Your streak: {count}.", count=count.current)


def how_it_counts(counted: Outcome | None, count: Streak) -> Sequence[str]:
    """Say what an answer did to the streak. `counted` is the result of `streaks.record`."""
    if counted is None:
        return _("Only your first answer to a puzzle counts."), streak(count)
    if counted == Outcome.LATE:
        return too_late(), streak(count)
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
