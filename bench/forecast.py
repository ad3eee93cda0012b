"""How good the forecasts are. Each Monday the model forecasts the week, knowing nothing later."""

import json
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from bench import forecast_cost, history
from bench.history import Chances, History
from bench.report import Row
from scoreline_shared.expected_goals import outcome_chances, score_chances
from scoreline_table.forecasts.answers import forecast
from scoreline_table.forecasts.past import as_it_was
from scoreline_table.forecasts.ratings import rate, rate_seasons
from scoreline_table.records.presets import preset, up_and_down
from scoreline_table.records.rules import Rules
from scoreline_table.records.season import Fixture, Records, Score
from scoreline_table.standings.groups import places_in

PEER = Path(sys.prefix) / "penaltyblog" / "bin" / "python"
FLAT = (1 / 3, 1 / 3, 1 / 3)


@dataclass(frozen=True)
class Call:
    """What each said of one match, and its score."""

    score: Score
    goals: tuple[float, float]
    bookmaker: Chances
    peer: Chances = FLAT

    @property
    def ours(self) -> Chances:
        return outcome_chances(*self.goals)


def measure(folder: Path) -> Iterator[Row]:
    yield from forecast_cost.measure(folder)
    if not history.DATA.is_dir():
        print("The forecast part needs the real files at ../shared/data.", file=sys.stderr)
        return
    top = [
        history.league("E0", preset("premier-league")),
        history.league("D1", preset("bundesliga")),
    ]
    league_one, norway = history.league("E2", Rules(zones=up_and_down(2, 6, 4))), history.norway()
    by_year = [_after(1, top, [year], peer=True) for year in (1, 2, 3)]
    calls = [call for year in by_year for call in year]

    work = "Premier League and Bundesliga 2016-19, from one earlier season"
    yield _against_bookmaker(f"{work}: ranked probability score", calls, at_most=1.03)
    ours = _score(calls, "ours")
    yield Row("The same, against penaltyblog", "", ours, _score(calls, "peer"), at_most=1)
    yield Row("The same, against flat odds", "", ours, fmean(_rps(FLAT, c.score) for c in calls))
    yield _against_bookmaker("The same, from all earlier seasons", _after(3, top, [1, 2, 3]))
    yield _against_bookmaker("The same, from no earlier season", _after(0, top, [1, 2, 3]))

    yield _against_bookmaker("Not tuned on: those leagues in 2017-19", by_year[1] + by_year[2])
    for earlier, words in ((1, "one"), (0, "no")):
        work = f"Not tuned on: League One 2017-19, from {words} earlier season"
        yield _against_bookmaker(work, _after(earlier, [league_one], [2, 3]))
    work = "Not tuned on: Norway from 2021, against closing odds"
    yield _against_bookmaker(work, _after(1, [norway], range(9, len(norway))))
    names = ("E0-2019-20", "E0-2023-24", "E1-2021-22", "D1-2024-25", "SP1-2022-23", "SC0-2024-25")
    lone = [[history.lone_season(name)] for name in names]
    work = "Not tuned on: six seasons since 2019, from no earlier season"
    yield _against_bookmaker(work, _after(0, lone, [0]))

    points = fmean(_points(_best_pick(call), call.score) for call in calls)
    favourite = fmean(_points(_favourite(call), call.score) for call in calls)
    yield Row("40/10 points a match, against the favourite to win 2-1", "", points, favourite)
    said = [(p, n == _outcome(call.score)) for call in calls for n, p in enumerate(call.ours)]
    yield from _calibration("Outcomes", said, (0, 0.15, 0.3, 0.45, 0.6, 0.75, 1))
    zones = [each for seasons in (*top, league_one, norway[:-1]) for each in _zone_odds(seasons)]
    yield from _calibration("Mid-season zones", zones, (0, 0.01, 0.1, 0.3, 0.7, 0.9, 0.99, 1))


def _after(
    earlier: int, leagues: Sequence[Sequence[History]], years: Iterable[int], peer: bool = False
) -> list[Call]:
    return [
        call
        for year in years
        for seasons in leagues
        for call in _walk(seasons[year], seasons[max(0, year - earlier) : year], peer)
    ]


def _walk(season: History, earlier: Sequence[History], peer: bool) -> list[Call]:
    records, before = season.records, rate_seasons(each.records for each in earlier)
    weeks: dict[date, list[Fixture]] = defaultdict(list)
    for each in map(records.fixtures.__getitem__, season.odds):
        weeks[_day(each) - timedelta(1 + (_day(each).weekday() - 1) % 7)].append(each)
    calls, jobs = [], []
    for monday, week in weeks.items():
        known = as_it_was(records, monday)
        goals = rate(known, before).expected_goals(known, week)
        for each, (home, away) in zip(week, goals, strict=True):
            calls.append(Call(each.score or (0, 0), (home, away), season.odds[each.id]))
        results = [
            ((monday - _day(each)).days, *_names(its, each), *each.score)
            for its in (*(each.records for each in earlier), known)
            for each in its.fixtures.values()
            if peer and each.score
        ]
        jobs.append((results, [_names(records, each) for each in week]))
    if not peer:
        return calls
    script = Path(__file__).parent / "baselines" / "dixon_coles.py"
    answers = json.loads(subprocess.check_output([PEER, script], input=json.dumps(jobs), text=True))
    theirs = [chances for week in answers for chances in week]
    # It cannot rate a team that it has not seen, so there it is lent our forecast.
    return [replace(call, peer=its or call.ours) for call, its in zip(calls, theirs, strict=True)]


def _zone_odds(seasons: Sequence[History]) -> Iterator[tuple[float, bool]]:
    """Each team's chance of each zone at half-way, and whether it ended there."""
    for before, this in pairwise(seasons):
        records = this.records
        days = sorted(map(_day, records.fixtures.values()))
        ended = {place.standing.team: place.position for place in places_in(records)}
        for team in forecast([before.records, records], "", days[len(days) // 2]).teams:
            for zone in records.season.zones:
                yield team.zones[zone.name], zone.holds(ended[team.team_id], len(ended))


def _calibration(
    what: str, said: Sequence[tuple[float, bool]], edges: Sequence[float]
) -> Iterator[Row]:
    gap = 0.0
    for low, high in pairwise(edges):
        if band := [each for each in said if low < each[0] <= high]:
            chance, came_true = (100 * fmean(column) for column in zip(*band, strict=True))
            gap += abs(chance - came_true) * len(band) / len(said)
            work = (
                f"{what} given {low:.0%} to {high:.0%}, {len(band):,} of them: came true, and said"
            )
            yield Row(work, "%", came_true, chance)
    yield Row(f"{what}: the mean gap between those two", "points", gap, at_most=3)


def _against_bookmaker(work: str, calls: Sequence[Call], at_most: float | None = None) -> Row:
    return Row(work, "", _score(calls, "ours"), _score(calls, "bookmaker"), at_most=at_most)


def _score(calls: Sequence[Call], whose: str) -> float:
    return fmean(_rps(getattr(call, whose), call.score) for call in calls)


def _rps(chances: Chances, score: Score) -> float:
    outcome = _outcome(score)
    return ((chances[0] - (outcome == 0)) ** 2 + (chances[2] - (outcome == 2)) ** 2) / 2


def _outcome(score: Score) -> int:
    """0 for a home win, 1 for a draw and 2 for an away win."""
    return 1 + (score[0] < score[1]) - (score[0] > score[1])


def _points(pick: Score, score: Score) -> int:
    return 40 if pick == score else 10 * (_outcome(pick) == _outcome(score))


def _best_pick(call: Call) -> Score:
    grid, outcomes = score_chances(*call.goals), call.ours
    picks = [(home, away) for home, row in enumerate(grid) for away in range(len(row))]
    return max(picks, key=lambda pick: 30 * grid[pick[0]][pick[1]] + 10 * outcomes[_outcome(pick)])


def _favourite(call: Call) -> Score:
    return (2, 1) if call.bookmaker[0] >= call.bookmaker[2] else (1, 2)


def _day(fixture: Fixture) -> date:
    assert fixture.kickoff
    return fixture.kickoff


def _names(records: Records, fixture: Fixture) -> tuple[str, str]:
    return records.teams[fixture.home].name, records.teams[fixture.away].name
