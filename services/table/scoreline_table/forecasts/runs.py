"""Many runs of the rest of a season, side by side. Each array has a row for each run."""

from dataclasses import dataclass

import numpy as np

from scoreline_shared.expected_goals import LOW_SCORE_BOND
from scoreline_table.forecasts.belief import DRIFT, FIRST_TEAM, Floats, Ints, log_goals
from scoreline_table.forecasts.ratings import Ratings

# Beyond this mean, single precision loses the chances of the lowest counts.
_MOST_GOALS_COUNTED = 25
_NEGLIGIBLE = 1e-9


class Doubt:
    """The strengths that the teams might have, on average, over so many more matches each."""

    def __init__(self, ratings: Ratings, matches_each: float) -> None:
        self._teams = len(ratings.teams)
        self._mean, covariance = ratings.belief.merged()
        qualities = FIRST_TEAM + np.arange(self._teams)
        # The mean of a random walk has a third of the variance of its end.
        covariance[qualities, qualities] += DRIFT**2 * matches_each / 3
        self._root = np.linalg.cholesky(covariance)

    def draw(self, random: np.random.Generator, count: int) -> "Runs":
        strengths = self._mean + random.standard_normal((count, len(self._mean))) @ self._root.T
        ends = [FIRST_TEAM + self._teams, len(self._mean)]
        # Single precision is ample for these, and halves the time.
        strengths = np.insert(strengths.astype(np.float32), ends, 0, axis=1)
        return Runs(random, strengths, stranger=self._teams)


@dataclass(frozen=True)
class Runs:
    random: np.random.Generator
    strengths: Floats
    # The index of an average team, which stands in for any that the season does not have.
    stranger: int

    @property
    def count(self) -> int:
        return len(self.strengths)

    def play(self, home: Ints, away: Ints, at_home: Floats, length: float = 1) -> tuple[Ints, Ints]:
        """Each side's goals. `length` is a share of 90 minutes."""
        means = [length * np.exp(side) for side in log_goals(self.strengths, home, away, at_home)]
        home_goals, away_goals = map(self._poisson, means)
        # As in score_chances, a few 0-1s become 1-1 and as many 1-0s become 0-0.
        chance = -LOW_SCORE_BOND * (home_goals * means[1] + away_goals * means[0])
        levelled = (home_goals + away_goals == 1) & (self._lots(chance) < chance)
        return home_goals + levelled * (away_goals - home_goals), away_goals

    def _lots(self, like: Floats) -> Floats:
        return self.random.random(like.shape, dtype=np.float32)

    def _poisson(self, means: Floats) -> Ints:
        """numpy's own takes three times as long, which would be most of a forecast."""
        if means.max(initial=0) > _MOST_GOALS_COUNTED:
            return self.random.poisson(means)
        flat = means.ravel()
        chance = np.exp(-flat)
        return _more_goals(0, flat, chance, self._lots(flat) - chance).reshape(means.shape)


def _more_goals(so_far: int, means: Floats, chance: Floats, left: Floats) -> Ints:
    """Each count in turn takes its chance off a lot, and the one that uses the lot up is drawn.

    `chance` is that of `so_far` goals. After a few more, it goes on with only the lots left over.
    """
    more = np.zeros(len(means), dtype=np.int16)
    for goals in range(so_far + 1, so_far + 6):
        more += left > 0
        chance *= means * (1 / goals)
        left -= chance
    if (rest := np.flatnonzero((left > 0) & (chance > _NEGLIGIBLE))).size:
        more[rest] += _more_goals(goals, means[rest], chance[rest], left[rest])
    return more
