"""Measures what knowing a module is worth to the medium bot: `python -m benchmarks.module_weights`.

Its rival follows the same rules and takes a win that is one move away, but judges each position as a base game.
"""

from argparse import ArgumentParser
from random import Random

from games.bots import choose
from games.bots.arena import SideResult, score
from games.bots.candidates import candidate_moves
from games.bots.evaluation import trained_evaluation
from games.bots.modules import model_of
from games.bots.position import Position
from games.engine import HOUSE, Deal, Move, RuleSet, View, play, start, view, winners
from games.engine.modules import MODULES


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=50, help="each is played from both seats")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    for module in MODULES:
        rules = HOUSE.with_module(module)
        games = [_play(rules, Random(f"{args.seed} {deal}"), seat) for deal in range(args.deals) for seat in (0, 1)]
        print(f"{rules.name}, {len(games)} games:", "{:.1%} ({:.1%} to {:.1%})".format(*score(games)))


def _play(rules: RuleSet, rng: Random, seat: int) -> SideResult:
    state = start(rules, 2, Deal.shuffled(rules, 2, rng))
    while not state.over:
        seen = view(state, state.mover)
        state = play(state, choose(seen, "medium", 0) if state.mover == seat else _unaware_move(seen))
    return SideResult((seat in winners(state)) / len(winners(state)), None, [])


def _unaware_move(seen: View) -> Move:
    moves = candidate_moves(seen)
    return max(moves, key=lambda move: trained_evaluation().chances(_as_base_game(moves[move]))[seen.mover])


def _as_base_game(position: Position) -> Position:
    if position.over:
        return position
    seats = tuple(seat._replace(progress=seat.points) for seat in position.seats)
    return position._replace(model=model_of(HOUSE), seats=seats)


if __name__ == "__main__":
    main()
