"""Tests of what "My games" and the profile page say of each game, and of their order."""

import re
from collections import OrderedDict
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.accounts.api_keys import create_key
from games.models import Player
from tests.support.cases import recorded
from tests.support.in_process import import_game, last_mail, reply
from tests.support.scenarios import confirmed_player, reload
from tests.support.sign_in import client_of

pytestmark = pytest.mark.django_db


def page_of(name, path="/my-games/"):
    return client_of(confirmed_player(name)).get(path).text


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def listed(html):
    return re.findall(r'<a href="/games/(\w+)/"', html)


def test_a_game_shows_all_scores_its_round_and_whose_deadline_it_is(clock):
    loaded = import_game(recorded(3, "house"), played=45)
    ada, ben, cleo = loaded.game.points
    assert f"You {ada} Ben {ben} Cleo {cleo} Round 16 · Cleo " in words(page_of("ada"))
    assert "Move by Thu 7 Jan, 12:00 (UTC)." in page_of("ada")
    Player.objects.filter(name="Ben").update(time_zone="Asia/Tehran")
    assert "Ada has until Thu 7 Jan, 15:30 (Tehran time)." in page_of("ben")


def test_the_last_move_hides_a_card_from_the_rival_only():
    loaded = import_game()
    assert "Nobody has moved yet" in page_of("ada")
    reply(last_mail("ada"), "reserve deck 2")
    [card] = reload(loaded).state.hands[0].reserved
    assert f"Ada reserved card {card} " in page_of("ada")
    assert "Ada reserved a hidden card from deck 2." in page_of("ben")


def test_the_number_of_queries_does_not_grow_with_the_list(monkeypatch):
    def count():
        monkeypatch.setattr("games.core.loaded_game._history_cache", OrderedDict())
        with CaptureQueriesContext(connection) as queries:
            client.get("/my-games/")
        return len(queries)

    client, counts = client_of(confirmed_player("ada")), []
    for _ in range(3):
        for record, played in ((recorded(), 10), (recorded(3, "house"), 11), (recorded(), None)):
            import_game(record, played)
        counts.append(count())
    assert counts[0] == counts[2]


def test_the_top_counts_every_waiting_game_and_leads_to_the_most_urgent():
    import_game(played=1)
    assert "for you</h2>" not in page_of("ada")
    games = [import_game(seconds_per_move=seconds) for seconds in (None, 3600, 86400)]
    for path in ("/my-games/", "/my-games/?page=2"):
        top = re.search(r'(\d+ games wait for you)</h2>\s*<a [^>]*href="/games/(\w+)/"', page_of("ada", path))
        assert top.groups() == ("3 games wait for you", games[1].game.pk)


@pytest.mark.parametrize("entry", ["resign seat 0", "forfeit seat 0"])
def test_a_seat_that_has_left_is_listed_last_and_as_such(entry):
    running = import_game(played=1)
    left = import_game(recorded(3, "house") | {"moves": [entry]}, played=1, seconds_per_move=60)
    page = page_of("ada")
    assert listed(page) == [running.game.pk, left.game.pk]
    assert (page.count("Their turn"), page.count("You have left"), page.count(" has until ")) == (1, 1, 1)
    assert "You have left" not in page_of("cleo")
    reply(last_mail("ada"), "games")
    assert "you have left it" in last_mail("ada").words


def test_finished_games_are_ordered_by_their_end_and_dated_in_the_players_zone(client):
    ends = ["2026-12-30T22:00:00+00:00", *(f"2026-12-0{day}T12:00:00+00:00" for day in (1, 3, 2, 5, 4))]
    ids = [import_game(played=None, ended_at=end).game.pk for end in ends]
    by_end = [game for _end, game in sorted(zip(ends, ids, strict=True), reverse=True)]
    Player.objects.filter(name="Ada").update(time_zone="Asia/Tehran")
    ada = confirmed_player("ada")
    profile = f"/players/{ada.handle}/"
    assert (listed(page_of("ada")), listed(page_of("ada", profile))) == (by_end[:5], by_end)
    assert "31 Dec 2026" in page_of("ada") and "31 Dec 2026" in page_of("ada", profile)
    assert "30 Dec 2026" in page_of("ben", profile)
    api = client.get("/api/v1/games?status=finished", headers={"Authorization": f"Bearer {create_key(ada, 'k')}"})
    assert [game["id"] for game in api.json()["games"]] == by_end


def test_a_stranger_learns_neither_title_nor_rival_of_an_unlisted_game(client):
    ada = import_game(played=None, title="Our secret").seats[0].player
    page = client.get(f"/players/{ada.handle}/").text
    assert "An unlisted game" in page and "Our secret" not in page and "Ben" not in page
