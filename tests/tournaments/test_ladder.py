"""Tests challenges on a ladder, and how their results move the players."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from games.core.declined import Declined
from games.core.locks import lock_players
from games.models import Game, Player
from games.ops.tournament_audit import audit_tournament
from games.play.vacations import start_vacation
from games.tournaments import ladder, organising
from games.tournaments.entries import enter, withdraw
from games.tournaments.loaded import load_tournament
from games.tournaments.results import Scored
from games.tournaments.rungs import apply_result
from games.tournaments.standings import winners
from tests.support.in_process import run_due_tasks
from tests.support.service import eventually
from tests.support.tournaments import entrant_id, game_of, member, move, running_games, start_tournament, table, win

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock", "sent")]
DAY = 86400


def rungs(tournament):
    """Return the order from the top, with "0" for P00."""
    run_due_tasks()
    return "".join(name[-1] for _place, name, _points in table(tournament))


def challenge(tournament, challenger, defender):
    ladder.challenge(member(tournament, f"P0{challenger}"), tournament, entrant_id(tournament, f"P0{defender}"))
    run_due_tasks()
    return running_games(tournament)[-1]


def test_the_winner_of_a_challenge_moves_just_above_the_loser(sent):
    tournament = start_tournament(6, "ladder")
    assert sent["P04"] == ["ladder"] and not Game.objects.exists()
    loaded = challenge(tournament, 4, 1)
    assert loaded.names == ["P04", "P01"] and sent["P01"] == ["ladder", "round"]
    win(loaded, "P04")
    assert rungs(tournament) == "041235" and sent["P01"][-1] == "standings" and sent["P02"] == ["ladder"]
    win(challenge(tournament, 5, 3), "P03")
    assert rungs(tournament) == "041235" and not audit_tournament(tournament)


def test_a_timeout_loses_the_game_and_drops_two_more_rungs(clock):
    tournament = start_tournament(6, "ladder")
    move(challenge(tournament, 1, 0))
    run_due_tasks()
    clock.live(step=DAY, days=2, minutes=1)
    assert rungs(tournament) == "123045"


def test_whoever_ignores_two_challenges_is_taken_off_and_can_come_back_at_the_bottom(clock):
    tournament = start_tournament(6, "ladder")
    for challenger in (1, 5):
        move(challenge(tournament, challenger, 0))
        run_due_tasks()
        clock.live(step=DAY, days=2, minutes=1)
    assert rungs(tournament) == "12354"
    enter(member(tournament, "P00"), tournament)
    assert rungs(tournament) == "123540"
    win(challenge(tournament, 0, 3), "P00")
    assert rungs(tournament) == "120354" and not audit_tournament(tournament)


@pytest.mark.parametrize(("challenger", "defender"), [(5, 1), (1, 2), (1, 1)])
def test_a_challenge_reaches_only_three_players_up(challenger, defender):
    with pytest.raises(Declined, match="only the 3 players next above"):
        challenge(start_tournament(6, "ladder"), challenger, defender)


def test_a_second_tap_starts_no_second_game_and_nobody_is_drawn_into_a_third():
    tournament = start_tournament(6, "ladder")
    challenge(tournament, 1, 0)
    with pytest.raises(Declined, match="still being played"):
        challenge(tournament, 1, 0)
    challenge(tournament, 2, 0)
    with pytest.raises(Declined, match="P00 is in two ladder games"):
        challenge(tournament, 3, 0)
    assert Game.objects.count() == 2


def test_the_same_two_wait_three_days(clock):
    tournament = start_tournament(3, "ladder")
    win(challenge(tournament, 1, 0), "P01")
    run_due_tasks()
    with pytest.raises(Declined, match="again 3 days after"):
        challenge(tournament, 0, 1)
    clock.skip(days=3)
    assert challenge(tournament, 0, 1)


def test_a_player_on_vacation_is_passed_over():
    tournament = start_tournament(5, "ladder")
    start_vacation(Player.objects.get(name="P02"), timezone.now() + timedelta(days=5), stand_in=False)
    loaded = load_tournament(tournament)
    found = ladder.challengeable(loaded, loaded.entrants[entrant_id(tournament, "P04")])
    assert [loaded.names[each.pk] for each in found] == ["P03", "P01", "P00"]
    with pytest.raises(Declined, match="P02 is on vacation"):
        challenge(tournament, 4, 2)


def test_leaving_in_mid_game_gives_the_challenger_the_rung_and_does_not_end_a_game_after_coming_back():
    tournament = start_tournament(4, "ladder")
    challenge(tournament, 3, 1)
    withdraw(member(tournament, "P01"), tournament)
    assert rungs(tournament) == "032" and not running_games(tournament)
    enter(member(tournament, "P01"), tournament)
    challenge(tournament, 1, 2)
    assert game_of(tournament, "P01") and rungs(tournament) == "0321"


def test_at_a_table_of_four_the_nearest_players_fill_the_seats():
    tournament = start_tournament(8, "ladder", table=4)
    loaded = challenge(tournament, 5, 2)
    assert loaded.names == ["P05", "P04", "P03", "P02"]
    win(loaded, "P04")
    assert rungs(tournament) == "01423567"


def test_a_challenge_that_outlasts_its_time_is_settled(clock):
    tournament = start_tournament(3, "ladder", round_seconds=DAY)
    challenge(tournament, 2, 0)
    clock.live(step=DAY, days=1)
    assert not running_games(tournament) and rungs(tournament) == "012"


def test_the_top_rung_wins_a_ladder_that_is_ended():
    tournament = start_tournament(4, "ladder")
    win(challenge(tournament, 3, 0), "P03")
    challenge(tournament, 2, 1)
    organising.end_tournament(member(tournament, "Olga"), tournament)
    assert rungs(tournament) == "3012" and winners(load_tournament(tournament)) == [entrant_id(tournament, "P03")]
    with pytest.raises(Declined, match="is over"):
        challenge(tournament, 1, 0)


@given(st.dictionaries(st.integers(0, 9), st.integers(1, 4), min_size=2, max_size=4))
def test_a_result_orders_its_players_and_leaves_the_others_in_their_order(places):
    order = list(range(10))
    apply_result(order, [Scored(entrant, place, 0, 0, "played") for entrant, place in places.items()])
    assert [each for each in order if each in places] == sorted(places, key=lambda each: (places[each], each))
    assert [each for each in order if each not in places] == [each for each in range(10) if each not in places]


def test_nobody_is_told_that_they_are_on_top_because_those_above_are_away():
    tournament = start_tournament(3, "ladder")
    start_vacation(Player.objects.get(name="P00"), timezone.now() + timedelta(days=5), stand_in=False)
    loaded = load_tournament(tournament)
    with pytest.raises(Declined, match="Everyone above you is on vacation"):
        ladder.challengeable(loaded, loaded.entrants[entrant_id(tournament, "P01")])


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one writer, so nothing can deadlock")
@pytest.mark.django_db(transaction=True)
def test_a_mail_that_ends_a_game_and_challenges_does_not_deadlock_with_another_challenge():
    tournament = start_tournament(4, "ladder")
    loaded = challenge(tournament, 3, 2)
    winner, other, top = member(tournament, "P02"), member(tournament, "P01"), entrant_id(tournament, "P00")

    def challenge_meanwhile():
        with closing(connection):
            ladder.challenge(other, tournament, top)

    def is_waiting():
        with connection.cursor() as cursor:
            return cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone()

    with ThreadPoolExecutor(1) as thread:
        with lock_players(winner.player):
            win(loaded, "P02")
            meanwhile = thread.submit(challenge_meanwhile)
            eventually(is_waiting)
            ladder.challenge(winner, tournament, top)
        meanwhile.result()
    assert len(running_games(tournament)) == 2
