"""Prints lines for games/puzzles/included.jsonl: `python -m tools.included_puzzles SEED EACH`.

It prints EACH puzzles of every grade, one grade after another, so that the puzzle of the day varies.
"""

import json
import sys
from contextlib import suppress
from random import Random

from games.bots.endings import TooHard
from games.bots.puzzles import puzzle_of
from games.puzzles.making import complete
from games.puzzles.puzzle import Puzzle

LIKELY_TURNS = {1: 1, 2: 2, 3: 2, 4: 3, 5: 3}  # of a puzzle of each grade


def main(seed: int, each: int) -> None:
    by_grade: dict[int, list[Puzzle]] = {grade: [] for grade in LIKELY_TURNS}
    seeds = Random(seed)
    while lacking := [grade for grade, found in by_grade.items() if len(found) < each]:
        proved = puzzle_of(seeds.getrandbits(62), LIKELY_TURNS[lacking[-1]])
        if len(by_grade[proved.grade]) < each:
            with suppress(TooHard):
                by_grade[proved.grade].append(complete(proved))
    for row in zip(*by_grade.values(), strict=True):
        for puzzle in row:
            print(json.dumps(puzzle.to_data(), separators=(",", ":")))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
