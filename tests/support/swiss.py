"""Plays a Swiss tournament without a database, for the pairing's tests and benchmark."""

from random import Random

from games.pairing.swiss import SwissRound, pair_round


class Swiss:
    """Results are drawn from the seed. With seed 0 the lowest number always wins, which spreads the points widest."""

    def __init__(self, players: int, table: int, seed: int = 1) -> None:
        self.table, self.seed, self.rng = table, seed, Random(seed)
        self.points: dict[int, float] = dict.fromkeys(range(players), 0)
        self.played: list[tuple[int, ...]] = []
        self.byes: list[int] = []

    def pair(self, rounds_left: int = 0) -> SwissRound:
        ranking = sorted(self.points, key=lambda player: -self.points[player])
        return pair_round(ranking, self.points, self.played, self.byes, self.table, rounds_left)

    def score(self, paired: SwissRound) -> None:
        self.played += paired.tables
        self.byes += paired.byes
        for player in paired.byes:
            self.points[player] += self.table - 1
        for table in paired.tables:
            places = self.rng.sample(table, len(table)) if self.seed else sorted(table)
            for beaten, player in enumerate(reversed(places)):
                self.points[player] += beaten * (self.table - 1) / (len(table) - 1)

    def play(self, rounds: int) -> "Swiss":
        for rounds_left in reversed(range(rounds)):
            self.score(self.pair(rounds_left))
        return self
