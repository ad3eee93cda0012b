"""Many runs of the rest of a season, side by side. Each array has a row for each run."""

from dataclasses import dataclass

import numpy as np

from scoreline_shared.expected_goals import LOW_SCORE_BOND
from scoreline_table.forecasts.belief import DRIFT, FIRST_TEAM, Floats, Ints, log_goals
from scoreline_table.forecasts.ratings import Ratings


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
        return Runs(random, np.insert(strengths, ends, 0, axis=1), stranger=self._teams)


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
        home_goals, away_goals = map(self.random.poisson, means)
        # As in score_chances, a few 0-1s become 1-1 and as many 1-0s become 0-0.
        chance = -LOW_SCORE_BOND * np.where(home_goals, means[1], means[0])
        levelled = (home_goals + away_goals == 1) & (self.random.random(chance.shape) < chance)
        return np.where(levelled, away_goals, home_goals), away_goals
