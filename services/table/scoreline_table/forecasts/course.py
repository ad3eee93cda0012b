"""The way from here to the end of a season, stage by stage."""

from dataclasses import dataclass, replace
from graphlib import TopologicalSorter

from scoreline_table.bracket.berths import Berth
from scoreline_table.bracket.filling import Filled
from scoreline_table.forecasts.ratings import on_neutral_ground
from scoreline_table.forecasts.remaining import Remaining, remaining
from scoreline_table.records.season import NOBODY
from scoreline_table.records.stages import Stage
from scoreline_table.records.ties import Tie, feeding
from scoreline_table.standings.groups import has_own_table, tables_of

# Its stage and its group.
TableName = tuple[str | None, str | None]


@dataclass(frozen=True)
class Phase:
    """One stage, or the season's own table."""

    stage: Stage | None
    # By group.
    tables: dict[str | None, Remaining]
    # Each after those that feed it.
    ties: list[Tie]
    # The team in each, or NOBODY.
    berths: dict[Berth, int]
    # How many places of each table lead on, and how many of the teams in the next place join them.
    advance: int = 0
    best: int = 0

    @property
    def name(self) -> str | None:
        return self.stage.name if self.stage else None

    @property
    def decides(self) -> str | None:
        return self.stage.decides if self.stage else None

    @property
    def teams(self) -> set[int]:
        """Those known so far."""
        return set(self.berths.values()) - {NOBODY}


def course_of(filled: Filled) -> list[Phase]:
    records = filled.records
    neutral = on_neutral_ground(records)
    ties = {tie.id: tie for tie in filled.ties.values()}
    in_order = [ties[n] for n in TopologicalSorter(feeding(ties.values())).static_order()]
    teams = {berth: records.fixtures[n].team(side) for (n, side), berth in filled.berths.items()}
    slots = [slot for berth in teams if (slot := berth.slot) and slot.place]

    def phase(stage: Stage | None) -> Phase:
        name = stage.name if stage else None
        berths = {berth: team for berth, team in teams.items() if berth.stage == name}
        if stage and stage.kind == "knockout":
            return Phase(stage, {}, [tie for tie in in_order if tie.stage.name == name], berths)
        tables = {
            group: remaining(filled, name, group, table, neutral)
            for group, table in tables_of(records, name).items()
        }
        tables = {group: left for group, left in tables.items() if left.seats}
        seats = {seat for left in tables.values() for seat in left.seats}
        berths = {berth: team for berth, team in berths.items() if team or berth in seats}
        best = sum(slot.kind == "best" for slot in slots if slot.stage == name)
        going_on = (stage.advance, stage.best or best) if stage else ()
        return Phase(stage, tables, [], berths, *going_on)

    stages = [None, *records.season.stages] if has_own_table(records) else records.season.stages
    course = [each for each in map(phase, stages) if each.tables or each.ties]
    return [_with_advance(each, course[n + 1 :]) for n, each in enumerate(course)]


def _with_advance(phase: Phase, later: list[Phase]) -> Phase:
    """If a table does not say how many go on towards the title, as many do as there is room for."""
    if phase.advance or not phase.tables or all(each.decides != "title" for each in later):
        return phase
    advance, best = divmod(_room_in(later), len(phase.tables))
    return replace(phase, advance=advance, best=best)


def _room_in(later: list[Phase]) -> int:
    """Each tie puts one team out, until those of the next table are left, or the champion."""
    out = 0
    for phase in later:
        if phase.tables:
            return out + sum(len(left.seats) for left in phase.tables.values())
        out += len(phase.ties) * (phase.decides != "third_place")
        if phase.decides == "title":
            break
    return out + 1


def deciding(course: list[Phase], filled: Filled) -> Phase | None:
    """Where the title is won, as in `honours.champion`."""
    stages = filled.records.season.stages
    name = next((stage.name for stage in stages if stage.decides == "title"), None)
    found = (
        phase for phase in course if phase.name == name and len(phase.tables) + len(phase.ties) == 1
    )
    return next(found, None)
