"""What hints and reviews say under Cities and Trading Posts. Cards 1-4, 41-44 and 71-74 are face up.

Cards 1 and 43 are white: 1 costs two red and a black, and 43 scores 2 for five red. City 3 asks for 12 points and six
cards of one colour.
"""

from random import Random

import pytest

from games.bots import hints
from games.bots.hints import Suggestion
from games.bots.purposes import purpose_of
from games.bots.review import Budget, review
from games.bots.review.findings import Findings
from games.bots.review.forced_wins import allowed_win, own_win, win_reason
from games.bots.review.reason_kinds import Kind
from games.engine import Buy, Deal, Hand, History, legal_moves, parse, play, view, winners
from games.engine.gems import plus
from games.engine.prices import missing_tokens
from games.text import use_language
from games.text.purposes import why
from games.text.reasons import move_in_words, reason_in_words
from tests.support.cases import history_of, recorded
from tests.support.lines import table
from tests.support.lines import why as why_better
from tests.support.positions import WITH_CITIES, WITH_POSTS, gems

NAMES, TAKE = ["Ada", "Ben"], "take white blue green"
BUDGET = Budget(first_look_each=32, second_look=64, second_looks=2, line_each=32, long_lines=4, solver=1_000)
CARD_1, CARD_43 = "card 1 (white)", "card 43 (white, 2 points)"
NEAR_CITY = {"rules": WITH_CITIES, "bonuses": "red " * 6, "points": 10}
RIVAL_NEAR_CITY = {"rules": WITH_CITIES, "rival": Hand(bonuses=gems("red " * 6), points=10)}
WITH_POST_1 = {"rules": WITH_POSTS, "bonuses": "red red red white white", "tokens": "black"}


@pytest.mark.parametrize(
    ("own", "move", "reason"),
    [
        (NEAR_CITY, "buy 43", "It meets city 3. It takes you to 12 points. The game ends with this round."),
        (NEAR_CITY | {"points": 3}, "buy 43", "It scores 2 points. For city 3 you then lack only 7 points."),
        (
            {"rules": WITH_CITIES, "tokens": "red " * 5, "points": 14, "cities": (3, 7, 9)},
            "buy 43",
            "It scores 2 points. For city 3 you then lack only these cards: 5 white.",
        ),
        (
            {"rules": WITH_CITIES, "rival": Hand(gems("red " * 5), points=13)},
            "reserve 43",
            f"Otherwise Ben could buy {CARD_43}.",
        ),
        (RIVAL_NEAR_CITY, "reserve 43", "Ben could buy card 43, which meets city 3, and end the game with 12 points."),
        (
            {"rules": WITH_CITIES, "bonuses": "white " * 5, "tokens": "red red red", "points": 10},
            "take red red",
            f"You can then afford {CARD_43}. That card meets city 3.",
        ),
        (
            {"rules": WITH_POSTS, "bonuses": "white", "tokens": "red red black"},
            "buy 1",
            "It opens post 2: a third token with a pair.",
        ),
        (
            {"rules": WITH_POSTS, "tokens": "red red black"},
            "buy 1",
            "For post 2 (a third token with a pair) you then lack only these cards: 1 white.",
        ),
        (
            {"rules": WITH_POSTS, "rival": Hand(gems("red red black"), gems("white"))},
            "reserve 1",
            "Otherwise Ben could buy card 1, which opens post 2.",
        ),
        (WITH_POST_1 | {"tokens": "black red"}, "buy 1 take red", f"The extra red token is for {CARD_43}."),
    ],
)
def test_a_hint_speaks_of_the_modules_goal(own, move, reason):
    seen, played = table(**own), parse(move)
    assert reason in why(Suggestion(played, purpose_of(seen, played)), NAMES)


def test_the_masters_hint_meets_the_city_against_more_points(monkeypatch):
    monkeypatch.setattr(hints, "SIMULATIONS", 50)
    seen = table(Hand(points=20), **NEAR_CITY)
    hint = hints.master_suggestion(seen._replace(hands=seen.hands[::-1], mover=1))
    assert why(hint, NAMES) == "It meets city 3 and wins the game, with 12 points."


@pytest.mark.parametrize(("players", "rules"), [(2, "house+cities"), (2, "classic+posts")])
def test_every_fact_of_a_hint_holds_in_the_real_game(players, rules):
    chance, told = Random(1), set()
    for state in history_of(recorded(players, rules)).states[:-1]:
        seen, moves = view(state, state.mover), legal_moves(state)
        for move in (chance.choice(moves), *[each for each in moves if isinstance(each, Buy)][:3]):
            purpose, after = purpose_of(seen, move), play(state, move)
            hand, said = after.hands[state.mover], why(Suggestion(move, purpose), "ABCD")
            assert state.nobles or hand.nobles or "noble" not in said
            with use_language("fa"):
                assert not any(each.isascii() and each.isalnum() for each in why(Suggestion(move, purpose), "ابپت"))
            if purpose.gain:
                assert set(purpose.gain.met) == set(after.met(state.mover)) - set(state.met(state.mover))
            if purpose.objective:
                number, lack = purpose.objective
                nobles = (*hand.nobles, *range(lack.nobles))
                whole = Hand(bonuses=plus(hand.bonuses, lack.bonuses), points=hand.points + lack.points, nobles=nobles)
                assert state.objectives[number].is_met_by(whole) and number not in after.met(state.mover)
                told.add(number)
            if extra := purpose.extra_token:
                assert (
                    missing_tokens(hand._replace(tokens=gems("")), extra.target.card)[extra.gem]
                    >= hand.tokens[extra.gem]
                )
    assert len(told) > 1


@pytest.mark.parametrize(
    ("own", "played", "better", "reason"),
    [
        (NEAR_CITY, f"{TAKE}; reserve 43", f"buy 43; {TAKE}", f"It passed up {CARD_43}, which meets city 3."),
        (
            RIVAL_NEAR_CITY,
            f"{TAKE}; buy 43",
            f"reserve 43; {TAKE}",
            f"It left {CARD_43}. In the bot’s line, that card brings Ben city 3.",
        ),
        (
            {"rules": WITH_CITIES, "bonuses": "white white white", "tokens": "red red black", "cities": (3, 7, 9)},
            TAKE,
            "buy 1",
            f"It passed up {CARD_1}, whose colour counts toward city 3.",
        ),
        (
            {"rules": WITH_POSTS, "bonuses": "white", "tokens": "red"},
            f"{TAKE}; {TAKE}; reserve 71",
            f"take green red black; {TAKE}; buy 1",
            "In the bot’s lines, the better move opens post 2 within 2 turns, and this one does not.",
        ),
        (
            {"rules": WITH_POSTS, "rival": Hand(gems("red red black"), gems("white"))},
            f"{TAKE}; buy 1",
            "take red red; reserve 71",
            f"In the bot’s lines, it lets Ben buy {CARD_1}, which opens post 2, and the better move does not.",
        ),
        (
            {"rules": WITH_POSTS, "bonuses": "blue blue blue black", "tokens": "red gold"},
            "buy 1",
            "buy 1 pay gold",
            "It paid 1 token more than the better move, in which post 3 lets a gold pay for two.",
        ),
        (
            WITH_POST_1 | {"tokens": "black red"},
            f"buy 1 take blue; {TAKE}; reserve 71",
            f"buy 1 take red; {TAKE}; buy 43 take red",
            f"The idea was right, but the better move takes red as its extra token, which {CARD_43} needs.",
        ),
        (
            WITH_POST_1,
            "take red red blue",
            "take red red green",
            "The idea was right, but the better move takes green as its extra token.",
        ),
        (
            WITH_POST_1 | {"bonuses": "red red red white black", "tokens": "white " * 5 + "blue " * 5},
            "buy 1 take red return blue",
            "buy 1 take red return white",
            "The idea was right, but the better move keeps other tokens.",
        ),
    ],
)
def test_a_reviews_reason_names_the_city_or_the_post(own, played, better, reason):
    assert why_better(table(**own), played, better) == reason


def test_a_proved_win_names_its_city():
    seen = table(**NEAR_CITY)
    win, is_kept = own_win(seen, parse(TAKE), 5_000)
    assert not is_kept
    assert "a move that meets city 3 and wins" in reason_in_words(win_reason(Kind.MISSED_WIN, seen, win), NAMES)
    allowed = allowed_win(table(**RIVAL_NEAR_CITY), parse(TAKE), parse("reserve 43"), 5_000)
    assert "It gave Ben a winning move at once, which meets city 3." in reason_in_words(allowed, NAMES)


def test_a_move_in_words_has_its_extra_token():
    said = move_in_words(parse("buy 1 take red return blue"))
    assert said == f"buying {CARD_1}, taking red and giving back 1 blue"


@pytest.mark.parametrize("rules", ["classic+cities", "classic+posts"])
def test_a_whole_game_is_reviewed_stored_and_worded(rules):
    history = history_of(recorded(2, rules))
    findings = review(history, lambda done, total: None, budget=BUDGET)
    assert Findings.from_data(findings.to_data()) == findings
    assert [seat for seat, chance in enumerate(findings.chances[-1]) if chance] == list(winners(history.state))
    for turn in findings.turns:
        play(history.states[turn.number - 1], parse(turn.better))
        assert not turn.is_fault or reason_in_words(turn.reason, NAMES).endswith(".")


WON_WITH_FEWER_POINTS = """
take blue red black, take blue red black, take blue green black, take blue green black, buy 4, buy 2,
take blue red black, take white blue black, buy 1, take blue green red, take green red black, buy 53,
take white green black, take blue red black, buy 65, take blue red black, take blue green black, buy 47,
take blue red black, take white blue red, buy 60, take white green red, buy 6, buy 12, take blue green red, buy 22,
take blue red black, buy 19, buy 54, buy 66, take red red, take green red black, buy 33, buy 21, buy 9,
take blue green red, take black black, buy 84, buy 24, buy 68, buy 34, take white blue red, buy 31, buy 14, buy 26,
buy 49, buy 42, buy 37, buy 28, buy 48, buy 45, buy 56, buy 32, buy 55, buy 16, buy 13, buy 57, buy 52
"""


def test_the_review_follows_the_city_where_the_loser_has_more_points():
    start = History.begin(WITH_CITIES, 2, Deal.shuffled(WITH_CITIES, 2, Random(36)))
    history = start.replay([move.strip() for move in WON_WITH_FEWER_POINTS.split(",")])
    findings = review(history, lambda done, total: None, copied=history.position - 2, budget=BUDGET)
    assert (history.state.points, findings.chances[-1]) == ((11, 19), (1.0, 0.0))
    assert [(turn.chance, turn.loss) for turn in findings.turns] == [(1.0, 0.0), (0.0, 0.0)]
