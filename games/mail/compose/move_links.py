"""Builds a mail's `mailto:` links that each play a move.

Each link holds a complete legal turn, including any extra token, tokens to return and choice of noble.
"""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote

from games.core import links
from games.engine import CARDS, Buy, Move, Pass, Reserve, Take, View, spell
from games.engine.gems import NO_TOKENS
from games.engine.legal import base_moves
from games.engine.modules import module_of
from games.engine.rules import gold_for_reserving, noble_choices
from games.engine.state import TOKEN_LIMIT
from games.engine.suggestions import best_return, token_values

from .purchase_choices import purchase_choices

# In every language: a mail repeats it some 30 times, and Persian letters take six bytes each here.
_SUBJECT = "Splendor"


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
    # The choices of an extra token, each by the colour of that token and with the likeliest first
    buy_and_take: dict[int, dict[int, MoveLink]] = field(default_factory=dict)  # by card; `buy` has the likeliest
    pair_and_take: dict[int, dict[int, MoveLink]] = field(default_factory=dict)  # by the pair's colour
    pass_turn: MoveLink | None = None
    returns_tokens: bool = False  # some link names tokens to return
    picks_noble: bool = False  # some link chooses between nobles

    def cards_with_choice(self, most: int) -> list[int]:
        """Return the cards for which a mail with room for `most` of them has a row of extra tokens."""
        return sorted(self.buy_and_take, key=lambda card: -CARDS[card].points)[:most]

    def full_takes(self) -> list[MoveLink]:
        """Return `take` without the takes of fewer colours, and without the pairs that could have a third token."""
        piles = [(link, link.move.tokens) for link in self.take if isinstance(link.move, Take)]
        most = max(tokens.count(1) for _link, tokens in piles)
        return [link for link, tokens in piles if (not self.pair_and_take if 2 in tokens else sum(tokens) == most)]

    def omits_choices(self, rows: int, thirds: int) -> bool:
        """Return whether a mail with room for so many cards' rows, and so many thirds a pair, leaves any out."""
        return len(self.buy_and_take) > rows or any(len(each) > thirds for each in self.pair_and_take.values())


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


def mailto(token: str) -> Mailto:
    """Return the link parts for a reply token. The command goes only in the body, so there is one place to edit it."""
    address = quote(links.reply_address(token), safe="@")  # some desktops read a bare "+" as a space
    start = f"mailto:{address}?subject={_SUBJECT}&body="
    return Mailto(start, quote(f"\r\n\r\n{links.body_reference(token)}", safe=":"))


def move_links(view: View, language: str) -> MoveLinks:
    """Return links for the mover's legal moves, using only what the mover can see."""
    result, hand = MoveLinks(), view.hands[view.mover]
    held, room = hand.tokens, TOKEN_LIMIT - sum(hand.tokens)
    values = token_values(view) if room < 3 or module_of(view.rules).powers(hand).token_with_pair else []
    noble = next(iter(noble_choices(view, Pass())), None)
    after_reserve = NO_TOKENS if room else best_return(held, gold_for_reserving(view), values)
    is_plain_reserve = noble is None and after_reserve == NO_TOKENS
    for move in base_moves(view):
        if isinstance(move, Take):
            if noble or sum(move.tokens) > room:
                returned = best_return(held, move.tokens, values) if sum(move.tokens) > room else NO_TOKENS
                move = Take(move.tokens, returned, noble=noble)
                result.returns_tokens |= returned != NO_TOKENS
            if 2 in move.tokens and 1 in move.tokens:
                thirds = result.pair_and_take.setdefault(move.tokens.index(2), {})
                thirds[move.tokens.index(1)] = _move_link(move, language)
            else:
                result.take.append(_move_link(move, language))
        elif isinstance(move, Buy):
            _add_purchase(result, purchase_choices(view, move.card), language)
        elif isinstance(move, Pass):
            result.pass_turn = _move_link(replace(move, noble=noble), language)
        else:
            move = move if is_plain_reserve else replace(move, returned=after_reserve, noble=noble)
            result.returns_tokens |= after_reserve != NO_TOKENS
            if isinstance(move, Reserve):
                result.reserve[move.card] = _move_link(move, language)
            else:
                result.deck[move.level] = _move_link(move, language)
    for gem, thirds in result.pair_and_take.items():
        result.pair_and_take[gem] = dict(sorted(thirds.items(), key=lambda third: -values[third[0]]))
    result.picks_noble |= noble is not None
    return result


def _add_purchase(result: MoveLinks, choices: list[Buy], language: str) -> None:
    likeliest = choices[0]
    result.buy[likeliest.card] = _move_link(likeliest, language)
    result.picks_noble |= likeliest.noble is not None
    if with_token := [move for move in choices if move.taken != NO_TOKENS]:
        result.buy_and_take[likeliest.card] = {move.taken.index(1): _move_link(move, language) for move in with_token}
        result.returns_tokens |= with_token[0].returned != NO_TOKENS


@lru_cache(maxsize=2048)
def _move_link(move: Move, language: str) -> MoveLink:
    command = spell(move, language)
    return MoveLink(move, command, quote(command, safe=""))


def example_commands(offered: MoveLinks) -> list[str]:
    """Return one legal command of each available kind, to show as examples."""
    reserves = offered.reserve.values() or offered.deck.values()
    pairs = next(iter(offered.pair_and_take.values()), {}).values()
    kinds = (offered.buy.values(), offered.take, pairs, reserves, filter(None, [offered.pass_turn]))
    return [link.command for kind in kinds if (link := next(iter(kind), None))]
