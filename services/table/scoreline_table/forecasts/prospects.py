"""Who is sure to play in each stage, and who still might. Where it cannot tell, a team might."""

from typing import NamedTuple

from scoreline_table.bracket.berths import Berth
from scoreline_table.bracket.filling import Filled
from scoreline_table.forecasts.course import Phase, TableName
from scoreline_table.records.season import SIDES
from scoreline_table.records.stages import Slot


class Prospect(NamedTuple):
    sure: set[int]
    possible: set[int]


def prospects(course: list[Phase], filled: Filled) -> dict[str | None, Prospect]:
    """By stage."""
    walk, found = _Walk(filled), {}
    for phase in course:
        found[phase.name] = walk.enter(phase)
        walk.leave(phase, found[phase.name].possible)
    return found


def title_prospect(final: Phase, finalists: set[int], filled: Filled) -> Prospect:
    for tie in final.ties:
        if settled := filled.settled.get(tie.id):
            return Prospect({settled.winner}, {settled.winner})
    for left in final.tables.values():
        if left.teams_known:
            possible = {team for team, lines in left.open_places().items() if 1 in lines}
            return Prospect(possible if len(possible) == 1 else set(), possible)
    return Prospect(set(), finalists)


def teams_without_fixtures(filled: Filled) -> set[int]:
    records = filled.records
    placed = {team for each in records.fixtures.values() for team in (each.home, each.away)}
    return records.teams.keys() - placed


class _Walk:
    """Through the stages in order, with what those behind have left open."""

    def __init__(self, filled: Filled) -> None:
        self._filled = filled
        self._might_take: dict[Berth, set[int]] = {}
        self._open_places: dict[TableName, dict[int, range]] = {}
        # Who could be drawn into the next stage, and into a match for third place.
        self._waiting, self._beaten = teams_without_fixtures(filled), set[int]()

    def enter(self, phase: Phase) -> Prospect:
        by_tie = [self._filled.berths[tie.id, side] for tie in phase.ties for side in SIDES]
        undrawn = self._beaten if phase.decides == "third_place" else self._waiting
        for berth in by_tie or phase.berths:
            team = phase.berths[berth]
            self._might_take[berth] = {team} if team else self._through(berth.slot, undrawn)
        possible = set[int]().union(*(self._might_take[berth] for berth in phase.berths))
        return Prospect(phase.teams | (self._qualified(phase) & possible), possible)

    def leave(self, phase: Phase, possible: set[int]) -> None:
        waiting = self._waiting | possible
        for group, left in phase.tables.items():
            places = left.open_places()
            if not left.teams_known:
                places |= dict.fromkeys(possible, range(1, len(left.seats) + 1))
            self._open_places[phase.name, group] = places
            waiting |= places.keys()
            # The phase's figure may be a guess, and the stage's is not.
            if phase.stage and phase.stage.advance:
                last = phase.advance + bool(phase.best)
                waiting -= {team for team, lines in places.items() if lines.start > last}
        settled = [each for tie in phase.ties if (each := self._filled.settled.get(tie.id))]
        self._waiting = waiting - {each.loser for each in settled}
        if phase.decides is None:
            self._beaten = possible - {each.winner for each in settled}

    def _through(self, slot: Slot | None, undrawn: set[int]) -> set[int]:
        if slot and slot.fixture in self._filled.ties:
            tie = self._filled.ties[slot.fixture]
            sides = (self._filled.berths[tie.id, side] for side in SIDES)
            return set().union(*(self._might_take.get(side, ()) for side in sides))
        if not (slot and slot.place):
            return undrawn
        groups = slot.groups or ([slot.group] if slot.kind == "place" else None)
        return {
            team
            for (stage, group), places in self._open_places.items()
            if stage == slot.stage and (groups is None or group in groups)
            for team, lines in places.items()
            if slot.place in lines
        }

    def _qualified(self, phase: Phase) -> set[int]:
        """Those whose every open place leads to this stage."""
        slots = (berth.slot for berth in phase.berths)
        given = {(s.stage, s.group, s.place) for s in slots if s and s.kind == "place"}
        return {
            team
            for table, places in self._open_places.items()
            for team, lines in places.items()
            if all((*table, line) in given for line in lines)
        }
