"""The questions that the solver answers, in the engine's terms.

Under a module it looks at most MODULE_TURNS ahead, however many turns are asked for.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from games.engine import CARDS, Buy, Cause, Illegal, Move, Reserve, State, View, legal_moves, play
from games.engine.prices import shortfall

from .module_search import MODULE_TURNS, ModuleSearch
from .search import Search

MAX_TURNS = 3
DEFAULT_BUDGET = 200_000  # positions visited


@dataclass(frozen=True, slots=True)
class ForcedWin:
    turns: int  # the fewest of the mover's own turns that are sure to win
    moves: tuple[Move, ...]  # every legal move that wins that fast, in the engine's order


def forced_win(view: View, turns: int = MAX_TURNS, *, budget: int = DEFAULT_BUDGET) -> ForcedWin | None:
    """Return the mover's fastest forced win within `turns` of their own turns, or None. Raises TooHard."""
    if not (found := _fastest(view, turns, budget)):
        return None
    search, needed = found
    return ForcedWin(needed, tuple(_winning_moves(search, view, needed)))


def winning_move(view: View, turns: int = MAX_TURNS, *, budget: int = DEFAULT_BUDGET) -> Move | None:
    """Return the first of `forced_win`'s moves, without the work of finding the others. Raises TooHard."""
    if not (found := _fastest(view, turns, budget)):
        return None
    search, needed = found
    return next(_winning_moves(search, view, needed))


def wins_within(view: View, move: Move, turns: int, *, budget: int = DEFAULT_BUDGET) -> bool:
    """Tell whether `move` forces a win within `turns` turns, itself included. Raises TooHard, or the move's Refusal."""
    turns = _checked_turns(view, turns, 1)
    after = play(view, move)
    return _search(view, view.mover, budget).wins(turns - 1, after)


def best_defence(view: View, turns: int, *, attacker: int | None = None, budget: int = DEFAULT_BUDGET) -> Move:
    """Return the mover's move that holds out longest against an attacker who has `turns` turns left, perhaps none.

    That is a move after which no win is forced, if there is one. The attacker is the seat before the mover unless
    named. Raises TooHard, and Illegal once the game is over.
    """
    turns = _checked_turns(view, turns, 0)
    if view.over:
        raise Illegal(Cause.GAME_OVER)
    if attacker is None:
        attacker = view.playing[view.playing.index(view.mover) - 1]
    if attacker == view.mover or attacker not in view.playing:
        raise ValueError(f"the attacker must be another seat that is still playing, not {attacker}")
    search = _search(view, attacker, budget)
    after = {move: play(view, move) for move in legal_moves(view)}
    moves = sorted(after, key=lambda move: _appeal(view, move, after[move], attacker), reverse=True)
    best = moves[0]
    for limit in range(turns + 1):
        holding = next((move for move in moves if not search.wins(limit, after[move])), None)
        if holding is None:
            break
        best = holding
    return best


def _winning_moves(search: Search | ModuleSearch, state: State, turns: int) -> Iterator[Move]:
    """Yield each of the attacker's moves in `state` that wins within `turns` turns, itself included."""
    return (move for move in legal_moves(state) if search.wins(turns - 1, play(state, move)))


def _fastest(view: View, turns: int, budget: int) -> tuple[Search | ModuleSearch, int] | None:
    turns = _checked_turns(view, turns, 1)
    if view.over:
        return None
    search = _search(view, view.mover, budget)
    return next(((search, needed) for needed in range(1, turns + 1) if search.wins(needed)), None)


def _appeal(view: View, move: Move, after: State, attacker: int) -> tuple[int, int]:
    """Rank defences that hold out equally long as a player would: points first, then a card that the attacker wants."""
    points = after.hands[view.mover].points
    if isinstance(move, Reserve | Buy) and move.card in view.table:
        return points, CARDS[move.card].points - shortfall(view.hands[attacker], move.card, view.rules)
    return points, 0


def _search(view: View, attacker: int, budget: int) -> Search | ModuleSearch:
    return (ModuleSearch if view.rules.module else Search)(view, attacker, budget)


def _checked_turns(view: View, turns: int, fewest: int) -> int:
    """Return how many of these turns are searched."""
    if not fewest <= turns <= MAX_TURNS:
        raise ValueError(f"the solver looks {fewest} to {MAX_TURNS} turns ahead, not {turns}")
    return min(turns, MODULE_TURNS) if view.rules.module else turns
