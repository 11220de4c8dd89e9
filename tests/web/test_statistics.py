"""The page "My statistics": what it counts, what it leaves out, and who may see it."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Game, Player, Review, Seat
from games.study.statistics import recent_games, results
from games.study.statistics.results import Results
from tests.support.cases import history_of, recorded
from tests.support.in_process import import_game
from tests.support.page_text import words
from tests.support.sign_in import client_of

pytestmark = pytest.mark.django_db
ADA, BEN, CLEO = ({"name": name, "email": f"{name.lower()}@example.org"} for name in ("Ada", "Ben", "Cleo"))


def finished(moves=None, seats=(ADA, BEN), **options):
    """Import a game with these entries, or else the whole recorded one."""
    record = recorded(len(seats))
    return import_game(record | {"moves": moves or record["moves"]}, None, list(seats), **options).game


def ada():
    return Player.objects.get(email=ADA["email"])


def page(player=None):
    return words(client_of(player or ada()).get("/statistics/"))


def test_it_needs_a_sign_in_and_is_linked_only_from_ones_own_pages(client):
    finished()
    assert client.get("/statistics/").url == "/sign-in/?next=%2Fstatistics%2F"
    for path in ("/my-games/", "/settings/", f"/players/{ada().handle}/"):
        assert "My statistics" in words(client_of(ada()).get(path)), path
    ben = client_of(Player.objects.get(name="Ben"))
    assert "My statistics" not in words(ben.get(f"/players/{ada().handle}/"))


def test_running_closed_guided_and_played_on_games_leave_it_empty():
    import_game()
    finished(["close"])
    Game.objects.filter(pk=finished().pk).update(guided=True)
    Game.objects.filter(pk=finished().pk).update(continued_at=0)
    assert "Nothing to count yet" in page()


def test_results_are_counted_by_size_seat_and_rival():
    finished(["resign seat 1"])
    finished(["resign seat 1"], [BEN, ADA])
    finished(["resign seat 0"], [{"bot": "hard"}, ADA])
    Seat.objects.filter(game=finished(seats=[BEN, CLEO, ADA])).update(place=1)
    Seat.objects.filter(player__name="Cleo").update(place=3)
    assert results.table_results(ada()) == (
        Results(2, 1, 1),
        {2: Results(2, 0, 1), 3: Results(0, 1, 0)},
        {(2, 0): Results(1, 0, 0), (2, 1): Results(1, 0, 1), (3, 2): Results(0, 1, 0)},
    )
    text = page()
    assert "4 games in all 75% Won: 2. Shared wins: 1. Lost: 1." in text and "Seat 2 of 2 50% Won: 1. Lost: 1." in text
    assert "Ben 33% Ahead: 1. Level: 1. Behind: 1. Cleo 100% Ahead: 1. Behind: 0. Hard bot 100%" in text


def test_leaving_is_a_loss_even_if_the_game_is_then_closed():
    bot = {"bot": "hard"}
    finished(["resign seat 0", "close"], [ADA, bot, bot])
    finished(["resign seat 0", "forfeit seat 2", "close"], [BEN, bot, ADA, bot])
    finished(["resign seat 0", "close"], [BEN, ADA, CLEO])
    finished(["resign seat 0"], [ADA, BEN, CLEO])  # the others play on
    assert results.table_results(ada()).by_size == {3: Results(0, 0, 1), 4: Results(0, 0, 1)}
    assert [(rival.name, rival.results) for rival in results.rival_results(ada())[0]] == [
        ("Hard bot", Results(0, 0, 4)),
        ("Ben", Results(0, 1, 0)),
    ]


def test_erased_rivals_are_one_nameless_rival_and_the_list_is_cut(monkeypatch):
    monkeypatch.setattr(results, "MAX_RIVALS", 1)
    for rival in ({"erased": True}, {"erased": True}, BEN):
        finished(["resign seat 1"], [ADA, rival])
    assert results.rival_results(ada()) == ([("Former player", "", Results(2, 0, 0))], 2)
    assert "the 1 of your 2 rivals" in page()


def test_a_name_stays_text():
    finished()
    Player.objects.filter(name="Ben").update(name="<b>Ben")
    assert "&lt;b&gt;Ben" in client_of(ada()).get("/statistics/").text


def test_undone_moves_are_no_turns_and_resigned_games_have_no_nobles():
    record = recorded()
    history = history_of(record)
    winner = history.state.points.index(max(history.state.points))
    seats = [ADA, BEN] if winner == 0 else [BEN, ADA]
    finished([*record["moves"][:2], "undo to 0", *record["moves"]], seats)
    finished(["resign seat 1"])
    play, hand = recent_games.recent_play(ada()), history.state.hands[winner]
    turns = len(record["moves"]) // 2
    assert [figure.value for figure in play.turns_to_goal] == [turns]
    assert (play.noble_points, play.all_points) == ([3 * len(hand.nobles)], hand.points)
    assert f"You reached 15 points in one game, in {turns} turns." in page()


def test_accuracy_is_ones_own_in_the_order_in_which_the_games_ended():
    findings = [{"accuracy": [80.4, 10]}, {"accuracy": [None, 20]}, {"turns": []}, None, {"accuracy": [61, 30]}]
    for days_ago, found in enumerate(findings):
        game = finished(["resign seat 1"])
        Game.objects.filter(pk=game.pk).update(ended_at=game.ended_at - timedelta(days=days_ago))
        Review.objects.update_or_create(game=game, defaults={"findings": found})
    assert [figure.value for figure in recent_games.recent_accuracy(ada())] == [61, 80]
    assert "In 2 reviewed games, your accuracy averaged 70.5%." in page()


def test_more_games_take_no_more_queries_and_only_the_latest_are_replayed(monkeypatch):
    monkeypatch.setattr(recent_games, "MAX_RECENT_GAMES", 2)
    counts = []
    for rival in (BEN, CLEO, {"bot": "easy"}):
        finished(seats=[ADA, rival])
        client = client_of(ada())
        with CaptureQueriesContext(connection) as queries:
            assert client.get("/statistics/").status_code == 200
        counts.append(len(queries))
    assert len(set(counts)) == 1 and len(recent_games.recent_play(ada()).noble_points) == 2
