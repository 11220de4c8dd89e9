"""Tests a league's divisions, and promotion and relegation between its seasons."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.clubs import joining
from games.core.declined import Declined
from games.models import Club, Pairing, Tournament
from games.pairing.groups import split_into_groups
from games.tournaments import organising
from games.tournaments.entries import enter, latest_season, withdraw
from games.tournaments.loaded import load_tournament
from games.tournaments.options import MAX_DIVISION_SIZE, MIN_DIVISION_SIZE
from games.tournaments.seasons import divisions
from games.tournaments.standings import group_standings, past_winners
from tests.support.in_process import run_due_tasks
from tests.support.scenarios import confirmed_player
from tests.support.tournaments import member, running_games, start_tournament, win

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock", "sent")]


def start_league(players=8, **options):
    return start_tournament(players, "league", division_size=4, promoted=1, round_count=1, **options)


def play_season(season):
    """Let the latest name win each game, so that the seeds are turned round."""
    for loaded in running_games(season):
        win(loaded, max(loaded.names))
    run_due_tasks()


def next_divisions(clock, season):
    clock.live(step=86400, days=3)
    loaded = load_tournament(latest_season(season))
    return [" ".join(sorted(loaded.names[row.entrant] for row in division)) for division in group_standings(loaded, 0)]


def test_the_best_go_up_and_the_last_go_down_until_the_last_season(clock):
    first = start_league(season_count=2)
    play_season(first)
    assert next_divisions(clock, first) == ["P01 P02 P03 P07", "P00 P04 P05 P06"]
    play_season(second := latest_season(first))
    assert Tournament.objects.filter(state="finished").count() == Tournament.objects.count() == 2
    assert not any(row.move for division in group_standings(load_tournament(second), 0) for row in division)
    assert [each[1:] for each in past_winners(Club.objects.get())] == [
        ("Office league, season 2", ["P07"]),
        ("Office league, season 1", ["P03"]),
    ]


def test_a_vacant_place_keeps_someone_up_and_a_newcomer_starts_at_the_bottom(clock):
    first = start_league()
    joining.join_by_link(Club.objects.get().join_code, confirmed_player("ada"))
    assert "from the next one" in enter(member(first, "Ada"), first)
    play_season(first)
    withdraw(member(first, "P02"), first)  # in answer to the first season's last mail
    assert next_divisions(clock, first) == ["P00 P01 P03 P07", "Ada P04 P05 P06"]


def test_a_correction_in_the_break_changes_who_goes_up_but_not_afterwards(clock):
    first = start_league()
    play_season(first)
    loaded, olga = load_tournament(first), member(first, "Olga")
    [game] = (each for each in loaded.pairings if {loaded.names[one] for one in each.entrants} == {"P06", "P07"})
    organising.correct_result(olga, first, game.pk, [1 + (loaded.names[one] == "P07") for one in game.entrants])
    assert next_divisions(clock, first)[0] == "P01 P02 P03 P06"
    with pytest.raises(Declined, match="has decided who plays where"):
        organising.correct_result(olga, first, game.pk, None)


def test_a_removed_player_cannot_enter_the_next_season_by_themselves(clock):
    first = start_league(4)
    entrant = load_tournament(first).entrant_of(member(first, "P00").pk)
    organising.remove_player(member(first, "Olga"), first, entrant.pk)
    run_due_tasks()
    play_season(first)
    with pytest.raises(Declined, match="has removed you"):
        enter(member(first, "P00"), first)


def test_an_ended_league_has_no_further_season(clock):
    first = start_league(4)
    organising.end_tournament(member(first, "Olga"), first)
    clock.live(step=86400, days=10)
    assert Tournament.objects.get().state == "finished" and not Pairing.objects.exclude(state="scored").exists()


@given(st.integers(2, 300), st.integers(MIN_DIVISION_SIZE, MAX_DIVISION_SIZE), st.integers(2, 4))
def test_divisions_hold_everyone_once_and_only_the_last_differs_in_size(players, size, seats):
    *upper, last = divisions(players, size, seats)
    assert [seed for division in (*upper, last) for seed in division] == list(range(players))
    assert all(len(division) == size for division in upper) and len(last) >= min(players, seats)
    assert len(split_into_groups(len(last), seats).groups) == 1
