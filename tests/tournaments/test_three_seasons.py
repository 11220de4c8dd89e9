"""Simulates three seasons of a league of 24, with slow, absent and leaving players and no act of the organiser.

Games are played out move by move. To save time, a player's moves in one sitting are stored together.
"""

from collections import Counter
from datetime import timedelta
from itertools import combinations, pairwise
from random import Random

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.bots.greedy import greedy_move
from games.clubs import joining
from games.core.locks import lock_game
from games.engine import Deal
from games.models import Club, Entrant, Game, LogEntry, Move, OutgoingMail, Player, Round, Tournament
from games.play.stand_in import mark_present
from games.play.turns import advance_turn, append_entries
from games.play.vacations import start_vacation
from games.privacy.erasure import erase_account
from games.tournaments.entries import withdraw
from games.tournaments.loaded import load_tournament
from games.tournaments.results import Result
from games.tournaments.standings import group_standings
from tests.support.in_process import run_due_tasks
from tests.support.scenarios import confirmed_player
from tests.support.tournaments import member, start_tournament

DAY, ROUND_DAYS, ROUNDS = 86400, 8, 7
# How many moves each makes in one game on one day, if their rival keeps up. The others make 8 to 16.
PACE = {"P03": (1, 3), "P11": (1, 3), "P20": (0, 2), "P05": (0, 0), "P17": (0, 0)}
ABSENT, LEAVERS = {"P05", "P17"}, {"P01", "P09", "P13", "P22"}


class Simulation:
    def __init__(self):
        self.rng, self.pace = Random(2027), dict(PACE)
        self.first = start_tournament(
            24, "league", season_count=3, round_seconds=ROUND_DAYS * DAY, seconds_per_move=DAY
        )

    def events_of(self, day):
        if day == 10:
            withdraw(member(self.first, "P09"), self.first)
        elif day == 20:
            start_vacation(Player.objects.get(name="P02"), timezone.now() + timedelta(days=14), stand_in=False)
            start_vacation(Player.objects.get(name="P14"), timezone.now() + timedelta(days=20), stand_in=True)
        elif day == 30:
            for name in ("ada", "ben"):
                joining.join_by_link(Club.objects.get().join_code, confirmed_player(name))
        elif day == 75:
            joining.leave(member(self.first, "P01"))
        elif day == 85:
            self.pace["P13"] = (0, 0)
        elif day == 140:
            erase_account(Player.objects.get(name="P22"))

    def play(self, game_id):
        with lock_game(game_id) as loaded:
            left, before = [self.moves_today(seat.player) for seat in loaded.seats], loaded.game.position
            while not loaded.state.over and left[mover := loaded.state.mover]:
                left[mover] -= 1
                mark_present(loaded.seats[mover])
                append_entries(loaded, [greedy_move(loaded.history.view(mover))], [Move.Source.WEB])
            if loaded.game.position > before:
                advance_turn(loaded)

    def moves_today(self, player):
        return 0 if player.is_away(timezone.now()) else self.rng.randint(*self.pace.get(player.name, (8, 16)))


def members_by_division(loaded):
    return [[loaded.entrants[row.entrant].member_id for row in table] for table in group_standings(loaded, 0)]


@pytest.mark.sqlite_only
@pytest.mark.slow(seconds=70)
@pytest.mark.django_db(transaction=True)  # histories are cached on commit; without that, each load replays its game
def test_three_seasons_run_by_themselves(clock, sent, monkeypatch):
    deals, shuffled = Random(1), Deal.shuffled
    monkeypatch.setattr(Deal, "shuffled", lambda rules, players, *_rng: shuffled(rules, players, deals))
    simulation, unfinished = Simulation(), Tournament.objects.exclude(state="finished")
    for day in range(3 * ROUNDS * 2 * ROUND_DAYS):
        simulation.events_of(day)
        for game_id in Game.objects.filter(status="running").order_by("pairing").values_list("pk", flat=True):
            simulation.play(game_id)
        run_due_tasks()
        clock.live(step=DAY, days=1)
        if not unfinished.exists():
            break

    seasons = [load_tournament(each.pk) for each in Tournament.objects.order_by("season")]
    assert [each.tournament.state for each in seasons] == ["finished"] * 3
    assert not Game.objects.filter(status="running").exists() and not OutgoingMail.objects.exclude(due_at=None).exists()
    assert not LogEntry.objects.exclude(by=None).exists()
    call_command("audit")

    for round_ in Round.objects.all():
        assert round_.ended_at - round_.started_at <= timedelta(days=ROUND_DAYS * (1.5 if round_.had_grace else 1))
    for loaded in seasons:
        met = Counter(frozenset(each.entrants) for each in loaded.pairings)
        tables = [[row.entrant for row in table] for table in group_standings(loaded, 0)]
        assert met == Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))
        [winner] = (each for each in loaded.entrants.values() if each.place == 1)
        assert winner.pk == tables[0][0] and winner.playing
    for season, following in pairwise(seasons):
        division_of = {each: at for at, division in enumerate(members_by_division(following)) for each in division}
        for row in (row for table in group_standings(season, 0) for row in table):
            now_in = division_of.get(season.entrants[row.entrant].member_id)
            assert (now_in is None) == row.has_left
            assert row.has_left or now_in <= row.group + {"up": -1, "": 0, "down": 1}[row.move]

    last_names = {seasons[-1].names[each.pk] for each in seasons[-1].entrants.values() if each.playing}
    assert last_names == {f"P{number:02}" for number in range(24)} - ABSENT - LEAVERS | {"Ada", "Ben"}
    dropped = Entrant.objects.filter(state="absent").values_list("member__player__name", flat=True)
    assert set(dropped) == ABSENT | {"P13"}
    rounds = Round.objects.count()
    assert sent["P00"].count("round") == sent["P00"].count("standings") == sent["Olga"].count("standings") == rounds
    assert not any("start" in kinds for kinds in sent.values())
    outcomes = {Result(*each).outcome for loaded in seasons for pairing in loaded.pairings for each in pairing.results}
    assert outcomes == {"played", "resigned", "absent", "left", "bye"}
    assert {"settled", "grace"} <= set(LogEntry.objects.values_list("kind", flat=True))
