"""Plans, the moves that a player gives in advance: setting, playing, showing and cancelling them."""

import pytest

from games.core.loaded_game import load_game
from games.records.export import public_record
from tests.support.in_process import import_game, last_mail, mails, moves_of, reply

pytestmark = pytest.mark.django_db
OPENING, OTHER = "take white blue green", "take green red black"


@pytest.mark.parametrize(("first", "played"), [(OTHER, "reserve 31"), ("reserve 31", OPENING)])
def test_the_first_legal_choice_is_played_with_a_receipt_and_no_turn_mail(first, played):
    loaded = import_game()
    reply(last_mail("ben"), f"Plan: buy 77, else reserve #31 else {OPENING}.")
    assert "reserve" not in str(public_record(load_game(loaded.game.pk)))
    reply(last_mail("ada"), first)
    assert moves_of(loaded) == [first, played]
    assert [mail.kind for mail in mails("ben")] == ["start", "receipt", "receipt"]


def test_if_no_choice_is_legal_the_turn_mail_says_why():
    loaded = import_game()
    reply(last_mail("ben"), "plan reserve 31 then take red red")
    reply(last_mail("ada"), "reserve 31")
    assert "Card 31 is not face up" in last_mail("ben", "turn").words
    assert load_game(loaded.game.pk).seats[1].plan == []


def test_a_plan_covers_several_turns_however_it_is_wrapped_and_in_either_language():
    loaded = import_game()
    reply(last_mail("ben"), "برنامه بخر ۷۷ وگرنه\nreserve 31\nthen reserve\n17\n\nThanks")
    reply(last_mail("ada"), OPENING)
    reply(last_mail("ada"), OTHER)
    assert moves_of(loaded) == [OPENING, "reserve 31", OTHER, "reserve 17"]


def test_a_plan_on_ones_own_turn_plays_at_once_or_is_refused():
    loaded = import_game()
    reply(last_mail("ada"), "plan buy 77")
    assert "no choice" in last_mail("ada", "refusal").words
    reply(last_mail("ada"), "plan buy 77 else reserve 31")
    assert moves_of(loaded) == ["reserve 31"]
    assert [mail.kind for mail in mails("ada")] == ["turn", "refusal", "receipt"]


def test_a_plan_that_names_a_card_which_no_game_has_is_refused():
    loaded = import_game()
    reply(last_mail("ben"), "plan buy 177 else reserve 31")
    assert "There is no card 177" in last_mail("ben", "refusal").words
    assert load_game(loaded.game.pk).seats[1].plan == []


def test_a_plan_may_answer_the_mail_last_moved_from_but_no_older_one():
    loaded, first = import_game(), last_mail("ada")
    reply(first, OPENING)
    reply(last_mail("ben"), OTHER)
    second = last_mail("ada")
    reply(second, "reserve 31")
    reply(first, "plan reserve 35")
    assert last_mail("ada").kind == "refusal"
    reply(second, "plan reserve 17")
    reply(last_mail("ben"), "reserve 40")
    assert moves_of(loaded)[-1] == "reserve 17"


def test_a_move_and_a_plan_share_a_mail_but_a_refused_move_does_not_play_the_plan():
    loaded = import_game()
    reply(last_mail("ada"), "buy 77\nplan reserve 31")
    assert moves_of(loaded) == []
    reply(last_mail("ada"), f"{OPENING}\nplan reserve 31")
    reply(last_mail("ben"), OTHER)
    assert moves_of(loaded) == [OPENING, OTHER, "reserve 31"]


def test_a_plan_is_shown_and_cancelled():
    loaded = import_game()
    reply(last_mail("ben"), "plan reserve 31")
    reply(last_mail("ben"), "plan")
    assert "plan reserve 31" in last_mail("ben").words
    reply(last_mail("ben"), "cancel plan")
    reply(last_mail("ada"), OPENING)
    assert moves_of(loaded) == [OPENING]


def test_a_bare_move_out_of_turn_is_not_played_and_its_refusal_offers_the_plan():
    loaded = import_game()
    reply(last_mail("ben"), "Reserve card 31")
    assert "plan reserve 31" in last_mail("ben", "refusal").words
    reply(last_mail("ada"), OPENING)
    assert moves_of(loaded) == [OPENING]


@pytest.mark.parametrize("plan", ["reserve 31 else take red gren blue", " then ".join(["reserve 31"] * 11)])
def test_a_plan_with_a_flaw_is_not_set(plan):
    loaded = import_game()
    reply(last_mail("ben"), f"plan {plan}")
    assert last_mail("ben").kind == "refusal"
    assert load_game(loaded.game.pk).seats[1].plan == []
