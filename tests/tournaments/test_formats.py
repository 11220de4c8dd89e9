"""Plays round robins, groups with a final and Swiss tournaments to their end, and checks the standings."""

from collections import Counter
from itertools import combinations

import pytest
from django.utils import timezone

from games.engine import CLASSIC
from games.jobs.sweep import due_work
from games.models import Game, Pairing, Rating, Tournament
from games.ops.tournament_audit import audit_tournament
from games.roster.rows import Person
from games.tournaments import dealing
from games.tournaments.loaded import load_tournament
from games.tournaments.progress import advance
from games.tournaments.standings import group_standings, past_winners, standings, winners
from tests.support.in_process import run_due_tasks
from tests.support.scenarios import confirmed_player
from tests.support.tournaments import (
    play_round,
    play_to_the_end,
    play_until,
    running_games,
    start_tournament,
    table,
    win,
)

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock", "sent")]


def meetings(tournament):
    pairings = load_tournament(tournament).pairings
    return Counter(pair for each in pairings for pair in combinations(sorted(each.seated), 2))


def store_results(tournament, *games):
    """Give a round robin's games these results, each as {name: score}, so that the tie-breaks can be chosen."""
    loaded = load_tournament(tournament)
    for scores in games:
        [pairing] = (each for each in loaded.pairings if {loaded.names[one] for one in each.entrants} == set(scores))
        own = [scores[loaded.names[one]] for one in pairing.entrants]
        pairing.results = [[1 + sum(other > score for other in own), score, "played", True] for score in own]
        pairing.save()


def test_a_round_robin_runs_by_itself_with_one_mail_to_start_each_round_and_one_to_end_it(sent):
    tournament = start_tournament(4)
    assert sent.pop("Olga") == ["tournament-news"]
    assert sorted(sent.values()) == [["round"], ["round"], ["round", "turn"], ["round", "turn"]]
    play_to_the_end(tournament)
    assert table(tournament) == [(1, "P00", 3), (2, "P01", 2), (3, "P02", 1), (4, "P03", 0)]
    for name in ("P00", "P03"):
        assert [kind for kind in sent[name] if kind not in ("turn", "result")] == ["round", "standings"] * 3
    assert sent["Olga"] == ["standings"] * 3
    loaded = load_tournament(tournament)
    assert loaded.tournament.state == "finished" and [loaded.names[each] for each in winners(loaded)] == ["P00"]
    assert past_winners(loaded.tournament.club) == [(loaded.tournament, "Office league", ["P00"])]
    assert not due_work(timezone.now()) and not audit_tournament(tournament)


def test_all_at_once_deals_every_game_and_still_sends_one_mail(sent):
    tournament = start_tournament(7, table=4, round_count=1)
    assert len(running_games(tournament)) == 7 and set(meetings(tournament).values()) == {2}
    assert list(sent.values()).count(["round", "turn"]) == 7


def test_a_player_who_rests_in_a_round_is_told_of_it_too(sent):
    start_tournament(5)
    assert Game.objects.count() == 2 and [kinds.count("round") for kinds in sent.values()] == [0, *[1] * 5]


def test_every_game_gets_the_organisers_options():
    options = {"seconds_per_move": 3600, "skip_weekends": True, "on_timeout": "forfeit", "allows_undo": False}
    tournament = start_tournament(4, rules=CLASSIC, hints=True, **options)
    for loaded in running_games(tournament):
        assert {name: getattr(loaded.game, name) for name in options} == options
        assert loaded.state.rules == CLASSIC and loaded.game.hints and not loaded.game.rated


def test_a_worker_that_comes_twice_deals_nothing_twice(sent):
    tournament = start_tournament(4)
    for _ in range(2):
        Tournament.objects.update(due_at=timezone.now())
        advance(tournament)
    run_due_tasks()
    assert Game.objects.count() == 2 and [kinds.count("round") for kinds in sent.values()] == [0, 1, 1, 1, 1]


def test_a_worker_that_dies_while_dealing_is_followed_by_another(clock, sent, monkeypatch):
    create_game, calls = dealing.create_game, []

    def die_in_the_second_batch(*args, **kwargs):
        calls.append(1)
        if len(calls) == dealing.PAIRINGS_AT_ONCE + 2:
            raise KeyboardInterrupt
        return create_game(*args, **kwargs)

    monkeypatch.setattr(dealing, "create_game", die_in_the_second_batch)
    with pytest.raises(KeyboardInterrupt):
        start_tournament(30, "swiss")
    assert Game.objects.count() == dealing.PAIRINGS_AT_ONCE
    clock.live(minutes=1)
    assert Game.objects.count() == 15 and [kinds.count("round") for kinds in sent.values()] == [0, *[1] * 30]


def test_a_game_that_is_played_out_is_scored_from_its_history():
    tournament = start_tournament(2)
    ended = play_until(running_games(tournament)[0], lambda state: state.over)
    run_due_tasks()
    [pairing] = Pairing.objects.all()
    assert [result[:2] for result in pairing.results] == [
        [seat.place, points] for seat, points in zip(ended.seats, ended.state.points, strict=True)
    ]
    assert load_tournament(tournament).tournament.state == "finished" and not audit_tournament(tournament)


def test_equal_points_are_ranked_by_the_rivals_points_before_the_score():
    tournament = start_tournament(5)
    store_results(tournament, {"P03": 15, "P04": 1}, {"P02": 15, "P03": 14}, {"P01": 15, "P00": 0})
    assert table(tournament) == [(1, "P02", 1), (2, "P03", 1), (3, "P01", 1), (4, "P04", 0), (5, "P00", 0)]


def test_then_by_the_share_of_the_winners_score_and_the_rest_share_a_place():
    tournament = start_tournament(3)
    store_results(tournament, {"P00": 15, "P01": 12}, {"P01": 20, "P02": 16}, {"P02": 15, "P00": 11})
    assert table(tournament) == [(1, "P01", 1), (1, "P02", 1), (3, "P00", 1)]


def test_the_standings_after_an_earlier_round_stay_as_they_were():
    tournament = start_tournament(6)
    play_round(tournament)
    first = standings(load_tournament(tournament))
    play_to_the_end(tournament)
    assert standings(load_tournament(tournament), after=1) == first


def test_a_large_field_plays_groups_and_then_a_final_from_zero():
    tournament = start_tournament(26, round_count=1)
    play_round(tournament)
    loaded = load_tournament(tournament)
    groups, [final] = group_standings(loaded, 0), group_standings(loaded, 1)
    assert len(groups) > 1 and loaded.group_name(1, 0) == "Final" and loaded.tournament.state == "running"
    best = {row.entrant for group in groups for row in group[: loaded.rounds[0].advancing]}
    assert {row.entrant for row in final} == best and not any(row.points for row in final)
    play_to_the_end(tournament)
    assert table(tournament)[0] == (1, "P00", len(final) - 1) and len(table(tournament)) == 26
    assert {row.entrant for row in standings(load_tournament(tournament))[: len(final)]} == best
    assert not audit_tournament(tournament)


@pytest.mark.parametrize(("players", "seats", "rounds"), [(9, 2, 5), (13, 3, 3), (16, 4, 2)])
def test_a_swiss_repeats_no_pairing_and_no_bye(players, seats, rounds):
    tournament = start_tournament(players, "swiss", table=seats, round_count=rounds)
    play_to_the_end(tournament)
    loaded = load_tournament(tournament)
    byes = [each.seated[0] for each in loaded.pairings if not each.game_id]
    assert len(loaded.rounds) == rounds and set(meetings(tournament).values()) == {1} and len(byes) == len(set(byes))
    assert (1, "P00", rounds * (seats - 1)) in table(tournament) and not audit_tournament(tournament)


def test_a_swiss_pairs_the_winners_with_each_other():
    tournament = start_tournament(8, "swiss")
    won = {max(loaded.names) for loaded in running_games(tournament)}
    for loaded in running_games(tournament):
        win(loaded, max(loaded.names))
    run_due_tasks()
    assert sorted(len(won.intersection(loaded.names)) for loaded in running_games(tournament)) == [0, 0, 2, 2]


def test_players_are_seeded_by_rating_and_then_as_listed():
    Rating.objects.create(player=confirmed_player("p02"), mu=30, sigma=1, value=1800)
    assert [name for _place, name, _points in table(start_tournament(4, "ladder"))] == ["P02", "P00", "P01", "P03"]


def test_equal_names_are_told_apart():
    roster = [Person(name, f"{number}@example.org") for number, name in enumerate(["Sam", "Sam", "Sam 1"])]
    assert sorted(name for _place, name, _points in table(start_tournament(roster))) == ["Sam 1", "Sam 2", "Sam 3"]
