"""Seasons made without a store, for the model's pure functions."""

from dataclasses import replace
from datetime import date, timedelta

import numpy as np

from scoreline_table.records.season import Fixture, Records, Season, Team
from scoreline_table.schedules.round_robin import round_robin

START = date(2025, 8, 2)


def league(names, meetings=2, start=START, **settings):
    """A round a week, all to play."""
    teams = {n: Team(n, name) for n, name in enumerate(names, 1)}
    pairs = [
        (number, *pair)
        for number, its in enumerate(round_robin(list(teams), meetings), 1)
        for pair in its
    ]
    fixtures = {
        n: Fixture(n, home, away, round=number, kickoff=start + timedelta(weeks=number - 1))
        for n, (number, home, away) in enumerate(pairs, 1)
    }
    return Records(Season("s", "S", **settings), teams=teams, fixtures=fixtures)


def with_scores(records, scores):
    """`scores` are by fixture id."""
    played = {
        n: replace(records.fixtures[n], status="finished", home_score=int(h), away_score=int(a))
        for n, (h, a) in scores.items()
    }
    return replace(records, fixtures=records.fixtures | played)


def played(records, rounds=1000, quality=None, goals=1.35, seed=0):
    """With random results. `quality` is by name, on the scale of log goals."""
    random = np.random.default_rng(seed)

    def score(fixture):
        home, away = (
            (quality or {}).get(records.teams[n].name, 0) for n in (fixture.home, fixture.away)
        )
        return random.poisson(goals * np.exp([home - away + 0.12, away - home - 0.12]))

    fixtures = records.fixtures.values()
    return with_scores(records, {f.id: score(f) for f in fixtures if f.round <= rounds})


def by_team(forecast):
    return {row.team: row for row in forecast.teams}


def match(forecast, home, away):
    return next(each for each in forecast.fixtures if (each.home, each.away) == (home, away))
