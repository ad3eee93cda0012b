"""A knock-out tie: its legs, and who comes out of it."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from scoreline_table.records.season import OTHER, SIDES, Fixture, Score, Season, Side
from scoreline_table.records.stages import Slot, Stage

DecidedBy = Literal[
    "score", "extra_time", "away_goals", "penalties", "walkover", "withdrawal", "decision"
]
Verdict = tuple[Side, DecidedBy]


def ahead(score: Score | None) -> Side | None:
    if score is None or score[0] == score[1]:
        return None
    return "home" if score[0] > score[1] else "away"


@dataclass(frozen=True, slots=True)
class Tie:
    """Home and away are those of the last leg, in which the tie is settled."""

    stage: Stage
    legs: tuple[Fixture, ...]

    @property
    def id(self) -> int:
        return self.legs[0].id

    @property
    def last(self) -> Fixture:
        return self.legs[-1]

    @property
    def is_played(self) -> bool:
        return len(self.legs) == self.stage.legs and all(leg.has_result for leg in self.legs)

    def places(self, side: Side) -> list[tuple[Fixture, Side]]:
        """Where one of its two teams stands in each leg."""
        return [(leg, side if leg is self.last else OTHER[side]) for leg in self.legs]

    def aggregate(self, *, extra_time: bool = True) -> Score | None:
        """Of the legs that have a score."""
        home, away = (extra_time and self.last.extra_time) or self.last.score or (0, 0)
        if len(self.legs) == 2 and (first := self.legs[0].score):
            return home + first[1], away + first[0]
        return (home, away) if self.last.score else None

    def on_goals(self, *, extra_time: bool = True) -> Verdict | None:
        """For a tie whose legs all have a score. Away goals in extra time count too."""
        longer = self.last.extra_time if extra_time else None
        if side := ahead(self.aggregate(extra_time=extra_time)):
            return side, "extra_time" if longer else "score"
        first, second = self.legs[0].score, longer or self.last.score
        if self.stage.away_goals and first and second and (side := ahead((first[1], second[1]))):
            return side, "away_goals"
        return None

    def on_results(self) -> Verdict | None:
        """A walkover in either leg gives the tie."""
        given = {side for side in SIDES for leg, at in self.places(side) if leg.walkover == at}
        if given:
            return (given.pop(), "walkover") if len(given) == 1 else None
        if not self.is_played:
            return None
        side = ahead(self.last.penalties)
        return self.on_goals() or (side and (side, "penalties"))

    def verdict(self) -> Verdict | None:
        through = self.last.through if self.is_played else None
        return self.on_results() or (through and (through, "decision"))


def ties_in(season: Season, fixtures: Iterable[Fixture]) -> Iterator[Tie]:
    stages = {stage.name: stage for stage in season.stages if stage.kind == "knockout"}
    legs = [fixture for fixture in fixtures if fixture.stage in stages]
    seconds = {leg.first_leg: leg for leg in legs if leg.first_leg}
    for leg in legs:
        if not leg.first_leg:
            second = seconds.get(leg.id)
            yield Tie(stages[leg.stage or ""], (leg, second) if second else (leg,))


def feeding(ties: Collection[Tie]) -> dict[int, list[int]]:
    """For each tie, the others whose winner or loser it takes."""
    tie_ids = {leg.id: tie.id for tie in ties for leg in tie.legs}

    def sources(tie: Tie) -> Iterator[int]:
        for slot in (leg.slot(side) for leg in tie.legs for side in SIDES):
            if slot and slot.fixture in tie_ids and tie_ids[slot.fixture] != tie.id:
                yield tie_ids[slot.fixture]

    return {tie.id: list(sources(tie)) for tie in ties}


def link_legs(season: Season, fixtures: Iterable[Fixture]) -> list[Fixture]:
    """The fixtures, with `first_leg` set on each that reverses an earlier leg."""
    by_id = {fixture.id: fixture for fixture in fixtures}
    ties = ties_in(season, by_id.values())
    single = [tie.last for tie in ties if len(tie.legs) < tie.stage.legs]
    waiting: dict[tuple[str | None, int | Slot | None, int | Slot | None], Fixture] = {}
    for leg in sorted(single, key=lambda leg: leg.turn(season.clock)):
        home, away = (leg.team(side) or leg.slot(side) for side in SIDES)
        if first := waiting.pop((leg.stage, away, home), None):
            by_id[leg.id] = replace(leg, first_leg=first.id)
        elif home and away:
            waiting[leg.stage, home, away] = leg
    return list(by_id.values())
