"""A team, and the points that it is given or loses by a ruling."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Literal

Withdrawal = Literal["results_kept", "struck_out"]


@dataclass(frozen=True, slots=True)
class Team:
    id: int
    name: str
    aliases: tuple[str, ...] = ()
    withdrawn: Withdrawal | None = None
    # Why it withdrew.
    reason: str | None = None
    # What a person chose, and what a feed last said. looks.py settles what is shown.
    short_name: str | None = None
    code: str | None = None
    colour: str | None = None
    feed_short_name: str | None = None
    feed_code: str | None = None
    # Where it plays at home. Teams whose grounds have one name share a pitch.
    ground: str | None = None


@dataclass(frozen=True, slots=True)
class Adjustment:
    id: int
    team: int
    points: int
    reason: str
    day: date | None = None

    def counts_on(self, day: date) -> bool:
        """One without a date counts from the start."""
        return self.day is None or self.day <= day


def points_by_team(adjustments: Iterable[Adjustment]) -> Counter[int]:
    totals: Counter[int] = Counter()
    for adjustment in adjustments:
        totals[adjustment.team] += adjustment.points
    return totals
