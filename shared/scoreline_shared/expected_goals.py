"""The model's view of the coming matches, as the table service hands it to the predictions service.

It travels apart from the snapshot, so that a result never waits for a forecast.
"""

import math

from pydantic import BaseModel, ConfigDict

# Scores further than this above the mean are left out.
_TAIL_DEVIATIONS = 5
# Dixon and Coles's correction: 0-0 and 1-1 are likelier than two independent counts would be.
LOW_SCORE_BOND = -0.06
# Thirty minutes, at the rate of the ninety.
EXTRA_TIME_SHARE = 30 / 90


class Decider(BaseModel):
    """A match that settles a tie, and so can go to extra time."""

    model_config = ConfigDict(frozen=True)

    # What its home side and its away side scored in the first leg.
    first_leg: tuple[int, int] = (0, 0)
    away_goals_rule: bool = False

    def is_level_at(self, home: int, away: int) -> bool:
        first_home, first_away = self.first_leg
        level = home + first_home == away + first_away
        return level and (away == first_home or not self.away_goals_rule)


class MatchGoals(BaseModel):
    # The fixture's own, as in the snapshot.
    uid: str
    home: str
    away: str
    # Expected in 90 minutes.
    home_goals: float
    away_goals: float
    # False if too little is known of the two teams for chances to be shown.
    informed: bool
    decider: Decider | None = None


class ExpectedGoals(BaseModel):
    """`GET /internal/seasons/{id}/expected-goals`: the matches to play whose teams are known."""

    # The ETag. It changes with any change to the season, or to one before it.
    version: str
    season_uid: str
    matches: list[MatchGoals]


def _poisson(mean: float) -> list[float]:
    chances = [math.exp(-mean)]
    for goals in range(1, 3 + int(mean + _TAIL_DEVIATIONS * math.sqrt(mean))):
        chances.append(chances[-1] * mean / goals)
    return chances


def score_chances(home_goals: float, away_goals: float) -> list[list[float]]:
    """The chance of each score, by the home side's goals and then the away side's."""
    away = _poisson(away_goals)
    grid = [[home * other for other in away] for home in _poisson(home_goals)]
    moved = min(-LOW_SCORE_BOND * grid[1][1], grid[0][1], grid[1][0])
    grid[0][0] += moved
    grid[1][1] += moved
    grid[0][1] -= moved
    grid[1][0] -= moved
    total = sum(map(sum, grid))
    return [[chance / total for chance in row] for row in grid]


def outcome_chances(home_goals: float, away_goals: float) -> tuple[float, float, float]:
    """Of a home win, a draw and an away win."""
    grid = score_chances(home_goals, away_goals)
    home_win = sum(sum(row[:goals]) for goals, row in enumerate(grid))
    draw = sum(row[goals] for goals, row in enumerate(grid) if goals < len(row))
    return home_win, draw, max(0.0, 1 - home_win - draw)
