"""Counts how the reader does on labelled replies."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from games.reader.moves.outcomes import Play
from games.reader.moves.reading import read_move

from .corpus import Sample


@dataclass
class Score:
    replies: int = 0
    clear: int = 0
    wrong: list[Sample] = field(default_factory=list)  # a move was played that was not clearly meant
    without_receipt: list[Sample] = field(default_factory=list)  # those of `wrong` for which no receipt offers undo
    missed: list[Sample] = field(default_factory=list)  # clear, and not played as meant

    def add(self, samples: Iterable[Sample], weights: Mapping[str, float] | None = None) -> "Score":
        for sample in samples:
            reading = read_move(sample.lines, sample.view, weights=weights)
            played = sample.as_played(reading.move) if isinstance(reading, Play) else None
            is_right = sample.is_clear and played == sample.means
            self.replies, self.clear = self.replies + 1, self.clear + sample.is_clear
            self.missed += [sample] * (sample.is_clear and not is_right)
            if isinstance(reading, Play) and played and not is_right:
                self.wrong.append(sample)
                self.without_receipt += [sample] * (not reading.has_other_words)
        return self

    def __str__(self) -> str:
        right = self.clear - len(self.missed)
        return (
            f"{self.replies} replies: {len(self.wrong)} played wrongly ({len(self.wrong) / self.replies:.1%}, "
            f"{len(self.without_receipt)} with no receipt); "
            f"{right} of {self.clear} clear ones played ({right / self.clear:.1%})"
        )
