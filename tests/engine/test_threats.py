"""Checks threats and purchases against what the rules really allow, in every position of seeded random games."""

from dataclasses import replace

import pytest

from games.engine import CARDS, CLASSIC, HOUSE, NOBLES, Buy, Hand, Take, legal_moves, play, view, winners
from games.engine.ending import leave
from games.engine.gems import NO_TOKENS, pile, plus
from games.engine.legal import base_moves
from games.engine.prices import nobles_due
from games.engine.state import ROUND_LIMIT
from games.engine.suggestions import best_return, ranked_completions, token_values
from games.engine.threats import Gain, purchases, threats
from tests.support.positions import gems, position, random_game

RULES = (HOUSE, CLASSIC, replace(CLASSIC, nobles_dealt=10), replace(HOUSE, nobles_dealt=10, ties_are_shared=False))
RULES += tuple(rules.with_module(module) for module in ("cities", "posts") for rules in (HOUSE, CLASSIC))


@pytest.fixture(scope="module")
def states():
    """Return positions of whole games, the late ones also with a seat that has left and in the very last rounds."""
    found = []
    for seed in range(16):
        played = [state for state in random_game(seed, RULES[seed % 8], 2 + seed % 3, 400).states if not state.over]
        found += played[::3] + played[-16:]
        found += [state._replace(round=ROUND_LIMIT - back) for state in played[-6:] for back in (0, 1)]
        found += [leave(state, seed % 3) for state in played[-12:] if len(state.hands) > 2]
    return [state for state in found if not state.over]


def played_out(state, seat, hidden=()):
    """Return, by card, what each legal purchase gives `seat`, and under None what a noble brings without one."""
    turn = state._replace(mover=seat, round=state.round + (seat < state.mover), passes=0)
    results = {}
    for move in legal_moves(turn):
        card = move.card if isinstance(move, Buy) else None
        if card not in results and card not in hidden:
            after = play(turn, move)
            nobles = after.hands[seat].nobles[len(state.hands[seat].nobles) :]
            ends_game = bool(after.met(seat)) if state.rules.module == "cities" else after.points[seat] >= 15
            met = tuple(each for each in after.met(seat) if each not in state.met(seat))
            results[card] = Gain(card, nobles, after.points[seat], seat in winners(after), ends_game, met)
    return {card: gain for card, gain in results.items() if card or gain.nobles}


def seats_with_a_turn_left(state):
    """Follow the order of play, with turns that score nothing."""
    seats = []
    while True:
        state = play(state._replace(nobles=(), bank=gems("red"), passes=0), _take_and_return(state))
        if state.over or state.mover in seats:
            return seats
        seats.append(state.mover)


def _take_and_return(state):
    return Take(gems("red"), gems("red") if sum(state.hands[state.mover].tokens) == 10 else NO_TOKENS)


def test_purchases_are_the_legal_ones_with_what_they_bring(states):
    for state in states:
        expected = [gain for gain in played_out(state, state.mover).values() if gain.card]
        found = purchases(view(state, state.mover))
        assert sorted(found) == sorted(expected)
        ranks = [(gain.wins, gain.ends_game, gain.points) for gain in found]
        assert ranks == sorted(ranks, reverse=True)


def test_threats_are_exactly_what_the_rivals_could_do_with_public_cards(states):
    seen = set()
    for state in states:
        found = {threat.seat: threat for threat in threats(view(state, state.mover))}
        rivals = set(seats_with_a_turn_left(state)) - {state.mover}
        assert set(found) <= rivals
        for seat in rivals:
            hand, threat = state.hands[seat], found.get(seat)
            assert {gain.card: gain for gain in (threat.gains if threat else [])} == played_out(state, seat, hand.blind)
            due = nobles_due(state.nobles, hand.bonuses)
            near = {(n, gem) for gem in range(5) for n in nobles_due(state.nobles, plus(hand.bonuses, pile([gem])))}
            near = {pair for pair in near if pair[0] not in due}
            assert (threat.near_noble in near) if near else not (threat and threat.near_noble)
        for gain in (gain for threat in found.values() for gain in threat.gains):
            seen.add("win" if gain.wins else "end" if gain.ends_game else "card" if gain.card else "waiting noble")
    assert seen == {"win", "end", "card", "waiting noble"}


def test_a_hidden_card_makes_no_difference_even_in_the_whole_state(states):
    assert all(threats(state) == threats(view(state, None)) for state in states)


def test_a_win_by_gold_and_a_noble_counts_only_if_the_card_was_seen():
    card = next(card for card in CARDS.values() if card.number > 74 and NOBLES[1].demand[card.bonus])
    bonuses = tuple(count - (gem == card.bonus) for gem, count in enumerate(NOBLES[1].demand))
    owed = [max(cost - bonus, 0) for cost, bonus in zip(card.cost, bonuses, strict=True)]
    owed[owed.index(max(owed))] -= 1
    rival = Hand((*owed[:5], 1), bonuses, reserved=(card.number,), points=12 - card.points)
    state = position(nobles=(1,), table=(0,) * 12)._replace(hands=(Hand(), rival))
    assert threats(state)[0].gains == [Gain(card.number, (1,), 15, wins=True, ends_game=True)]
    for other in (rival._replace(blind=rival.reserved), rival._replace(tokens=(*owed[:5], 0))):
        assert threats(state._replace(hands=(Hand(), other)))[0].gains == []


def test_the_quick_choice_of_tokens_to_return_is_the_first_suggestion(states):
    takes = [(state, move) for state in states for move in base_moves(state) if isinstance(move, Take)]
    pairs = [(state, move) for state, move in takes if sum(state.hands[state.mover].tokens) > 7][::5]
    assert len(pairs) > 100
    for state, move in pairs:
        quick = best_return(state.hands[state.mover].tokens, move.tokens, token_values(state))
        assert quick == ranked_completions(state, move)[0].returned
