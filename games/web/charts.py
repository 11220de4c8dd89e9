"""Line charts, drawn on the server. Lines differ in dash and in mark, so that none needs its colour."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.template.loader import render_to_string
from markupsafe import Markup

from games.engine import History
from games.engine.state import WINNING_POINTS
from games.models import Player, RatingChange
from games.text import _, digits

WIDTH, HEIGHT = 400, 220
LEFT, RIGHT, TOP, BOTTOM = 46, WIDTH - 14, 22, HEIGHT - 26
GAMES_SHOWN = 100
_MARKS_A_LINE = 6


class Point(NamedTuple):
    x: float
    y: float


class Tick(NamedTuple):
    at: float
    label: str


class Line(NamedTuple):
    points: list[Point]
    marks: list[Point]


@dataclass(frozen=True)
class Chart:
    series: Sequence[Sequence[float]]
    lines: list[Line]
    across: list[Tick]
    up: list[Tick]
    flags: list[Tick]  # numbered upright lines

    width, height, left, right, top, bottom = WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM


def rating_chart(player: Player) -> Markup:
    """The player's rating with its chart and the same figures as a table; empty before their first rated game."""
    changes = list(RatingChange.objects.filter(player=player).order_by("-at")[:GAMES_SHOWN])[::-1]
    if not changes:
        return Markup()
    values = [changes[0].before, *(change.after for change in changes)]
    step = _round_step(max(max(values) - min(values), 40) / 4)
    levels = range(min(values) // step * step, max(values) // step * step + step + 1, step)
    drawn = _chart([values], levels, digits, first=player.rating.games - len(changes))
    facts = {"chart": drawn, "rating": player.rating, "changes": changes, "values": values}
    return Markup(render_to_string("accounts/rating_chart.html", facts))


def points_chart(history: History) -> Chart:
    """Points after each round. Moves that were taken back do not count."""
    after_round = {0: history.states[0].points}
    for number in history.standing():
        after_round[history.states[number - 1].round] = history.states[number].points
    most = max(WINNING_POINTS, *history.state.points)
    return _chart(list(zip(*after_round.values(), strict=True)), range(0, most + 5, 5), digits)


def chances_chart(chances: Sequence[Sequence[float]], turns: Sequence[int]) -> Chart:
    """`chances` are by position, then by seat. The entries numbered in `turns` are flagged 1, 2, 3."""
    series = [[100 * chance for chance in seat] for seat in zip(*chances, strict=True)]
    return _chart(series, range(0, 101, 25), percent, flags=turns)


def percent(number: int) -> str:
    return _("{number}%", number=number)


def _chart(
    series: Sequence[Sequence[float]],
    levels: range,
    label: Callable[[int], str],
    first: int = 0,
    flags: Sequence[int] = (),
) -> Chart:
    """Each series has a value for `first` and for each whole number after it."""
    span = max(1, len(series[0]) - 1)

    def x(number: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * (number - first) / span, 1)

    def y(value: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - levels[0]) / (levels[-1] - levels[0]), 1)

    gap, step = math.ceil(span / _MARKS_A_LINE), _round_step(span / 6)
    lines = []
    for order, values in enumerate(series):
        points = [Point(x(number), y(value)) for number, value in enumerate(values, first)]
        lines.append(Line(points, points[::-1][gap * order // len(series) :: gap]))  # staggered, so none hides another
    return Chart(
        series=series,
        lines=lines,
        across=[Tick(x(number), digits(number)) for number in range(first, first + span + 1) if number % step == 0],
        up=[Tick(y(level), label(level)) for level in levels],
        flags=[Tick(x(number), digits(order)) for order, number in enumerate(flags, 1)],
    )


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, 50, … that is at least this large."""
    power: int = 10 ** math.floor(math.log10(max(least, 1)))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
