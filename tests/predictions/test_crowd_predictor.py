from collections import Counter

import pytest

from scoreline_predictions.following.crowd import most_picked
from tests.harness.waiting import eventually
from tests.predictions.crowd import fill
from tests.predictions.game import from_now, score


def picked(pool, fixture, **picks):
    for name, goals in picks.items():
        pool.add(name)
        pool.pick(name, fixture, *goals)


def crowds_pick(pool, fixture):
    picks = pool.get(f"/picks/{fixture}", limit=1000)["picks"]
    found = [(p["home_score"], p["away_score"], p["late"]) for p in picks if p["kind"] == "crowd"]
    assert not any(late for *_, late in found)
    return found[0][:2] if found else None


@pytest.mark.parametrize(
    ("picks", "chosen"),
    [
        ({}, None),
        ({(0, 3): 3, (1, 0): 2, (2, 0): 2}, (0, 3)),
        ({(0, 0): 2, (1, 2): 2, (0, 1): 1}, (1, 2)),
        ({(2, 1): 1, (1, 1): 1}, (1, 1)),
        ({(0, 1): 1, (1, 0): 1}, (1, 0)),
    ],
)
def test_a_tie_goes_to_the_commoner_outcome_then_fewer_goals_then_the_home_side(picks, chosen):
    assert most_picked(Counter(picks)) == chosen


def test_an_early_result_fixes_the_pick_and_nothing_later_moves_it(season, pool):
    fixture = season.fixture()
    pool.add("The Crowd", "crowd")
    picked(pool, fixture, Ann=(2, 1), Bob=(2, 1), Cy=(0, 0))
    season.result(fixture, 2, 1)
    assert pool.points()["The Crowd"] == 40
    assert pool.get(f"/picks/{fixture}/tally")["picks"] == 3

    pool.pick("Ann", fixture, 0, 0, late=True)
    pool.organiser.delete(f"{pool.path}/predictors/3")
    season.result(fixture, 3, 1)
    assert (crowds_pick(pool, fixture), pool.points()["The Crowd"]) == ((2, 1), 10)


def test_the_clock_fixes_it_and_nobody_sees_it_before_kickoff(season, redis):
    pool, fixture = season.pool(lock_minutes=60, show_public_picks=True), season.fixture()
    crowd = pool.add("The Crowd", "crowd")
    pool.pick(pool.sign_up(), fixture, 4, 2)
    season.change(fixture, kickoff=from_now(minutes=60, seconds=2))
    eventually(lambda: redis.exists(f"pool:{{{pool.id}}}:crowd"))
    assert crowds_pick(pool, fixture) is None
    assert pool.get(f"/predictors/{crowd}/picks")["picks"][0]["home_score"] is None
    season.result(fixture, 0, 0)
    assert crowds_pick(pool, fixture) == (4, 2)


def test_a_moved_kickoff_counts_again_and_leaves_out_void_picks(season, pool):
    fixture, members = season.fixture(), [pool.sign_up(), pool.sign_up()]
    pool.add("The Crowd", "crowd")
    picked(pool, fixture, Ann=(1, 0))
    season.change(fixture, kickoff=from_now(hours=-1))
    assert crowds_pick(pool, fixture) == (1, 0)

    season.change(fixture, kickoff=from_now(hours=1))
    for member in members:
        pool.pick(member, fixture, 0, 2)
    season.result(fixture, 0, 2)
    assert pool.points()["The Crowd"] == 40
    season.change(fixture, kickoff=from_now(hours=-1))
    assert (crowds_pick(pool, fixture), pool.points()["The Crowd"]) == ((1, 0), 0)


def test_one_that_joins_a_large_pool_late_gets_the_past_and_no_drift(operator, season, pool):
    game = fill(season, pool, 230)
    for fixture in game.rounds:
        season.result(fixture, 1, 1)
    for _ in range(2):
        crowd = pool.add("Readers", "crowd")
        picks = pool.get(f"/predictors/{crowd}/picks")["picks"]
        for pick in picks:
            counts = Counter(s for (_, f), s in game.picks.items() if f == pick["fixture"])
            assert counts[pick["home_score"], pick["away_score"]] == max(counts.values())
            assert pool.get(f"/picks/{pick['fixture']}/tally")["picks"] == counts.total()
        assert pool.points(limit=1000)["Readers"] == sum(pick["points"] for pick in picks)
        assert season.drift() == []
        operator.delete(f"{pool.path}/predictors/{crowd}")


def test_there_is_one_and_nothing_can_be_entered_for_it(operator, season, pool):
    fixture, crowd = season.fixture(), pool.add("The Crowd", "crowd")
    picked(pool, fixture, Ann=(1, 0))
    rows = f"{pool.path}/predictors"
    operator.post(rows, {"name": "Another", "kind": "crowd"}, status=409)
    operator.patch(f"{rows}/{crowd}", {"kind": "user"}, status=422)
    operator.patch(f"{rows}/{crowd + 1}", {"kind": "crowd"}, status=422)
    pool.pick("The Crowd", fixture, 1, 1, status=422)
    operator.post(f"{pool.path}/questions", {"text": "Who?", "kind": "custom", "points": 1})
    answer = {"answer": "Me", "predictor": "The Crowd"}
    operator.put(f"{pool.path}/questions/1/answer", answer, status=422)
    assert pool.get("/yet-to-pick")["predictors"] == []

    sheet = (
        "predictor,kind,home,away,pick\nAnn,user,Team 0,Team 1,1-0\nThe Crowd,{},Team 0,Team 1,5-5"
    )
    operator.post(f"{pool.path}/imports", data=sheet.format("").encode(), status=422)
    operator.post(f"{pool.path}/imports", data=sheet.format("crowd").encode())
    operator.put(f"{season.path}/fixtures/{fixture}/result", score(5, 5))
    assert crowds_pick(pool, fixture) == (1, 0)
