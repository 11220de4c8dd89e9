"""Lays out the line charts of ratings, points, winning chances and places, which chart_macros.html draws as SVG.

Lines differ in dash pattern and marker shape, so a chart can be read without colour.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.template.loader import render_to_string
from markupsafe import Markup

from games.engine import History
from games.engine.modules import module_of
from games.models import Player, RatingChange
from games.text import _, digits

WIDTH, HEIGHT = 400, 220
LEFT, RIGHT, TOP, BOTTOM = 46, WIDTH - 14, 22, HEIGHT - 26
MAX_RATED_GAMES = 100
MAX_MARKED_LINES = 4  # there are so many dash patterns and marker shapes
MAX_NAMED_PLACES = 28
_MARKS_PER_LINE, _MAX_MARKED_GAMES = 6, 25
_PLACES_WIDTH, _PLACE_HEIGHT, _MAX_LABEL_LENGTH = 320, 19, 13


class Point(NamedTuple):
    x: float
    y: float


class Tick(NamedTuple):
    offset: float  # along its axis, in SVG units
    label: str


class Line(NamedTuple):
    points: list[Point]
    marks: list[Point]  # the points that get a marker shape


@dataclass(frozen=True)
class Chart:
    """The coordinates of a chart's lines and ticks, and the values (`series`) that they plot."""

    series: Sequence[Sequence[float]]
    lines: list[Line]
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    flags: list[Tick]  # numbered vertical lines that point out single moves

    width, height, left, right, top, bottom = WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM


class PlaceLine(NamedTuple):
    points: list[Point]
    name: str  # shortened to fit at the line's end; "" if there is no room
    name_y: float
    series: int | None  # its pattern and marker; None for a thin line


@dataclass(frozen=True)
class PlacesChart:
    """The coordinates of a chart of places, with the first place at the top."""

    lines: list[PlaceLine]
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    height: int
    right: int

    width, left, top = _PLACES_WIDTH, 38, 12


def rating_chart(player: Player, zone: ZoneInfo) -> Markup:
    """Render the player's rating history as a chart and a table. The HTML is empty before their first rated game."""
    changes = list(RatingChange.objects.filter(player=player).order_by("-at")[:MAX_RATED_GAMES])[::-1]
    if not changes:
        return Markup()
    values = [changes[0].before, *(change.after for change in changes)]
    step = _round_step(max(max(values) - min(values), 40) / 4)
    y_values = range(min(values) // step * step, max(values) // step * step + step + 1, step)
    chart = _build_chart([values], y_values, digits, first=player.rating.games - len(changes))
    context = {"chart": chart, "rating": player.rating, "changes": changes, "values": values, "zone": zone}
    return Markup(render_to_string("accounts/rating_chart.html", context))


def games_chart(values: Sequence[int], label: Callable[[int], str], highest: int | None = None) -> Chart:
    """Chart one value for each of a player's games, numbered from 1. The scale ends at `highest`, if given."""
    low, high = min(values), highest or max(values)
    step = _round_step(max(high - low, 8) / 5)
    y_values = range(max(0, (low - 1) // step * step), (highest or high // step * step + step) + 1, step)
    chart = _build_chart([values], y_values, label, first=1)
    points = chart.lines[0].points
    line = Line(points, points if len(points) <= _MAX_MARKED_GAMES else points[-1:])
    return replace(chart, lines=[line], x_ticks=chart.x_ticks[: len(values)])


def points_chart(history: History) -> Chart:
    """Chart each seat's points after each round, leaving out moves that were undone."""
    after_round = {0: history.states[0].points}
    for number in history.standing():
        after_round[history.states[number - 1].round] = history.states[number].points
    state = history.state
    goal = module_of(state.rules).goal_points or max(demand.points for demand in state.objectives.values())
    max_points = max(goal, *state.points)
    return _build_chart(list(zip(*after_round.values(), strict=True)), range(0, max_points + 5, 5), digits)


def chances_chart(chances: Sequence[Sequence[float]], turns: Sequence[int]) -> Chart:
    """Chart each seat's chance of winning, from `chances[position][seat]`. Flag the moves in `turns` as 1, 2, 3."""
    series = [[100 * chance for chance in seat] for seat in zip(*chances, strict=True)]
    return _build_chart(series, range(0, 101, 25), percent, flags=turns)


def places_chart(
    names: Sequence[str], places: Sequence[Sequence[int | None]], labels: Sequence[str], marked: Sequence[int]
) -> PlacesChart:
    """Chart `places[player][step]`, where the players are in their order at the last step, and None is no place.

    The players whose indexes are in `marked` stand out. In a field too large to name, only they are drawn.
    """
    is_small = len(names) <= MAX_NAMED_PLACES
    drawn = range(len(names)) if is_small else marked
    last_place = max(2, len(names) * is_small, *(place or 0 for player in drawn for place in places[player]))
    top, left, right = PlacesChart.top, PlacesChart.left, _PLACES_WIDTH - (112 if is_small else 16)
    span = max(90, _PLACE_HEIGHT * (len(names) - 1)) if is_small else 200

    def x(step: int) -> float:
        return round(right - (right - left) * (len(labels) - 1 - step) / max(1, len(labels) - 1), 1)

    def y(place: int) -> float:
        return round(top + span * (place - 1) / (last_place - 1), 1)

    lines = [
        PlaceLine(
            [Point(x(step), y(place)) for step, place in enumerate(places[player]) if place],
            _shorten(names[player]) if is_small else "",
            y(player + 1),  # not the place, which a tie shares
            marked.index(player) if player in marked else None,
        )
        for player in sorted(drawn, key=lambda player: player in marked)  # the marked lines lie on top
    ]
    step = 1 if is_small and last_place <= MAX_NAMED_PLACES else _round_step(last_place / 6)
    y_values = sorted({1, *range(step, last_place + 1, step)})
    every = math.ceil(len(labels) * (max(map(len, labels)) + 1) * 8 / (right - left))
    x_ticks = [Tick(x(step), label) for step, label in enumerate(labels)][::-every]
    return PlacesChart(lines, x_ticks, [Tick(y(place), digits(place)) for place in y_values], top + span + 30, right)


def percent(number: int) -> str:
    return _("{number}%", number=number)


def _build_chart(
    series: Sequence[Sequence[float]],
    y_values: range,
    label: Callable[[int], str],
    first: int = 0,
    flags: Sequence[int] = (),
) -> Chart:
    """Scale the series to SVG coordinates. Their x values are `first`, `first + 1` and so on."""
    span = max(1, len(series[0]) - 1)

    def x(number: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * (number - first) / span, 1)

    def y(value: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - y_values[0]) / (y_values[-1] - y_values[0]), 1)

    mark_interval, step = math.ceil(span / _MARKS_PER_LINE), _round_step(span / 6)
    lines = []
    for index, values in enumerate(series):
        points = [Point(x(number), y(value)) for number, value in enumerate(values, first)]
        lines.append(
            Line(points, points[::-1][mark_interval * index // len(series) :: mark_interval])
        )  # staggered against overlap
    return Chart(
        series=series,
        lines=lines,
        x_ticks=[Tick(x(number), digits(number)) for number in range(first, first + span + 1) if number % step == 0],
        y_ticks=[Tick(y(level), label(level)) for level in y_values],
        flags=[Tick(x(number), digits(index)) for index, number in enumerate(flags, 1)],
    )


def _shorten(name: str) -> str:
    return name if len(name) <= _MAX_LABEL_LENGTH else f"{name[: _MAX_LABEL_LENGTH - 1].rstrip()}…"


def _round_step(minimum: float) -> int:
    """Return the first of 1, 2, 5, 10, 20, 50, … that is at least `minimum`."""
    power: int = 10 ** math.floor(math.log10(max(minimum, 1)))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= minimum)
