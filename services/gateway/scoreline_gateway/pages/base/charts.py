"""Lay out a line chart. Coordinates are percentages, so its text keeps its size at any width."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from scoreline_gateway.pages.base.wording import figure

_STEPS_ACROSS = 7
_STEPS_UP = 5


@dataclass(frozen=True)
class Line:
    name: str
    # One for each x.
    values: Sequence[float]
    # Drawn bolder: the reader's own line.
    strong: bool = False
    # For a line that is filled in later: for each x, what to write for its height and its figure.
    # Its `values` then only make room.
    stand_ins: Sequence[tuple[str, str]] = ()
    # For each x, what to write in place of its number.
    words: Sequence[str] = ()

    @cached_property
    def figures(self) -> list[str]:
        return [text for _, text in self.stand_ins] or list(self.words or map(figure, self.values))


@dataclass(frozen=True)
class Chart:
    # Each is (label, place).
    across: list[tuple[int, float]]
    up: list[tuple[int, float]]
    paths: list[tuple[Line, list[tuple[float, float | str]]]]
    height: Callable[[float], float]


def line_chart(xs: Sequence[int], lines: Sequence[Line], places: int | None = None) -> Chart:
    """With `places`, values are positions in a table of that many, and 1 is at the top."""
    if places:
        step = _round_step(places / _STEPS_UP)
        ticks = sorted({1, *range(step, places - step // 2, step), places})
        top, bottom = 1, max(places, 2)
    else:
        values = [0, *(value for line in lines for value in line.values)]
        step = _round_step((max(values) - min(values)) / _STEPS_UP)
        bottom = math.floor(min(values) / step) * step
        top = max(math.ceil(max(values) / step) * step, bottom + step)
        ticks = list(range(bottom, top + 1, step))

    def x(index: int) -> float:
        return round(100 * index / (len(xs) - 1), 2) if len(xs) > 1 else 50

    def y(value: float) -> float:
        return round(100 * (value - top) / (bottom - top), 2)

    def path(line: Line) -> list[tuple[float, float | str]]:
        heights: list[float | str] = [height for height, _ in line.stand_ins]
        heights = heights or list(map(y, line.values))
        return [(x(index), height) for index, height in enumerate(heights)]

    every = math.ceil(len(xs) / _STEPS_ACROSS) or 1
    return Chart(
        across=[(xs[index], x(index)) for index in range(len(xs) - 1, -1, -every)],
        up=[(tick, y(tick)) for tick in ticks],
        paths=[(line, path(line)) for line in lines],
        height=y,
    )


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, 50 and so on that is no less."""
    power: int = 10 ** math.floor(math.log10(max(least, 1)))
    return next(power * size for size in (1, 2, 5, 10) if power * size >= least)
