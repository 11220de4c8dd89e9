"""A game's history: its entries, each checked against the rules, and the position after each one."""

from collections.abc import Iterable
from dataclasses import dataclass

from .deal import Deal
from .ending import leave
from .moves import Close, Entry, Move, Resign, Undo
from .parsing import parse, parse_entry
from .refusals import Cause, Illegal, Refusal
from .rules import canonical, play
from .ruleset import RuleSet
from .state import Ending, State, start
from .suggestions import extra_token_choices, likely_moves
from .view import View, view


class BrokenHistory(ValueError):
    """Raised when a replay refuses an entry. `number` counts entries from 1, and `refusal` says why."""

    def __init__(self, number: int, refusal: Refusal) -> None:
        super().__init__(f"move {number}: {refusal}")
        self.number, self.refusal = number, refusal


@dataclass(frozen=True, slots=True)
class History:
    """Holds a game's entries, in canonical form, and its positions. `states[n]` is the position after `n` entries."""

    entries: tuple[Entry, ...]
    states: tuple[State, ...]

    @staticmethod
    def begin(rules: RuleSet, players: int, deal: Deal) -> "History":
        """Return the history of a game with no moves yet. Raises BadSetup."""
        return History((), (start(rules, players, deal),))

    @property
    def position(self) -> int:
        """The number of entries so far."""
        return len(self.entries)

    @property
    def state(self) -> State:
        return self.states[-1]

    def view(self, seat: int | None) -> View:
        return view(self.state, seat)

    def check(self, text: str) -> Move:
        """Parse what a player typed and return it as a legal, canonical move. Raises a Refusal, as `then` does.

        Only moves are accepted: unlike a record, a player's text cannot spell a resignation, an undo or a close.
        """
        try:
            move = parse(text)
        except Refusal as refusal:
            raise _with_suggestions(refusal, self.state, refusal.guesses) from None
        try:
            play(self.state, move)
        except Refusal as refusal:
            raise _with_suggestions(refusal, self.state, refusal.guesses or (move,)) from None
        return canonical(self.state, move)

    def then(self, entry: Entry | str) -> "History":
        """Return a new history with `entry` added. Raises a Refusal, whose `likely` holds legal moves to suggest."""
        try:
            return self.replay([entry])
        except BrokenHistory as error:
            raise error.refusal from None

    def replay(self, more: Iterable[Entry | str]) -> "History":
        """Return a new history with all of `more` added, each checked against the rules. Raises BrokenHistory."""
        entries, states = list(self.entries), list(self.states)
        for given in more:
            state = states[-1]
            try:
                entry = parse_entry(given) if isinstance(given, str) else given
            except Refusal as refusal:
                raise BrokenHistory(len(states), _with_suggestions(refusal, state, refusal.guesses)) from None
            try:
                if isinstance(entry, Resign | Undo | Close):
                    states.append(_apply_non_move(states, entry))
                else:
                    states.append(play(state, entry))
                    entry = canonical(state, entry)
            except Refusal as refusal:
                guesses = refusal.guesses or ((entry,) if isinstance(entry, Move) else ())
                raise BrokenHistory(len(states), _with_suggestions(refusal, state, guesses)) from None
            entries.append(entry)
        return History(tuple(entries), tuple(states))

    def until(self, position: int) -> "History":
        """Return the history as it was after `position` entries."""
        return History(self.entries[:position], self.states[: position + 1])

    def actor(self, number: int) -> int | None:
        """Return the seat that made entry `number`, counted from 1.

        For an undo, that is the seat whose move was taken back; for a close, None.
        """
        entry = self.entries[number - 1]
        if isinstance(entry, Close):
            return None
        if isinstance(entry, Resign):
            return entry.seat
        return self.states[number if isinstance(entry, Undo) else number - 1].mover

    def standing(self) -> list[int]:
        """Return the numbers of the entries that still count: those that are neither undos nor undone."""
        numbers, number = [], self.position
        while number:
            entry = self.entries[number - 1]
            if isinstance(entry, Undo):
                number = entry.position
            else:
                numbers.append(number)
                number -= 1
        return numbers[::-1]

    def last_move_of(self, seat: int) -> int | None:
        """Return the number of the seat's latest move that was not undone, or None."""
        moves = (number for number in reversed(self.standing()) if isinstance(self.entries[number - 1], Move))
        return next((number for number in moves if self.actor(number) == seat), None)


def _apply_non_move(states: list[State], entry: Resign | Undo | Close) -> State:
    """Return the position after a resignation, an undo or a close. Raises Illegal."""
    state = states[-1]
    if state.over:
        raise Illegal(Cause.GAME_OVER)
    if isinstance(entry, Resign):
        return leave(state, entry.seat)
    if isinstance(entry, Close):
        return state._replace(ending=Ending.CLOSED)
    if not 0 <= entry.position < len(states) - 1 or states[entry.position].playing != state.playing:
        raise Illegal(Cause.CANNOT_UNDO)
    return states[entry.position]


def _with_suggestions(refusal: Refusal, state: State, guesses: tuple[Move, ...]) -> Refusal:
    """Set `refusal.likely` to the legal moves closest to `guesses`, and return the refusal."""
    seen = view(state, state.mover)
    choices = extra_token_choices(seen, guesses[0]) if refusal.cause is Cause.WHICH_EXTRA_TOKEN else ()
    refusal.likely = choices or likely_moves(seen, guesses)
    return refusal
