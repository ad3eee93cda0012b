"""Each kind of forecast, as a pure function of a season and those before it, oldest first."""

import math
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from scoreline_shared.expected_goals import Decider, ExpectedGoals, MatchGoals, outcome_chances
from scoreline_shared.messages import noted
from scoreline_table.bracket.filling import Filled, fill
from scoreline_table.forecasts.models import (
    FixtureChances,
    FixtureForecast,
    Forecast,
    TeamInRace,
    TitleRace,
)
from scoreline_table.forecasts.odds import Odds
from scoreline_table.forecasts.past import as_it_was
from scoreline_table.forecasts.ratings import Ratings, in_order_played, rate, rate_seasons
from scoreline_table.records.rounds import by_round, current_round, last_day
from scoreline_table.records.season import Fixture, Records
from scoreline_table.records.ties import ties_in
from scoreline_table.records.withdrawals import fixtures_as_shown

RUNS = 10_000
# A line does not need the last digit, and has a point for each round.
_RUNS_OF_RACE = 1_000
_POINTS_OF_RACE, _FIXTURES_OF_RACE = 50, 30_000


def expected_goals(seasons: Sequence[Records], version: str) -> ExpectedGoals:
    records = fill(seasons[-1]).records
    matches = [goals for _, goals in _coming(records, rate(records, rate_seasons(seasons[:-1])))]
    return ExpectedGoals(version=version, season_uid=records.season.uid, matches=matches)


def fixture_forecast(seasons: Sequence[Records], version: str) -> FixtureForecast:
    records = fill(seasons[-1]).records
    fixtures = _chances(records, rate(records, rate_seasons(seasons[:-1])))
    return FixtureForecast(version=version, fixtures=fixtures)


def forecast(seasons: Sequence[Records], version: str, day: date | None = None) -> Forecast:
    if day:
        seasons = [as_it_was(records, day) for records in seasons]
    filled = fill(seasons[-1])
    ratings = rate(filled.records, rate_seasons(seasons[:-1]))
    odds = Odds(filled, ratings, RUNS)
    return Forecast(
        version=version,
        date=day,
        informed=_is_informed(filled, ratings),
        results=sum(f.status == "finished" for each in seasons for f in each.fixtures.values()),
        runs=odds.runs,
        stage=odds.stage,
        fixtures=_chances(filled.records, ratings),
        teams=odds.teams(),
        **noted(list(odds.notes())),
    )


def title_race(seasons: Sequence[Records], version: str) -> TitleRace:
    """The last point is today's forecast."""
    records, before = seasons[-1], rate_seasons(seasons[:-1])
    ends = _round_ends(records)
    points = max(2, min(_POINTS_OF_RACE, _FIXTURES_OF_RACE // (len(records.fixtures) or 1)))
    latest, every = max(ends, default=0), math.ceil(len(ends) / points) or 1
    then, titles = _before_the_race(seasons[:-1], ends.values(), before), {}
    for number in sorted(list(ends)[::-every]):
        filled = fill(records if number == latest else as_it_was(records, ends[number], number))
        ratings = rate(filled.records, before if number == latest else then)
        runs = RUNS if number == latest else _RUNS_OF_RACE
        if _is_informed(filled, ratings) and (chances := Odds(filled, ratings, runs).titles()):
            titles[number] = chances
    teams = [
        TeamInRace(team=team.name, team_id=n, chances=[each[n] for each in titles.values()])
        for n, team in records.teams.items()
    ]
    return TitleRace(version=version, rounds=list(titles), teams=teams)


def _before_the_race(
    earlier: Sequence[Records], days: Iterable[date | None], whole: Ratings | None
) -> Ratings | None:
    """Seasons that went on into this one are taken as they were after its first round."""
    first = min(filter(None, days), default=date.max)
    overlaps = any(
        (each.day(its.season.clock) or date.min) > first
        for its in earlier
        for each in its.fixtures.values()
        if each.has_result
    )
    return rate_seasons(as_it_was(its, first) for its in earlier) if overlaps else whole


def _is_informed(filled: Filled, ratings: Ratings) -> bool:
    """Most of a cup's teams go out before much is known of them, and then no longer matter."""
    return ratings.knows_most(but={each.loser for each in filled.settled.values()})


def _round_ends(records: Records) -> dict[int, date | None]:
    """Up to the round being played. A season whose results lack dates goes by rounds alone."""
    fixtures = records.fixtures.values()
    is_dated = all(each.kickoff for each in fixtures if each.has_result)
    current = current_round(fixtures, records.season.clock) or 0
    return {
        n: last_day(its, records.season.clock) if is_dated else None
        for n, its in by_round(fixtures).items()
        if n <= current and any(each.has_result for each in its)
    }


def _coming(records: Records, ratings: Ratings) -> Iterator[tuple[Fixture, MatchGoals]]:
    to_play = (each for each in fixtures_as_shown(records) if each.is_to_play and each.teams_known)
    fixtures, deciders = in_order_played(records, to_play), _deciders(records)
    for each, goals in zip(fixtures, ratings.expected_goals(records, fixtures), strict=True):
        yield (
            each,
            MatchGoals(
                uid=each.uid,
                home=records.teams[each.home].name,
                away=records.teams[each.away].name,
                home_goals=round(goals[0], 3),
                away_goals=round(goals[1], 3),
                informed=ratings.knows(each.home, each.away),
                decider=deciders.get(each.id),
            ),
        )


def _deciders(records: Records) -> dict[int, Decider]:
    """By fixture: a tie's only leg, or its second once the first has a score."""
    found = {}
    for tie in ties_in(records.season, records.fixtures.values()):
        if tie.stage.legs == 1:
            found[tie.last.id] = Decider()
        elif len(tie.legs) == 2 and (first := tie.legs[0].score):
            turned, rule = (first[1], first[0]), tie.stage.away_goals
            found[tie.last.id] = Decider(first_leg=turned, away_goals_rule=rule)
    return found


def _chances(records: Records, ratings: Ratings) -> list[FixtureChances]:
    found = []
    for fixture, goals in _coming(records, ratings):
        chances = outcome_chances(goals.home_goals, goals.away_goals)
        # No match is certain, and the likeliest outcome makes the three add up.
        rounded = [max(round(chance, 4), 0.0001) for chance in chances]
        likeliest = 1 if rounded[0] == rounded[2] else rounded.index(max(rounded))
        rounded[likeliest] = round(rounded[likeliest] + 1 - sum(rounded), 4)
        outcomes = dict(zip(("home_win", "draw", "away_win"), rounded, strict=True))
        found.append(FixtureChances(id=fixture.id, **outcomes, **goals.model_dump(exclude={"uid"})))
    return found
