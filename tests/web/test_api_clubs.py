"""Tests of the JSON API for clubs and tournaments."""

import json
from datetime import datetime, timedelta

import pytest

from games.engine import CLASSIC
from games.models import LogEntry, Tournament
from games.web.api import tournament_routes
from tests.support.api import api_client_for
from tests.support.clubs import invitations_to, invite, new_club
from tests.support.in_process import run_due_tasks
from tests.support.tournaments import entrant_id, play_round, play_to_the_end, running_games, start_tournament

pytestmark = pytest.mark.django_db

ROSTER = "name,email\nBen,ben@example.org\nCleo,cleo@example.org\n"
ORGANISERS_ACTS = {
    "start": {},
    "extend": {"round": 1, "until": "2030-01-01T00:00:00Z"},
    "remove": {"entrant": 1},
    "correct": {"game": "a", "places": None},
    "options": {"hints": True},
    "end": {},
}


def refusal(answer):
    return answer[0], answer[1]["error"]["code"]


def test_a_club_is_founded_and_plays_a_tournament_by_the_api_alone():
    olga, ben, cleo = map(api_client_for, ("olga", "ben", "cleo"))
    status, founded = olga("/clubs", {"name": "Harbour Street"})
    club = f"/clubs/{founded['id']}"
    assert (status, founded["role"]) == (201, "organiser")
    olga(f"{club}/invitations", {"roster": ROSTER, "send": True})
    assert [each["role"] for each in ben("/clubs")[1]["clubs"]] == ["invited"]
    assert ben(f"{club}/join", {})[0] == cleo(f"{club}/join", {})[0] == 200

    status, made = olga(f"{club}/tournaments", {"name": "Spring", "format": "swiss", "rules": "classic", "plays": True})
    path = f"/tournaments/{made['id']}"
    assert (status, made["state"], made["options"]["rules"]) == (201, "open", CLASSIC.to_data())
    assert ben(path)[1]["you"]["state"] == "asked"
    assert refusal(olga(f"{path}/start", {})) == (422, "too_few")
    assert ben(f"{path}/enter", {}) == ben(f"{path}/enter", {})
    assert cleo(f"{path}/withdraw", {}) == cleo(f"{path}/withdraw", {})
    assert olga(f"{path}/start", {})[0] == 200
    run_due_tasks()
    assert [game["id"] for game in ben("/games")[1]["games"]] == [game["id"] for game in ben(path)[1]["games"]]

    play_to_the_end(made["id"])
    after = cleo(club)[1]
    assert (after["tournaments"], after["past_winners"][0]["names"]) == ([], ["Ben"])
    assert [row["name"] for row in after["ratings"]] == ["Ben", "Olga"]
    assert refusal(cleo(f"{path}/enter", {})) == (409, "over")
    assert cleo(f"{club}/leave", {})[0] == 200 and cleo("/clubs")[1]["clubs"] == []


def test_a_roster_is_shown_first_and_invites_nobody_twice_or_with_a_bad_row():
    path, olga = f"/clubs/{new_club().club_id}/invitations", api_client_for("olga")
    reading = olga(path, {"roster": f"{ROSTER}Dan,dan\n"})[1]
    assert ([each["name"] for each in reading["people"]], reading["bad_rows"][0]["line"]) == (["Ben", "Cleo"], 4)
    assert refusal(olga(path, {"roster": f"{ROSTER}Dan,dan\n", "send": True})) == (422, "bad_rows")
    assert invitations_to("ben") == 0
    sent = [olga(path, {"roster": ROSTER, "send": True})[1] for _ in range(2)]
    assert ([each["people"][0]["new"] for each in sent], invitations_to("ben")) == ([True, False], 1)


def test_an_outsider_reads_what_a_spectator_sees_and_can_do_nothing(client):
    tournament, eve = start_tournament(5, "swiss"), api_client_for("eve")
    path, club = f"/tournaments/{tournament}", f"/clubs/{Tournament.objects.get().club_id}"
    play_round(tournament)
    seen, public = eve(path)[1], client.get(f"{path}/standings.json").json()
    assert seen == public | {"options": seen["options"], "you": None}
    assert eve(club)[1]["join_url"] is None and "@" not in json.dumps([seen, eve(club)])
    assert eve("/tournaments")[1]["tournaments"] == []
    acts = [(f"{path}/{act}", body) for act, body in ORGANISERS_ACTS.items()]
    acts += [(f"{path}/log", None), (f"{path}/enter", {}), (f"{path}/withdraw", {}), (f"{club}/join", {})]
    assert {refusal(eve(*act)) for act in acts} == {(403, "not_member")}
    assert {eve(*act)[0] for act in [("/clubs/none",), ("/tournaments/none",), ("/tournaments/none/end", {})]} == {404}


def test_an_invitee_is_not_named_and_gets_no_link_to_join():
    olga = new_club()
    invite(olga, "ben")
    seen = api_client_for("ben")(f"/clubs/{olga.club_id}")[1]
    assert (seen["join_url"], seen["members"]) == (None, [{"name": "Olga", "organiser": True}])
    assert olga.club.join_code in api_client_for("olga")(f"/clubs/{olga.club_id}")[1]["join_url"]


def test_a_member_cannot_organise():
    tournament, player = start_tournament(2), api_client_for("p00")
    club = f"/clubs/{Tournament.objects.get().club_id}"
    acts = [(f"/tournaments/{tournament}/{act}", body) for act, body in ORGANISERS_ACTS.items()]
    acts += [(f"{club}/invitations", {"roster": ROSTER}), (f"{club}/tournaments", {"name": "A", "format": "swiss"})]
    assert {refusal(player(*act)) for act in acts} == {(403, "not_organiser")}


def test_a_challenge_starts_one_game():
    tournament, last = start_tournament(5, "ladder"), api_client_for("p04")
    path = f"/tournaments/{tournament}"
    in_reach = last(path)[1]["you"]["can_challenge"]
    assert in_reach == [entrant_id(tournament, name) for name in ("P03", "P02", "P01")]
    assert refusal(last(f"{path}/challenge", {"entrant": entrant_id(tournament, "P00")})) == (409, "cannot_challenge")
    assert [last(f"{path}/challenge", {"entrant": in_reach[0]})[0] for _ in range(2)] == [200, 409]
    assert (len(running_games(tournament)), last(path)[1]["you"]["can_challenge"]) == (1, [])


def test_an_organisers_acts_are_logged_once_however_often_they_are_sent():
    tournament, olga = start_tournament(4, seconds_per_move=3600), api_client_for("olga")
    path = f"/tournaments/{tournament}"
    play_round(tournament)
    before = olga(path)[1]
    until = datetime.fromisoformat(before["rounds"][1]["ends_at"]) + timedelta(days=2)
    for act, body, second_status in [
        ("extend", {"round": 2, "until": until.isoformat(), "reason": "Holidays"}, 200),
        ("correct", {"game": before["games"][0]["id"], "places": [1, 1]}, 200),
        ("options", {"hints": True, "rules": "classic"}, 200),
        ("remove", {"entrant": entrant_id(tournament, "P03")}, 409),
        ("end", {}, 409),
    ]:
        assert [olga(f"{path}/{act}", body)[0] for _ in range(2)] == [200, second_status], act
    log = api_client_for("p00")(f"{path}/log")[1]["log"]
    assert [line["kind"] for line in log[:6]] == ["ended", "removed", "changed", "corrected", "extended", "started"]
    assert "Holidays" in log[4]["text"]
    after = olga(path)[1]
    assert datetime.fromisoformat(after["rounds"][1]["ends_at"]) == until
    assert (after["options"]["hints"], after["options"]["seconds_per_move"]) == (True, 3600)


def test_bad_fields_are_refused_and_change_nothing():
    tournament, olga = start_tournament(2), api_client_for("olga")
    path, create = f"/tournaments/{tournament}", f"/clubs/{Tournament.objects.get().club_id}/tournaments"
    new, logged, huge = {"name": "Spring", "format": "league"}, LogEntry.objects.count(), 10**30
    numbers = ("table", "round_count", "round_seconds", "seconds_per_move", "season_count", "division_size", "promoted")
    for act in [
        *((create, new | {field: value}) for field in numbers for value in (0, huge)),
        *(
            (create, new | {"starts_at": at})
            for at in ("2020-01-01T00:00Z", "2030-01-01T00:00", "9999-12-31T23:59-12:00")
        ),
        (create, new | {"name": "www.example.org"}),
        (create, new | {"rounds": 3}),
        (f"{path}/options", {"table": 3}),
        (f"{path}/options", {"seconds_per_move": None}),
        (f"{path}/extend", {"round": 1, "until": "2020-01-01T00:00:00Z"}),
        (f"{path}/extend", {"round": 1, "until": "9999-12-31T23:59-12:00"}),
        (f"{path}/extend", {"round": huge, "until": "2030-01-01T00:00:00Z"}),
        (f"{path}/remove", {"entrant": huge}),
        (f"{path}/correct", {"game": "\0", "places": None}),
        (f"{path}/correct", {"game": "none", "places": [1, 2]}),
        (f"{path}/end", {"reason": "x" * 201}),
        (f"{path}/log?page=0", None),
    ]:
        assert olga(*act)[0] in (409, 422), act
    assert LogEntry.objects.count() == logged


def test_tournaments_are_listed_by_pages(monkeypatch):
    monkeypatch.setattr(tournament_routes, "PER_PAGE", 2)
    oldest, *others, finished = (start_tournament(2) for _ in range(4))
    play_to_the_end(finished)
    olga = api_client_for("olga")
    pages = [olga(f"/tournaments?{query}")[1] for query in ("", "page=2", "status=finished")]
    assert [([each["id"] for each in page["tournaments"]], page["next_page"]) for page in pages] == [
        (others[::-1], 2),
        ([oldest], None),
        ([finished], None),
    ]
