"""The way from here to the end of a season, stage by stage, and what is already sure of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from graphlib import TopologicalSorter

from scoreline_table.bracket.berths import Berth
from scoreline_table.bracket.filling import Filled
from scoreline_table.forecasts.ratings import on_neutral_ground
from scoreline_table.forecasts.remaining import Remaining, remaining
from scoreline_table.records.season import NOBODY, SIDES
from scoreline_table.records.stages import Stage
from scoreline_table.records.ties import Tie, feeding
from scoreline_table.standings.groups import has_own_table, tables_of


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
        best = sum(slot.kind == "best" for slot in slots if slot.stage == name)
        going_on = (stage.advance, stage.best or best) if stage else ()
        return Phase(stage, {g: t for g, t in tables.items() if t.seats}, [], berths, *going_on)

    stages = [None, *records.season.stages] if has_own_table(records) else records.season.stages
    return [each for each in map(phase, stages) if each.tables or each.ties]


def deciding(course: list[Phase], filled: Filled) -> Phase | None:
    """Where the title is won, as in `honours.champion`."""
    stages = filled.records.season.stages
    name = next((stage.name for stage in stages if stage.decides == "title"), None)
    found = (
        phase for phase in course if phase.name == name and len(phase.tables) + len(phase.ties) == 1
    )
    return next(found, None)


def prospects(course: list[Phase], filled: Filled) -> Iterator[tuple[Phase, set[int], set[int]]]:
    """Each stage, with the teams that are sure to play in it and those that still might.

    Where it cannot tell, a team might.
    """
    records = filled.records
    placed = {team for each in records.fixtures.values() for team in (each.home, each.away)}
    # Who could be drawn into the next stage, and into a match for third place.
    waiting, last_chance = records.teams.keys() - placed, set[int]()
    # By stage and group, then by team.
    places: dict[tuple[str | None, str | None], dict[int, range]] = {}
    might: dict[Berth, set[int]] = {}

    def could_take(berth: Berth, is_for_losers: bool) -> set[int]:
        slot = berth.slot
        if slot and slot.fixture in filled.ties:
            tie = filled.ties[slot.fixture]
            return set().union(*(might.get(filled.berths[tie.id, side], ()) for side in SIDES))
        if not (slot and slot.place):
            return last_chance if is_for_losers else waiting
        groups = slot.groups or ([slot.group] if slot.kind == "place" else None)
        return {
            team
            for (stage, group), table in places.items()
            if stage == slot.stage and (groups is None or group in groups)
            for team, lines in table.items()
            if slot.place in lines
        }

    for phase in course:
        by_tie = [filled.berths[tie.id, side] for tie in phase.ties for side in SIDES]
        for berth in by_tie or phase.berths:
            team = phase.berths[berth]
            might[berth] = {team} if team else could_take(berth, phase.decides == "third_place")
        possible = set[int]().union(*(might[berth] for berth in phase.berths))
        given = {
            (s.stage, s.group, s.place) for b in phase.berths if (s := b.slot) and s.kind == "place"
        }
        sure = phase.teams | {
            team
            for where, table in places.items()
            for team, lines in table.items()
            if team in possible and all((*where, line) in given for line in lines)
        }
        yield phase, sure, possible

        waiting = waiting | possible
        for group, left in phase.tables.items():
            open_places = left.open_places()
            if len(left.seats) > len(left.places):
                open_places |= dict.fromkeys(possible, range(1, len(left.seats) + 1))
            places[phase.name, group] = open_places
            last = phase.advance + bool(phase.best) if phase.advance else len(left.seats)
            waiting |= open_places.keys()
            waiting -= {team for team, lines in open_places.items() if lines.start > last}
        settled = [filled.settled[tie.id] for tie in phase.ties if tie.id in filled.settled]
        waiting -= {each.loser for each in settled}
        if phase.decides is None:
            last_chance = possible - {each.winner for each in settled}
