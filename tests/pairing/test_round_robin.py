from collections import Counter
from itertools import chain, combinations, count, pairwise

import pytest

from games.pairing.groups import split_into_groups
from games.pairing.round_robin import in_rounds, max_group_size, round_robin

FIELDS = [(players, table) for table in (2, 3, 4) for players in range(table + 1, max_group_size(table) + 1)]
# The fields whose exact design can be played with nobody resting.
RESOLVABLE = [(9, 3), (12, 3), (15, 3), (21, 3), (27, 3), (8, 4), (12, 4), (16, 4), (28, 4)]


def meetings(games, players):
    return [sum(one in game and other in game for game in games) for one, other in combinations(range(players), 2)]


def least_exact(players, table):
    """Return the fewest meetings for which the games come out whole, and each player's games then."""
    times = next(
        times
        for times in count(1)
        if times * (players - 1) % (table - 1) == 0 and times * players * (players - 1) % (table * (table - 1)) == 0
    )
    return times, times * (players - 1) // (table - 1)


def most_at_once(rounds):
    return max(max(Counter(chain(*games)).values()) for games in rounds)


@pytest.mark.parametrize(("players", "table"), FIELDS)
def test_a_field_plays_the_shortest_exact_design_or_comes_close_and_says_so(players, table):
    schedule = round_robin(players, table)
    met, sizes = meetings(schedule.games, players), [len(set(game)) for game in schedule.games]
    assert (schedule.fewest_meetings, schedule.most_meetings) == (min(met), max(met))
    assert Counter(chain(*schedule.games)) == dict.fromkeys(range(players), schedule.games_each)
    assert schedule.short_tables == sizes.count(table - 1) == len(sizes) - sizes.count(table)
    times, games_each = least_exact(players, table)
    assert schedule.exact == (table == 2 or games_each <= 16)
    if schedule.exact:
        assert (set(met), schedule.games_each) == ({times}, games_each)
    elif schedule.short_tables:
        assert set(met) == {1}
        assert sorted(chain(*(game for game in schedule.games if len(game) < table))) == list(range(players))
    else:
        assert set(met) == {1, 2}
        fewest = next(each for each in count(1) if each * (table - 1) >= players - 1 and each * players % table == 0)
        assert schedule.games_each == fewest + ((players, table) == (24, 4))  # the search finds none with 8 games


@pytest.mark.parametrize(("players", "table"), FIELDS)
def test_everyone_takes_each_seat_equally_often_give_or_take_one(players, table):
    seats = Counter(chain(*map(enumerate, round_robin(players, table).games)))
    for player in range(players):
        counts = [seats[seat, player] for seat in range(table)]
        assert max(counts) - min(counts) <= 1


@pytest.mark.parametrize(("players", "times"), [(7, 2), (13, 1)])
def test_7_and_13_at_tables_of_4_take_each_seat_once(players, times):
    games = round_robin(players, 4).games
    assert set(meetings(games, players)) == {times}
    assert [sorted(seat) for seat in zip(*games, strict=True)] == [list(range(players))] * 4


@pytest.mark.parametrize("players", range(3, 22))
def test_pairs_play_one_game_a_round_and_alternate_seats(players):
    rounds = in_rounds(round_robin(players, 2))
    assert (len(rounds), most_at_once(rounds)) == (players - 1 + players % 2, 1)
    for player in range(players):
        seats = [game.index(player) for game in chain(*rounds) if player in game]
        assert sum(one == other for one, other in pairwise(seats)) <= 1


@pytest.mark.parametrize(("players", "table"), RESOLVABLE)
def test_everyone_plays_once_in_every_round_where_a_design_allows_it(players, table):
    for games in in_rounds(round_robin(players, table)):
        assert sorted(chain(*games)) == list(range(players))


@pytest.mark.parametrize(("players", "table"), FIELDS)
def test_by_default_nobody_rests_over_a_third_of_the_rounds_or_has_three_games_in_one(players, table):
    schedule = round_robin(players, table)
    rounds = in_rounds(schedule)
    assert sorted(chain(*rounds)) == sorted(schedule.games)
    assert len(rounds) <= 1.5 * schedule.games_each
    assert most_at_once(rounds) <= (2 if len(rounds) == schedule.games_each else 1)


@pytest.mark.parametrize(("players", "table"), FIELDS)
def test_a_chosen_number_of_rounds_spreads_each_players_games(players, table):
    schedule = round_robin(players, table)
    for wanted in (1, 2, 3, 7, 50):
        rounds = in_rounds(schedule, wanted)
        assert sorted(chain(*rounds)) == sorted(schedule.games)
        assert len(rounds) == min(wanted, len(schedule.games))
        assert all(rounds)
        assert most_at_once(rounds) <= -(-schedule.games_each // wanted) + (wanted < 50)


@pytest.mark.parametrize(("players", "table"), [(2, 2), (2, 3), (3, 3), (3, 4), (4, 4)])
def test_a_field_that_fits_one_table_plays_one_game(players, table):
    assert in_rounds(round_robin(players, table)) == [[tuple(range(players))]]


@pytest.mark.parametrize("table", [2, 3, 4])
def test_every_field_from_3_to_200_is_one_group_or_even_groups_and_a_final(table):
    for players in range(3, 201):
        split = split_into_groups(players, table)
        sizes = [len(group) for group in split.groups]
        assert sorted(chain(*split.groups)) == list(range(players))
        assert max(sizes) - min(sizes) <= 1
        assert max(sizes) <= max_group_size(table)
        assert (len(sizes) == 1) == (split.advancing == 0) == (players <= max_group_size(table))
        if split.advancing:
            assert split.advancing <= min(sizes) // 2
            assert table <= split.advancing * len(sizes) <= max_group_size(table)
            assert [min(group) for group in split.groups] == list(range(len(sizes)))  # the best seeds are apart


@pytest.mark.parametrize("table", [2, 3, 4])
def test_a_field_of_1000_reaches_its_final_in_the_third_stage(table):
    first = split_into_groups(1000, table)
    second = split_into_groups(first.advancing * len(first.groups), table)
    assert table <= second.advancing * len(second.groups) <= max_group_size(table)


def test_what_cannot_be_scheduled_is_refused_with_the_limit():
    for players in (1, 22):
        with pytest.raises(ValueError, match="takes 2 to 21 players"):
            round_robin(players, 2)
    with pytest.raises(ValueError, match="at least one round"):
        in_rounds(round_robin(4, 2), 0)
