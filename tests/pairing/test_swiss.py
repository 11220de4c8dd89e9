from collections import Counter
from itertools import chain, combinations
from random import Random

import pytest

from games.pairing import matching
from games.pairing.swiss import default_rounds, max_rounds, pair_round
from games.pairing.tables import count_meetings, table_sizes
from tests.support.swiss import Swiss

pytestmark = pytest.mark.slow(seconds=25)


def repeats(swiss):
    return sum(times - 1 for times in count_meetings(swiss.played).values())


def every_round(players, sizes):
    if not players:
        yield []
    for size in set(sizes):
        other_sizes = list(sizes)
        other_sizes.remove(size)
        for rivals in combinations(players[1:], size - 1):
            others = [player for player in players[1:] if player not in rivals]
            yield from ([(players[0], *rivals), *rest] for rest in every_round(others, other_sizes))


def drawbacks(swiss):
    """Return a function that rates a round by the documented aims, the most important first."""
    met, lowest = count_meetings(swiss.played), min(swiss.points.values())
    short_before = Counter(chain(*(table for table in swiss.played if len(table) < swiss.table)))

    def rate(tables):
        pairs = [pair for table in tables for pair in combinations(sorted(table), 2)]
        short = [(player, len(table)) for table in tables if len(table) < swiss.table for player in table]
        return (
            sum(met[pair] ** 2 for pair in pairs),
            sum(swiss.byes.count(player) if size == 1 else short_before[player] for player, size in short),
            sum((swiss.points[one] - swiss.points[other]) ** 2 for one, other in pairs)
            + sum((swiss.points[player] - lowest) ** 2 for player, _ in short),
        )

    return rate


def with_byes(paired):
    return [*paired.tables, *((player,) for player in paired.byes)]


@pytest.mark.parametrize("table", [2, 3, 4])
def test_every_field_from_3_to_200_is_seated_whole_and_without_repeats(table):
    for players in range(3, 201):
        swiss = Swiss(players, table, seed=players)
        # To stay quick, most large fields stop after the first round that has a past to respect.
        rounds = default_rounds(players, table) if players < 40 or players % 23 == 16 else 2
        for rounds_left in reversed(range(rounds)):
            paired = swiss.pair(rounds_left)
            assert sorted(chain(*with_byes(paired))) == list(range(players))
            assert all(len(each) in (table, table - 1) for each in paired.tables)
            assert sum(len(each) < table for each in with_byes(paired)) < table
            swiss.score(paired)
        assert repeats(swiss) == 0 or max_rounds(players, table) == 1, players
        assert len(set(swiss.byes)) == len(swiss.byes), players


@pytest.mark.parametrize("table", [2, 3, 4])
@pytest.mark.parametrize("players", range(3, 11))
def test_a_small_fields_last_round_is_the_best_of_all(players, table):
    rounds = list(every_round(list(range(players)), table_sizes(players, table)))
    swiss = Swiss(players, table, seed=players)
    for _ in range(players + 1):  # on into the rounds in which repeats and second byes cannot be avoided
        paired, rate = swiss.pair(), drawbacks(swiss)
        best = min(map(rate, rounds))
        assert rate(with_byes(paired)) == best
        swiss.score(paired)


@pytest.mark.parametrize("players", [*range(3, 25), 42, 51])
def test_pairs_can_play_on_until_all_have_met(players):
    for seed in range(5) if players < 15 else [1]:
        swiss = Swiss(players, 2, seed).play(max_rounds(players, 2))
        assert count_meetings(swiss.played) == Counter(combinations(range(players), 2))
        assert sorted(swiss.byes) == (list(range(players)) if players % 2 else [])


def test_six_players_are_not_left_with_two_triangles():
    played = [(0, 3), (1, 4), (2, 5), (0, 4), (1, 5), (2, 3)]
    points = {0: 2, 5: 2, 1: 1, 3: 1, 2: 0, 4: 0}
    last, not_last = (pair_round(list(points), points, played, [], 2, rounds_left) for rounds_left in (0, 1))
    assert set(count_meetings(last.tables)) == {(0, 5), (1, 3), (2, 4)}
    assert set(count_meetings(not_last.tables)) != {(0, 5), (1, 3), (2, 4)}


@pytest.mark.parametrize(("players", "table", "rounds"), [(9, 3, 4), (15, 3, 6), (16, 4, 5), (24, 4, 5), (40, 4, 7)])
def test_crowded_larger_tables_avoid_repeats(players, table, rounds):
    assert [repeats(Swiss(players, table, seed).play(rounds)) for seed in range(3)] == [0, 0, 0]


@pytest.mark.parametrize("table", [2, 3, 4])
def test_a_large_field_meets_on_like_points_and_takes_turns_in_the_seats(table):
    swiss, gaps = Swiss(120, table), []
    for _ in range(6):
        paired = swiss.pair()
        scores = [[swiss.points[player] for player in each] for each in paired.tables]
        assert max(scores[0]) == max(swiss.points.values())
        gaps += [max(each) - min(each) for each in scores]
        swiss.score(paired)
    assert sum(gaps) / len(gaps) < (table - 1) / 5  # of a win's points
    seats = Counter(chain(*map(enumerate, swiss.played)))
    counts = [[seats[seat, player] for seat in range(table)] for player in swiss.points]
    assert max(max(each) - min(each) for each in counts) <= 2
    assert sum(max(each) - min(each) > 1 for each in counts) < 30


def test_the_upper_half_meets_the_lower_half_first_and_the_last_seed_has_the_bye():
    paired = Swiss(9, 2).pair()
    assert (set(count_meetings(paired.tables)), paired.byes) == ({(0, 4), (1, 5), (2, 6), (3, 7)}, (8,))


@pytest.mark.parametrize("table", [2, 3, 4])
@pytest.mark.parametrize("players", [25, 80])
def test_players_leave_and_enter_between_rounds(players, table):
    swiss, rng = Swiss(players, table), Random(players)
    for number in range(5):
        paired = swiss.pair(4 - number)
        assert sorted(chain(*with_byes(paired))) == sorted(swiss.points)
        swiss.score(paired)
        for player in rng.sample(sorted(swiss.points), rng.randrange(3)):
            del swiss.points[player]
        swiss.points[1000 + number] = 0
    assert repeats(swiss) == 0
    assert len(set(swiss.byes)) == len(swiss.byes)


@pytest.mark.parametrize("table", [2, 3, 4])
def test_the_last_two_players_go_on_meeting_and_change_seats(table):
    first, second = Swiss(2, table).play(2).played
    assert first == second[::-1]


def test_a_player_whose_only_new_rival_is_far_away_gets_that_rival_without_all_pairs_being_weighed(monkeypatch):
    match, weighed = matching._match, []
    monkeypatch.setattr(
        matching, "_match", lambda costs, pairs: weighed.append(each := list(pairs)) or match(costs, each)
    )
    paired = pair_round(range(200), {}, [(199, rival) for rival in range(1, 199)], [], 2, 0)
    assert (0, 199) in count_meetings(paired.tables)
    assert len(paired.tables) == 100
    assert max(map(len, weighed)) < 4000


def test_a_large_field_repeats_only_what_it_must():
    played = [(69, rival) for rival in range(69)]
    paired = pair_round(range(70), {}, played, [], 2, 0)
    assert sorted(chain(*paired.tables)) == list(range(70))


def test_a_large_field_finds_the_one_player_who_has_had_no_bye():
    assert pair_round(range(71), {0: 9}, [], range(1, 71), 2, 0).byes == (0,)


@pytest.mark.parametrize("table", [2, 3, 4])
def test_equal_arguments_give_equal_rounds(table):
    assert Swiss(19, table).play(6).played == Swiss(19, table).play(6).played


@pytest.mark.parametrize("table", [2, 3, 4])
@pytest.mark.parametrize("players", range(3, 11))
def test_no_second_round_is_promised_where_it_must_repeat(players, table):
    first, *others = map(count_meetings, every_round(list(range(players)), table_sizes(players, table)))
    assert (max_rounds(players, table) > 1) == any(first.keys().isdisjoint(other) for other in others)


def test_the_default_number_of_rounds():
    assert [default_rounds(players, 2) for players in (2, 3, 8, 9, 100, 1000)] == [1, 3, 3, 4, 7, 10]
    assert [default_rounds(players, 4) for players in (4, 5, 16, 17, 100, 1000)] == [1, 3, 3, 4, 5, 6]


@pytest.mark.parametrize("ranking", [[], [1], [1, 2, 1]])
def test_a_round_needs_two_different_players(ranking):
    with pytest.raises(ValueError, match="at least two players, each named once"):
        pair_round(ranking, {}, [], [], 2, 0)
