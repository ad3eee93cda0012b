"""The AI's choices, held against trying every pick on every result."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoreline_predictions.automatic.choosing import best_score, choose
from scoreline_predictions.pools.rules import Rules, Scoring
from scoreline_predictions.seasons.models import FixtureCopy, SeasonCopy, SeasonDetails
from scoreline_shared.expected_goals import Decider, ExpectedGoals, MatchGoals, score_chances
from tests.predictions.plain_game import PlainGame

DAY = 24 * 3600
GOALS, TIER = st.floats(0.1, 3.5), st.integers(0, 50)
FIRST_LEGS = st.tuples(st.integers(0, 2), st.integers(0, 2))
DECIDERS = st.builds(Decider, first_leg=FIRST_LEGS, away_goals_rule=st.booleans())


def match(home_goals, away_goals, uid="1", **more):
    goals = {"home_goals": home_goals, "away_goals": away_goals}
    return MatchGoals(uid=uid, home="A", away="B", informed=False, **goals, **more)


def scores(home_goals, away_goals):
    grid = score_chances(home_goals, away_goals)
    return {(h, a): chance for h, row in enumerate(grid) for a, chance in enumerate(row)}


def after_extra_time(home_goals, away_goals, decider):
    results, (first_home, first_away) = Counter(), decider.first_leg
    for (home, away), chance in scores(home_goals, away_goals).items():
        hosts, visitors = [home + first_home], [away + first_away]
        if decider.away_goals_rule:
            hosts, visitors = [*hosts, first_home], [*visitors, away]
        further = scores(home_goals / 3, away_goals / 3) if hosts == visitors else {(0, 0): 1}
        for (more_home, more_away), share in further.items():
            results[home + more_home, away + more_away] += chance * share
    return results


@settings(max_examples=40)
@given(GOALS, GOALS, TIER, TIER, TIER, st.none() | DECIDERS, st.booleans())
def test_no_score_earns_more_on_average(home, away, exact, difference, outcome, decider, longer):
    tiers = {"exact": exact, "goal_difference": difference, "outcome": outcome}
    rules = Rules(scoring=Scoring(**tiers), result_after="extra_time" if longer else "full_time")
    results = after_extra_time(home, away, decider) if decider and longer else scores(home, away)
    earned = PlainGame(**tiers).earned

    def average(pick):
        return sum(chance * earned(pick, result) for result, chance in results.items())

    score, worth = best_score(match(home, away, decider=decider), rules)
    best = max(map(average, product(range(8), repeat=2)))
    assert (average(score), worth) == pytest.approx((best, best))


def test_the_rules_change_the_pick():
    final = match(1.25, 1.15, decider=Decider())
    assert best_score(final, Rules())[0] == (1, 1)
    assert best_score(final, Rules(scoring="4/3/2"))[0] == (1, 0)
    assert best_score(final, Rules(result_after="extra_time"))[0] == (1, 0)


def chosen(*fixtures, lopsided=(), **rules):
    """Each fixture is its round, the days until it, and any other fields. Ids count from 1."""
    copies = []
    for n, (number, days, *more) in enumerate(fixtures, 1):
        kickoff = days and days * DAY
        fields = {"round": number, "kickoff": kickoff, "round_kickoff": kickoff}
        fields |= {"status": "scheduled", "home": "A", "away": "B"} | dict(*more)
        copies.append(FixtureCopy(uid=str(n), id=n, **fields))
    matches = [match(*((2, 0.2) if f.id in lopsided else (1.4, 1.2)), f.uid) for f in copies]
    goals = ExpectedGoals(version="", season_uid="", matches=matches)
    found = choose(SeasonCopy("", SeasonDetails(), tuple(copies)), Rules(**rules), goals, now=1)
    return {each.fixture.id: each.joker for each in found}


def test_it_picks_two_rounds_and_whatever_locks_within_eight_days():
    assert list(chosen((1, -1), (2, 30), (3, 40), (4, 50))) == [2, 3]
    assert list(chosen((1, 1), (2, 3), (3, 7), (4, 9))) == [1, 2, 3]
    assert list(chosen((1, 1), (2, 3), (3, 7), (4, 9), lock_minutes=2 * 24 * 60)) == [2, 3, 4]
    assert list(chosen((1, 10), (2, 20), (3, 30), (4, 40), first_round=3)) == [3, 4]
    assert list(chosen((1, 10, {"round_kickoff": None}), (5, 20), (6, 30))) == [2, 3]


def test_matches_left_over_without_a_date_hold_up_no_round():
    played = (3, None, {"status": "finished"})
    undated = [(number, None) for number in (1, 2, 4, 5, 6, None)]
    assert list(chosen(played, *undated)) == [2, 3, 4, 5, 7]


def test_it_leaves_a_match_that_is_off_or_of_which_the_model_names_other_teams():
    assert list(chosen((1, 1, {"status": "postponed"}), (1, 1, {"home": "C"}), (1, 1))) == [3]


def test_the_joker_goes_on_each_rounds_best_match_even_one_that_is_not_due():
    early = (9, 2, {"round_kickoff": None})
    jokers = chosen((1, 1), (1, 1), (2, 5), early, (9, 60), lopsided=(2, 5), joker=True)
    assert jokers == {1: False, 2: True, 3: True, 4: False}
    assert chosen((1, 1), (None, 1)) == {1: False, 2: False}
