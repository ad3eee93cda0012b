"""penaltyblog's Dixon-Coles model, in an environment of its own: JSON in, JSON out.

Each job is the results so far, as [days ago, home, away, goals, goals], and the pairs to forecast.
"""

import json
import sys

import numpy as np
from penaltyblog.models import DixonColesGoalModel

# A day. It is the rate that penaltyblog's own weights default to.
DECAY = 0.0018


def forecast(results: list[list[object]], pairs: list[list[str]]) -> list[list[float] | None]:
    """None for a team that it has not seen."""
    ages, home, away, home_goals, away_goals = map(np.array, zip(*results, strict=True))
    model = DixonColesGoalModel(home_goals, away_goals, home, away, np.exp(-DECAY * ages))
    model.fit()
    known = {*home, *away}
    return [
        list(model.predict(*pair).home_draw_away) if known >= set(pair) else None for pair in pairs
    ]


json.dump([forecast(*job) for job in json.load(sys.stdin)], sys.stdout)
