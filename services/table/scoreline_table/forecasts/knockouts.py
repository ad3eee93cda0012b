"""Play out one knock-out tie in many runs at once."""

import numpy as np

from scoreline_shared.expected_goals import EXTRA_TIME_SHARE
from scoreline_table.forecasts.belief import Ints
from scoreline_table.forecasts.runs import Runs
from scoreline_table.records.season import Fixture
from scoreline_table.records.ties import Tie


def home_side_wins(tie: Tie, home: Ints, away: Ints, runs: Runs) -> Ints:
    """1 or 0 for each run. The sides are those of the last leg. A shoot-out is a coin's toss."""
    two_legs = tie.stage.legs == 2

    def goals(leg: Fixture | None, host: Ints, guest: Ints, length: float = 1) -> Ints:
        if leg and leg.score:
            return np.array(leg.score)[:, None]
        at_home = np.array([float(two_legs)])
        return np.array(runs.play(host[:, None], guest[:, None], at_home, length))[..., 0]

    last = goals(tie.last, home, away)
    # The other leg may not be listed yet.
    other = goals(tie.legs[0] if len(tie.legs) == 2 else None, away, home) * two_legs
    longer = last + goals(None, home, away, EXTRA_TIME_SHARE)

    lead = np.zeros(runs.count, dtype=np.intp)
    for scored, conceded in (last, longer):
        on_aggregate = scored + other[1] - conceded - other[0]
        on_away_goals = (other[1] - conceded) * tie.stage.away_goals
        for margin in (on_aggregate, on_away_goals):
            lead = np.where(lead, lead, margin)
    return np.where(lead, lead > 0, runs.random.integers(2, size=runs.count))
