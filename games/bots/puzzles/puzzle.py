"""A puzzle, and when two moves count as the same answer."""

from dataclasses import dataclass, replace

from games.engine import Buy, Deal, History, Move, Pass, RuleSet
from games.engine.gems import NO_TOKENS

PLAYERS = 2


@dataclass(frozen=True, slots=True)
class Puzzle:
    """Holds a two-player game up to a position in which the mover can force a win in only one way."""

    rules: RuleSet
    deal: Deal
    moves: tuple[Move, ...]
    turns: int  # the fewest of the mover's turns that are sure to win
    solution: Move  # the first of them
    grade: int  # from 1, the easiest, to 5

    def history(self) -> History:
        return History.begin(self.rules, PLAYERS, self.deal).replay(self.moves)

    def to_record(self) -> dict[str, object]:
        """Return the game's record, with `turns`, `solution` and `grade` added."""
        return {
            "rules": self.rules.to_data() if self.rules.name == "custom" else self.rules.name,
            "players": PLAYERS,
            "deal": self.deal.to_data(),
            "moves": [str(move) for move in self.moves],
            "turns": self.turns,
            "solution": str(self.solution),
            "grade": self.grade,
        }


def same_up_to_payment(first: Move, second: Move) -> bool:
    """Tell whether two moves differ at most in what they pay, what they give back and which noble they choose."""
    return _base_move(first) == _base_move(second)


def _base_move(move: Move) -> Move:
    match move:
        case Buy():
            return Buy(move.card)
        case Pass():
            return Pass()
    return replace(move, returned=NO_TOKENS, noble=None)
