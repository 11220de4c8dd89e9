"""Tests the organiser's pages of a tournament, as a browser without scripts uses them."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest
from django.test import Client

from games.engine.ruleset import PRESETS
from games.models import Entrant, LogEntry, Pairing, Round, Tournament
from games.tournaments import entries, ladder
from games.tournaments.creation import create_tournament
from games.tournaments.options import Options
from tests.support.clubs import new_club, row_of
from tests.support.in_process import run_due_tasks
from tests.support.page_text import button, press, words
from tests.support.sign_in import client_of
from tests.support.tournaments import entrant_id, member, play_round, play_to_the_end, start_tournament, table

pytestmark = pytest.mark.django_db


def manage(tournament_id, query=""):
    client = client_of(member(tournament_id, "olga").player)
    return client, client.get(f"/tournaments/{tournament_id}/manage/{query}")


def test_only_a_signed_in_organiser_gets_in():
    pk = start_tournament(2)
    path, player = f"/tournaments/{pk}/manage/", client_of(member(pk, "p00").player)
    assert Client().get(path).url.startswith("/sign-in/")
    assert player.get(path).status_code == player.post(path, {"do": "end", "sure": "on"}).status_code == 403
    assert not Tournament.objects.get().ending


def test_starting_early_says_who_is_left_out():
    olga = new_club("olga", "ada", "ben")
    pk = create_tournament(olga.club, "Spring", Options("round-robin"), by=olga, plays=True).pk
    assert not button(manage(pk)[1], do="start")
    entries.enter(row_of(olga, "ada"), pk)
    client, page = manage(pk)
    question = press(client, page, do="start")
    assert "1 person has yet to answer. Nobody can enter after the start." in words(question)
    assert Tournament.objects.get().started_at is None
    assert "The players are being paired" in words(press(client, question, sure="on"))
    assert "It has begun already" in words(press(client, page, {"again": "1"}, do="start"))


def test_a_round_is_extended_but_not_after_its_end():
    pk = start_tournament(4)
    before, (client, page) = Round.objects.get(number=1).ends_at, manage(pk)
    shown = press(client, page, {"reason": "Holidays"}, do="extend")
    assert Round.objects.get(number=1).ends_at == before + timedelta(days=7) and "Reason: “Holidays”" in words(shown)
    play_round(pk)
    assert "Only a round that is being played" in words(press(client, page, do="extend"))


def test_on_a_ladder_the_organiser_chooses_which_game_to_extend():
    pk = start_tournament(4, "ladder")
    for challenger, rival in (("p01", "p00"), ("p03", "p02")):
        ladder.challenge(member(pk, challenger), pk, entrant_id(pk, rival))
    client, page = manage(pk)
    assert "P03 and P02" in words(page) and "When time runs out" not in words(page)
    assert "Olga extended challenge 2" in words(press(client, page, {"round": "2"}, do="extend"))


def test_removing_asks_first_and_keeps_a_refused_reason():
    pk = start_tournament(3)
    client, page = manage(pk)
    chosen = {"entrant": str(entrant_id(pk, "p01")), "reason": "see example.org"}
    question = press(client, page, chosen, do="remove")
    assert "Remove P01 from Office league?" in words(question) and not Entrant.objects.filter(state="removed").exists()
    refused = press(client, question, sure="on")
    assert "cannot hold a link" in words(refused) and chosen.items() <= button(refused, do="remove").fields.items()
    question = press(client, refused, {"reason": ""}, do="remove")
    assert "Olga removed P01" in words(press(client, question, sure="on"))
    assert "not in the tournament" in words(press(client, question, {"again": "1"}, sure="on"))


@pytest.mark.parametrize("format_", ["round-robin", "ladder"])
def test_saving_changes_only_what_was_changed(format_):
    rules = replace(PRESETS["classic"], reserve_limit=40, nobles_dealt=None)
    pk = start_tournament(2, format_, rules=rules, seconds_per_move=5400, round_seconds=100_000, skip_weekends=True)
    before, (client, page) = Options.of(Tournament.objects.get()), manage(pk)
    assert "Nothing has changed" in words(press(client, page, do="change"))
    assert "No undo" in words(press(client, page, {"allows_undo": ""}, do="change"))
    assert Options.of(Tournament.objects.get()) == replace(before, allows_undo=False)


def test_a_result_is_corrected_after_the_end_and_restored():
    pk = start_tournament(2)
    play_to_the_end(pk)
    client, page = manage(pk)
    assert not button(page, do="end")
    query = re.search(r'href="(\?result=\d+)"', page.text)[1]
    assert "That is the result already" in words(press(client, manage(pk, query)[1], do="correct"))
    swapped = {
        f"place-{at}": "1" if each == entrant_id(pk, "p01") else "2"
        for at, each in enumerate(Pairing.objects.get().entrants)
    }
    page = press(client, manage(pk, query)[1], swapped, do="correct")
    assert "The winner P01" in words(page) and "Corrected" in words(page)
    press(client, manage(pk, query)[1], do="restore")
    assert table(pk)[0] == (1, "P00", 1) and LogEntry.objects.filter(kind="corrected").count() == 2


def test_a_result_that_is_anothers_or_is_final_cannot_be_corrected():
    league, other = start_tournament(2, "league"), start_tournament(2)
    play_to_the_end(league)
    query = f"?result={Pairing.objects.get(round__tournament=league).pk}"
    assert manage(other, query)[1].status_code == manage(league, "?result=x")[1].status_code == 404
    Tournament.objects.filter(previous=league).update(started_at=Tournament.objects.get(pk=league).ended_at)
    assert "?result=" not in manage(league)[1].text and "so it stands" in words(manage(league, query)[1])


def test_ending_and_calling_off_ask_first():
    pk = start_tournament(2, "league")
    olga = member(pk, "olga")
    upcoming = create_tournament(olga.club, "Spring", Options("swiss"), by=olga).pk
    for tournament_id, asked, state in ((pk, "no further season", "It ended on"), (upcoming, "Call off", "Called off")):
        client, page = manage(tournament_id)
        question = press(client, page, do="end")
        assert asked in words(question) and not Tournament.objects.get(pk=tournament_id).ending
        press(client, question, sure="on")
        run_due_tasks()
        assert state in words(client.get(f"/tournaments/{tournament_id}/"))
