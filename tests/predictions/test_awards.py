"""Awards reach the boards as "new minus old", whatever they were earned for."""

from scoreline_predictions.keys import PoolKeys
from scoreline_shared.storage.scripts import Script

GIVE_POINTS = Script("tests/predictions/give_points.lua")


def test_awards_that_no_pick_earned_are_applied_once_corrected_and_taken_back(store, season, pool):
    ann, bob, fixture = pool.add("Ann"), pool.add("Bob"), season.fixture()
    pool.pick("Ann", fixture, 1, 0)
    season.result(fixture, 1, 0)
    keys = PoolKeys(pool.id)

    def give(points):
        store.run(
            GIVE_POINTS, keys.standings() | {"points": keys.points("x", 0)}, {"points": points}
        )
        return [(row["predictor"], row["points"], row["correct_scores"]) for row in pool.rows()]

    assert give({ann: 5}) == give({ann: 5}) == [("Ann", 45, 1), ("Bob", 0, 0)]
    assert give({bob: 50}) == [("Bob", 50, 0), ("Ann", 40, 1)]
    assert give({}) == [("Ann", 40, 1), ("Bob", 0, 0)]


def test_awards_reach_the_row_whatever_its_name_needs_escaped(season, pool):
    names = ['Ann "key":"x"', "B\\ob", "AC/DC", "Zoë", "Our guest", "Plain"]
    fixture = season.fixture()
    for name in names:
        pool.add(name)
        pool.pick(name, fixture, 1, 0)
    season.result(fixture, 1, 0)
    for board in (pool.rows(), pool.rows(round=1)):
        assert sorted((row["predictor"], row["points"]) for row in board) == sorted(
            (name, 40) for name in names
        )
    assert season.drift() == []


def test_the_highest_points_keep_their_order_and_stay_below_one_round_win(store, season):
    """A sort score has room for a full season at the highest multiplier."""
    pool, fixture = season.pool(round_multipliers={"2": 10}), season.fixture()
    ann, bob, _ = pool.add("Ann"), pool.add("Bob"), pool.add("Cy")
    pool.pick("Cy", fixture, 1, 0)
    season.result(fixture, 1, 0)
    keys = PoolKeys(pool.id)

    def give(thing, points):
        named = keys.standings() | {"points": keys.points(thing, 0)}
        store.run(GIVE_POINTS, named, {"points": points})
        return [row["predictor"] for row in pool.rows()]

    assert give("x", {ann: 11_100_000, bob: 11_100_001}) == ["Bob", "Ann", "Cy"]
    pool.change(ranking="round_wins")
    assert give("y", {ann: 11_100_000, bob: 11_100_001}) == ["Cy", "Bob", "Ann"]


def test_applying_awards_needs_nothing_of_picks():
    assert "scoreline_of" not in GIVE_POINTS.source
