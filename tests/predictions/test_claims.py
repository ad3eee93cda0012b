"""Personal invites, taking over a row, and giving it back."""

import json

import pytest

from scoreline_predictions.accounts.models import Caller
from scoreline_predictions.picks.store import read_picks
from scoreline_predictions.pools.store import read_pool, season_of
from scoreline_predictions.predictors.store import predictor_by_id
from tests.predictions.game import PASSWORD, unique
from tests.predictions.test_members import personal_invite


def picks_of(client, pool, row):
    picks = client.get(f"{pool.path}/predictors/{row}/picks")["picks"]
    return {p["fixture"]: (p["home_score"], p["joker"]) for p in picks if p["made_at"]}


def claim(pool, member, row):
    return member.post(f"{pool.path}/members", {"invite": personal_invite(pool, row)})


def release(pool, row, status=200, **body):
    return pool.organiser.post(f"{pool.path}/predictors/{row}/release", body, status=status)


def log_of(pool):
    return [entry["text"] for entry in reversed(pool.get("/log")["entries"])]


def test_a_personal_invite_stays_the_same_and_is_listed_until_it_is_used_or_ended(stranger, pool):
    rows = [pool.add(name) for name in ("Ann", "Bo", "Cy")]
    sent = [personal_invite(pool, row) for row in rows]
    assert [personal_invite(pool, row) for row in rows] == sent
    first = pool.get("/invites", limit=2)
    listed = first["invites"] + pool.get("/invites", after=first["next"])["invites"]
    assert [each["invite"] for each in listed] == sent

    pool.sign_up(invite=sent[0])
    pool.organiser.delete(f"{pool.path}/predictors/{rows[1]}/invite")
    assert [each["name"] for each in pool.get("/invites")["invites"]] == ["Cy"]
    stranger.post("/invites/check", {"invite": sent[1]}, status=403)
    assert personal_invite(pool, rows[1]) != sent[1]


@pytest.mark.parametrize("between", [0, 100], ids=["one bucket", "two buckets"])
def test_a_members_own_picks_win_in_a_claim_and_a_release_gives_each_their_own(season, between):
    pool = season.pool(joker=True)
    both, sheets, secret, changed = (season.fixture(round=n) for n in (1, 1, 2, 2))
    row = pool.add("Annie")
    for number in range(between):
        pool.add(f"Filler {number}")
    ann = pool.sign_up("ann")
    own = ann.get(pool.path)["my_id"]
    for fixture in (both, sheets, changed):
        pool.pick("Annie", fixture, 1, 0, joker=fixture == sheets)
    pool.pick(ann, both, 2, 0, joker=True)
    pool.pick(ann, secret, 7, 0)
    season.result(both, 2, 0)
    season.result(sheets, 1, 0)
    before = picks_of(pool.organiser, pool, row), pool.rows()

    assert claim(pool, ann, row)["claimed_from"] == "Annie"
    assert (pool.points()[ann.name], "Annie" in pool.points()) == (80 + 40, False)
    assert picks_of(pool.organiser, pool, row) == {both: (2, True), sheets: (1, False)}
    assert pool.get(f"/picks/{both}/tally")["picks"] == 1
    pool.pick(ann, changed, 8, 0, joker=True)

    assert release(pool, row)["name"] == "Annie"
    assert (picks_of(pool.organiser, pool, row), pool.rows()) == before
    assert picks_of(ann, pool, own) == {both: (2, True), secret: (7, False), changed: (8, True)}
    assert picks_of(pool.organiser, pool, own) == {both: (2, True)}
    assert season.drift() == []
    release(pool, row, status=409)


def test_a_reading_that_began_before_a_claim_shows_no_pick_that_came_with_it(store, season, pool):
    fixture, row, ann = season.fixture(), pool.add("Annie"), pool.sign_up()
    pool.pick(ann, fixture, 7, 0)
    earlier = read_pool(store, pool.id, Caller(operator=True))
    wanted = (predictor_by_id(store, earlier, row), season_of(store, earlier).by_id[fixture])
    claim(pool, ann, row)
    assert not any(read_picks(store, earlier, [wanted]))


def test_a_newcomer_who_is_released_keeps_a_row_and_the_old_row_may_need_a_name(
    stranger, season, pool
):
    fixture, name = season.fixture(), unique("Bo")
    row = pool.add(name)
    pool.organiser.patch(f"{pool.path}/predictors/{row}", {"starting_points": 9})
    body = {"name": name, "password": PASSWORD, "invite": personal_invite(pool, row)}
    bo = stranger.using(stranger.post("/accounts", body)["token"])
    pool.pick(bo, fixture, 3, 0)
    assert release(pool, row, status=409)["errors"][0]["field"] == "name"
    release(pool, row, name="The other Bo")
    assert pool.points() == {"The other Bo": 9, name: 0}
    assert picks_of(bo, pool, bo.get(pool.path)["my_id"]) == {fixture: (3, False)}
    assert pool.get(f"/picks/{fixture}")["picks"] == []
    assert pool.add("Next") == row + 2


def test_a_late_pick_entered_since_the_claim_stays_with_the_row(season, pool):
    fixture, row, ann = season.fixture(), pool.add("Annie"), pool.sign_up()
    season.result(fixture, 1, 0)
    claim(pool, ann, row)
    pool.pick(ann.name, fixture, 1, 0, late=True)
    release(pool, row)
    assert pool.points() == {"Annie": 40, ann.name: 0}


def test_two_claims_are_logged_and_released_in_turn_and_the_log_keeps_who_did_what(season, pool):
    organiser = pool.sign_up()
    own, name, fixture = season.pool(organiser), organiser.name, season.fixture()
    rows = [own.add("Ann"), own.add("Bo")]
    for goals, who in enumerate([organiser, "Ann", "Bo"]):
        own.pick(who, fixture, goals, 0)
    for row in rows:
        claim(own, organiser, row)
    own.change(joker=True)
    assert {entry["by"] for entry in own.get("/log")["entries"]} == {name}
    for row in reversed(rows):
        release(own, row)
    assert log_of(own) == [
        f"{name} took over the row of Ann, with a personal invite.",
        f"{name} took over the row of Bo, with a personal invite.",
        f"{name} changed the rules: joker from off to on.",
        f"{name} took the row of Bo back from {name}.",
        f"{name} took the row of Ann back from {name}.",
    ]
    found = own.get(f"/picks/{fixture}")["picks"]
    assert {p["predictor"]: p["home_score"] for p in found} == {name: 0, "Ann": 1, "Bo": 2}


def test_a_claim_and_a_removal_are_exported_and_go_with_the_account(redis, season, pool):
    other, ann = season.pool(), pool.sign_up("ann")
    claim(pool, ann, pool.add("Annie"))
    there = ann.post(f"{other.path}/members", {"invite": other.invite})["id"]
    other.organiser.delete(f"{other.path}/predictors/{there}")
    export = ann.get("/me/export")
    assert (export["pools"][0]["claimed_from"], export["removed_from"]) == ("Annie", [other.id])

    ann.delete("/me", {"password": PASSWORD})
    assert not redis.exists(f"pool:{{{pool.id}}}:claims", f"pool:{{{other.id}}}:removed")
    assert "ann" not in json.dumps(log_of(pool)).lower()


def test_a_claim_does_not_move_a_joker_that_the_row_has_played(season):
    pool, played, coming = season.pool(joker=True), season.fixture(), season.fixture()
    row, ann = pool.add("Annie"), pool.sign_up()
    own = ann.get(pool.path)["my_id"]
    pool.pick("Annie", played, 1, 0, joker=True)
    season.result(played, 1, 0)
    pool.pick(ann, coming, 2, 0, joker=True)
    claim(pool, ann, row)
    assert picks_of(ann, pool, row) == {played: (1, True), coming: (2, False)}
    assert pool.points() == {ann.name: 80}
    release(pool, row)
    assert picks_of(ann, pool, own) == {coming: (2, True)}
    assert pool.points() == {"Annie": 80, ann.name: 0}


@pytest.mark.parametrize("how", ["cleared", "cancelled", "moved"])
def test_a_joker_that_doubles_nothing_does_not_displace_the_rows(season, how):
    pool, sheets, idle = season.pool(joker=True), season.fixture(), season.fixture()
    row, ann = pool.add("Annie"), pool.sign_up()
    pool.pick("Annie", sheets, 1, 0, joker=True)
    pool.pick(ann, idle, 2, 0, joker=True)
    if how == "cleared":
        ann.patch(f"{pool.path}/picks/{idle}", {"score": None})
    else:
        season.change(idle, **({"round": 2} if how == "moved" else {"status": how}))
    claim(pool, ann, row)
    season.result(sheets, 1, 0)
    assert pool.points() == {ann.name: 80}
