"""Gathers the places after each round for the chart."""

from typing import NamedTuple

from games.text import digits
from games.tournaments.loaded import LoadedTournament
from games.tournaments.rungs import ladder_order
from games.tournaments.standings import standings
from games.web.charts import MAX_MARKED_LINES, MAX_NAMED_PLACES, PlacesChart, places_chart

MAX_STEPS, MIN_STEPS = 16, 3
MAX_RESULTS_READ = 12_000  # each step derives the standings anew, so a large tournament gets fewer


class Places(NamedTuple):
    chart: PlacesChart
    labels: list[str]
    drawn: list[tuple[str, list[int | None]]]  # each line's name and places, for a screen reader
    legend: list[str]  # the marked lines' names, where the chart has no room for names


def places_by_round(loaded: LoadedTournament, own_id: int | None) -> Places | None:
    """Return the chart, in which the leaders and the visitor stand out, or None until there are two steps to join."""
    steps = _steps(loaded)
    if len(steps) < 2:
        return None
    by_step = [_places_after(loaded, step) for step in steps]
    entrants = list(by_step[-1])
    names = [loaded.names[each] for each in entrants]
    places = [[step.get(each) for step in by_step] for each in entrants]
    marked = list(range(min(MAX_MARKED_LINES - 1, len(entrants))))
    if own_id is not None and own_id in entrants[len(marked) :]:
        marked.append(entrants.index(own_id))
    labels, is_small = [digits(step) for step in steps], len(entrants) <= MAX_NAMED_PLACES
    return Places(
        places_chart(names, places, labels, marked),
        labels,
        [(names[each], places[each]) for each in (range(len(names)) if is_small else marked)],
        [] if is_small else [names[each] for each in marked],
    )


def _steps(loaded: LoadedTournament) -> list[int]:
    """Return after how many rounds to look, evenly spread. A ladder has an order before its first challenge."""
    first, last = int(not loaded.tournament.is_ladder), loaded.tournament.rounds_ended
    most = max(MIN_STEPS, min(MAX_STEPS, MAX_RESULTS_READ // max(1, len(loaded.pairings))))
    if last - first < most:
        return list(range(first, last + 1))
    return [first + round((last - first) * step / (most - 1)) for step in range(most)]


def _places_after(loaded: LoadedTournament, rounds: int) -> dict[int, int]:
    """Return each entrant's place, best first."""
    if not loaded.tournament.is_ladder:
        return {row.entrant: row.place for row in standings(loaded, rounds)}
    order = loaded.rows.derive(("rungs", rounds), lambda: ladder_order(loaded, rounds))
    return {each: rung for rung, each in enumerate(order, 1)}
