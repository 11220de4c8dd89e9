"""Tests of plans in a game with a module: extra tokens that are named, left out or gone, and the last round."""

import pytest

from games.core.loaded_game import load_game
from games.engine import Buy, Take, parse
from games.play.planned_tokens import completed_choices, notes_on_tokens
from games.reader.moves.powers import extra_token, without_extra_token
from tests.support.cases import history_of, lines_of, recorded
from tests.support.extra_tokens import game_before_a_token
from tests.support.in_process import import_game, last_mail, mails, moves_of, reply
from tests.support.received_mail import NAMES
from tools.reader.corpus import module_tables

pytestmark = pytest.mark.django_db


def rival_of(who):
    return "ben" if who == "ada" else "ada"


def table(name, **changes):
    return module_tables()[name].view(0)._replace(**changes)


def test_a_planned_token_is_taken():
    loaded, who, move, before = game_before_a_token(Buy, earlier=1)
    reply(last_mail(who), f"plan {move} take red")
    reply(last_mail(rival_of(who)), before)
    assert moves_of(loaded)[-1] == f"{move} take red"
    assert "taken for you" not in last_mail(who, "receipt").words


@pytest.mark.parametrize("kind", [Buy, Take])
def test_a_token_that_is_left_out_is_chosen_and_the_player_is_told_before_and_after(kind):
    loaded, who, move, before = game_before_a_token(kind, earlier=1)
    reply(last_mail(who), f"plan {move} else reserve deck 3")
    assert "the most useful colour is taken" in last_mail(who, "receipt").words
    reply(last_mail(rival_of(who)), before)
    played = parse(moves_of(loaded)[-1])
    assert without_extra_token(played) == move and extra_token(played) is not None
    assert "was taken for you" in last_mail(who, "receipt").words


def test_a_plan_that_would_play_at_once_asks_for_its_token():
    loaded, who, move, _before = game_before_a_token(Buy)
    reply(last_mail(who), f"plan {move} else reserve deck 3 then reserve deck 2")
    assert len(moves_of(loaded)) == loaded.game.position
    reply(last_mail(who, "refusal"), "red")
    assert moves_of(loaded)[-1] == f"{move} take red"
    assert [["reserve deck 2"]] in [seat.plan for seat in load_game(loaded.game.pk).seats]


def test_then_before_a_lone_token_is_asked_about():
    loaded, who, move, _before = game_before_a_token(Buy, earlier=1)
    reply(last_mail(who), f"plan {move} then take red")
    assert not any(seat.plan for seat in load_game(loaded.game.pk).seats)
    reply(last_mail(who, "refusal"), "yes")
    assert [[f"{move} take red"]] in [seat.plan for seat in load_game(loaded.game.pk).seats]


@pytest.mark.parametrize("rules", ["house", "house+cities"])
def test_without_posts_a_purchase_and_a_take_are_two_turns(rules):
    loaded = import_game(recorded(2, rules))
    reply(last_mail("ben"), "plan buy 17 take red")
    assert "do not make one move" in last_mail("ben", "refusal").words
    reply(last_mail("ben"), "plan buy 17 then take red")
    assert load_game(loaded.game.pk).seats[1].plan == [["buy 17"], ["take red"]]
    assert "useful" not in last_mail("ben", "receipt").words


@pytest.mark.parametrize(
    ("choices", "bank", "first"),
    [
        (["buy 17 take red"], (0, 3, 0, 0, 0, 4), "buy 17 take blue"),
        (["buy 17 take red"], (0, 0, 0, 0, 0, 4), "buy 17"),
        (["buy 17 take red", "buy 17 take green"], (0, 3, 3, 0, 0, 4), "buy 17 take red"),  # so the second is played
    ],
)
def test_a_purchase_is_not_lost_because_its_token_has_run_out(choices, bank, first):
    assert str(completed_choices(choices, table("post1", bank=bank))[0].move) == first


def test_a_noble_is_not_chosen_along_with_the_token():
    [(move, _chosen)] = completed_choices(["buy 17"], table("post1nobles"))
    assert any(move.taken) and move.noble is None


def test_the_notes_allow_for_a_post_that_the_plan_itself_may_open():
    assert notes_on_tokens([["buy 25"]], table("nopost")) == []
    assert "most useful" in notes_on_tokens([["buy 25"], ["buy 17"]], table("nopost"))[0]
    assert "do not hold trading post 2" in notes_on_tokens([["take blue red red"]], table("nopost"))[0]


def test_a_plan_plays_in_the_last_round_of_cities_and_ends_with_the_game():
    record = next(
        game
        for game in lines_of("expansions/games")
        if game["rules"].endswith("cities") and game["players"] == 2 and history_of(game).states[-2].last_round
    )
    *_earlier, meets_a_city, last = record["moves"]
    loaded = import_game(record, len(record["moves"]) - 2)
    reply(last_mail(NAMES[1].lower()), f"plan {last} then reserve deck 1")
    reply(last_mail("ada"), meets_a_city)
    assert moves_of(loaded) == record["moves"] and len(mails("ben", "result")) == 1
    assert load_game(loaded.game.pk).seats[1].plan == []
