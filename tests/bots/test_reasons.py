"""Tests of why one move is said to be better than another. Cards 1-4, 41-44 and 71-74 are face up, and nobles 1-3."""

import pytest

from games.bots.review.lines import stored_line
from games.bots.review.reason_kinds import Kind, Reason
from games.bots.review.reasons import reason_for
from games.engine import CLASSIC, Hand, parse
from games.text import use_language
from games.text.reasons import move_in_words, reason_in_words
from tests.support.lines import line, table, why
from tests.support.positions import gems

TAKE, OTHER_TAKE = "take white blue green", "take white blue black"
WITH_OBJECTIVE = (Kind.OVERPAID, Kind.PASSED_UP_COLOUR, Kind.OBJECTIVE_SOONER)


def test_a_card_is_said_to_have_brought_a_noble_only_if_it_did():
    rival = Hand(bonuses=gems("white white red red red red red black black black"))
    start = table(rival, nobles=(6,))
    played, better = f"{TAKE}; buy 43", f"reserve 43; {TAKE}"
    card = "card 43 (white, 2 points)"
    assert why(start, played, better, real=played) == f"It left {card}, which brought Ben a noble."
    forecast = f"It left {card}. In the bot’s line, that card brings Ben a noble."
    assert why(start, played, better, real=f"{TAKE}; {TAKE}") == why(start, played, better) == forecast
    assert why(start._replace(nobles=(1,)), played, better, real=played) == f"It left {card}, which Ben went on to buy."


def test_a_noble_that_was_waiting_is_not_put_down_to_the_card():
    start = table(Hand(bonuses=gems("red " * 5 + "black " * 4)), rules=CLASSIC, nobles=(1,))
    assert "noble" not in why(start, f"{TAKE}; buy 43", f"reserve 43; {TAKE}")


@pytest.mark.parametrize(
    ("own", "played", "better", "reason"),
    [
        ({"bonuses": "red " * 5}, TAKE, "buy 43", Reason(Kind.PASSED_UP_CARD, 43)),
        (
            {"bonuses": "white white red red red red red black black black", "nobles": (6,)},
            TAKE,
            "buy 43",
            Reason(Kind.PASSED_UP_CARD, 43, noble=6),
        ),
        (
            {"bonuses": "white white red red red black black black", "nobles": (6,)},
            f"{TAKE}; {TAKE}; reserve 71",
            f"take red red; {TAKE}; buy 43",
            Reason(Kind.NOBLE_SOONER, noble=6, count=2),
        ),
        (
            {"tokens": "red"},
            f"{OTHER_TAKE}; {TAKE}; take white green red; reserve 71; buy 1",
            f"take green red black; {TAKE}; buy 1; reserve 71; {TAKE}",
            Reason(Kind.CARD_SOONER, 1, count=1),
        ),
        (
            {"tokens": "red"},
            f"{TAKE}; reserve 1; reserve 71",
            f"take green red black; {TAKE}; buy 1",
            Reason(Kind.LOST_CARD, 1, rival=1),
        ),
        (
            {"tokens": "red"},
            f"{TAKE}; {TAKE}; reserve 71",
            f"take green red black; {TAKE}; buy 1",
            Reason(Kind.SHORT_OF_CARD, 1, count=2, other=0),
        ),
        (
            {"rival": Hand(bonuses=gems("red " * 5)), "tokens": "red"},
            f"{TAKE}; buy 43",
            f"{OTHER_TAKE}; reserve 71",
            Reason(Kind.LET_RIVAL_BUY, 43, rival=1),
        ),
        ({"tokens": "red red black gold"}, "buy 1", "buy 1 pay red red gold", Reason(Kind.OTHER_TOKENS)),
        (
            {"tokens": "red " * 4 + "black " * 4},
            f"{TAKE} return red",
            "reserve deck 1",
            Reason(Kind.GAVE_BACK, count=1),
        ),
        ({}, f"{TAKE}; reserve 43", f"reserve 43; {TAKE}", Reason(Kind.LEFT_TO_RESERVE, 43, rival=1)),
        ({}, TAKE, "reserve 43", Reason(Kind.NO_GOLD, 43)),
        ({}, TAKE, OTHER_TAKE, Reason(Kind.UNCLEAR)),
    ],
)
def test_the_reason_is_what_tells_the_lines_apart(own, played, better, reason):
    start = table(**own)
    assert reason_for(start, line(start, played), line(start, better)) == reason


def test_a_guessed_card_is_never_named():
    start = table(bonuses="green green green green")
    played, better = f"{TAKE}; {TAKE}; reserve 71", f"reserve 1 > 8; {TAKE}; buy 8"
    assert (
        why(start, played, better)
        == "In the bot’s lines, the better move scores 1 point in 2 turns, and this one zero."
    )


def test_a_line_gains_nothing_by_being_longer():
    start = table(tokens="red")
    reason = reason_for(start, line(start, TAKE), line(start, f"take green red black; {TAKE}; buy 1"))
    assert reason == Reason(Kind.UNCLEAR)


def test_a_stored_line_keeps_its_guesses_and_may_buy_a_rivals_hidden_card():
    start = table(Hand(bonuses=gems("red red red"), reserved=(-1,), blind=(-1,)))
    steps = line(start, "reserve deck 2 > 50; buy 17; reserve 1 > 8")
    assert stored_line(start, steps) == [("reserve deck 2", 50), ("buy 17", 0), ("reserve 1", 8)]
    own, rival = steps[-1].after.hands
    assert (own.reserved, rival.cards, rival.reserved, steps[-1].after.table[0]) == ((50, 1), (17,), (), 8)


@pytest.mark.parametrize(
    ("kind", "module"),
    [(kind, module) for kind in Kind for module in (None, "cities", "posts") if module or kind not in WITH_OBJECTIVE],
)
def test_every_reason_is_stored_and_worded_in_both_languages(kind, module):
    reason = Reason(
        kind, card=43, rival=1, noble=6, count=2, other=1, turns=3, module=module, objective=3 * bool(module)
    )
    assert Reason.from_data(reason.to_data()) == reason
    assert reason_in_words(reason, ["Ada", "Ben"]).endswith(".")
    with use_language("fa"):
        assert not any(letter.isascii() and letter.isalnum() for letter in reason_in_words(reason, ["سارا", "نیما"]))


def test_a_move_in_words_has_all_its_parts():
    said = move_in_words(parse("buy 43 pay red gold noble 6"))
    assert said == "buying card 43 (white, 2 points), paying 1 red and 1 gold and choosing noble 6"
