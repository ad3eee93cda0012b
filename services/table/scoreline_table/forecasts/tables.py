"""Play out one table in many runs at once, and rank each run by the table's rules."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from scoreline_table.forecasts.belief import Floats, Ints, of_teams
from scoreline_table.forecasts.remaining import Remaining, Seat
from scoreline_table.forecasts.runs import Runs
from scoreline_table.records.rules import Points, Split
from scoreline_table.standings import splits
from scoreline_table.standings.ranking import (
    HEAD_TO_HEAD,
    OPPONENTS,
    carried_from_split,
    own_results_steps,
)

# More than any step's values can differ by.
_STEP = 1e9


@dataclass(frozen=True)
class _Games:
    """Matches as one side sees them. An array that is the same in all runs has one dimension."""

    seat: Ints
    opponent: Ints
    is_away: Ints
    scored: Ints
    conceded: Ints
    # 1 for a win, 0 for a draw and -1 for a loss. A walkover has one without goals.
    result: Ints

    def of_runs(self, runs: Ints) -> "_Games":
        return _Games(*(each[runs] if each.ndim == 2 else each for each in vars(self).values()))

    def totals(self, values: Ints | Floats, seats: int) -> Floats:
        if self.seat.ndim == 1:
            # Whole numbers of this size are exact in single precision.
            ones = np.eye(seats, dtype=np.float32)[self.seat]
            return np.asarray(values.astype(np.float32) @ ones, dtype=float)
        cells = self.seat + seats * np.arange(len(self.seat))[:, None]
        weights = np.broadcast_to(values, cells.shape).ravel()
        return np.bincount(cells.ravel(), weights, seats * len(cells)).reshape(-1, seats) * 1.0


_MEASURES: dict[str, Callable[[_Games, Points], Ints]] = {
    "points": lambda games, worth: (
        np.int16(worth.draw)
        + np.int16(worth.win - worth.draw) * (games.result > 0)
        + np.int16(worth.loss - worth.draw) * (games.result < 0)
    ),
    "goal_difference": lambda games, _: games.scored - games.conceded,
    "goals_for": lambda games, _: games.scored,
    "wins": lambda games, _: np.maximum(games.result, 0),
    "away_goals": lambda games, _: games.scored * games.is_away,
    "away_wins": lambda games, _: np.maximum(games.result, 0) * games.is_away,
    "fewest_games": lambda games, _: -np.ones_like(games.seat),
}


class PlayedTable:
    """`order` has the index of the team in each place, and `points` has their points."""

    def __init__(self, left: Remaining, occupants: Mapping[Seat, Ints], runs: Runs) -> None:
        self._left, self._rules, self._runs = left, left.rules, runs
        self._seats = {seat: n for n, seat in enumerate(left.seats)}
        self._teams = np.column_stack([occupants[seat] for seat in self._seats])
        self._games = [self._results()]
        # Points that no game accounts for: adjustments, and halving at a split.
        self._extra = self._by_seat(
            {t: p.standing.tally.adjustment for t, p in left.standing.items()}
        )
        # What a split leaves each team with, by the name of the step that reads it.
        self._carried: dict[str, Floats] = {}

        pairs = sorted((self._seats[m.home], self._seats[m.away], m.at_home) for m in left.matches)
        home, away, at_home = np.array(pairs, dtype=np.intp).reshape(-1, 3).T
        self._play(home, away, at_home * 1.0)
        if (split := self._rules.split) and left.will_split:
            self._play_split(split)
        elif split and left.has_split:
            self._take_split(split)
        self._order = self._ranked()
        self.order = np.take_along_axis(self._teams, self._order, axis=1)
        self.points = of_teams(self._points(), self._order)

    def figures(self, place: int) -> list[Floats]:
        """What ranks the team in that place against those of other groups, weightiest first."""
        steps = [step for step in own_results_steps(self._rules.steps) if step in _MEASURES]
        every = [self._points(), *(self._total(step, self._games) for step in steps)]
        return [of_teams(each, self._order[:, [place - 1]])[:, 0] for each in every]

    def _by_seat(self, values: Mapping[int, float]) -> Floats:
        row = [values.get(seat, 0) if isinstance(seat, int) else 0 for seat in self._seats]
        return np.tile(np.array(row, dtype=float), (self._runs.count, 1))

    def _results(self) -> _Games:
        rows = [
            (
                self._seats[game.team],
                self._seats[game.opponent],
                game.venue == "away",
                game.goals_for,
                game.goals_against,
                "LDW".index(game.letter) - 1,
            )
            for place in self._left.places
            for game in place.standing.games
        ]
        return _Games(*np.array(rows, dtype=np.int16).reshape(-1, 6).T)

    def _play(self, home: Ints, away: Ints, at_home: Floats) -> None:
        is_fixed = all(isinstance(seat, int) for seat in self._seats)
        teams = [
            self._teams[0][side] if is_fixed else of_teams(self._teams, side)
            for side in (home, away)
        ]
        scored, conceded = self._runs.play(teams[0], teams[1], at_home)
        result, zeros = np.sign(scored - conceded), np.zeros(len(at_home), dtype=np.int16)
        self._games.append(_Games(home, away, zeros, scored, conceded, result))
        self._games.append(_Games(away, home, zeros + 1, conceded, scored, -result))

    def _play_split(self, split: Split) -> None:
        order, points = self._ranked(), self._points()
        places = np.argsort(order, axis=1)
        groups = np.array(list(splits.groups_by_line(split, len(self._seats))))
        halves = np.array([split.halves(group) for group in groups])[places]
        kept = np.where(halves, (points + (split.halve == "up")) // 2, points)
        self._extra = self._extra + kept - points
        self._carried = {
            "split": -1.0 * groups[places],
            "half_point": halves * (points - 2 * kept),
            "place_at_split": -1.0 * places,
        }
        lines = [
            (one, other) if (one + other + meeting) % 2 else (other, one)
            for one, other in combinations(range(len(groups)), 2)
            if groups[one] == groups[other]
            for meeting in range(self._rules.meetings_after_split)
        ]
        home, away = np.array(lines, dtype=np.intp).reshape(-1, 2).T
        self._play(order[:, home], order[:, away], np.ones(len(lines)))

    def _take_split(self, split: Split) -> None:
        table = self._left.table
        standings = [place.standing for place in self._left.places]
        carried = carried_from_split(standings, table.season, list(table.adjustments.values()))
        self._extra = self._extra + self._by_seat({t: c.halving for t, c in carried.items()})
        self._carried = {
            "split": self._by_seat({t: -c.group for t, c in carried.items()}),
            "half_point": self._by_seat({t: c.half_point for t, c in carried.items()}),
            "place_at_split": self._by_seat({t: -c.position for t, c in carried.items()}),
        }

    def _total(self, measure: str, games: Sequence[_Games]) -> Floats:
        return self._sum(games, lambda each: _MEASURES[measure](each, self._rules.points))

    def _sum(self, games: Sequence[_Games], values: Callable[[_Games], Ints | Floats]) -> Floats:
        return np.asarray(sum(each.totals(values(each), len(self._seats)) for each in games))

    def _points(self) -> Floats:
        return self._total("points", self._games) + self._extra

    def _ranked(self) -> Ints:
        """The seat in each place. Teams that stay level draw lots."""
        behind: Floats = np.zeros(self._teams.shape)
        for values in self._before_tiebreaks():
            behind = _behind(behind, values)
        if self._left.is_over:
            return self._lots(behind)
        among = behind
        for step in self._rules.steps:
            # Places add up to less where teams share one.
            tied = np.flatnonzero(behind.sum(axis=1) < sum(range(len(self._seats))))
            if not tied.size:
                break
            behind = behind.copy()
            behind[tied] = _behind(behind[tied], self._values(step, tied, among[tied]))
            among = among if step.startswith(HEAD_TO_HEAD) else behind
        return self._lots(behind)

    def _before_tiebreaks(self) -> Iterator[Floats]:
        """What ranks the seats, weightiest first."""
        if "split" in self._carried:
            yield self._carried["split"]
        if final := self._left.final_places:
            yield self._by_seat({team: -lines.start for team, lines in final.items()})
        points = self._points()
        if "points_per_game" in self._rules.steps:
            yield points / np.maximum(1, -self._total("fewest_games", self._games))
        yield points
        if "half_point" in self._carried:
            yield self._carried["half_point"]

    def _lots(self, behind: Floats) -> Ints:
        return np.argsort(behind + self._runs.random.random(behind.shape), axis=1)

    def _values(self, step: str, runs: Ints, among: Floats) -> Floats:
        """Each seat's value in those runs. Seats that are equal in `among` form a mini-table."""
        if step in self._carried:
            return self._carried[step][runs]
        name = step.removeprefix(HEAD_TO_HEAD).removeprefix(OPPONENTS)
        if name not in _MEASURES:
            return np.zeros_like(among)
        games = [each.of_runs(runs) for each in self._games]
        if step.startswith(HEAD_TO_HEAD):
            level = among.astype(np.int16)
            return self._sum(
                games,
                lambda each: (
                    _MEASURES[name](each, self._rules.points)
                    * (of_teams(level, each.seat) == of_teams(level, each.opponent))
                ),
            )
        own = self._total(name, games) + np.zeros_like(among)
        if step.startswith(OPPONENTS):
            own += self._extra[runs] * (name == "points")
            return self._sum(games, lambda each: of_teams(own, each.opponent))
        return own


def _behind(before: Floats, values: Floats) -> Floats:
    """How many teams each is behind, once `values` have parted those that were level."""
    keys = values - before * _STEP
    return np.asarray((keys[:, None, :] > keys[:, :, None]).sum(axis=2), dtype=float)
