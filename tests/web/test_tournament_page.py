"""Tests a tournament's page, for spectators and members, and the pages of its games."""

import random
import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.clubs import joining
from games.core import links
from games.models import Entrant, Game, LogEntry, Member, Pairing, Player, Round, Tournament
from games.roster.rows import Person
from games.tournaments import entries, organising
from games.tournaments.creation import create_tournament
from games.tournaments.options import Options
from tests.support.clubs import invite, new_club, row_of
from tests.support.in_process import run_due_tasks
from tests.support.page_text import button, press, words
from tests.support.scenarios import confirmed_player
from tests.support.sign_in import client_of
from tests.support.tournaments import (
    entrant_id,
    member,
    move,
    play_round,
    play_to_the_end,
    running_games,
    start_tournament,
    win,
)

pytestmark = pytest.mark.django_db


def page_of(tournament_id, query="", client=None):
    return (client or Client()).get(f"/tournaments/{tournament_id}/{query}")


def rows(page, kind):
    """Return the cells of each body row in the tables of this class."""
    tables = re.findall(f'<table class="{kind}">.*?<tbody>(.*?)</tbody>', page.text, re.DOTALL)
    cells = (re.findall(r"<t[hd]\b[^>]*>(.*?)</t[hd]>", row, re.DOTALL) for row in "".join(tables).split("</tr>")[:-1])
    return [[" ".join(re.sub("<[^>]+>|&nbsp;", " ", cell).split()) for cell in row] for row in cells]


def test_a_round_robin_from_its_first_round_to_its_winner(clock):
    pk = start_tournament(4)
    page = page_of(pk)
    assert "Round 1 of 3 Games played: 0 of 2" in words(page) and "or else on Mon 1 Feb, 12:00 (UTC)" in words(page)
    assert [row[0] for row in rows(page, "standings")] == ["–"] * 4 and not rows(page, "cross")
    assert all(f'href="/games/{loaded.game.pk}/"' in page.text for loaded in running_games(pk))
    assert "Starts when the round before it is over" in words(page_of(pk, "?round=3"))
    play_to_the_end(pk)
    page = page_of(pk)
    assert "The winner P00 It ended on 4 Jan 2027." in words(page)
    assert rows(page, "standings")[1] == ["2", "P01", "2", "3", "2", "4", "67%"]
    assert rows(page, "cross")[1] == ["2 P01", "0", "", "1", "1"]
    assert re.search(r"P00: 1, 1 and 1 P01: \d, \d and 2", words(page))
    assert "Erasing your account drops you out" in words(page) and "example.org" not in page.text
    assert all(Client().get(link).status_code == 200 for link in re.findall(r'href="([^"]+\.csv)"', page.text))


def test_a_swiss_cross_table_names_each_rounds_rivals_and_byes():
    pk = start_tournament(3, "swiss", round_count=2)
    play_round(pk)
    assert rows(page_of(pk), "cross") == [["1 P00", "1 2", "… 3"], ["2 P01", "0 1", "1 bye"], ["3 P02", "1 bye", "… 1"]]


def test_a_league_marks_who_moves_and_links_its_seasons():
    pk = start_tournament(8, "league", division_size=4, promoted=1)
    assert "▲" not in page_of(pk).text
    play_to_the_end(pk)
    page, following = page_of(pk), Tournament.objects.get(previous=pk).pk
    assert [row[1] for row in rows(page, "standings")][2:6] == ["P02", "P03 ▼", "P04 ▲", "P05"]
    assert f'href="/tournaments/{following}/"' in page.text and f'href="/tournaments/{pk}/"' in page_of(following).text
    assert "8 players have entered" in words(page_of(following))


def test_the_final_stands_above_its_groups(monkeypatch):
    monkeypatch.setattr("games.pairing.groups.max_group_size", lambda table: 7)
    pk = start_tournament(14, table=4, round_count=1)
    assert "Round 1 Games played" in words(page_of(pk))
    play_round(pk)
    assert re.findall("<h3>(.*?)</h3>", page_of(pk).text)[:3] == ["Final", "Group 1", "Group 2"]


def test_only_members_see_the_log_and_names_stay_text():
    pk = start_tournament(
        [Person("A <i>&", "p00@example.org"), *(Person(each, f"{each}@example.org") for each in "bc")]
    )
    organising.remove_player(member(pk, "olga"), pk, entrant_id(pk, "b"), "<b>rude")
    page = page_of(pk, client=client_of(member(pk, "c").player))
    assert "Olga removed b. Reason: “<b>rude”" in words(page) and "<i>" not in page.text and "<b>rude" not in page.text
    joining.leave(member(pk, "c"))
    for client in (Client(), client_of(confirmed_player("eve")), client_of(member(pk, "c").player)):
        assert "rude" not in page_of(pk, client=client).text


def test_a_member_enters_and_withdraws_by_their_link():
    olga = new_club("olga", "ada")
    pk = create_tournament(olga.club, "Spring", Options("swiss"), by=olga).pk
    client, link = Client(), links.member(row_of(olga, "ada"), pk)
    page = client.get(f"{link}?do=enter")
    assert "Will you play?" in words(page) and not Entrant.objects.filter(state="playing").exists()
    page = press(client, page, do="enter")
    assert "1 player has entered Ada" in words(page) and page.request["PATH_INFO"] in link
    assert "Nobody has entered yet" in words(press(client, page, do="withdraw"))


def test_a_link_opens_its_own_club_only_and_leaves_a_signed_in_owners_address_bar():
    pk, other = start_tournament(2), new_club("eve")
    olga = member(pk, "olga")
    assert client_of(olga.player).get(links.member(olga, pk) + "?round=1").url == f"/tournaments/{pk}/?round=1"
    assert Client().get(links.member(other, pk)).status_code == 404
    assert Client().get(f"/member/abc/tournaments/{pk}/").status_code == page_of("abc").status_code == 404
    assert "/play/" not in Client().get(links.member(member(pk, "p00"), pk)).text
    for client, path in ((Client(), links.member(olga, pk)), (client_of(other.player), f"/tournaments/{pk}/")):
        for action in ("end", "withdraw", "challenge 1e99"):
            client.post(path, {"do": action, "sure": "on"})
    assert not Tournament.objects.get().ending and Entrant.objects.filter(state="playing").count() == 2


def test_an_invitee_is_led_to_the_invitation_and_sees_nothing_of_the_members():
    olga = new_club("olga")
    pk = create_tournament(olga.club, "Spring", Options("swiss"), by=olga).pk
    invite(olga, "ada")
    page = Client().get(links.member(row_of(olga, "ada"), pk))
    assert "Answer the invitation" in words(page) and "set the tournament up" not in words(page)
    assert olga.club.join_code not in page.text and not button(page, do="enter")


def test_withdrawing_asks_first_if_it_began_after_the_page_was_opened():
    olga = new_club("olga", "ada", "ben")
    pk = create_tournament(olga.club, "Spring", Options("round-robin"), by=olga, plays=True).pk
    entries.enter(row_of(olga, "ada"), pk)
    client = client_of(olga.player)
    before = page_of(pk, client=client)
    entries.enter(row_of(olga, "ben"), pk)
    run_due_tasks()
    question = press(client, before, do="withdraw")
    assert "You cannot come back" in words(question) and Entrant.objects.get(member=olga).playing
    assert "Olga withdrew" in words(press(client, question, sure="on"))


def test_a_tap_challenges_and_the_ladder_shows_the_result():
    pk = start_tournament(5, "ladder")
    client = client_of(member(pk, "p04").player)
    page = page_of(pk, client=client)
    assert re.findall(r"Challenge (P\d+)", words(page)) == ["P01", "P02", "P03"]
    page = press(client, page, do=f"challenge {entrant_id(pk, 'p01')}")
    assert "Your last challenge is still being played" in words(page) and "Your turn" in words(page)
    win(running_games(pk)[0], "P04")
    run_due_tasks()
    page = page_of(pk)
    assert [row[1] for row in rows(page, "standings")] == ["P00", "P04", "P01", "P02", "P03"]
    assert "P04: 5 and 2" in words(page) and not button(page, do=f"challenge {entrant_id(pk, 'p00')}")


@pytest.mark.parametrize("query", ["?page=99&round=99&games=99&log=99", "?page=-1&round=x&games=²&log=" + "9" * 5000])
def test_a_page_that_does_not_exist_is_the_nearest_one(query):
    pk = start_tournament(2)
    page = page_of(pk, query, client_of(member(pk, "p00").player))
    assert len(rows(page, "standings")) == 2 and "It began with 2 players" in words(page)


def large_tournament(format_, players, rounds):
    """Store results with no games behind them, which is quick. Return the tournament's id and its last player."""
    olga, draw, now = new_club(f"olga{players}"), random.Random(1), timezone.now()
    tournament = create_tournament(olga.club, "Large", Options(format_), by=olga)
    Tournament.objects.filter(pk=tournament.pk).update(
        state="running", started_at=now, rounds_ended=rounds, due_at=None
    )
    people = Player.objects.bulk_create(
        Player(name=f"P{at}", email=f"{players}-{at}@example.org") for at in range(players)
    )
    members = Member.objects.bulk_create(Member(club=olga.club, player=each, state="active") for each in people)
    entrants = (Entrant(tournament=tournament, member=each, seed=at) for at, each in enumerate(members))
    ids = [each.pk for each in Entrant.objects.bulk_create(entrants)]
    ended = {"tournament": tournament, "state": "ended", "ends_at": now, "ended_at": now}
    stored = Round.objects.bulk_create(Round(number=at, ended_as=at, **ended) for at in range(1, rounds + 1))
    result = {"state": "scored", "results": [[1, 15, "played"], [2, 11, "played"]]}
    pairings = []
    for round_ in stored:
        order = draw.sample(ids, 2 if format_ == "ladder" else players)
        pairs = (order[at : at + 2] for at in range(0, len(order), 2))
        pairings += [Pairing(round=round_, entrants=pair, seated=pair, **result) for pair in pairs]
    Pairing.objects.bulk_create(pairings)
    LogEntry.objects.bulk_create(LogEntry(tournament=tournament, kind="created", by=each) for each in members)
    return tournament.pk, people[-1]


@pytest.mark.parametrize(("format_", "rounds"), [("swiss", 4), ("ladder", 2000)])
def test_a_large_tournament_has_a_small_page_and_no_more_queries(format_, rounds):
    counts = []
    for pk, player in (large_tournament(format_, 6, 2), large_tournament(format_, 1000, rounds)):
        client = client_of(player)
        with CaptureQueriesContext(connection) as queries:
            page = page_of(pk, "?page=20", client)
        counts.append(len(queries))
    assert counts[0] == counts[1] and len(page.content) < 100_000
    assert "Page 20 of 20" in words(page) and len(rows(page, "standings")) == 50


@pytest.mark.parametrize("allows_undo", [True, False])
def test_a_games_page_names_its_tournament_and_offers_undo_only_if_allowed(allows_undo, clock):
    pk = start_tournament(2, allows_undo=allows_undo, round_seconds=86400)
    [loaded] = running_games(pk)
    page = Client().get(links.seat(loaded.mover))
    assert f'href="/tournaments/{pk}/?round=1"' in page.text and ('value="undo"' in page.text) == allows_undo
    assert "Round 1 of the tournament ends on Tue 5 Jan, 12:00 (UTC)." in words(page)
    assert "Move by" not in words(page)  # the clock would run for a day longer than the round


def test_a_game_that_was_settled_says_why_and_how_it_counts(clock):
    pk = start_tournament(2, round_seconds=3600)
    [loaded] = running_games(pk)
    move(loaded)
    clock.live(hours=2)
    assert not Game.objects.get().running
    text = words(Client().get(f"/games/{loaded.game.pk}/"))
    assert "reached its end date" in text and "share first place" in text and "no person was making moves" not in text
