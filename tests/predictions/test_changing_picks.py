"""Changing a pick that may have changed elsewhere, and playing in several pools."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.predictions.game import from_now, score


@pytest.fixture
def pool(season):
    return season.pool(joker=True)


def change(player, pool, fixture, status=200, **body):
    return player.patch(f"{pool.path}/picks/{fixture}", body, status=status)


def stored(player, pool):
    picks = player.get(f"{pool.path}/picks")["picks"]
    made = [pick for pick in picks if pick["made_at"]]
    return {p["fixture"]: f"{p['home_score']}-{p['away_score']}{'*' * p['joker']}" for p in made}


def test_a_change_is_refused_if_the_pick_is_not_what_it_was(season, pool):
    fixture, player = season.fixture(), pool.sign_up()
    other = season.pool(player)
    change(player, pool, fixture, score=score(0, 3), was=None)
    for was in (None, score(3, 0)):
        for new in (None, score(1, 1)):
            refusal = change(player, pool, fixture, 409, score=new, was=was, all_pools=True)
            assert refusal["code"] == "pick.changed-since"
            assert "0\N{EN DASH}3" in refusal["detail"]
    assert (stored(player, pool), stored(player, other)) == ({fixture: "0-3"}, {})

    assert change(player, pool, fixture, score=score(0, 3), was=None)["outcome"] == "unchanged"
    change(player, pool, fixture, score=None, was=score(0, 3))
    refusal = change(player, pool, fixture, 409, score=score(1, 1), was=score(0, 3))
    assert (refusal["code"], stored(player, pool)) == ("pick.cleared-since", {})


def test_of_changes_at_one_instant_one_is_saved(season, pool):
    fixture, player = season.fixture(), pool.sign_up()

    def attempt(goals):
        body = {"score": score(goals, 0), "was": None}
        device = player.using(player.token)
        return device.request("PATCH", f"{pool.path}/picks/{fixture}", json=body).status_code

    with ThreadPoolExecutor(6) as devices:
        statuses = list(devices.map(attempt, range(6)))
    assert sorted(statuses) == [200] + [409] * 5
    assert stored(player, pool) == {fixture: f"{statuses.index(200)}-0"}


def test_a_joker_alone_leaves_every_score_as_it_is(season, pool):
    picked, unpicked, player = season.fixture(), season.fixture(), pool.sign_up()
    other = season.pool(player, joker=True)
    pool.pick(player, picked, 2, 1)
    other.pick(player, picked, 0, 0)
    answer = change(player, pool, picked, joker=True, all_pools=True)
    assert (answer["pick"]["home_score"], answer["pick"]["joker"]) == (2, True)
    assert change(player, pool, unpicked, 409, joker=True)["code"] == "pick.joker-needs-pick"
    assert change(player, pool, unpicked, joker=False)["outcome"] == "unchanged"
    assert (stored(player, pool), stored(player, other)) == ({picked: "2-1*"}, {picked: "0-0"})


def test_the_joker_of_a_cleared_pick_comes_back_with_it_in_every_pool(season, pool):
    fixture, player = season.fixture(), pool.sign_up()
    pools = [pool, season.pool(player, joker=True)]
    for each in pools:
        each.pick(player, fixture, 2, 1, joker=True)
    for _ in range(2):
        change(player, pool, fixture, score=None, all_pools=True)
    assert [stored(player, each) for each in pools] == [{}, {}]
    change(player, pool, fixture, score=score(1, 0), all_pools=True)
    assert [stored(player, each) for each in pools] == [{fixture: "1-0*"}] * 2


def test_a_waiting_joker_is_free_after_its_match_locks_and_is_played_once(season, pool):
    first, second, third = (season.fixture() for _ in range(3))
    player = pool.sign_up()
    pool.pick(player, first, 2, 1, joker=True)
    change(player, pool, first, score=None)
    season.result(first, 2, 1)
    pool.pick(player, second, 1, 1, joker=True)
    change(player, pool, second, score=None)
    pool.pick(player, third, 0, 0, joker=True)
    change(player, pool, second, score=score(1, 1))
    assert stored(player, pool) == {second: "1-1", third: "0-0*"}
    assert pool.points()[player.name] == 0


def test_other_pools_are_compared_and_a_round_is_copied_to_them(season, pool):
    soon = season.fixture(kickoff=from_now(minutes=30))
    same, differs, lacking, only_there = (season.fixture() for _ in range(4))
    next_round, player = season.fixture(round=2), pool.sign_up()
    other, later = season.pool(player, lock_minutes=60), season.pool(player, first_round=2)
    for fixture in (soon, same, differs, lacking, next_round):
        pool.pick(player, fixture, 2, 1, joker=True)
    for fixture, goals in ((same, 1), (differs, 5), (only_there, 5)):
        other.pick(player, fixture, 2, goals)

    def gaps():
        own = player.get(f"{pool.path}/picks", params={"round": 1, "other_pools": True})
        return {p["id"]: (p["missing"], p["different"], p["locked"]) for p in own["other_pools"]}

    assert gaps() == {other.id: ([lacking], [differs], [soon]), later.id: ([], [], [])}
    player.post(f"{pool.path}/picks/copies", {"round": 1})
    assert gaps()[other.id] == ([], [], [soon])
    assert stored(player, other) == dict.fromkeys((same, differs, lacking), "2-1") | {
        only_there: "2-5"
    }


def test_the_setting_is_the_accounts_and_moves_no_pick_of_the_api(season, pool):
    fixture, player = season.fixture(), pool.sign_up()
    other = season.pool(player)
    assert player.get("/me/settings")["all_pools"] is False
    player.put("/me/settings", {"all_pools": True})
    assert player.get("/me/export")["settings"] == {
        "all_pools": True,
        "reminders": True,
        "recaps": False,
    }
    assert player.get(f"{other.path}/picks", params={"other_pools": True})["all_pools"] is True
    pool.pick(player, fixture, 1, 0)
    assert stored(player, other) == {}


def test_only_unpicked_matches_of_earlier_rounds_are_left_to_catch_up(season, pool):
    *_, first, second = (season.fixture(kickoff=from_now(days=d)) for d in (-20, -20, -20, 1, 1))
    season.fixture(round=2, kickoff=from_now(days=3))
    player, left = pool.sign_up(), []
    for fixture in (first, second):
        pool.pick(player, fixture, 1, 0)
        left.append(player.get(f"{pool.path}/picks", params={"round": "current"})["catch_up"])
    assert left == [[{"round": 1, "unpicked": 1}], []]
