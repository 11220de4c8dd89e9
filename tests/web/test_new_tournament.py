"""Tests the form that sets a tournament up, as a browser without scripts uses it."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from games.engine.ruleset import PRESETS
from games.models import Club, Entrant, OutgoingMail, Player, Tournament
from games.tournaments.creation import create_tournament
from games.tournaments.options import Options
from tests.support.clubs import invitations_to, invite, new_club, row_of
from tests.support.page_text import button, press, words
from tests.support.scenarios import confirmed_player
from tests.support.sign_in import client_of

pytestmark = pytest.mark.django_db
SIX = "\n".join(f"P{number};p{number}@example.org" for number in range(6))


def see_the_plan(player, path="/tournaments/new/", **typed):
    client = client_of(player)
    return client, press(client, client.get(path), {"name": "Spring", **typed}, look="check")


def test_the_roster_and_the_plan_are_shown_before_anyone_is_mailed():
    client, page = see_the_plan(confirmed_player("olga"), roster=f"{SIX}\nBen;ben@example", table="4")
    assert "Among 7 players, each plays 4 games. Each meets every rival 2 times." in words(page)
    assert "Line 7 Ben;ben@example" in words(page) and "<details open" not in page.text
    assert not OutgoingMail.objects.exists() and not Club.objects.exists()
    create = button(page, step="invite")
    assert create.send(client).url == f"/tournaments/{Tournament.objects.get().pk}/"
    tournament = Tournament.objects.get()
    assert Options.of(tournament) == Options("round-robin", table=4, round_seconds=56 * 86400)
    assert [invitations_to(f"p{number}") for number in range(6)] == [1] * 6
    text = words(client.get(f"/tournaments/{tournament.pk}/"))
    assert "6 people have yet to answer" in text and "1 player has entered Olga" in text and "P0" not in text


@pytest.mark.parametrize("change", [{"format": "swiss"}, {"roster": SIX.replace("p5", "p9")}, {"plays": ""}])
def test_a_change_after_the_plan_is_shown_before_it_counts(change):
    client, page = see_the_plan(confirmed_player("olga"), roster=SIX)
    page = press(client, page, change, step="invite")
    assert "here is the new plan" in words(page) and not Tournament.objects.exists()
    assert "is set up" in words(press(client, page, change, step="invite"))


def test_every_folded_option_reaches_the_tournament(clock):
    olga = confirmed_player("olga")
    Player.objects.filter(pk=olga.pk).update(time_zone="Europe/Berlin")
    typed = {"format": "league", "table": "3", "round_count": "1", "round_seconds": "604800", "season_count": "3"}
    typed |= {"division_size": "6", "promoted": "1", "rules": "classic", "gold_limit": "2", "clock": "86400"}
    typed |= {"on_timeout": "forfeit", "skip_weekends": "on", "allows_undo": "", "hints": "on", "plays": ""}
    client, page = see_the_plan(olga, start_day="2027-02-01", **typed)
    assert "You get a link to share" in words(page) and page.text.count("<details open") == 4
    press(client, page, step="invite")
    tournament, rules = Tournament.objects.get(), replace(PRESETS["classic"], gold_limit=2)
    assert Options.of(tournament) == Options(
        "league", 3, 1, 604800, 3, 6, 1, rules, 86400, True, "forfeit", False, True
    )
    assert tournament.starts_at == datetime(2027, 2, 1, 8, tzinfo=UTC) and not tournament.entrants.exists()


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"name": " "}, "A name cannot be empty"),
        ({"name": "see example.org"}, "cannot hold a link"),
        ({"table": "5"}, "Choose one from the list"),
        ({"clock": "none"}, "Choose one from the list"),
        ({"format": "ladder", "round_count": "3"}, "A ladder has no rounds"),
        ({"format": "league", "promoted": "5"}, "at most half"),
        ({"start_day": "2027-01-04"}, "from tomorrow on"),
        ({"start_day": "9999-12-31"}, "within the coming year"),
        ({"start_day": "soon"}, "year-month-day"),
        ({"roster": "\0"}, "a character that no address has"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_what_was_typed(typed, cause, clock):
    _client, page = see_the_plan(confirmed_player("olga"), **{"roster": SIX} | typed)
    assert cause in words(page, '<div class="notice error', "</div>") and not button(page, step="invite")
    assert "roster" in typed or button(page, look="check").fields["roster"] == SIX


def test_a_file_is_read_into_the_form():
    client = client_of(confirmed_player("olga"))
    file = SimpleUploadedFile("team.csv", SIX.encode("utf-16"))
    form = button(client.get("/tournaments/new/"), look="check").filled(name="Spring", roster_file=file)
    page = client.post(form.path, form.fields)
    press(client, page, step="invite")
    assert Entrant.objects.filter(state=Entrant.State.ASKED).count() == 6


def test_in_a_club_its_members_are_asked_and_others_can_be_added():
    olga = new_club("olga", "ada", "ben")
    path = f"/tournaments/new/?club={olga.club_id}"
    client, page = see_the_plan(olga.player, path, roster="cleo@example.org")
    assert "2 people in the club are asked. 1 person gets an invitation." in words(page)
    assert "Among 4 players" in words(page)
    press(client, page, step="invite")
    tournament = Tournament.objects.get(club=olga.club_id)
    assert tournament.starts_when_answered and tournament.entrants.filter(state=Entrant.State.ASKED).count() == 3
    assert client_of(row_of(olga, "ada").player).get(path).status_code == 403
    assert Client().get(path).url.startswith("/sign-in/?next=%2Ftournaments%2Fnew%2F%3Fclub")
    assert client.get("/tournaments/new/?club=%00x").status_code == 404


def test_a_refused_tournament_invites_nobody(monkeypatch):
    monkeypatch.setattr("games.tournaments.creation.MAX_UNFINISHED", 1)
    olga = new_club("olga")
    create_tournament(olga.club, "Earlier", Options("swiss"), by=olga)
    client, page = see_the_plan(olga.player, f"/tournaments/new/?club={olga.club_id}", roster=SIX)
    assert "at most 1 tournaments" in words(press(client, page, step="invite"))
    assert olga.club.members.count() == 1


def test_the_plan_tells_of_earlier_invitations_and_of_a_tournament_with_the_same_name():
    olga = new_club("olga", "ada")
    invite(olga, "ben", "cleo")
    path = f"/tournaments/new/?club={olga.club_id}"
    client, page = see_the_plan(olga.player, path)
    assert "1 person in the club is asked. 2 people who were invited earlier get no new mail" in words(page)
    assert "of this name already" not in words(page)
    press(client, page, step="invite")
    assert "of this name already" in words(see_the_plan(olga.player)[1])
