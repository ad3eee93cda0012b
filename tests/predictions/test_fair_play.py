"""Picks made after the real kickoff, and jokers on matches that are called off."""

import csv
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from scoreline_predictions.keys import PoolKeys
from tests.browser.tabs import Tab
from tests.predictions.game import from_now


def pick_of(pool, player, fixture):
    picks = player.get(f"{pool.path}/picks")["picks"]
    return next(pick for pick in picks if pick["fixture"] == fixture)


def admit(pool, name, fixture, status=200, by=None):
    path = f"{pool.path}/picks/{fixture}/admit"
    return (by or pool.organiser).post(path, {"predictor": name}, status=status)


def has_no_drift(season):
    return season.drift() == []


@pytest.fixture
def restamp(redis):
    """Make it so that a pool's first predictor picked its only fixture at that moment."""

    def restamp(pool, moment, origin=None):
        keys = PoolKeys(pool.id)
        [key] = [keys.picks(uid, 0) for uid in redis.hkeys(keys.fixtures)]
        stored = redis.hget(key, 1)
        rest = f"{stored[10:16]}{origin or stored[16]}{stored[17:]}"
        redis.hset(key, 1, f"{int(moment.timestamp())}{rest}")

    return restamp


def test_a_pick_made_after_the_real_kickoff_earns_nothing_until_that_is_put_right(season, pool):
    fixture, ann = season.fixture(), pool.sign_up()
    pool.add("Bob")
    for who in (ann, "Bob"):
        pool.pick(who, fixture, 2, 1)
    season.result(fixture, 2, 1)
    assert pool.points() == {ann.name: 40, "Bob": 40}

    season.change(fixture, kickoff=from_now(hours=-1))
    assert pool.points() == pool.points(round=1) == {"Bob": 40, ann.name: 0}
    assert pool.get("/rounds")["rounds"][0]["winner"] == "Bob"
    pick = pick_of(pool, ann, fixture)
    assert (pick["points"], pick["void"]["code"]) == (0, "pick.after-kickoff")
    sheet = ann.request("GET", f"{pool.path}/picks.csv").content.decode("utf-8-sig")
    rows = [(row["points"], row["void"]) for row in csv.DictReader(sheet.splitlines())]
    assert rows == [("0", pick["void"]["detail"]), ("40", "")]
    assert has_no_drift(season)

    season.change(fixture, kickoff=from_now(hours=1))
    assert pool.points() == {ann.name: 40, "Bob": 40}
    assert pick_of(pool, ann, fixture)["void"] is None


@pytest.mark.parametrize("by_entering_it", [False, True])
def test_the_organiser_admits_it_once_and_on_record(season, pool, by_entering_it):
    fixture, ann, bob = season.fixture(), pool.sign_up(), pool.sign_up()
    for who in (ann, bob):
        pool.pick(who, fixture, 2, 1)
    admit(pool, ann.name, fixture, status=403)  # It is still secret.
    season.change(fixture, kickoff=from_now(hours=-1))
    season.result(fixture, 2, 1)
    before = pick_of(pool, ann, fixture)
    admit(pool, ann.name, fixture, status=403, by=ann)
    for _ in range(2):
        if by_entering_it:
            pool.pick(ann.name, fixture, 2, 1, late=True)
        else:
            assert admit(pool, ann.name, fixture)["points"] == 40
    assert pick_of(pool, ann, fixture) == before | {"points": 40, "void": None}
    assert pool.points() == {ann.name: 40, bob.name: 0}
    assert pool.events() == ["kickoff_moved", "pick_admitted"]
    assert pool.get("/log")["entries"][0]["text"] == (
        f"The operator admitted the pick that {ann.name} made after kickoff on Team 0 v Team 1."
    )
    pool.add("Cat")
    assert admit(pool, "Cat", fixture, status=404)["code"] == "pick.missing"
    assert has_no_drift(season)


def test_on_a_claimed_row_only_what_the_member_picked_is_their_own(season, pool):
    entered, changed, row = season.fixture(), season.fixture(), pool.add("Ann")
    pool.pick("Ann", entered, 1, 0)
    pool.pick("Ann", changed, 0, 0)
    ann = pool.sign_up(invite=pool.organiser.post(f"{pool.path}/predictors/{row}/invite")["invite"])
    pool.pick(ann, entered, 1, 0)
    pool.pick(ann, changed, 1, 0)
    for fixture in (entered, changed):
        season.change(fixture, kickoff=from_now(hours=-1))
        season.result(fixture, 1, 0)
    assert [pick_of(pool, ann, each)["points"] for each in (entered, changed)] == [40, 0]


def test_a_pick_cannot_be_doubled_after_the_real_kickoff(season, restamp):
    fixture, pool = season.fixture(), season.pool(joker=True)
    ann = pool.sign_up()
    pool.pick(ann, fixture, 1, 0)
    restamp(pool, datetime.now(UTC) - timedelta(days=1))
    pool.pick(ann, fixture, 1, 0, joker=True)
    season.change(fixture, kickoff=from_now(hours=-1))
    season.result(fixture, 1, 0)
    assert pool.points() == {ann.name: 40}
    pick = pick_of(pool, ann, fixture)
    assert (pick["joker"], pick["void_change"]["code"]) == (False, "pick.doubled-after-kickoff")


def test_a_pick_made_in_time_stands_if_it_was_changed_after_the_real_kickoff(season, restamp):
    fixture, pool = season.fixture(), season.pool(joker=True)
    ann = pool.sign_up()
    # Two picks in time, one after kickoff, and then a flurry of typing.
    for home, hours_ago in [(0, 48), (2, 24), (3, 0.5), (4, 0), (5, 0), (1, 0)]:
        pool.pick(ann, fixture, home, 0, joker=True)
        restamp(pool, datetime.now(UTC) - timedelta(hours=hours_ago))
    season.result(fixture, 1, 0)
    assert pool.points() == {ann.name: 80}

    season.change(fixture, kickoff=from_now(hours=-1))
    pick = pick_of(pool, ann, fixture)
    assert pool.points() == {ann.name: 20}
    assert (pick["home_score"], pick["points"], pick["late"], pick["void"]) == (2, 20, False, None)
    assert pick["void_change"]["values"] == {"home_score": 1, "away_score": 0}
    assert pick["void_change"]["detail"] in Tab(ann, f"{pool.path}/picks?round=1").text
    assert has_no_drift(season)

    Tab(pool.organiser, f"{pool.path}/fixtures/{fixture}").submit("admit", ann.name)
    assert pool.points() == {ann.name: 80}
    assert pick_of(pool, ann, fixture)["void_change"] is None


def test_a_pick_from_format_1_stands(season, pool, restamp):
    fixture, ann = season.fixture(), pool.sign_up()
    pool.pick(ann, fixture, 1, 0)
    restamp(pool, datetime.now(UTC), origin="0")
    season.change(fixture, kickoff=from_now(hours=-1))
    season.result(fixture, 1, 0)
    assert pool.points() == {ann.name: 40}


@pytest.mark.parametrize(
    ("zone", "kickoff", "first_void"),
    [
        ("UTC", "2024-05-04T15:00:00Z", "2024-05-04T15:00"),
        ("Pacific/Auckland", "2024-05-04", "2024-05-05"),
        # Days of 23 and of 25 hours.
        ("Europe/London", "2024-03-31", "2024-04-01"),
        ("Europe/London", "2024-10-27", "2024-10-28"),
    ],
)
def test_picks_are_void_from_the_second_of_kickoff_or_the_end_of_a_bare_date(
    season, restamp, zone, kickoff, first_void
):
    season.operator.patch(season.path, {"timezone": zone})
    fixture, pool = season.fixture(), season.pool()
    ann, edge = pool.sign_up(), datetime.fromisoformat(first_void).replace(tzinfo=ZoneInfo(zone))
    pool.pick(ann, fixture, 1, 0)
    season.change(fixture, kickoff=kickoff)
    for seconds, points in [(-1, 40), (0, 0)]:
        season.clear(fixture)
        restamp(pool, edge + timedelta(seconds=seconds))
        season.result(fixture, 1, 0)
        assert pool.points() == {ann.name: points}
        assert pick_of(pool, ann, fixture)["late"] is (points == 0)


def test_a_copy_that_lacks_the_length_of_a_day_is_no_drift(season, redis):
    season.operator.patch(season.path, {"timezone": "Europe/London"})
    season.fixture(kickoff="2024-10-27")
    key = PoolKeys(season.pool().id).fixtures
    [(uid, stored)] = redis.hgetall(key).items()
    assert '"day_seconds":90000' in stored
    redis.hset(key, uid, stored.replace(',"day_seconds":90000', ""))
    assert has_no_drift(season)


def call_off(season, fixture, status):
    if status == "awarded":
        season.result(fixture, 3, 0, status=status)
    else:
        season.change(fixture, status=status)


@pytest.mark.parametrize("status", ["postponed", "cancelled", "awarded"])
def test_a_joker_is_free_if_its_match_is_called_off_and_does_not_come_back_with_it(season, status):
    first, second, pool = season.fixture(), season.fixture(), season.pool(joker=True)
    mover, stayer = pool.sign_up(), pool.sign_up()
    for player in (mover, stayer):
        pool.pick(player, first, 1, 0, joker=True)
    pool.pick(stayer, second, 0, 0)
    call_off(season, first, status)
    assert pick_of(pool, mover, first)["joker_free"]
    pool.pick(mover, second, 1, 0, joker=True)

    season.clear(first)
    season.change(first, status="scheduled")
    season.result(second, 1, 0)
    pool.pick(mover, first, 1, 0, joker=True, status=409)
    season.result(first, 1, 0)
    assert pool.points() == {mover.name: 40 + 80, stayer.name: 80}


@pytest.mark.parametrize("status", ["postponed", "cancelled", "awarded"])
def test_a_joker_is_free_if_the_secretary_hears_only_after_the_listed_kickoff(season, status):
    first, second, pool = season.fixture(), season.fixture(), season.pool(joker=True)
    ann = pool.sign_up()
    pool.pick(ann, first, 1, 0, joker=True)
    season.kick_off(first)
    pool.pick(ann, second, 1, 0, joker=True, status=409)
    call_off(season, first, status)
    pool.pick(ann, second, 1, 0, joker=True)
    season.result(second, 1, 0)
    assert pool.points() == {ann.name: 80}


def test_a_joker_stays_on_a_match_whose_result_is_struck_out(season):
    first, second, pool = season.fixture(), season.fixture(), season.pool(joker=True)
    ann = pool.sign_up()
    pool.pick(ann, first, 1, 0, joker=True)
    season.result(first, 0, 4)
    for status in ("postponed", "cancelled"):
        season.change(first, status=status)
        assert not pick_of(pool, ann, first)["joker_free"]
        pool.pick(ann, second, 1, 0, joker=True, status=409)
    assert has_no_drift(season)
    season.change(first, status="scheduled", kickoff=from_now(days=2))
    pool.pick(ann, second, 1, 0, joker=True)
