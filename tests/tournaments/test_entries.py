"""Tests how a tournament opens and starts, and what becomes of those who come late, drop out or are erased."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from games.clubs import joining
from games.clubs.members import membership
from games.core.declined import Declined
from games.models import Club, LogEntry, Player, Tournament
from games.ops.tournament_audit import audit_tournament
from games.privacy.erasure import erase_account
from games.tournaments import creation, organising
from games.tournaments.entries import enter, withdraw
from games.tournaments.loaded import load_tournament
from games.tournaments.options import Options
from tests.support.clubs import new_club, row_of
from tests.support.in_process import run_due_tasks
from tests.support.scenarios import confirmed_player
from tests.support.sign_in import client_of
from tests.support.tournaments import (
    entrant_id,
    game_of,
    log_of,
    member,
    move,
    people,
    play_round,
    play_to_the_end,
    running_games,
    start_tournament,
    table,
)

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock", "sent")]
DAY = 86400


def state(tournament):
    run_due_tasks()
    return Tournament.objects.get(pk=tournament).state


def names(tournament):
    return sorted(name for _place, name, _points in table(tournament))


def open_in_club(*members, options=None, **choices):
    organiser = new_club("olga", *members)
    return creation.create_tournament(organiser.club, "Cup", options or Options("swiss"), by=organiser, **choices).pk


def join_late(name):
    joining.join_by_link(Club.objects.get().join_code, confirmed_player(name))
    run_due_tasks()


def test_a_pasted_list_starts_by_itself_once_everyone_has_answered(sent):
    olga = confirmed_player("olga")
    tournament = creation.create_with_roster(olga, "Cup", Options("round-robin"), people(3), plays=False, client="c").pk
    organiser = member(tournament, "Olga")
    for name in ("p00", "p01"):
        joining.accept(row_of(organiser, name))
    assert state(tournament) == "open"
    joining.decline(row_of(organiser, "p02"))
    assert state(tournament) == "running" and names(tournament) == ["P00", "P01"]
    assert sent["P00"][:2] == ["club-invitation", "round"]


def test_it_starts_on_its_date_without_those_who_never_answered(clock, sent):
    tournament = open_in_club("ada", "ben", plays=True)
    assert state(tournament) == "open" and dict(sent) == {"Ada": ["entry"], "Ben": ["entry"]}
    assert enter(member(tournament, "Ada"), tournament) == enter(member(tournament, "Ada"), tournament)
    clock.live(step=DAY, days=6, hours=23)
    assert state(tournament) == "open"
    clock.live(hours=1)
    assert state(tournament) == "running" and names(tournament) == ["Ada", "Olga"] and sent["Ben"] == ["entry"]


def test_a_chosen_date_is_kept_although_everyone_has_answered(clock):
    tournament = open_in_club("ada", plays=True, starts_at=timezone.now() + timedelta(days=2))
    enter(member(tournament, "Ada"), tournament)
    assert state(tournament) == "open"
    clock.skip(days=2)
    assert state(tournament) == "running"


def test_with_too_few_it_waits_for_a_second_player_and_is_called_off_in_the_end(clock, sent):
    tournament = open_in_club("ada", plays=True)
    clock.live(step=DAY, days=36)
    assert state(tournament) == "open"
    clock.live(step=DAY, days=1)
    assert state(tournament) == "finished" and sent["Olga"] == ["tournament-news"]
    with pytest.raises(Declined, match="is over"):
        enter(member(tournament, "Ada"), tournament)


def test_a_no_can_be_changed_before_the_start_and_names_nobody_in_the_log():
    tournament = open_in_club("ada", "ben")
    ada = member(tournament, "Ada")
    assert withdraw(ada, tournament) == "You are not playing in “Cup”."
    enter(ada, tournament)
    assert names(tournament) == ["Ada"] and log_of(tournament) == ["Olga set the tournament up."]


def test_a_late_entry_plays_a_swiss_from_the_next_round_but_not_once_the_last_is_paired():
    tournament = start_tournament(5, "swiss", round_count=2)
    join_late("ada")
    assert log_of(tournament)[-1] == "Ada entered after the start."
    play_round(tournament)
    assert game_of(tournament, "Ada")
    join_late("ben")
    with pytest.raises(Declined, match="takes no more entries"):
        enter(member(tournament, "Ben"), tournament)


def test_a_round_robin_takes_nobody_after_its_start():
    tournament = start_tournament(3)
    join_late("ada")
    with pytest.raises(Declined, match="takes no more entries"):
        enter(member(tournament, "Ada"), tournament)


@pytest.mark.parametrize("seats", [2, 3])
def test_a_drop_out_resigns_keeps_their_results_and_cannot_win(seats):
    tournament = start_tournament(4 if seats == 2 else 9, table=seats)
    play_round(tournament)
    assert (1, "P00", seats - 1) in table(tournament)
    leaver = member(tournament, "P00")
    assert withdraw(leaver, tournament).startswith("You have left")
    assert withdraw(leaver, tournament).startswith("You are not playing")
    run_due_tasks()
    play_to_the_end(tournament)
    assert table(tournament)[-1][1:] == ("P00", seats - 1) and table(tournament)[0][1] == "P01"
    assert log_of(tournament).count("P00 withdrew.") == 1 and not audit_tournament(tournament)
    if seats == 2:
        assert sum(points for _place, _name, points in table(tournament)) == 6  # no game went without a winner


def test_a_drop_out_is_paired_no_more_in_a_swiss_and_cannot_come_back():
    tournament = start_tournament(6, "swiss", round_count=3)
    withdraw(member(tournament, "P00"), tournament)
    run_due_tasks()
    play_round(tournament)
    assert len(running_games(tournament)) == 2
    with pytest.raises(Declined, match="cannot come back"):
        enter(member(tournament, "P00"), tournament)


def test_the_last_player_left_wins_and_everyone_is_told(sent):
    tournament = start_tournament(4)
    move(running_games(tournament)[0])
    for name in ("P00", "P01", "P02"):
        joining.leave(member(tournament, name))
        run_due_tasks()
    assert state(tournament) == "finished" and not running_games(tournament)
    assert load_tournament(tournament).entrants[entrant_id(tournament, "P03")].place == 1
    assert sent["Olga"][-1] in ("standings", "tournament-news") and not audit_tournament(tournament)


def test_a_member_of_another_club_cannot_enter():
    tournament, stranger = open_in_club("ada"), new_club("ben")
    for act in (enter, withdraw):
        with pytest.raises(Declined, match="not a member"):
            act(stranger, tournament)


def test_only_the_operator_makes_a_round_shorter_than_a_day():
    with pytest.raises(Declined, match="at least a day"):
        open_in_club("ada", options=Options("league", round_seconds=DAY - 1))
    tournament = start_tournament(4, round_seconds=60)
    organising.change_games(member(tournament, "Olga"), tournament, hints=True, round_seconds=60)
    with pytest.raises(Declined, match="at least a day"):
        organising.change_games(member(tournament, "Olga"), tournament, round_seconds=1)


def test_only_an_organiser_sets_one_up():
    organiser = new_club("olga", "ada")
    with pytest.raises(Declined, match="organiser"):
        creation.create_tournament(organiser.club, "Cup", Options("swiss"), by=row_of(organiser, "ada"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (Options("knockout"), "The format is"),
        (Options("swiss", table=5), "seats 2, 3 or 4"),
        (Options("swiss", round_count=0), "from 1 to 50 rounds"),
        (Options("ladder", round_count=3), "no rounds"),
        (Options("swiss", round_seconds=400 * DAY), "at most 365 days"),
        (Options("league", division_size=3), "from 4 to 14"),
        (Options("league", promoted=5), "at most half"),
        (Options("swiss", table=4), "at least 4 players, not 3"),
    ],
)
def test_bad_options_are_refused_with_their_cause_and_store_nothing(options, cause):
    with pytest.raises(Declined, match=cause):
        creation.start_for_operator("Cup", options, people(3))
    assert not Club.objects.exists() and not Player.objects.exists()


def test_my_data_has_a_players_results_and_an_organisers_acts():
    tournament = start_tournament(4)
    [first_game] = (loaded.game.pk for loaded in running_games(tournament) if "P00" in loaded.names)
    play_round(tournament)
    organising.remove_player(member(tournament, "Olga"), tournament, entrant_id(tournament, "P00"), "Moved away")

    def download(name):
        return client_of(Player.objects.get(name=name)).post("/my-data/", {"do": "download"}).getvalue().decode()

    [own] = json.loads(download("P00"))["tournaments"]
    assert own["results"] == [{"round": 1, "game": first_game, "place": 1, "points": 1}]
    assert (own["state"], own["log"][0]["reason"]) == ("removed", "Moved away") and "p01@" not in download("P00")
    assert [act["reason"] for act in json.loads(download("Olga"))["acts_as_organiser"]] == ["Moved away"]


def test_an_erased_player_drops_out_and_leaves_results_but_no_name():
    tournament = start_tournament(4)
    play_round(tournament)
    organising.extend_round(member(tournament, "Olga"), tournament, 2, DAY, "P00 is ill")
    assert erase_account(Player.objects.get(name="P00"))
    run_due_tasks()
    play_to_the_end(tournament)
    assert table(tournament)[-1] == (4, "Former player", 1)
    assert "P00" not in " ".join(log_of(tournament)) and not LogEntry.objects.exclude(reason="").exists()
    assert not audit_tournament(tournament)


def test_a_tournament_goes_on_when_its_organiser_is_erased():
    tournament = start_tournament(4)
    erase_account(Player.objects.get(name="Olga"))
    play_to_the_end(tournament)
    assert state(tournament) == "finished"
    assert membership(Club.objects.get().pk, Player.objects.get(name="P00")).organiser
