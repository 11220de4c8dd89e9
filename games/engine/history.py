"""A game is its rules, its deal and its entries. All else is derived here."""

from collections.abc import Iterable
from dataclasses import dataclass

from .actions import Close, Entry, Move, Resign, Undo
from .deal import Deal
from .ending import leave
from .parsing import parse, parse_entry
from .refusals import Cause, Illegal, Refusal
from .rules import canonical, play
from .ruleset import RuleSet
from .state import Ending, State, start
from .suggestions import likely_moves
from .view import View, view


class BrokenHistory(ValueError):
    """Entry `number`, counted from 1, was refused."""

    def __init__(self, number: int, refusal: Refusal) -> None:
        super().__init__(f"move {number}: {refusal}")
        self.number, self.refusal = number, refusal


@dataclass(frozen=True, slots=True)
class History:
    """`states[n]` is the position after `n` entries. Entries are in canonical form."""

    entries: tuple[Entry, ...]
    states: tuple[State, ...]

    @staticmethod
    def begin(rules: RuleSet, players: int, deal: Deal) -> "History":
        """Raises BadSetup."""
        return History((), (start(rules, players, deal),))

    @property
    def position(self) -> int:
        return len(self.entries)

    @property
    def state(self) -> State:
        return self.states[-1]

    def view(self, seat: int | None) -> View:
        return view(self.state, seat)

    def check(self, text: str) -> Move:
        """The legal move that a player typed, in canonical form. Raises a Refusal, as `then` does.

        Unlike a record, a player cannot spell an entry that is no turn.
        """
        try:
            move = parse(text)
        except Refusal as refusal:
            raise _offering(refusal, self.state, refusal.guesses) from None
        try:
            play(self.state, move)
        except Refusal as refusal:
            raise _offering(refusal, self.state, (move,)) from None
        return canonical(self.state, move)

    def then(self, entry: Entry | str) -> "History":
        """One entry longer. Raises a Refusal, whose `likely` holds legal moves to offer."""
        try:
            return self.replay([entry])
        except BrokenHistory as broken:
            raise broken.refusal from None

    def replay(self, more: Iterable[Entry | str]) -> "History":
        """Longer by all of `more`, each checked against the rules. Raises BrokenHistory."""
        entries, states = list(self.entries), list(self.states)
        for given in more:
            state = states[-1]
            try:
                entry = parse_entry(given) if isinstance(given, str) else given
            except Refusal as refusal:
                raise BrokenHistory(len(states), _offering(refusal, state, refusal.guesses)) from None
            try:
                if isinstance(entry, Resign | Undo | Close):
                    states.append(_interrupt(states, entry))
                else:
                    states.append(play(state, entry))
                    entry = canonical(state, entry)
            except Refusal as refusal:
                guesses = (entry,) if isinstance(entry, Move) else ()
                raise BrokenHistory(len(states), _offering(refusal, state, guesses)) from None
            entries.append(entry)
        return History(tuple(entries), tuple(states))

    def until(self, position: int) -> "History":
        """The game as it stood after `position` entries."""
        return History(self.entries[:position], self.states[: position + 1])

    def actor(self, number: int) -> int | None:
        """The seat behind entry `number`, counted from 1. For an undo, the seat whose move was taken back."""
        entry = self.entries[number - 1]
        if isinstance(entry, Close):
            return None
        if isinstance(entry, Resign):
            return entry.seat
        return self.states[number if isinstance(entry, Undo) else number - 1].mover

    def standing(self) -> list[int]:
        """The numbers of the entries that count: neither undos nor undone."""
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
        """The number of the seat's latest move that still counts."""
        moves = (number for number in reversed(self.standing()) if isinstance(self.entries[number - 1], Move))
        return next((number for number in moves if self.actor(number) == seat), None)


def _interrupt(states: list[State], entry: Resign | Undo | Close) -> State:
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


def _offering(refusal: Refusal, state: State, guesses: tuple[Move, ...]) -> Refusal:
    refusal.likely = likely_moves(view(state, state.mover), guesses)
    return refusal
