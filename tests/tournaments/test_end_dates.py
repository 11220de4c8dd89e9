"""Tests that a round ends on its date whatever its players do, and that the site's own faults cost them no time."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.clocks import outages
from games.core.loaded_game import load_game
from games.jobs.time_jumps import repair_after_time_jump
from games.models import Entrant, Fault, Game, Outage, Player, Round, Tournament
from games.ops.tournament_audit import audit_tournament
from games.play.vacations import start_vacation
from games.tournaments.loaded import load_tournament
from tests.support.in_process import run_due_tasks
from tests.support.tournaments import (
    game_of,
    log_of,
    move,
    play_until_ahead,
    running_games,
    start_tournament,
    table,
    win,
)

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock", "sent")]
DAY = 86400
SLOW_CLOCK = {"round_seconds": 10 * DAY, "seconds_per_move": 14 * DAY}  # so that no turn times out


def states(tournament):
    return [each.state for each in load_tournament(tournament).rounds]


def assert_ends_after(clock, tournament, **span):
    clock.live(step=DAY, seconds=timedelta(**span).total_seconds() - 60)
    assert states(tournament)[0] == "playing"
    clock.live(minutes=2)
    assert states(tournament)[0] == "ended"


def test_an_unfinished_game_is_settled_by_score_and_the_next_round_starts(clock, sent):
    tournament = start_tournament(4, **SLOW_CLOCK)
    first, second = running_games(tournament)
    win(first)
    ahead = play_until_ahead(second, seat=1).names[1]
    assert_ends_after(clock, tournament, days=10)
    assert {name for _place, name, points in table(tournament) if points == 1} == {min(first.names), ahead}
    assert states(tournament) == ["ended", "playing", "planned"] and len(running_games(tournament)) == 2
    assert log_of(tournament)[-1] == "At the end of round 1, 1 unfinished game was settled."
    assert "result" in sent[ahead] and not audit_tournament(tournament)


def test_a_leader_gains_nothing_by_sitting_on_a_game_without_timeouts(clock):
    tournament = start_tournament(2, round_seconds=10 * DAY, on_timeout="nothing")
    [loaded] = running_games(tournament)
    leader, rival = play_until_ahead(loaded, seat=0).names
    run_due_tasks()
    assert_ends_after(clock, tournament, days=10)
    assert table(tournament) == [(1, rival, 1), (2, leader, 0)]


def test_a_tournament_in_which_nobody_ever_moves_ends_with_no_winner(clock):
    tournament = start_tournament(6, round_seconds=20 * DAY)
    clock.live(step=DAY, days=45)
    loaded = load_tournament(tournament)
    assert loaded.tournament.state == "finished" and not Game.objects.filter(status="running").exists()
    assert {(each.state, each.place) for each in loaded.entrants.values()} == {("absent", None)}
    assert log_of(tournament)[-1] == "It ended early, because too few players were left."
    assert not audit_tournament(tournament)


@pytest.mark.parametrize("on_timeout", ["stand-in", "forfeit", "nothing"])
@pytest.mark.parametrize("rounds", [None, 1])
def test_an_abandoned_league_stops_and_names_no_winner(clock, on_timeout, rounds):
    start_tournament(
        4, "league", round_seconds=DAY, seconds_per_move=DAY // 2, on_timeout=on_timeout, round_count=rounds
    )
    clock.live(step=DAY // 2, days=20)
    clock.live(step=40 * DAY, days=40)
    assert (
        not Tournament.objects.exclude(state="finished").exists() and not Entrant.objects.exclude(place=None).exists()
    )


def test_whoever_is_silent_for_two_rounds_is_taken_out_and_told(clock, sent):
    tournament = start_tournament(6, on_timeout="forfeit")
    for _round in range(2):
        assert "tournament-news" not in sent["P00"]
        for loaded in running_games(tournament):
            if "P00" not in loaded.names:
                win(loaded)
            elif loaded.names[0] != "P00":
                move(loaded)
        run_due_tasks()
        clock.live(step=DAY, days=2, minutes=1)
    assert "P00 was taken out, having made no move in the latest games." in log_of(tournament)
    assert sent["P00"][-1] == "tournament-news" and table(tournament)[-1] == (6, "P00", 0)
    assert not any("P00" in loaded.names for loaded in running_games(tournament))


def test_a_vacation_moves_the_end_date_once_and_everyone_still_playing_is_told(clock, sent):
    tournament = start_tournament(4, **SLOW_CLOCK)
    held_up = game_of(tournament, "P00")
    [done] = (loaded for loaded in running_games(tournament) if "P00" not in loaded.names)
    win(done)
    if held_up.names[0] != "P00":
        move(held_up)
    start_vacation(Player.objects.get(name="P00"), timezone.now() + timedelta(days=29), stand_in=False)
    assert_ends_after(clock, tournament, days=15)
    assert {name for name, kinds in sent.items() if "tournament-news" in kinds} - {"Olga"} == set(held_up.names)
    assert {points for _place, name, points in table(tournament) if name in held_up.names} == {0.5}


def test_nobody_is_taken_out_for_what_a_stand_in_played_during_their_vacation(clock):
    tournament = start_tournament(4, **SLOW_CLOCK)
    start_vacation(Player.objects.get(name="P00"), timezone.now() + timedelta(days=60), stand_in=True)
    for _round in range(2):
        run_due_tasks()
        move(game_of(tournament, "P00"))
        clock.live(step=DAY, days=10)
    assert states(tournament)[:2] == ["ended", "ended"] and Entrant.objects.get(member__player__name="P00").playing


def test_an_outage_is_added_to_the_round_and_logged_once(clock, sent):
    tournament, start = start_tournament(2, **SLOW_CLOCK), timezone.now()
    Outage.objects.create(starts=start + timedelta(days=1), ends=start + timedelta(days=3))
    Outage.objects.create(starts=start + timedelta(days=11), ends=start + timedelta(days=11, hours=6))
    assert_ends_after(clock, tournament, days=12, hours=6)
    assert sum("was down" in line for line in log_of(tournament)) == 1


def test_a_round_waits_while_the_site_cannot_tell_a_mover_of_their_turn(clock):
    tournament = start_tournament(2, **SLOW_CLOCK)
    Game.objects.update(untold=Fault.SITE, due_at=None)
    clock.live(step=DAY, days=12)
    assert states(tournament) == ["playing"]
    Game.objects.update(untold="")
    clock.live(step=DAY, days=3)
    assert states(tournament) == ["ended"]


def test_a_mover_who_never_heard_of_their_turn_does_not_forfeit_at_the_end(clock):
    tournament = start_tournament(2, round_seconds=10 * DAY, on_timeout="forfeit")
    Game.objects.update(untold=Fault.BLOCKED, clock_from=None, due_at=None)
    assert_ends_after(clock, tournament, days=15)
    assert [points for _place, _name, points in table(tournament)] == [0.5, 0.5]


@pytest.fixture
def jump(clock):
    def move_clock(**span):
        clock.skip(**span)
        repair_after_time_jump(timezone.now())
        outages.record_sweep(timezone.now())
        run_due_tasks()

    move_clock()
    return move_clock


def test_a_system_clock_that_jumps_past_the_end_date_and_back_settles_nothing(clock, jump):
    tournament = start_tournament(2, **SLOW_CLOCK)
    [loaded] = running_games(tournament)
    jump(days=400)
    jump(days=-400)
    assert load_game(loaded.game.pk).game.running
    assert_ends_after(clock, tournament, days=10)


def test_a_round_that_began_in_the_future_gets_its_usual_length(clock, jump):
    jump(days=400)
    tournament = start_tournament(2, **SLOW_CLOCK)
    jump(days=-400)
    assert Round.objects.get().ends_at == timezone.now() + timedelta(days=10)
    assert_ends_after(clock, tournament, days=10)
