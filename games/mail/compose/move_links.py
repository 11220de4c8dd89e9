"""Builds a mail's `mailto:` links that each play a move.

Each link holds a complete legal turn, including any tokens to return and the choice of noble.
"""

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

MAX_BUY_LINKS = 42  # the twelve on the table and thirty reserves; any more must be typed


class MoveLink(NamedTuple):
    move: Move
    command: str  # in the reader's language
    quoted: str  # the command, percent-encoded


@dataclass
class MoveLinks:
    """The links that a turn mail offers, by kind of move."""

    buy: dict[int, MoveLink] = field(default_factory=dict)  # by card
    reserve: dict[int, MoveLink] = field(default_factory=dict)  # by card
    deck: dict[int, MoveLink] = field(default_factory=dict)  # by level
    take: list[MoveLink] = field(default_factory=list)
    pass_turn: MoveLink | None = None
    returns_tokens: bool = False  # some link names tokens to return
    picks_noble: bool = False  # some link chooses between nobles


class Mailto(NamedTuple):
    """The parts of a `mailto:` URL that come before and after the percent-encoded command."""

    start: str
    end: str

    @property
    def bare(self) -> str:
        """Return the URL with no subject and no body."""
        return self.start.partition("?")[0]

    def url(self, command: str) -> str:
        return f"{self.start}{quote(command, safe='')}{self.end}"


def mailto(token: str, subject: str) -> Mailto:
    """Return the link parts for a reply token. The command goes only in the body, so there is one place to edit it."""
    address = quote(links.reply_address(token), safe="@")  # some desktops read a bare "+" as a space
    start = f"mailto:{address}?subject={quote(subject, safe='')}&body="
    return Mailto(start, quote(f"\r\n\r\n{links.body_reference(token)}", safe=":"))


def move_links(view: View, language: str) -> MoveLinks:
    """Return links for the mover's legal moves, using only what the mover can see."""
    result, free_capacity = MoveLinks(), TOKEN_LIMIT - sum(view.hands[view.mover].tokens)
    first_reserve: Reserve | ReserveDeck | None = None  # all reserves share its returned tokens and noble
    noble_is_due = bool(noble_choices(view, Pass()))
    for move in base_moves(view):
        if isinstance(move, Take):
            if noble_is_due or sum(move.tokens) > free_capacity:
                move = ranked_completions(view, move)[0]
                result.returns_tokens |= isinstance(move, Take) and move.returned != NO_TOKENS
            result.take.append(_move_link(move, language))
        elif isinstance(move, Buy):
            if len(result.buy) < MAX_BUY_LINKS:
                result.buy[move.card] = _move_link(
                    ranked_completions(view, move)[0] if noble_choices(view, move) else move, language
                )
        elif isinstance(move, Pass):
            result.pass_turn = _move_link(ranked_completions(view, move)[0], language)
        else:
            if first_reserve is None:
                completed = ranked_completions(view, move)[0]
                assert isinstance(completed, Reserve | ReserveDeck)
                first_reserve = completed
                result.returns_tokens |= completed.returned != NO_TOKENS
            if noble_is_due or first_reserve.returned != NO_TOKENS:
                move = replace(move, returned=first_reserve.returned, noble=first_reserve.noble)
            if isinstance(move, Reserve):
                result.reserve[move.card] = _move_link(move, language)
            else:
                result.deck[move.level] = _move_link(move, language)
    result.picks_noble = noble_is_due or any(link.move.noble for link in result.buy.values())
    return result


@lru_cache(maxsize=2048)
def _move_link(move: Move, language: str) -> MoveLink:
    command = spell(move, language)
    return MoveLink(move, command, quote(command, safe=""))


def example_commands(offered: MoveLinks) -> list[str]:
    """Return one legal command of each available kind, to show as examples."""
    reserves = offered.reserve.values() or offered.deck.values()
    kinds = (offered.buy.values(), offered.take, reserves, filter(None, [offered.pass_turn]))
    return [link.command for kind in kinds if (link := next(iter(kind), None))]
