"""Tests of picking a move by taps, above all with the trading posts' extra token and their gold."""

import re
from random import Random

import pytest

from games.engine import CLASSIC, Buy, Pass, Reserve, ReserveDeck, Take, legal_moves, play, view
from games.engine.gems import GEMS, list_gems
from games.engine.prices import thrifty_payment, usual_payment
from games.web.game.move_picker import MovePicker
from tests.support.cases import history_of, recorded
from tests.support.positions import WITH_CITIES, WITH_POSTS, gems, position

POST_1, POST_2, POST_3 = "red red red white", "white white", "blue blue blue black"
CARD_17 = {"reserved": [17]}  # a green card that costs 3 red
WHITE_FOR_3_BLUE = 6


def tapped(state, *buttons, plan=()):
    """Return the picker after these taps. Each starts from the draft's text, as each request of a page does."""
    seen = view(state, state.mover)
    picker = MovePicker(seen, state.mover, list(plan))
    for button in buttons:
        picker = MovePicker(seen, state.mover, list(plan), picker.text)
        picker.tap(button)
    return picker


def test_a_purchase_with_post_1_is_not_ready_until_one_more_tap_names_the_token():
    state = position(WITH_POSTS, bonuses=POST_1, tokens="blue", **CARD_17)
    assert not tapped(state, "card-17").draft.ready
    for button in ("pile-2", "extra-2"):
        picker = tapped(state, "card-17", button)
        assert (picker.text, picker.draft.ready) == ("buy 17 take green", True)
        assert picker.draft.remaining == gems("blue green")


def test_another_pile_changes_the_token_and_a_second_tap_or_an_empty_pile_does_not_lose_it():
    state = position(WITH_POSTS, bonuses=POST_1, bank="green black gold", **CARD_17)
    assert tapped(state, "card-17", "pile-2", "pile-4").text == "buy 17 take black"
    assert tapped(state, "card-17", "pile-2", "pile-2", "pile-0", "pile-5", "extra-5").text == "buy 17 take green"


def test_a_token_that_was_just_paid_into_an_empty_pile_can_be_taken_until_gold_is_paid_for_it():
    state = position(
        WITH_POSTS, bonuses=POST_1, tokens="blue gold gold gold", bank="green", reserved=[WHITE_FOR_3_BLUE]
    )
    card = f"card-{WHITE_FOR_3_BLUE}"
    assert tapped(state, card, "pile-1").draft.move == Buy(WHITE_FOR_3_BLUE, taken=gems("blue"))
    draft = tapped(state, card, "pile-1", "swap-1").draft
    assert (draft.needs_extra, list(draft.extras)) == (True, [2])


def test_with_ten_tokens_the_extra_one_is_optional_and_another_goes_back():
    state = position(WITH_POSTS, bonuses=POST_1, tokens="blue " * 5 + "black " * 5, **CARD_17)
    draft = tapped(state, "card-17").draft
    assert (draft.ready, draft.offers_extra) == (True, True)
    assert tapped(state, "card-17", "pile-3").draft.to_return == 1
    picker = tapped(state, "card-17", "pile-3", "return-1")
    assert (picker.text, picker.draft.ready) == ("buy 17 take red return blue", True)


def test_the_token_and_the_noble_are_chosen_in_either_order():
    bonuses = "white blue green red black " * 4
    state = position(CLASSIC.with_module("posts"), bonuses=bonuses, **CARD_17)
    for taps in (("pile-0", "noble-2"), ("noble-2", "pile-0")):
        assert not tapped(state, "card-17", taps[0]).draft.ready
        assert tapped(state, "card-17", *taps).text == "buy 17 take white noble 2"


def test_a_pair_with_post_2_waits_for_a_third_colour():
    state = position(WITH_POSTS, bonuses=POST_2)
    pair = tapped(state, "pile-3", "pile-3").draft
    assert (pair.ready, pair.needs_extra, list(pair.extras)) == (False, True, [0, 1, 2, 4])
    for taps in (("pile-3", "pile-1"), ("pile-3", "extra-1"), ("pile-1", "pile-3")):
        picker = tapped(state, "pile-3", *taps)
        assert (picker.text, picker.draft.ready) == ("take blue red red", True)


def test_post_3_offers_the_payment_that_wastes_no_gold_and_each_swap_spends_one_more():
    state = position(WITH_POSTS, bonuses=POST_3, tokens="red red gold gold", **CARD_17)
    offered = tapped(state, "card-17")
    assert (offered.text, offered.draft.ready, offered.draft.reset_move) == ("buy 17 pay red gold", True, None)
    assert tapped(state, "card-17", "swap-3").text == "buy 17 pay gold gold"
    assert tapped(state, "card-17", "swap-3", "afresh").text == offered.text


def test_a_post_that_a_plan_will_open_asks_for_its_token_in_the_turn_after():
    state = position(WITH_POSTS, bonuses="red red red", tokens="blue blue blue", reserved=[WHITE_FOR_3_BLUE, 17])
    assert tapped(state, "card-17").draft.ready
    assert tapped(state, "card-17", plan=[[f"buy {WHITE_FOR_3_BLUE}"]]).draft.needs_extra


def test_a_planned_purchase_that_names_no_token_counts_as_played_with_one():
    state = position(WITH_POSTS, bonuses=POST_1, **CARD_17)
    hand = tapped(state, plan=[["buy 17"]]).hand
    assert (hand.cards, sum(hand.tokens)) == ((17,), 1)


def test_a_draft_knows_the_city_that_it_meets():
    state = position(WITH_CITIES, bonuses="green " * 5, tokens="red red red", points=12, **CARD_17)
    assert tapped(state, "card-17").draft.meets == (3,)
    assert tapped(state, "pile-0", "pile-0").draft.meets == ()


def taps_for(move, state):
    match move:
        case Take():
            taps = [f"pile-{gem}" for gem in list_gems(move.tokens)]
        case Buy():
            taps = [f"card-{move.card}", *(f"pile-{gem}" for gem in list_gems(move.taken))]
        case Reserve():
            taps = [f"card-{move.card}"]
            taps += ["instead"] * (tapped(state, *taps).draft.kind == "buy")
        case ReserveDeck():
            taps = [f"deck-{move.level}"]
        case Pass():
            return []
    return [*taps, *(f"return-{gem}" for gem in list_gems(move.returned)), *[f"noble-{move.noble}"] * bool(move.noble)]


def kind_of(move):
    """Return the move's text without its colours and numbers, and whether it takes a pair."""
    return re.sub(r"white|blue|green|red|black|gold|\d+", "_", str(move)), isinstance(move, Take) and 2 in move.tokens


def positions_of(rules):
    return history_of(recorded(4, rules)).states[40:-1:3]


@pytest.mark.parametrize("rules", ["classic+posts", "house+posts", "classic+cities"])
def test_every_kind_of_legal_move_with_the_offered_payment_is_reached_by_taps(rules):
    rng = Random(1)
    for state in positions_of(rules):
        hand, kinds = state.hands[state.mover], {}
        for move in legal_moves(state):
            if isinstance(move, Buy):
                paid = move.payment or usual_payment(hand, move.card, state.rules)
                if paid != thrifty_payment(hand, move.card, state.rules):
                    continue
            kinds.setdefault(kind_of(move), []).append(move)
        for move in map(rng.choice, kinds.values()):
            draft = tapped(state, *taps_for(move, state)).draft
            assert (draft.move, draft.ready) == (move, True)


@pytest.mark.parametrize("rules", ["classic+posts", "house+posts", "classic+cities"])
def test_after_any_taps_a_draft_is_ready_exactly_if_it_is_legal_and_shows_what_it_leaves(rules):
    rng, finished = Random(2), 0
    for state in positions_of(rules):
        picker, legal = tapped(state), set(legal_moves(state))
        cards = [f"card-{move.card}" for move in picker.base_moves if isinstance(move, Buy)]
        buttons = [f"{name}-{gem}" for name in ("pile", "pile", "extra", "swap", "return") for gem in GEMS]
        buttons += [*cards * 3, *(f"noble-{noble}" for noble in state.nobles), "deck-2", "instead", "afresh", "drop"]
        for button in rng.choices(buttons, k=40):
            picker.tap(button)
            if (draft := picker.draft) is None:
                continue
            assert draft.ready == (draft.move in legal), (button, picker.text)
            if draft.ready:
                finished += 1
                assert draft.remaining == play(state, draft.move).hands[state.mover].tokens
    assert finished > 100
