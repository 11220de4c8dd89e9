"""Tests for the review of a finished game."""

import json
from random import Random

import pytest

from games.bots.analysis import Analysis
from games.bots.review import mark_of, whole_game
from games.bots.review.findings import Findings, Turn
from games.bots.review.judging import judge
from games.bots.review.lines import known_cards, restored_line
from games.bots.review.marks import accuracy_of
from games.bots.review.reason_kinds import Kind, Reason
from games.engine import HOUSE, Close, Deal, History, Move, Resign, Undo, legal_moves, parse, view, winners
from tests.support import quick_review, reviewed_games
from tests.support.positions import gems, position


def review_of(history, **options):
    return quick_review.review(history, lambda done, total: None, **options)


def new_game(seed=1, players=2):
    return History.begin(HOUSE, players, Deal.shuffled(HOUSE, players, Random(seed)))


def ending(state, *entries):
    return History((), (state,)).replay(entries)


@pytest.fixture(scope="module")
def thrown_game():
    return reviewed_games.thrown_game()[1]


@pytest.mark.parametrize(
    ("loss", "mark"),
    [
        (-0.1, "best"),
        (0, "best"),
        (0.01, "good"),
        (0.039, "good"),
        (0.04, "inaccuracy"),
        (0.1, "mistake"),
        (1, "blunder"),
    ],
)
def test_a_mark_follows_from_the_loss(loss, mark):
    assert mark_of(loss) == mark


def test_moves_in_a_lost_game_hardly_raise_the_accuracy():
    throws_it_away = [(0.3, 0.2), (0.1, 0.2)]
    assert (accuracy_of([], 2), accuracy_of([(0.5, 0.009), (1, 0)], 2)) == (None, 100)
    assert accuracy_of(throws_it_away, 2) < 10
    assert accuracy_of(throws_it_away + [(0.001, 0)] * 20, 2) < 30


def test_the_move_that_threw_the_game_is_its_seats_worst_with_the_winning_move(thrown_game):
    turn = review_of(thrown_game).worst(1)[0]
    assert (turn.number, turn.played) == (thrown_game.position, str(thrown_game.entries[-1]))
    assert (turn.loss, turn.mark, turn.reason) == (1, "blunder", Reason(Kind.MISSED_WIN, count=1))
    assert winners(thrown_game.until(turn.number - 1).then(turn.better).state) == (1,)


def test_the_stand_ins_moves_are_marked_but_not_the_seats_own_and_copied_ones_are_left_out(thrown_game):
    last = thrown_game.position
    found = review_of(thrown_game, copied=last - 2, by_stand_in={last})
    assert [turn.number for turn in found.turns] == [last - 1, last] and found.turns[-1].mark == "blunder"
    assert (found.worst(1), found.accuracy[1]) == ([], None)
    assert found.accuracy[0] is not None and len(found.chances) == last + 1


def test_a_chance_that_was_missed_again_and_again_is_one_of_the_worst_moves_and_not_all():
    missed = {"reserve 88": 0.2, "reserve 88 return red": 0.3, "buy 88": 0.25, "buy 5": 0.05, "buy 6": 0.03}
    turns = tuple(Turn(number, 0, "pass", better, 0.4, loss) for number, (better, loss) in enumerate(missed.items(), 1))
    assert [turn.number for turn in Findings((), (), turns).worst(0)] == [2, 4]


def test_a_slower_forced_win_is_no_mistake():
    state = position(bonuses="red " * 5, points=13)
    state = state._replace(
        hands=(state.hands[0]._replace(reserved=(43,)), state.hands[1]), table=(*state.table[:6], 47, *state.table[7:])
    )
    [turn] = review_of(ending(state, "take white blue green", Resign(1))).turns
    assert (turn.chance, turn.loss, turn.better) == (1, 0, turn.played)


def test_the_line_of_a_missed_win_ends_with_the_win():
    state = position(tokens="black black black", points=14, reserved=(24,), bank="black white blue green red")
    rival = state.hands[1]._replace(points=12, bonuses=gems("red red red"))
    state = state._replace(hands=(state.hands[0], rival))
    [turn] = review_of(ending(state, "take white blue green", Resign(1))).turns
    line = restored_line(view(state, 0), turn.better_line)
    assert turn.reason == Reason(Kind.MISSED_WIN, count=2) and "black" in turn.better
    assert (len(line), winners(line[-1].after)) == (4, (0,))


def test_a_move_that_leaves_the_rival_a_forced_win_is_blamed_for_that():
    state = position(bonuses="red " * 5, points=12)
    rival = state.hands[0]._replace(points=13)
    [turn, _] = review_of(
        ending(state._replace(hands=(state.hands[0], rival)), "take white blue green", "buy 43")
    ).turns
    assert (turn.reason, parse(turn.better).card) == (Reason(Kind.ALLOWED_WIN, rival=1, count=1), 43)


def test_a_take_that_ends_with_the_same_hand_as_the_best_one_loses_nothing(monkeypatch):
    seen = view(position(tokens="red red red red black black black black", bank="white blue green"), 0)
    judged, _chances = judge(seen, parse("take white blue"), 200, 1)
    best = judged.better._replace(move=parse("take white blue green return green"), chance=1.0)
    monkeypatch.setattr("games.bots.review.judging.analyse", lambda *_: Analysis((1.0, 0.0), (best,)))
    judged, _chances = judge(seen, parse("take white blue"), 200, 1)
    assert (judged.loss, judged.better.move) == (0, parse("take white blue"))


def test_a_move_that_was_taken_back_is_not_judged():
    history = new_game().then("reserve deck 3")
    undone = review_of(history.replay([Undo(0), Resign(1)]))
    assert review_of(history.then(Resign(1))).turns
    assert not undone.turns
    assert undone.chances[2] == undone.chances[0]


def test_a_review_marks_every_move_and_its_lines_are_legal(games):
    history = next(game for game in games if len(game.state.playing) < len(game.state.hands))
    steps = []
    found = quick_review.review(history, lambda done, total: steps.append((done, total)))
    assert [done for done, _ in steps] == sorted({done for done, _ in steps})
    assert steps[-1][0] == steps[-1][1] == steps[0][1]
    for state, chances in zip(history.states, found.chances, strict=True):
        assert sum(chances) == pytest.approx(1, abs=0.003)
        assert all(chances[seat] == 0 for seat, hand in enumerate(state.hands) if hand.out)
    assert tuple(seat for seat, chance in enumerate(found.chances[-1]) if chance) == winners(history.state)
    moves = [(number, str(entry)) for number, entry in enumerate(history.entries, 1) if isinstance(entry, Move)]
    assert [(turn.number, turn.played) for turn in found.turns] == moves
    faults = [turn for turn in found.turns if turn.is_fault]
    assert faults and all(turn.loss >= 0 and turn.seat == history.actor(turn.number) for turn in found.turns)
    for turn in faults:
        start = view(history.states[turn.number - 1], turn.seat)
        assert parse(turn.better) in legal_moves(start) and turn.reason.card in {0, *known_cards(start)}
        for first, line in ((turn.better, turn.better_line), (turn.played, turn.played_line)):
            assert line[0].move == first and len(restored_line(start, line)) == len(line)
    assert Findings.from_data(json.loads(json.dumps(found.to_data()))) == found


def test_a_longer_game_gets_no_more_work(monkeypatch, games):
    spent = []

    def counting_judge(seen, played, simulations, seed, **options):
        spent.append(simulations)
        return judge(seen, played, simulations, seed, **options)

    monkeypatch.setattr(whole_game, "judge", counting_judge)
    found = review_of(games[0])
    assert len(spent) >= len(found.turns) > 40
    assert sum(spent) <= quick_review.BUDGET.first_look + quick_review.BUDGET.second_look


def test_a_move_is_judged_without_the_cards_that_it_turned_up():
    deal = Deal.shuffled(HOUSE, 2, Random(1))
    other = Deal(tuple(deck[:4] + deck[:3:-1] for deck in deal.decks), deal.nobles)
    first, second = (
        review_of(History.begin(HOUSE, 2, dealt).replay(["reserve deck 3", Resign(1)])).turns for dealt in (deal, other)
    )
    assert first == second != ()


def test_a_game_closed_before_any_move_has_no_turns_and_no_winner():
    found = review_of(new_game(players=3).then(Close()))
    assert (found.turns, found.accuracy, found.chances[-1]) == ((), (None, None, None), (0, 0, 0))


def test_a_game_that_goes_on_is_refused(games):
    with pytest.raises(ValueError, match="finished"):
        review_of(games[0].until(10))
