"""A position of a finished game with some moves of a visitor's own after it, short enough to fit in a URL."""

from dataclasses import dataclass
from typing import Self

from games.core.declined import Declined
from games.engine import History, Move, Refusal
from games.text import _
from games.text.refusals import explain

MAX_MOVES = 30
MAX_TEXT_LENGTH = 3000
_SEPARATOR = ","


@dataclass(frozen=True)
class Variation:
    """The cards that turn up in it are those that lay on top of the game's real decks."""

    game: History
    position: int  # where it leaves the game
    history: History  # the game up to there, and then the visitor's moves

    @classmethod
    def read(cls, game: History, position: int, text: str = "") -> Self:
        """Build a variation from its `text`. Raises Declined."""
        moves = text.split(_SEPARATOR) if text else []
        if len(text) > MAX_TEXT_LENGTH or len(moves) > MAX_MOVES:
            raise _too_long()
        history = game.until(position)
        for number, move in enumerate(moves, 1):
            try:
                history = history.then(history.check(move))
            except Refusal as refusal:
                message = _(
                    "Move {number} of your own line cannot be played. {cause}", number=number, cause=explain(refusal)
                )
                raise Declined(message) from None
        return cls(game, position, history)

    @property
    def length(self) -> int:
        return self.history.position - self.position

    @property
    def text(self) -> str:
        return _SEPARATOR.join(map(str, self.history.entries[self.position :]))

    @property
    def played(self) -> Move | None:
        """The move that was really played next, unless the variation has left the game."""
        following = () if self.length else self.game.entries[self.position : self.position + 1]
        return next((entry for entry in following if isinstance(entry, Move)), None)

    def then(self, move: Move) -> Self:
        """Add a legal, canonical move. The one that was really played follows the game instead. Raises Declined."""
        if move == self.played:
            return self.read(self.game, self.position + 1)
        if self.length >= MAX_MOVES:
            raise _too_long()
        return type(self)(self.game, self.position, self.history.then(move))

    def shortened(self, length: int) -> Self:
        return type(self)(self.game, self.position, self.history.until(self.position + length))


def _too_long() -> Declined:
    return Declined(
        _("A line of your own has at most {most} moves. To go further, play on against bots.", most=MAX_MOVES)
    )
