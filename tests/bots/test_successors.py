"""Tests that the search's fast model of a turn agrees with the engine."""

import pytest

from games.bots.candidates import position_after
from games.bots.position import position_of, winners
from games.bots.successors import MAX_RESERVES, successors
from games.engine import CARDS, CLASSIC, HOUSE, Buy, Hand, Pass, Reserve, Take, legal_moves
from games.engine import winners as engine_winners
from games.engine.modules import module_of
from games.engine.prices import thrifty_payment, usual_payment
from games.engine.state import ROUND_LIMIT
from games.engine.view import open_view
from tests.support import positions


def comparable(position):
    """Reset the mover of a finished game, where it has no meaning, so that positions can be compared."""
    return position._replace(mover=0) if position.over else position


def is_plain(move, state):
    """Tell whether `move` is an ordinary one, which the fast model must not leave out."""
    match move:
        case Buy():
            purchase = state.hands[state.mover], move.card, state.rules
            return (move.payment or usual_payment(*purchase)) == thrifty_payment(*purchase) and not any(move.returned)
        case Take():
            return not any(move.returned) and (sum(move.tokens) > 1 or sum(state.hands[state.mover].tokens) == 9)
        case Reserve():
            room = len(state.hands[state.mover].reserved) < MAX_RESERVES
            return room and CARDS[move.card].points and not any(move.returned)
    return isinstance(move, Pass)


def assert_agreement(state):
    seen = open_view(state)
    by_engine = {move: comparable(position_after(seen, move)) for move in legal_moves(seen)}
    by_model = set(map(comparable, successors(position_of(seen))))
    assert by_model
    assert by_model <= set(by_engine.values())
    assert {position for move, position in by_engine.items() if is_plain(move, state)} <= by_model


def test_the_model_reaches_only_what_the_engine_does_and_misses_no_plain_move(states):
    for state in states:
        assert_agreement(state)


def test_the_model_agrees_under_each_module(states_with_modules):
    for state in states_with_modules[::3]:
        assert_agreement(state)


@pytest.mark.parametrize("rules", [HOUSE, CLASSIC])
@pytest.mark.parametrize(
    "tokens", ["", "red red gold", "white blue green red red black gold gold", "white " * 4 + "red " * 3 + "gold " * 2]
)
@pytest.mark.parametrize("bank", ["", "blue " * 4, "blue " * 4 + "green black gold"])
def test_the_model_agrees_for_a_seat_with_every_power(rules, tokens, bank):
    bonuses = "white white blue blue blue red red red black"
    state = positions.position(rules.with_module("posts"), tokens=tokens, bonuses=bonuses, bank=bank)
    assert module_of(state.rules).powers(state.hands[0]) == (True, True, 2)
    assert_agreement(state)


def test_the_model_agrees_on_a_token_after_a_purchase_that_leaves_a_full_hand():
    tokens = "white white blue blue green green red red black black"
    assert_agreement(positions.position(positions.WITH_POSTS, tokens=tokens, bonuses="white red red red black"))


def test_the_model_gives_the_points_of_posts_that_a_noble_opens():
    bonuses = "white " * 3 + "blue " * 4 + "green " * 5 + "black " * 3
    state = positions.position(positions.WITH_POSTS, bonuses=bonuses, points=3, nobles=(5,))
    assert min(after.seats[0].points for after in successors(position_of(open_view(state)))) == 3 + 3 + 5 + 1
    assert_agreement(state)


def test_the_model_agrees_on_the_last_round_of_each_module(games_with_modules):
    for game in games_with_modules:
        for state in game.states[-5:-1]:
            assert_agreement(state)


def test_in_the_model_a_city_beats_more_points():
    state = positions.position(positions.WITH_CITIES, bonuses="red " * 6, points=12)
    state = state._replace(hands=(state.hands[0], Hand(points=20)))
    assert winners(position_of(open_view(state))) == [0]


def test_the_model_agrees_in_the_last_round_that_the_rules_allow(states):
    for state in states[::40]:
        assert_agreement(state._replace(round=ROUND_LIMIT))


def test_the_model_agrees_when_the_decks_run_out(states):
    for state in states[::40]:
        assert_agreement(state._replace(decks=((), state.decks[1][:1], ())))


def test_the_model_agrees_on_passes(stuck):
    assert_agreement(stuck)
    assert_agreement(stuck._replace(passes=1))


def test_the_model_agrees_when_two_nobles_are_due(arrange, stuck):
    for rules in (stuck.rules, arrange(stuck.hands, stuck.table).rules):
        hands = (Hand(bonuses=(4, 4, 4, 0, 0, 0)), Hand())
        assert_agreement(arrange(hands, stuck.table, nobles=(5, 10, 1), rules=rules))


def test_the_model_names_the_same_winners_even_in_a_tie(games, games_with_modules):
    for game in games + games_with_modules:
        final = game.state
        tied = final._replace(hands=tuple(hand._replace(points=15) for hand in final.hands))
        for state in (final, tied):
            assert tuple(state.playing[seat] for seat in winners(position_of(open_view(state)))) == engine_winners(
                state
            )
