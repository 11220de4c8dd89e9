"""Tests that the search's fast model of a turn agrees with the engine."""

from games.bots.candidates import position_after
from games.bots.position import position_of, winners
from games.bots.successors import MAX_RESERVES, successors
from games.engine import CARDS, Buy, Hand, Pass, Reserve, Take, legal_moves
from games.engine import winners as engine_winners
from games.engine.state import ROUND_LIMIT
from games.engine.view import open_view


def comparable(position):
    """Reset the mover of a finished game, where it has no meaning, so that positions can be compared."""
    return position._replace(mover=0) if position.over else position


def is_plain(move, state):
    """Tell whether `move` is an ordinary one, which the fast model must not leave out."""
    match move:
        case Buy():
            return move.payment is None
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


def test_the_model_names_the_same_winners_even_in_a_tie(games):
    for game in games:
        final = game.state
        tied = final._replace(hands=tuple(hand._replace(points=15) for hand in final.hands))
        for state in (final, tied):
            assert tuple(state.playing[seat] for seat in winners(position_of(open_view(state)))) == engine_winners(
                state
            )
