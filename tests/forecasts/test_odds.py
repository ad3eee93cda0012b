"""Playing out a table: its rules, and what is called certain."""

from dataclasses import replace
from itertools import permutations, product

import numpy as np
import pytest

from scoreline_table.bracket.filling import fill
from scoreline_table.forecasts.answers import forecast, title_race
from scoreline_table.forecasts.course import course_of
from scoreline_table.forecasts.tables import PlayedTable
from scoreline_table.records.presets import preset
from scoreline_table.records.rules import Points, Rules, Split
from scoreline_table.records.season import NO_RESULT, Adjustment, Fixture
from scoreline_table.standings.groups import places_in
from tests.forecasts.seasons import START, by_team, league, played, with_scores

SPLIT = {"meetings": 1, "steps": ("goal_difference", "place_at_split")}
RULES = {
    **{name: preset(name) for name in ("premier-league", "serie-a", "bundesliga", "brasileirao")},
    "opponents": Rules(steps=("opponents_points", "opponents_goals_for", "away_wins")),
    "per game": Rules(steps=("points_per_game", "fewest_games"), points=Points(win=2, loss=1)),
    "split": Rules(**SPLIT, split=Split(after_games=5, top=3)),
    "halved": Rules(
        **SPLIT, split=Split(after_games=5, top=2, middle=(2,), halve="up", halved_groups=2)
    ),
}


class NotedRuns:
    """Low scores, so that teams are often level. It notes each match, with teams by id."""

    count = 40

    def __init__(self):
        self.random, self.batches = np.random.default_rng(0), []

    def play(self, home, away, at_home):
        goals = self.random.integers(2, size=(2, self.count, len(at_home)))
        self.batches.append(np.broadcast_arrays(home, away, *goals))
        return goals

    def results(self, run):
        return [row for batch in self.batches for row in zip(*(c[run] for c in batch), strict=True)]


@pytest.mark.parametrize("rounds", [0, 3, 5])
@pytest.mark.parametrize("name", RULES)
def test_each_run_ends_in_the_order_that_the_real_table_would_give(name, rounds):
    rules = RULES[name].model_copy(update={"head_to_head_again": None})
    season = played(league("ABCDEF", rules.meetings, rules=rules), rounds, goals=0.7)
    season = replace(season, adjustments={1: Adjustment(1, 2, -1, "Fees")})
    if name == "per game":
        season.fixtures[30] = replace(season.fixtures[30], status="cancelled")
    left, runs = course_of(fill(season))[0].tables[None], NotedRuns()
    table = PlayedTable(left, {team: np.full(runs.count, team) for team in left.seats}, runs)

    compared = 0
    for run in range(runs.count):
        fixtures = {n: each for n, each in season.fixtures.items() if each.has_result}
        for n, (home, away, *score) in enumerate(runs.results(run), 100):
            fixtures[n] = Fixture(n, int(home), int(away), status="finished")
            fixtures[n] = replace(fixtures[n], home_score=int(score[0]), away_score=int(score[1]))
        ended = replace(season, fixtures=fixtures)
        if rules.split and _is_level_at_split(ended):
            continue
        real = {place.standing.team: place for place in places_in(ended)}
        positions = [real[team].position for team in table.order[run]]
        assert positions == sorted(positions)
        assert list(table.points[run]) == [real[team].points for team in table.order[run]]
        compared += 1
    assert compared > 10


def _is_level_at_split(season):
    """The real table then goes by the order of entry, and a run draws lots."""
    rules = season.season.rules.model_copy(update={"split": None})
    early = dict(list(season.fixtures.items())[:15])
    places = places_in(replace(season, season=replace(season.season, rules=rules), fixtures=early))
    return len({place.position for place in places}) < len(places)


@pytest.mark.parametrize("seed", range(6))
def test_no_place_that_some_results_would_give_is_called_impossible(seed):
    season = played(league("ABCD"), rounds=4, quality={"A": 0.8, "D": -0.8}, seed=seed)
    found = {row.team_id: row.positions for row in forecast([season], "").teams}
    for scores in product([(30, 0), (0, 0), (0, 30)], repeat=4):
        for place in places_in(with_scores(season, dict(enumerate(scores, 9)))):
            assert found[place.standing.team][place.position - 1] > 0


def test_a_title_is_certain_only_once_no_rival_can_draw_level():
    season = league("ABCD", relegation=1)
    wins = {
        f.id: (5, 0) if f.home == 1 else (0, 5) if f.away == 1 else (0, 0)
        for f in season.fixtures.values()
    }
    won = with_scores(season, {n: wins[n] for n in range(1, 9)})
    assert by_team(forecast([won], ""))["A"].title == 1
    assert by_team(forecast([won], ""))["B"].title == 0
    assert by_team(forecast([won], ""))["A"].zones["relegation"] == 0

    # Twelve points, against three with two matches left.
    in_reach = forecast([replace(won, adjustments={1: Adjustment(1, 1, -3, "Fees")})], "")
    assert 0.99 < by_team(in_reach)["A"].title < 1
    assert 0.99 < by_team(in_reach)["A"].positions[0] < 1


def test_chances_add_up_for_each_team_and_for_each_place():
    found = forecast([played(league("ABCDEFG", relegation=2), rounds=8)], "")
    grid = np.array([row.positions for row in found.teams])
    assert found.runs == 10_000
    assert np.allclose([grid.sum(axis=0), grid.sum(axis=1)], 1, atol=1e-6, rtol=0)
    assert sum(row.zones["relegation"] for row in found.teams) == pytest.approx(2)


def test_expected_points_agree_with_the_chances_of_the_matches():
    season = played(league("ABCDEF"), rounds=7, quality={"A": 0.4})
    found = forecast([season], "")
    points = {season.teams[p.standing.team].name: p.points for p in places_in(season)}
    for each in found.fixtures:
        points[each.home] += 3 * each.home_win + each.draw
        points[each.away] += 3 * each.away_win + each.draw
    assert {row.team: row.expected_points for row in found.teams} == pytest.approx(points, abs=0.2)


def test_teams_that_end_level_share_their_places():
    season = with_scores(league("ABC"), dict.fromkeys(range(1, 7), (1, 1)))
    found = forecast([replace(season, adjustments={1: Adjustment(1, 3, -1, "Fees")})], "")
    assert [row.positions for row in found.teams] == [[0.5, 0.5, 0], [0.5, 0.5, 0], [0, 0, 1]]
    assert (found.fixtures, found.notes) == ([], [])


def test_a_file_of_results_alone_is_played_to_the_end_that_the_rules_give():
    season = played(league("ABCDEF"), rounds=6)
    results = {n: each for n, each in season.fixtures.items() if each.has_result}
    found = forecast([replace(season, fixtures=results)], "")
    assert found.teams == forecast([season], "").teams
    assert (found.messages[0]["code"], found.messages[0]["values"]) == (
        "forecast.unlisted",
        {"count": 12},
    )


def test_a_league_too_large_to_list_its_meetings_is_not_taken_to_be_over():
    season = played(league([f"Team {n}" for n in range(33)], rules=Rules(meetings=20)), rounds=3)
    results = {n: each for n, each in season.fixtures.items() if each.has_result}
    found = forecast([replace(season, fixtures=results)], "")
    assert (found.runs, [each["code"] for each in found.messages]) == (0, ["forecast.cannot-tell"])
    assert [(row.title, row.positions) for row in found.teams] == [(None, [])] * 33
    assert title_race([replace(season, fixtures=results)], "").rounds == []

    found = forecast([replace(season, fixtures=results | {99: season.fixtures[99]})], "")
    assert found.messages[0]["code"] == "forecast.listed-only"
    assert all(0 < p < 1 for row in found.teams for p in (row.title, *row.positions))


def test_a_team_that_is_struck_out_has_no_place():
    season = played(league("ABCD"), rounds=3)
    season.teams[4] = replace(season.teams[4], withdrawn="struck_out")
    found = forecast([season], "")
    assert {row.team: len(row.positions) for row in found.teams} == dict.fromkeys("ABC", 3)
    assert len(found.fixtures) == 3


def test_the_title_race_shows_what_was_thought_then_and_ends_on_today():
    season = played(league("ABCDEF"), rounds=7, quality={"A": 0.4})
    race = title_race([season], "")
    assert race.rounds == [3, 4, 5, 6, 7], "the first two rounds say too little"
    then = by_team(forecast([season], "", season.fixtures[12].kickoff))
    now = by_team(forecast([season], ""))
    for line in race.teams:
        assert line.chances[1] == pytest.approx(then[line.team].title, abs=0.05)
        assert line.chances[-1] == now[line.team].title


@pytest.mark.parametrize("names", ["", "A", "AB"])
def test_a_season_with_next_to_nothing_has_a_forecast(names):
    season = replace(league("ABCD"), fixtures={})
    season = replace(season, teams={n: t for n, t in season.teams.items() if t.name in names})
    assert len(forecast([season, season], "", START).teams) == len(names)
    assert title_race([season], "").rounds == []


def _split_league(rounds=5):
    rules = RULES["split"]
    return played(league("ABCDEF", 1, rules=rules), rounds, quality={"A": 0.5})


def _cancelled(season, ids):
    undone = {n: replace(season.fixtures[n], status="cancelled", **NO_RESULT) for n in ids}
    return replace(season, fixtures=season.fixtures | undone)


@pytest.mark.parametrize("is_listed", [False, True])
def test_a_league_that_a_cancelled_match_keeps_from_its_split_is_not_over(is_listed):
    season = _cancelled(_split_league(), [15])
    if is_listed:
        # Between two that have had all their matches, so it does not bring the split on.
        season.fixtures[16] = replace(season.fixtures[14], id=16, round=6, **NO_RESULT)
        season.fixtures[16] = replace(season.fixtures[16], status="scheduled")
    assert any(0 < p < 1 for row in forecast([season], "").teams for p in row.positions)


def test_a_league_that_was_stopped_before_its_split_is_over():
    found = forecast([_cancelled(_split_league(), [13, 14, 15])], "")
    assert (found.notes, found.teams[0].title) == ([], 1)


def test_a_group_that_has_finished_is_certain_while_the_other_plays_on():
    season = _split_league()
    order = [place.standing.team for place in places_in(season)]
    for n, pair in enumerate([*permutations(order[:3], 2), order[4:]], 16):
        season.fixtures[n] = Fixture(n, *pair, round=6, kickoff=START.replace(year=2026))
    season = with_scores(season, dict.fromkeys(range(16, 23), (0, 0)))
    # The first two end level on points, so points alone would not part them.
    gap = places_in(season)[0].points - places_in(season)[1].points
    late = Adjustment(1, order[0], -gap, "Fees", START.replace(year=2027))
    found = forecast([replace(season, adjustments={1: late})], "")
    assert [max(row.positions) for row in found.teams[:3]] == [1, 1, 1]
    assert found.messages[0]["values"] == {"count": 5}
