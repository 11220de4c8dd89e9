"""Works out what a seat could buy and gain on its next turn, if the table stayed as it is."""

from operator import sub
from typing import NamedTuple

from .cards import CARDS, NOBLES
from .ending import next_turn, winners
from .gems import GOLD, pile, plus
from .hand import Hand
from .modules import module_of
from .prices import gold_worth, missing_bonuses, nobles_due, shortfall
from .ruleset import RuleSet
from .state import State


class Gain(NamedTuple):
    """What one turn would bring a seat."""

    card: int | None  # the card bought; None for a turn that buys nothing, to which a waiting noble comes anyway
    nobles: tuple[int, ...]
    points: int  # the seat's total afterwards
    wins: bool  # the game ends with this turn, and the seat is among its winners
    ends_game: bool  # the seat has reached the goal, so the game ends with this round at the latest
    met: tuple[int, ...] = ()  # the cities that it would meet, or the trading posts that it would open


class Threat(NamedTuple):
    """What everyone can see that a rival could do on their next turn."""

    seat: int
    gains: list[Gain]  # best first
    near_noble: tuple[int, int] | None  # a noble for which they lack a single card, and that card's colour


def purchases(state: State) -> list[Gain]:
    """Return what each card that the mover can afford would bring, best first."""
    hand = state.hands[state.mover]
    cards = _affordable(hand, (*state.table, *hand.reserved), state.rules)
    return _ranked([_gain(state, state.mover, card) for card in cards])


def threats(state: State) -> list[Threat]:
    """Return the threats of the mover's rivals who have a turn left, the most dangerous first.

    A card that was reserved from a deck never counts, even in a state that shows it.
    """
    found = []
    for seat in () if state.over else state.playing:
        if seat == state.mover or (seat < state.mover and state.last_round):
            continue
        hand = state.hands[seat]
        public = (*state.table, *(card for card in hand.reserved if card not in hand.blind))
        gains = [_gain(state, seat, card) for card in _affordable(hand, public, state.rules)]
        if nobles_due(state.nobles, hand.bonuses):
            gains.insert(0, _gain(state, seat, None))  # first among equals, as nothing can prevent it
        near_noble = _near_noble(state, hand)
        if gains or near_noble:
            found.append(Threat(seat, _ranked(gains), near_noble))
    return sorted(found, key=lambda threat: _danger(state, threat), reverse=True)


def hand_after(rules: RuleSet, nobles: tuple[int, ...], hand: Hand, card: int | None) -> Hand:
    """Return the hand's cards, nobles and points after a turn that buys this card, or none. Its tokens stay."""
    new = hand
    if card:
        bonuses, points = plus(hand.bonuses, pile([CARDS[card].bonus])), hand.points + CARDS[card].points
        new = hand._replace(bonuses=bonuses, points=points, cards=(*hand.cards, card))
    due = nobles_due(nobles, new.bonuses)[: None if rules.nobles_come_together else 1]
    new = new._replace(nobles=new.nobles + due, points=new.points + sum([NOBLES[noble].points for noble in due]))
    return module_of(rules).end_turn(hand, new)


def _danger(state: State, threat: Threat) -> tuple[bool, int]:
    return max([(False, state.hands[threat.seat].points), *((gain.ends_game, gain.points) for gain in threat.gains)])


def _affordable(hand: Hand, cards: tuple[int, ...], rules: RuleSet) -> list[int]:
    """Return the cards for which `prices.shortfall` is 0. It is inlined, as every turn mail asks for each seat."""
    if gold_worth(hand, rules) > 1:
        return [card for card in cards if card > 0 and not shortfall(hand, card, rules)]
    means, gold = plus(hand.tokens, hand.bonuses)[:GOLD], hand.tokens[GOLD]
    return [card for card in cards if card > 0 and sum([n for n in map(sub, CARDS[card].cost, means) if n > 0]) <= gold]


def _gain(state: State, seat: int, card: int | None) -> Gain:
    hand, module = state.hands[seat], module_of(state.rules)
    new = hand_after(state.rules, state.nobles, hand, card)
    hands = (*state.hands[:seat], new, *state.hands[seat + 1 :])
    ending = next_turn(module, hands, seat, state.round + (seat < state.mover), passes=0)[2]
    wins = bool(ending) and seat in winners(state._replace(hands=hands, ending=ending))
    nobles = new.nobles[len(hand.nobles) :]
    return Gain(card, nobles, new.points, wins, module.reached_goal(new), module.newly_met(hand, new))


def _ranked(gains: list[Gain]) -> list[Gain]:
    return sorted(gains, key=lambda gain: (gain.wins, gain.ends_game, gain.points, len(gain.met)), reverse=True)


def _near_noble(state: State, hand: Hand) -> tuple[int, int] | None:
    for noble in state.nobles:
        if sum(missing := missing_bonuses(hand, noble)) == 1:
            return noble, missing.index(1)
    return None
