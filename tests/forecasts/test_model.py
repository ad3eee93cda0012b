"""What the model learns from results, and what it may not know."""

import math
from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pytest

from scoreline_shared.expected_goals import score_chances
from scoreline_table.forecasts.answers import fixture_forecast, forecast, title_race
from scoreline_table.forecasts.runs import Runs
from scoreline_table.records.season import Adjustment, TieOrder
from tests.forecasts.seasons import START, by_team, league, match, played, with_scores

LAST_YEAR = date(2024, 1, 6)
TWENTY = [f"Team {n:02}" for n in range(20)]
SPREAD = dict(zip(TWENTY, np.linspace(0.4, -0.4, 20), strict=True))


def chances(*seasons):
    return fixture_forecast(seasons, "")


def test_a_forecast_for_a_date_is_the_forecast_without_anything_later():
    before = played(league("ABCDEF", start=LAST_YEAR), seed=1)
    whole, day = played(league("ABCDEF")), START + timedelta(weeks=3)
    early, late = (
        Adjustment(1, 1, -3, "Fees", day),
        Adjustment(2, 2, -9, "Fees", day + timedelta(1)),
    )
    whole = replace(
        whole,
        season=replace(whole.season, tie_orders=(TieOrder((1, 2), "Play-off"),)),
        teams=whole.teams | {3: replace(whole.teams[3], withdrawn="struck_out")},
        adjustments={1: early, 2: late},
    )
    blanked = replace(played(league("ABCDEF"), rounds=4), adjustments={1: early})

    dated = forecast([before, whole], "", day)
    assert dated.model_copy(update={"date": None}) == forecast([before, blanked], "")
    assert len(dated.fixtures) == 18
    assert dated.teams != forecast([before, whole], "", day - timedelta(1)).teams


@pytest.mark.parametrize("how", ["struck_out", "results_kept"])
@pytest.mark.parametrize("is_listed", [True, False])
def test_a_withdrawal_is_not_known_before_the_team_has_missed_a_match(how, is_listed):
    season = played(league("ABCDEF"), rounds=7)
    missed = {n: f for n, f in league("ABCDEF").fixtures.items() if 1 in (f.home, f.away)}
    fixtures = season.fixtures | {n: f for n, f in missed.items() if f.round > 4}
    season = replace(season, fixtures={n: f for n, f in fixtures.items() if is_listed or f.score})
    gone = replace(season, teams=season.teams | {1: replace(season.teams[1], withdrawn=how)})

    last_played, known = START + timedelta(weeks=3), START + timedelta(weeks=4 if is_listed else 6)
    for day in (last_played, known - timedelta(1)):
        assert forecast([gone], "", day) == forecast([season], "", day)
    assert forecast([gone], "", known).teams != forecast([season], "", known).teams
    assert forecast([gone], "", START + timedelta(weeks=6)).teams == forecast([gone], "").teams


def test_the_title_race_does_not_know_how_a_season_before_it_went_on():
    now, start = played(league("ABCD"), rounds=3), START - timedelta(weeks=2)
    races = [
        title_race([played(league("ABCD", start=start), rounds, {"A": 1}), now], "")
        for rounds in (3, 6)
    ]
    blanked, whole = (race.teams[0].chances for race in races)
    assert (len(whole), whole[:-1]) == (3, blanked[:-1])
    assert whole[-1] != blanked[-1]


def test_a_date_also_hides_later_results_of_the_season_before():
    overlapping = played(league("ABCD"), quality={"A": 1})
    dated = forecast([overlapping, league("ABCD")], "", START - timedelta(1))
    assert (dated.results, dated.informed) == (0, False)


def test_it_finds_the_goals_that_a_league_was_made_with():
    seasons = [played(league(TWENTY), quality=SPREAD, seed=seed) for seed in (1, 2)]
    found = chances(*seasons, played(league(TWENTY), rounds=19, quality=SPREAD)).fixtures
    truth = [1.35 * np.exp(SPREAD[each.home] - SPREAD[each.away] + 0.12) for each in found]
    ratios = np.log([each.home_goals for each in found]) - np.log(truth)
    assert abs(ratios.mean()) < 0.06
    assert ratios.std() < 0.2


def test_round_one_goes_by_last_season_or_says_that_it_cannot():
    alone = forecast([league(TWENTY)], "")
    assert not alone.informed
    assert {(each.informed, each.home_win) for each in alone.fixtures} == {
        (False, alone.fixtures[0].home_win)
    }
    after = forecast([played(league(TWENTY), quality=SPREAD), league(TWENTY)], "")
    assert after.informed
    assert match(after, TWENTY[0], TWENTY[-1]).home_win > 0.7


@pytest.mark.parametrize(
    ("leavers", "low", "high"), [(TWENTY[-4:], 13, 20), (TWENTY[:2] + TWENTY[-2:], 8, 13)]
)
def test_a_newcomer_is_taken_to_be_like_those_that_left(leavers, low, high):
    names = [f"New {name}" if name in leavers else name for name in TWENTY]
    found = forecast([played(league(TWENTY), quality=SPREAD), league(names)], "")
    positions = by_team(found)[f"New {leavers[0]}"].positions
    assert low < sum(place * chance for place, chance in enumerate(positions, 1)) < high


def test_a_renamed_team_keeps_its_past_through_an_alias():
    now = league(["Athletic", *"BCDEF"])
    now = replace(now, teams=now.teams | {1: replace(now.teams[1], aliases=("A",))})
    found = chances(played(league("ABCDEF"), quality={"A": 1}), now)
    assert match(found, "Athletic", "B").home_win > 0.7


def test_a_sunday_league_of_routs_has_favourites_and_no_certainties():
    quality = {"A": 0.9, "B": 0.3, "E": -0.3, "F": -0.9}
    season = played(league("ABCDEF"), rounds=5, quality=quality, goals=2.5)
    assert max(f.home_score or 0 for f in season.fixtures.values()) >= 9
    found = forecast([season], "")
    rout = next(each for each in found.fixtures if {each.home, each.away} == {"A", "F"})
    assert 0.9 < max(rout.home_win, rout.away_win) < 1
    assert 5 < rout.home_goals + rout.away_goals < 20
    assert 0.5 < by_team(found)["A"].title < 0.995
    for each in found.fixtures:
        assert each.home_win + each.draw + each.away_win == pytest.approx(1)


@pytest.mark.parametrize("score", [(9, 0), (199, 0), (199, 199), (0, 0)])
def test_one_freak_score_leaves_the_rest_of_a_league_in_proportion(score):
    season = with_scores(played(league("ABCDEF"), rounds=5), {1: score})
    for each in chances(season).fixtures:
        assert 0.01 < each.home_win < 0.95
        assert each.home_goals + each.away_goals < 10


@pytest.mark.parametrize("score", [(0, 0), (80, 75), (199, 0)])
def test_a_league_in_which_every_score_is_the_same_still_has_a_forecast(score):
    season = with_scores(league("ABCD"), dict.fromkeys(range(1, 7), score))
    for row in forecast([season], "").teams:
        assert sum(row.positions) == pytest.approx(1)


def test_an_awarded_score_says_nothing_of_the_teams():
    season = played(league("ABCD"), rounds=3)
    awarded = replace(season.fixtures[12], status="awarded", home_score=9, away_score=0)
    after = chances(replace(season, fixtures=season.fixtures | {12: awarded}))
    assert after.fixtures == [each for each in chances(season).fixtures if each.id != 12]


def test_nobody_is_at_home_on_a_ground_that_both_share():
    season = league("ABCD")
    teams = {n: replace(team, ground="Sports hall") for n, team in season.teams.items()}
    assert all(f.home_win == f.away_win for f in chances(replace(season, teams=teams)).fixtures)
    assert all(f.home_win > f.away_win + 0.05 for f in chances(season).fixtures)


def test_runs_give_scores_as_often_as_the_chances_of_a_match_say():
    strengths = np.tile([np.log(1.2), 0.5, 0, 0, 0, 0], (400_000, 1))
    runs = Runs(np.random.default_rng(0), strengths, stranger=2)
    home, away = runs.play(np.array([0]), np.array([1]), np.ones(1))
    grid = score_chances(1.2 * np.exp(0.25), 1.2 * np.exp(-0.25))
    for score in np.ndindex(3, 3):
        share = np.mean((home == score[0]) & (away == score[1]))
        assert share == pytest.approx(grid[score[0]][score[1]], abs=0.002)


@pytest.mark.parametrize("mean", [0.05, 1.4, 6, 24, 90])
def test_runs_give_high_scores_their_share_too(mean):
    strengths = np.tile(np.float32([np.log(mean), 0, 0, 0, 0, 0]), (200_000, 1))
    runs = Runs(np.random.default_rng(0), strengths, stranger=2)
    _, away = runs.play(np.array([0]), np.array([1]), np.ones(1))
    shares = np.bincount(away.ravel()) / runs.count
    chances = [math.exp(n * math.log(mean) - mean - math.lgamma(n + 1)) for n in range(len(shares))]
    assert np.cumsum(shares) == pytest.approx(np.cumsum(chances), abs=0.004)
    assert chances[-1] > 1e-8, "even the highest is one that could come up"
