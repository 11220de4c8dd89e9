"""The moves that a mail offers at one tap. Each is a whole legal turn, with its return and its noble."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote

from games.core import links
from games.engine import Buy, Move, Pass, Reserve, ReserveDeck, Take, View, spell
from games.engine.gems import NO_TOKENS
from games.engine.legal import base_moves
from games.engine.rules import noble_choices
from games.engine.state import TOKEN_LIMIT
from games.engine.suggestions import ranked_completions

MAX_BUYS = 42  # the twelve on the table and thirty reserves; any more must be typed


class MoveLink(NamedTuple):
    move: Move
    command: str  # in the reader's language
    quoted: str  # the same, for a URL


@dataclass
class MoveLinks:
    buy: dict[int, MoveLink] = field(default_factory=dict)  # by card
    reserve: dict[int, MoveLink] = field(default_factory=dict)  # by card
    deck: dict[int, MoveLink] = field(default_factory=dict)  # by level
    take: list[MoveLink] = field(default_factory=list)
    passing: MoveLink | None = None
    gives_back: bool = False  # some tap names tokens to return
    picks_noble: bool = False


class Mailto(NamedTuple):
    """The two halves of a `mailto:`, between which a quoted command goes."""

    start: str
    end: str

    def of(self, command: str) -> str:
        return f"{self.start}{quote(command, safe='')}{self.end}"


def mailto(token: str, subject: str) -> Mailto:
    """The subject is no command, so that the player can change the move in one place."""
    start = f"mailto:{links.reply_address(token)}?subject={quote(subject, safe='')}&body="
    return Mailto(start, quote(f"\r\n\r\n{links.body_reference(token)}", safe=":"))


def move_links(view: View, language: str) -> MoveLinks:
    """For the mover, from what the mover can see."""
    taps, room = MoveLinks(), TOKEN_LIMIT - sum(view.hands[view.mover].tokens)
    for_reserving: Reserve | ReserveDeck | None = None  # every reserve ends in the same way
    noble_waits = bool(noble_choices(view, Pass()))
    for move in base_moves(view):
        if isinstance(move, Take):
            if noble_waits or sum(move.tokens) > room:
                move = ranked_completions(view, move)[0]
                taps.gives_back |= isinstance(move, Take) and move.returned != NO_TOKENS
            taps.take.append(_tap(move, language))
        elif isinstance(move, Buy):
            if len(taps.buy) < MAX_BUYS:
                taps.buy[move.card] = _tap(
                    ranked_completions(view, move)[0] if noble_choices(view, move) else move, language
                )
        elif isinstance(move, Pass):
            taps.passing = _tap(ranked_completions(view, move)[0], language)
        else:
            if for_reserving is None:
                finished = ranked_completions(view, move)[0]
                assert isinstance(finished, Reserve | ReserveDeck)
                for_reserving = finished
                taps.gives_back |= finished.returned != NO_TOKENS
            if noble_waits or for_reserving.returned != NO_TOKENS:
                move = replace(move, returned=for_reserving.returned, noble=for_reserving.noble)
            if isinstance(move, Reserve):
                taps.reserve[move.card] = _tap(move, language)
            else:
                taps.deck[move.level] = _tap(move, language)
    taps.picks_noble = noble_waits or any(tap.move.noble for tap in taps.buy.values())
    return taps


@lru_cache(maxsize=2048)
def _tap(move: Move, language: str) -> MoveLink:
    command = spell(move, language)
    return MoveLink(move, command, quote(command, safe=""))


def examples(taps: MoveLinks) -> list[str]:
    """A few commands that can be sent as they are."""
    kinds = (taps.buy.values(), taps.take, taps.reserve.values() or taps.deck.values(), filter(None, [taps.passing]))
    return [tap.command for kind in kinds if (tap := next(iter(kind), None))]
