"""Finding the better move, and the analysis board. Neither opens for a game that is still running."""

import pytest

from games.core import links
from games.core.thinking_time import Busy
from games.models import Game
from games.play import resignation
from games.study.variations import MAX_MOVES
from tests.support.cases import recorded
from tests.support.in_process import import_game
from tests.support.page_text import button, press, words
from tests.support.practice import BETTER, PLAYED, finished_game, script_search, store_review
from tests.support.sign_in import client_of

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_only]


@pytest.fixture(autouse=True)
def searched(monkeypatch):
    return script_search(monkeypatch)


@pytest.fixture
def game():
    loaded = finished_game()
    store_review(loaded)
    return loaded


@pytest.fixture
def base(game):
    """The first seat's link."""
    return links.seat(game.seats[0]).removeprefix(links.site(""))


def test_each_move_that_is_tried_gets_its_verdict(client, base):
    for move, verdict in {
        BETTER: "Yes! “reserve 17” is the better move.",
        "reserve 31": "is about as good as the bot’s move",
        "reserve 35": "beats the move that was played, but there is a better one",
        "two diamonds please": "is the move that was played",
        "take red red": "is about as good as the move that was played",
        "reserve 40": "is worse than the move that was played. Try another. Chance of winning: 20% after this move",
    }.items():
        page = client.get(f"{base}retry/1/", {"try": move})
        assert verdict in words(page)
        assert (BETTER in words(page, end='class="side"').split("Round")[0]) == (move == BETTER)


def test_the_answer_is_shown_only_when_asked_for_and_leads_to_the_same_seats_next_mistake(client, base, searched):
    assert BETTER not in client.get(f"{base}retry/1/").text
    answer = client.get(f"{base}retry/1/?answer")
    assert "The better move is “reserve 17”." in words(answer)
    assert "secures card 17" in words(answer)
    assert f'href="{base}retry/5/"' in answer.text
    assert "Next mistake" not in words(client.get(f"{base}retry/5/?answer"))
    assert not searched


def test_a_move_that_is_not_legal_is_refused_with_offers(client, base, searched):
    page = client.get(f"{base}retry/1/", {"try": "take red blue"})
    assert page.status_code == 422
    assert 'name="try" value="take white blue red"' in page.text
    assert not searched


def test_a_move_that_was_no_mistake_leads_to_its_analysis_and_a_missing_review_to_its_page(client, game, base):
    assert client.get(f"{base}retry/3/")["Location"] == f"{base}analyse/2/"
    assert [client.get(f"{base}retry/{number}/").status_code for number in (0, 999, 10**30)] == [404] * 3
    game.game.review.delete()
    assert client.get(f"{base}retry/1/")["Location"] == f"{base}review/"


def test_the_board_rates_each_move_and_searches_a_position_once(client, base, searched):
    for _visit in range(2):
        text = words(client.get(f"{base}analyse/0/"))
    assert "Best for Ada: reserve 17 (60%)" in text.translate(dict.fromkeys((0x2068, 0x2069)))
    assert "reserve 17 60% Best What follows Ben : take" in text
    assert f"{PLAYED} 40% Blunder played in the game" in text
    assert len(searched) == 1


def test_the_board_says_so_where_the_review_gave_another_mark(client, base):
    assert "The review marked" not in words(client.get(f"{base}analyse/0/"))
    assert "played in the game The review marked it “Inaccuracy”." in words(client.get(f"{base}analyse/4/"))


def test_moves_of_ones_own_can_be_tried_for_each_seat_and_taken_back(client, base):
    assert client.get(f"{base}analyse/0/", {"try": PLAYED})["Location"] == f"{base}analyse/1/"
    second = client.get(f"{base}analyse/0/", {"line": "reserve 17", "try": "بردار قرمز قرمز"})["Location"]
    assert second == f"{base}analyse/0/?line=reserve+17,take+red+red"
    page = client.get(second)
    assert "took 2 red" in words(page)
    assert f'id="previous" class="button small" href="{base}analyse/0/?line=reserve+17"' in page.text


def test_a_page_under_a_seats_link_offers_its_public_address(client, game, base):
    for page in ("analyse/0/?line=reserve+17", "retry/1/"):
        public = f"/games/{game.game.pk}/{page}"
        assert f'href="{public}">The same page, to share' in client.get(base + page).text
        assert "to share" not in client.get(public).text


def test_the_board_and_the_bot_see_only_what_the_mover_could(client, base, searched):
    page = client.get(f"{base}analyse/0/", {"line": "reserve deck 3"})
    assert "A hidden card of level 3" in page.text
    assert f"ard {recorded()['deal']['decks'][2][4]}" not in page.text
    assert searched[0].hands[0].reserved == (-3,)
    assert max(map(max, searched[0].decks)) < 0


def test_a_bad_line_is_refused_with_its_cause(client, game, base):
    for line, cause in {
        "take red red,buy 90": "Move 2 of your own line cannot be played",
        "resign seat 1": "Move 1 of your own line",
        "pass," * MAX_MOVES + "pass": f"at most {MAX_MOVES} moves",
    }.items():
        page = client.get(f"{base}analyse/0/", {"line": line})
        assert (page.status_code, cause in words(page)) == (422, True)
    assert client.get(f"{base}analyse/{game.game.position + 1}/").status_code == 404


def test_the_last_position_shows_the_result_and_takes_no_move(client, game, base, searched):
    page = client.get(f"{base}analyse/{game.game.position}/", {"try": "take red red"})
    assert "wins with" in words(page)
    assert button(page, level="hard") is None
    assert not searched


def test_a_stranger_sets_off_no_search_by_following_links(client, game, base, searched):
    path = f"/games/{game.game.pk}/analyse/0/"
    page = client.get(path, {"line": "reserve 17"})
    client.get(f"{path}ask/", follow=True)
    client.head(f"{base}analyse/3/")
    client.get(f"{base}analyse/3/?tap=pile-0", headers={"X-Picking": "1"})
    assert not searched
    asked = press(client, page)
    assert asked.request["QUERY_STRING"] == "line=reserve+17"
    assert "What follows" in words(asked)
    assert "What follows" in words(client.get(path))


def test_the_board_still_shows_while_the_bot_is_busy(client, base, monkeypatch):
    def refuse(*arguments, player):
        raise Busy("The bot is busy just now.")

    monkeypatch.setattr("games.study.opinions.think", refuse)
    for page in (client.get(f"{base}analyse/0/"), client.get(f"{base}retry/1/", {"try": "reserve 31"})):
        assert "The bot is busy just now." in words(page)
        assert 'id="felt"' in page.text


def test_the_replay_offers_practice_only_once_the_game_is_over(client, game):
    assert "analyse/7/#play-on" in client.get(f"/games/{game.game.pk}/at/7/").text
    assert "analyse/" not in client.get(f"/games/{import_game(played=20).game.pk}/at/7/").text


def test_nothing_opens_for_a_running_game_even_to_a_player_who_has_left_it(client, searched):
    loaded = import_game(recorded(3), 9, hints=True)
    store_review(loaded)
    resignation.resign(loaded.seats[2], 9, "web")
    public = f"/games/{loaded.game.pk}/"
    visits = [(client, public), (client_of(loaded.seats[0].player), public)]
    visits += [(client, links.seat(seat)) for seat in (loaded.seats[0], loaded.seats[2])]
    for visitor, base in visits:
        for page in ("analyse/0/", "analyse/9/?try=take+red+red", "retry/1/?answer", "retry/1/?try=reserve+31"):
            answer = visitor.get(base + page, headers={"X-Picking": "1"})
            assert (answer.status_code, "once it has ended" in answer.text) == (404, True)
        for page in ("analyse/9/ask/", "analyse/9/play-on/"):
            assert visitor.post(base + page, {"seat": 0, "level": "easy"}).status_code == 404
    assert not searched
    assert Game.objects.count() == 1
