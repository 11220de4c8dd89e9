"""The lesson without a database: its prepared game, and that its words are true whatever the learner plays."""

from random import Random

import pytest

from games.bots.lesson import rival, script
from games.bots.lesson.advice import Idea, advise
from games.engine import HOUSE, History, Undo, legal_moves, parse, winners
from games.text import use_language
from games.text.lesson import tip_for

NAMES = ["Ada", "Bot"]


def play_lesson(own_turns=(), seed=0):
    """Follow the tips, but play at random in `own_turns`. Return the history and the learner's views."""
    history, views, chance = History.begin(HOUSE, 2, script.DEAL), [], Random(seed)
    while not history.state.over:
        view = history.view(history.state.mover)
        if view.mover == script.RIVAL:
            skips = view.round == script.OPENING_ROUNDS
            history = history.replay(rival.skip_to_ending(view) if skips else [rival.rival_move(view)])
        else:
            views.append(view)
            suggested = history.check(str(advise(view).move))
            history = history.replay([chance.choice(legal_moves(view)) if len(views) in own_turns else suggested])
    return history, views


def test_a_learner_who_follows_meets_one_new_rule_a_turn_and_wins():
    history, views = play_lesson()
    assert [advise(view).idea for view in views] == [idea for idea in Idea if idea is not Idea.PASSING]
    assert [script.step_at(view) for view in views] == list(range(1, script.STEPS + 1))
    assert history.entries == script.prepared_game().entries
    assert winners(history.state) == (script.LEARNER,)


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (1, "Card 34 costs 2 green and 1 red. After this move you lack 1 token."),
        (4, "Card 34 costs you 1 green and 1 red, not 2 green and 1 red, because your cards save you 1 green."),
        (5, "We have skipped to round 19 of a prepared game."),
        (6, "You hold 8 and take 3, so you give back 1 black."),
        (7, "After your discounts, card 84 costs 4 green. You pay 3 green and 1 gold."),
        (8, "Noble 2 gives 3 points for 3 green, 3 red and 3 black cards. Buy card 39 (black)"),
        (9, "It takes you to 15 points."),
    ],
)
def test_a_tip_speaks_of_the_table(step, words):
    assert words in tip_for(play_lesson()[1][step - 1], NAMES).text


def test_any_opening_leads_to_the_prepared_ending():
    history, views = play_lesson(own_turns=range(1, 5))
    assert Undo(0) in history.entries
    assert [script.step_at(view) for view in views] == [1, None, None, None, 5, 6, 7, 8, 9]


@pytest.mark.parametrize("own_turn", range(1, script.STEPS + 1))
def test_a_learner_who_strays_once_still_wins_soon(own_turn):
    for seed in range(10):
        history, views = play_lesson([own_turn], seed)
        assert (winners(history.state), len(views) <= 13) == ((script.LEARNER,), True), seed


@pytest.mark.parametrize("language", ["en", "fa"])
def test_a_learner_who_never_follows_gets_a_legal_move_and_a_short_tip_at_every_turn(language):
    with use_language(language):
        tips = [tip_for(view, NAMES) for seed in range(8) for view in play_lesson(range(1000), seed)[1]]
    assert len(tips) > 100
    assert all(tip.rule and len(tip.text) < 320 for tip in tips)


def test_the_rival_leaves_the_learner_a_card_that_they_can_afford():
    moves = ["take blue green red", "take white white", "take white green black", "take blue red black", "reserve 75"]
    history = History.begin(HOUSE, 2, script.DEAL).replay(moves)
    assert parse("buy 23") in legal_moves(history.state)
    assert rival.rival_move(history.view(script.RIVAL)) != parse("buy 23")
