"""Take turns at measuring, and set the medians side by side."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")

HEADER = (
    "| Work | scoreline | Baseline | Ratio | Target | Met |\n"
    "|---|--:|--:|--:|--:|---|"
)  # fmt: skip


@dataclass(frozen=True)
class Row:
    """The target is on the ratio, or on the figure itself where there is no baseline."""

    work: str
    unit: str
    ours: float
    baseline: float | None = None
    at_least: float | None = None
    at_most: float | None = None

    @property
    def value(self) -> float:
        return self.ours if self.baseline is None else self.ours / self.baseline

    @property
    def met(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        return not too_high and self.value >= (self.at_least or 0)

    def __str__(self) -> str:
        baseline, ratio, target = "", "", ""
        if self.baseline is not None:
            baseline, ratio = self._figure(self.baseline), f"{self.value:.{2 if self.unit else 3}f}"
        for sign, bound in (("≥", self.at_least), ("≤", self.at_most)):
            if bound is not None:
                target = f"{sign} {bound:g}"
        met = ("yes" if self.met else "**no**") if target else ""
        return (
            f"| {' | '.join((self.work, self._figure(self.ours), baseline, ratio, target, met))} |"
        )

    def _figure(self, number: float) -> str:
        digits = f"{number:,.0f}" if number >= 100 else f"{number:.3g}"
        return f"{digits} {self.unit}".strip()


def alternate(times: int, *contenders: Callable[[], T]) -> list[list[T]]:
    """Each contender's outcomes. They take turns, so that a slow spell hits them all."""
    turns = [[run() for run in contenders] for _ in range(times)]
    return [list(outcomes) for outcomes in zip(*turns, strict=True)]


def medians(times: int, *contenders: Callable[[], float]) -> list[float]:
    return [statistics.median(outcomes) for outcomes in alternate(times, *contenders)]


def milliseconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) * 1000


def require(correct: object, claim: str) -> None:
    """A fast wrong answer is no result."""
    if not correct:
        raise SystemExit(f"Wrong answer: it is not true that {claim}.")
