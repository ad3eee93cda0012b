"""Play the rest of a season many times, and count how it ends."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from scoreline_table.bracket.berths import Berth
from scoreline_table.bracket.filling import Filled
from scoreline_table.forecasts.belief import Floats, Ints
from scoreline_table.forecasts.course import Phase, TableName, deciding
from scoreline_table.forecasts.knockouts import home_side_wins
from scoreline_table.forecasts.prospects import teams_without_fixtures
from scoreline_table.forecasts.ratings import Ratings
from scoreline_table.forecasts.runs import Doubt, Runs
from scoreline_table.forecasts.tables import PlayedTable
from scoreline_table.records.season import SIDES
from scoreline_table.records.stages import Slot
from scoreline_table.records.ties import Tie

# A season whose runs would play more matches than this in all gets fewer runs.
_MOST_MATCHES = 10_000_000
# Runs are played in batches of about this many matches, which bounds the memory.
_MATCHES_AT_ONCE = 200_000
_SEED = 0

Key = TypeVar("Key")


@dataclass
class Counts:
    """Over all runs. Each array has a row for each team, and a last one for strangers."""

    runs: int
    titles: Floats
    # By stage and group. Places have a column for each place.
    places: dict[TableName, Floats] = field(default_factory=dict)
    points: dict[TableName, Floats] = field(default_factory=dict)
    reached: dict[str | None, Floats] = field(default_factory=dict)


def simulate(filled: Filled, course: list[Phase], ratings: Ratings, runs: int) -> Counts:
    tables = [left for phase in course for left in phase.tables.values()]
    matches = sum(len(left.matches) for left in tables) + len(filled.ties)
    # Ranking a table compares each pair, and its tiebreaks may read each result.
    ranking = sum(len(left.seats) ** 2 // 10 for left in tables)
    size = 1 + len(filled.records.fixtures) + sum(left.unlisted for left in tables) + ranking
    runs = min(runs, max(100, _MOST_MATCHES // size // 100 * 100))
    teams = len(ratings.teams)
    doubt = Doubt(ratings, matches_each=2 * matches / (teams or 1))
    random = np.random.Generator(np.random.SFC64(_SEED))
    counts, batch = Counts(runs, np.zeros(teams + 1)), max(1, _MATCHES_AT_ONCE // size)
    for done in range(0, runs, batch):
        batch_of_runs = doubt.draw(random, min(batch, runs - done))
        _Season(filled, ratings.index, batch_of_runs, counts).play(course)
    return counts


class _Season:
    """One batch of runs. Teams are indices, in arrays with an entry for each run."""

    def __init__(self, filled: Filled, index: dict[int, int], runs: Runs, counts: Counts) -> None:
        self._filled, self._index, self._runs, self._counts = filled, index, runs, counts
        self._rows = np.arange(runs.count)
        self._seated: dict[Berth, Ints] = {}
        self._tables: dict[str | None, dict[str | None, PlayedTable]] = defaultdict(dict)
        self._ties: dict[int, dict[str, Ints]] = {}
        # Who can be drawn into the next stage, and into a match for third place.
        self._waiting, self._beaten = self._nobody(), self._nobody()
        self._waiting[:, [index[team] for team in teams_without_fixtures(filled)]] = True
        # Each team's place in its last table. Where some get a bye, the best do.
        self._seeds = np.zeros(self._waiting.shape)

    def play(self, course: list[Phase]) -> None:
        final = deciding(course, self._filled)
        for phase in course:
            self._seat(phase)
            winners = self._play_ties(phase) if phase.ties else self._play_tables(phase)
            present = self._nobody()
            for berth in phase.berths:
                present[self._rows, self._seated[berth]] = True
            _add(self._counts.reached, phase.name, present.sum(axis=0) * 1.0)
            if phase is final:
                self._counts.titles += self._count(winners)

    def _seat(self, phase: Phase) -> None:
        """A side that no result decides is drawn from those that are left."""
        pool = (self._beaten if phase.decides == "third_place" else self._waiting).copy()
        undrawn = []
        for berth, team in phase.berths.items():
            found = self._same(team) if team else self._from_slot(berth.slot)
            if found is not None:
                self._seated[berth] = found
                pool[self._rows, found] = False
            elif not (berth.slot and berth.slot.fixture in self._filled.ties):
                undrawn.append(berth)
        if undrawn:
            self._seated.update(zip(undrawn, self._draw(pool, len(undrawn)).T, strict=True))

    def _draw(self, pool: NDArray[np.bool], count: int) -> Ints:
        random, stranger = self._runs.random, self._runs.stranger
        pool[:, stranger] = False
        lots = np.where(pool, random.random(pool.shape) - self._seeds, np.inf)
        order = np.argsort(lots, axis=1)[:, :count]
        drawn = np.full((len(pool), count), stranger)
        found = np.take_along_axis(pool, order, axis=1)
        drawn[:, : order.shape[1]] = np.where(found, order, stranger)
        return random.permuted(drawn, axis=1)

    def _from_slot(self, slot: Slot | None) -> Ints | None:
        if slot is None:
            return None
        if slot.fixture in self._filled.ties:
            return self._ties.get(self._filled.ties[slot.fixture].id, {}).get(slot.kind)
        tables = self._tables[slot.stage]
        if slot.kind == "place" and slot.place and slot.group in tables:
            found = tables[slot.group].order[:, slot.place - 1 : slot.place]
        elif slot.place and slot.rank:
            found = self._best(slot.stage, slot.place)[:, slot.rank - 1 : slot.rank]
        else:
            return None
        return found[:, 0] if found.size else None

    def _best(self, stage: str | None, place: int) -> Ints:
        """The teams in that place of each group, best first."""
        tables = [each for each in self._tables[stage].values() if each.order.shape[1] >= place]
        if not tables:
            return np.empty((self._runs.count, 0), dtype=np.intp)
        figures = np.stack([each.figures(place) for each in tables], axis=2)
        lots = self._runs.random.random(figures.shape[1:])
        teams = np.column_stack([each.order[:, place - 1] for each in tables])
        return np.take_along_axis(teams, np.lexsort([lots, *-figures[::-1]]), axis=1)

    def _play_tables(self, phase: Phase) -> Ints:
        rows = self._rows[:, None]
        for group, left in phase.tables.items():
            teams = {
                s: self._same(s) if isinstance(s, int) else self._seated[s] for s in left.seats
            }
            played = self._tables[phase.name][group] = PlayedTable(left, teams, self._runs)
            places = np.column_stack([self._count(column) for column in played.order.T])
            _add(self._counts.places, (phase.name, group), places)
            points = self._count(played.order.ravel(), played.points.ravel())
            _add(self._counts.points, (phase.name, group), points)
            self._seeds[rows, played.order] = np.arange(len(teams))
            self._waiting[rows, played.order] = np.arange(len(teams)) < phase.advance
        if phase.best:
            self._waiting[rows, self._best(phase.name, phase.advance + 1)[:, : phase.best]] = True
        return played.order[:, 0]

    def _play_ties(self, phase: Phase) -> Ints:
        beaten = self._nobody()
        for tie in phase.ties:
            home, away = (self._side(self._filled.berths[tie.last.id, side]) for side in SIDES)
            winner = self._winner(tie, home, away)
            loser = home + away - winner
            self._ties[tie.id] = {"winner": winner, "loser": loser}
            self._waiting[self._rows, winner] = phase.decides is None
            self._waiting[self._rows, loser], beaten[self._rows, loser] = False, True
        if phase.decides is None:
            self._beaten = beaten
        return winner

    def _side(self, berth: Berth) -> Ints:
        """One that a tie of its own stage feeds is known only once that is played."""
        if berth not in self._seated:
            found = self._from_slot(berth.slot)
            self._seated[berth] = self._same(None) if found is None else found
        return self._seated[berth]

    def _winner(self, tie: Tie, home: Ints, away: Ints) -> Ints:
        if settled := self._filled.settled.get(tie.id):
            return self._same(settled.winner)
        gone = [self._index[n] for n, team in self._filled.records.teams.items() if team.withdrawn]
        wins = home_side_wins(tie, home, away, self._runs) | np.isin(away, gone)
        return np.where(wins & ~np.isin(home, gone), home, away)

    def _same(self, team: int | None) -> Ints:
        return np.full(self._runs.count, self._index[team] if team else self._runs.stranger)

    def _nobody(self) -> NDArray[np.bool]:
        return np.zeros((self._runs.count, self._runs.stranger + 1), dtype=bool)

    def _count(self, teams: Ints, weights: Floats | None = None) -> Floats:
        return np.bincount(teams, weights, self._runs.stranger + 1) * 1.0


def _add(totals: dict[Key, Floats], key: Key, more: Floats) -> None:
    totals[key] = totals.get(key, 0) + more
