"""Turn a season's runs into each team's chances."""

from collections.abc import Iterator

import numpy as np

from scoreline_shared.limits import MAX_FIXTURES
from scoreline_shared.messages import Message
from scoreline_table.bracket.filling import Filled
from scoreline_table.forecasts.belief import Floats
from scoreline_table.forecasts.course import Phase, course_of, deciding
from scoreline_table.forecasts.models import TeamChances
from scoreline_table.forecasts.prospects import Prospect, prospects, title_prospect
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
        self._tables = [left for phase in self._course for left in phase.tables.values()]
        # With no match to play, every run would end as the table stands, although it is not over.
        self._can_tell = all(left.matches for left in self._tables if left.is_endless)
        self._counts = simulate(filled, self._course, ratings, runs if self._can_tell else 0)
        self._prospects = prospects(self._course, filled)
        self._final = deciding(self._course, filled)
        self.runs = self._counts.runs
        self.stage = stage_to_show(filled.records, None)

    def teams(self) -> list[TeamChances]:
        if not self._can_tell:
            return list(map(self._row, self._index))
        shown = next((phase for phase in self._course if phase.name == self.stage), None)
        rows = [
            row
            for group, left in (shown.tables if shown else {}).items()
            for row in sorted(self._of_table(group, left), key=_mean_place)
        ]
        listed, teams = {row.team_id for row in rows}, self._filled.records.teams
        others = [n for n in self._index if n not in listed and teams[n].withdrawn != "struck_out"]
        rows += [self._row(team) for team in others]
        titles, stages = self.titles(), self._stages()
        for row in rows:
            row.title = titles.get(row.team_id)
            row.stages = {name: chances[row.team_id] for name, chances in stages.items()}
        return rows if shown else sorted(rows, key=lambda row: -(row.title or 0))

    def titles(self) -> dict[int, float]:
        if self._final is None or not self._can_tell:
            return {}
        finalists = self._prospects[self._final.name].possible
        prospect = title_prospect(self._final, finalists, self._filled)
        return self._chances(self._counts.titles, prospect)

    def notes(self) -> Iterator[Message]:
        if not self._can_tell:
            yield Message("forecast.cannot-tell", limit=MAX_FIXTURES)
            return
        tables = [left for left in self._tables if not left.is_over]
        ties = (tie for phase in (*self._course[:1], *self._foreseen()) for tie in phase.ties)
        unsettled = any(tie.id not in self._filled.settled for tie in ties)
        if unlisted := sum(left.unlisted for left in tables):
            yield Message("forecast.unlisted", count=unlisted)
        if any(left.is_endless for left in tables):
            yield Message("forecast.listed-only")
        if any(left.rules.head_to_head_again for left in tables):
            yield Message("forecast.head-to-head-once")
        if tables:
            yield Message("forecast.lots")
        if self._final is None and (tables or unsettled):
            yield Message("forecast.no-final")
        if any(map(_needs_a_draw, self._foreseen())):
            yield Message("forecast.open-draw")
        if unsettled:
            yield Message("forecast.shoot-outs")

    def _foreseen(self) -> Iterator[Phase]:
        """The later stages, but for those of which nothing says who could play in them.

        After a league that gives the title, a side that nothing names could be from its top, its
        bottom or another division.
        """
        is_league = self._final is not None and self._final.stage is None
        for phase in self._course[1:]:
            *teams, strangers = self._counts.reached[phase.name]
            if any(teams) and not (is_league and strangers):
                yield phase

    def _stages(self) -> dict[str, dict[int, float]]:
        return {
            name: self._chances(self._counts.reached[name], self._prospects[name])
            for phase in self._foreseen()
            if (name := phase.name)
        }

    def _of_table(self, group: str | None, left: Remaining) -> Iterator[TeamChances]:
        table, size = (self.stage, group), len(left.seats)
        for team, lines in left.open_places().items():
            runs = self._counts.places[table][self._index[team]]
            is_open = np.isin(np.arange(1, size + 1), lines)
            # Teams that end level share their places evenly.
            weights = is_open if team in left.final_places else runs + _REMOTE * self.runs * is_open
            points = self._counts.points[table][self._index[team]]
            row = self._row(team)
            row.group, row.positions = group, list(np.round(weights / weights.sum(), _DIGITS))
            row.expected_points = round(points / self.runs, 2)
            for name in dict.fromkeys(zone.name for zone in left.table.season.zones):
                zones = [zone for zone in left.table.season.zones if zone.name == name]
                within = [n - 1 for n in lines if any(zone.holds(n, size) for zone in zones)]
                row.zones[name] = round(weights[within].sum() / weights.sum(), _DIGITS)
            yield row

    def _row(self, team: int) -> TeamChances:
        return TeamChances(team=self._filled.records.teams[team].name, team_id=team)

    def _chances(self, counts: Floats, prospect: Prospect) -> dict[int, float]:
        shares = np.clip(counts / self.runs, _REMOTE, 1 - _REMOTE)
        chances = dict.fromkeys(self._index, 0.0)
        chances |= {team: float(shares[self._index[team]]) for team in prospect.possible}
        return chances | dict.fromkeys(prospect.sure, 1.0)


def _mean_place(row: TeamChances) -> float:
    return sum(place * chance for place, chance in enumerate(row.positions))


def _needs_a_draw(phase: Phase) -> bool:
    unknown = (berth.slot for berth, team in phase.berths.items() if not team)
    return any(slot is None or slot.is_vague for slot in unknown)
