"""Turn a season's runs into each team's chances."""

from collections.abc import Iterator

import numpy as np

from scoreline_shared.messages import Message
from scoreline_table.bracket.filling import Filled
from scoreline_table.forecasts.course import Phase, course_of, deciding, prospects
from scoreline_table.forecasts.models import TeamChances
from scoreline_table.forecasts.ratings import Ratings
from scoreline_table.forecasts.remaining import Remaining
from scoreline_table.forecasts.simulation import simulate
from scoreline_table.standings.groups import stage_to_show

# The chance given to what is possible, but came up in no run.
_REMOTE = 1e-8
_DIGITS = 9


class Odds:
    def __init__(self, filled: Filled, ratings: Ratings, runs: int) -> None:
        self._filled, self._index = filled, ratings.index
        self._course = course_of(filled)
        self._counts = simulate(filled, self._course, ratings, runs)
        self._prospects = list(prospects(self._course, filled))
        self.runs = self._counts.runs
        self.stage = stage_to_show(filled.records, None)

    def teams(self) -> list[TeamChances]:
        shown = next((phase for phase in self._course if phase.name == self.stage), None)
        rows = [
            row
            for group, left in (shown.tables if shown else {}).items()
            for row in sorted(self._of_table(group, left), key=_mean_place)
        ]
        listed, teams = {row.team_id for row in rows}, self._filled.records.teams
        others = [n for n in self._index if n not in listed and teams[n].withdrawn != "struck_out"]
        rows += [self._row(team) for team in others]
        titles = self.titles()
        for row in rows:
            row.title = titles.get(row.team_id)
            for phase, sure, possible in self._prospects[1:]:
                count = self._counts.reached[phase.name][self._index[row.team_id]]
                chance = self._chance(count, row.team_id in sure, row.team_id in possible)
                row.stages[phase.name or ""] = chance
        return rows if shown else sorted(rows, key=lambda row: -(row.title or 0))

    def titles(self) -> dict[int, float]:
        final = deciding(self._course, self._filled)
        if final is None:
            return {}
        possible = next(teams for phase, _, teams in self._prospects if phase is final)
        sure: set[int] = set()
        for left in final.tables.values():
            if len(left.seats) == len(left.places):
                lines = left.open_places()
                possible = {team for team in lines if 1 in lines[team]}
                sure = possible if len(possible) == 1 else sure
        for tie in final.ties:
            if settled := self._filled.settled.get(tie.id):
                sure = possible = {settled.winner}
        return {
            team: self._chance(self._counts.titles[n], team in sure, team in possible)
            for team, n in self._index.items()
        }

    def notes(self) -> Iterator[Message]:
        tables = [left for phase in self._course for left in phase.tables.values() if left.matches]
        if unlisted := sum(left.unlisted for left in tables):
            yield Message("forecast.unlisted", count=unlisted)
        if any(left.rules.head_to_head_again for left in tables):
            yield Message("forecast.head-to-head-once")
        if tables:
            yield Message("forecast.lots")
        if any(map(_needs_a_draw, self._course[1:])):
            yield Message("forecast.open-draw")
        if any(t.id not in self._filled.settled for phase in self._course for t in phase.ties):
            yield Message("forecast.shoot-outs")

    def _of_table(self, group: str | None, left: Remaining) -> Iterator[TeamChances]:
        counts, size = self._counts, len(left.seats)
        for team, lines in left.open_places().items():
            runs = counts.places[self.stage, group][self._index[team]]
            is_open = np.isin(np.arange(1, size + 1), lines)
            # Teams that end level share their places evenly.
            weights = runs + _REMOTE * self.runs * is_open if left.matches else is_open
            row = self._row(team)
            row.group, row.positions = group, list(np.round(weights / weights.sum(), _DIGITS))
            row.expected_points = round(
                counts.points[self.stage, group][self._index[team]] / self.runs, 2
            )
            for name in dict.fromkeys(zone.name for zone in left.table.season.zones):
                zones = [zone for zone in left.table.season.zones if zone.name == name]
                within = [n - 1 for n in lines if any(zone.holds(n, size) for zone in zones)]
                row.zones[name] = round(weights[within].sum() / weights.sum(), _DIGITS)
            yield row

    def _row(self, team: int) -> TeamChances:
        return TeamChances(team=self._filled.records.teams[team].name, team_id=team)

    def _chance(self, count: float, is_sure: bool, is_possible: bool) -> float:
        if is_sure or not is_possible:
            return float(is_sure)
        return float(np.clip(count / self.runs, _REMOTE, 1 - _REMOTE))


def _mean_place(row: TeamChances) -> float:
    return sum(place * chance for place, chance in enumerate(row.positions))


def _needs_a_draw(phase: Phase) -> bool:
    unknown = (berth.slot for berth, team in phase.berths.items() if not team)
    return any(slot is None or slot.is_vague for slot in unknown)
