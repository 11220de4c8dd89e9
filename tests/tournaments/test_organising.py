"""Tests an organiser's acts: each changes what it says, goes into the log, and reaches those whom it concerns."""

import pytest

from games.core.declined import Declined
from games.models import Move, Pairing, Round
from games.ops.tournament_audit import audit_tournament
from games.play.undo import ask_undo
from games.tournaments import organising
from games.tournaments.entries import enter
from games.tournaments.loaded import load_tournament
from games.tournaments.standings import winners
from tests.support.clubs import new_club
from tests.support.in_process import run_due_tasks
from tests.support.tournaments import (
    entrant_id,
    log_of,
    member,
    move,
    play_round,
    running_games,
    start_tournament,
    table,
    win,
)

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock", "sent")]
DAY = 86400


def told(sent):
    """Return the players who got news. The organiser gets that of the start."""
    run_due_tasks()
    return {name for name, kinds in sent.items() if "tournament-news" in kinds} - {"Olga"}


def test_an_extension_moves_the_end_and_tells_those_still_playing(clock, sent):
    tournament = start_tournament(4, round_seconds=DAY)
    done, unfinished = running_games(tournament)
    win(done)
    run_due_tasks()
    organising.extend_round(member(tournament, "Olga"), tournament, 1, DAY // 2, "Exams")
    assert told(sent) == set(unfinished.names)
    assert log_of(tournament)[-1].startswith("Olga extended round 1 until Wed 6 Jan")
    assert log_of(tournament)[-1].endswith("Reason: “Exams”")
    clock.live(hours=35)
    assert Round.objects.get(number=1).state == "playing"
    clock.live(hours=1)
    with pytest.raises(Declined, match="Only a round that is being played"):
        organising.extend_round(member(tournament, "Olga"), tournament, 1, DAY)


def test_a_removed_player_is_told_loses_their_game_and_cannot_come_back(sent):
    tournament = start_tournament(4, "swiss")
    arguments = member(tournament, "Olga"), tournament, entrant_id(tournament, "P00")
    organising.remove_player(*arguments)
    assert told(sent) == {"P00"} and len(running_games(tournament)) == 1
    assert log_of(tournament)[-1] == "Olga removed P00."
    with pytest.raises(Declined, match="not in the tournament"):
        organising.remove_player(*arguments)
    with pytest.raises(Declined, match="has removed you"):
        enter(member(tournament, "P00"), tournament)


def test_a_correction_changes_the_winner_but_not_the_history_and_can_be_taken_back(sent):
    tournament = start_tournament(2)
    olga, pairing = member(tournament, "Olga"), Pairing.objects.get()
    with pytest.raises(Declined, match="Only a game that is over"):
        organising.correct_result(olga, tournament, pairing.pk, [1, 2])
    play_round(tournament)
    loser = entrant_id(tournament, "P01")
    places = [1 if each == loser else None for each in pairing.entrants]
    history = list(Move.objects.order_by("pk").values())
    organising.correct_result(olga, tournament, pairing.pk, places)
    assert organising.correct_result(olga, tournament, pairing.pk, places) == "That is the result already."
    assert winners(load_tournament(tournament)) == [loser] and told(sent) == {"P00", "P01"}
    assert "P00 forfeits" in log_of(tournament)[-1] and list(Move.objects.order_by("pk").values()) == history
    assert not audit_tournament(tournament)
    organising.correct_result(olga, tournament, pairing.pk, None)
    assert table(tournament) == [(1, "P00", 1), (2, "P01", 0)] and not audit_tournament(tournament)


def test_a_correction_that_changes_the_winner_is_told_to_everyone(sent):
    tournament = start_tournament(3, round_count=1)
    play_round(tournament)
    loaded, olga = load_tournament(tournament), member(tournament, "Olga")

    def turn_round(*names):
        [game] = (each for each in loaded.pairings if {loaded.names[one] for one in each.entrants} == set(names))
        organising.correct_result(
            olga, tournament, game.pk, [1 + names.index(loaded.names[one]) for one in game.entrants]
        )

    turn_round("P02", "P01")
    assert told(sent) == {"P01", "P02"}
    sent.clear()
    turn_round("P02", "P00")
    assert told(sent) == {"P00", "P01", "P02"}


@pytest.mark.parametrize("places", [[1], [1, 3], [0, 1], [1, 2, 3]])
def test_a_correction_needs_a_place_for_each_player(places):
    tournament = start_tournament(2)
    play_round(tournament)
    with pytest.raises(Declined, match="Give each player a place"):
        organising.correct_result(member(tournament, "Olga"), tournament, Pairing.objects.get().pk, places)


def test_changed_options_hold_from_the_next_round():
    tournament = start_tournament(4)
    organising.change_games(member(tournament, "Olga"), tournament, allows_undo=False, seconds_per_move=DAY)
    assert organising.change_games(member(tournament, "Olga"), tournament, allows_undo=False) == "Nothing has changed."
    assert log_of(tournament)[-1] == "Olga changed the clock and whether undo is allowed for the games to come."
    assert all(loaded.game.allows_undo for loaded in running_games(tournament))
    play_round(tournament)
    move(loaded := running_games(tournament)[0], "take white blue green")
    with pytest.raises(Declined, match="no move can be taken back"):
        ask_undo(loaded.seats[0], 1, "web")


def test_ending_it_settles_the_games_and_tells_everyone_once(sent):
    tournament = start_tournament(4)
    play_round(tournament)
    sent.clear()
    organising.end_tournament(member(tournament, "Olga"), tournament)
    run_due_tasks()
    loaded = load_tournament(tournament)
    assert loaded.tournament.state == "finished" and len(loaded.rounds) == 2 and not audit_tournament(tournament)
    assert sent["P03"] == ["result", "tournament-news"]
    with pytest.raises(Declined, match="is over"):
        organising.end_tournament(member(tournament, "Olga"), tournament)


def test_only_an_organiser_of_its_own_club_acts():
    tournament = start_tournament(4)
    for intruder in (member(tournament, "P00"), new_club("ben")):
        with pytest.raises(Declined):
            organising.end_tournament(intruder, tournament)
    assert len(log_of(tournament)) == 2


@pytest.mark.parametrize(("reason", "cause"), [("x" * 201, "at most 200"), ("See evil.example", "cannot hold a link")])
def test_a_reason_is_short_and_holds_no_link(reason, cause):
    tournament = start_tournament(4)
    with pytest.raises(Declined, match=cause):
        organising.end_tournament(member(tournament, "Olga"), tournament, reason)
    assert not load_tournament(tournament).tournament.ending
