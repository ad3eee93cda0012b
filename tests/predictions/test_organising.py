"""Changing a pool and its predictors, also when two people do so."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.predictions.test_members import personal_invite


def change(pool, row, status=200, **body):
    return pool.organiser.patch(f"{pool.path}/predictors/{row}", body, status=status)


def matching(client, path):
    return {"If-Match": client.request("GET", path).headers["ETag"]}


@pytest.mark.parametrize(
    ("method", "part", "body"),
    [("PATCH", "", {"visibility": "public"}), ("POST", "/invite", None), ("DELETE", "", None)],
)
def test_a_write_to_a_pool_that_has_changed_since_is_refused(pool, method, part, body):
    stale = matching(pool.organiser, pool.path)
    now = pool.change(joker=True)
    pool.organiser.call(method, pool.path + part, body, headers=stale, status=412)
    assert pool.get("") == now
    pool.organiser.call(method, pool.path + part, body, headers=matching(pool.organiser, pool.path))


def test_play_does_not_fail_a_pools_if_match_but_a_new_member_ends_its_304(season, pool):
    fixture, headers = season.fixture(), matching(pool.organiser, pool.path)
    known = {"If-None-Match": headers["If-Match"]}
    assert pool.organiser.request("GET", pool.path, headers=known).status_code == 304
    pool.pick(pool.sign_up(), fixture, 1, 0)
    season.result(fixture, 1, 0)
    assert pool.organiser.request("GET", pool.path, headers=known).status_code == 200
    pool.organiser.patch(pool.path, {"joker": True}, headers=headers)


@pytest.mark.parametrize("field", ["lock_minutes", "starting_points"])
def test_of_saves_at_one_instant_one_is_taken(pool, field):
    path = pool.path if field == "lock_minutes" else f"{pool.path}/predictors/{pool.add('Ann')}"
    headers = matching(pool.organiser, path)

    def save(value):
        client = pool.organiser.using(pool.organiser.token)
        return client.request("PATCH", path, json={field: value}, headers=headers).status_code

    with ThreadPoolExecutor(6) as threads:
        statuses = list(threads.map(save, range(1, 7)))
    assert sorted(statuses) == [200] + [412] * 5
    assert pool.organiser.get(path)[field] == statuses.index(200) + 1


def test_a_renamed_row_keeps_its_points_and_wins_and_a_sheet_still_finds_it(season, pool):
    season.result(season.fixture(), 1, 0)
    sheet = b"predictor,home,away,home_score,away_score\nAnie,Team 0,Team 1,1,0"
    pool.organiser.post(f"{pool.path}/imports?late=true", data=sheet)
    row = pool.rows()[0]["id"]
    pool.add("Bo")
    change(pool, row, name="bo", status=409)
    change(pool, row, name="Annie")
    assert [(r["predictor"], r["points"], r["round_wins"]) for r in pool.rows()] == [
        ("Annie", 40, 1),
        ("Bo", 0, 0),
    ]
    assert pool.organiser.post(f"{pool.path}/imports?late=true", data=sheet)["unchanged"] == 1


def test_a_change_to_guest_is_scored_as_one_and_a_change_back_loses_nothing(season):
    pool, fixture = season.pool(joker=True), season.fixture()
    row, guest = pool.add("Ann"), pool.add("Singer", "guest")
    change(pool, row, starting_points=5)
    pool.pick("Ann", fixture, 1, 0, joker=True)
    pool.pick("Singer", fixture, 2, 0)
    season.result(fixture, 1, 0)
    for who, kind, points in [
        (row, "guest", {"Guests": 25}),
        (row, "expert", {"Ann": 85, "Guests": 10}),
        (guest, "ai", {"Ann": 85, "Singer": 10}),
    ]:
        change(pool, who, kind=kind)
        assert pool.points() == points
    assert pool.get("/log")["entries"][0]["text"].endswith("changed Singer from a guest to an AI.")
    assert season.drift() == []


def test_no_change_of_kind_reveals_a_secret_pick(stranger, season):
    pool, fixture = season.pool(visibility="public", show_public_picks=True), season.fixture()
    row, member = pool.add("Ann"), pool.sign_up()
    invite = personal_invite(pool, row)
    for who in ("Ann", member):
        pool.pick(who, fixture, 1, 0)
    for kind in ("expert", "ai", "guest"):
        change(pool, row, kind=kind, status=409)
        change(pool, member.get(pool.path)["my_id"], kind=kind, status=422)
    assert stranger.get(f"{pool.path}/picks/{fixture}")["picks"] == []
    season.result(fixture, 1, 0)
    change(pool, row, kind="expert")
    stranger.post("/invites/check", {"invite": invite}, status=403)


def test_nor_does_changing_the_kind_first_and_the_rule_next(stranger, season):
    pool, secret, later = season.pool(visibility="public"), season.fixture(), season.fixture()
    row = pool.add("Ann")
    pool.pick("Ann", secret, 1, 0)
    for kind in ("expert", "guest", "ai"):
        change(pool, row, kind=kind)
        refusal = pool.organiser.patch(pool.path, {"show_public_picks": True}, status=409)
        assert (refusal["code"], refusal["values"]) == ("pool.rule-reveals", {"name": "Ann"})
    assert stranger.get(f"{pool.path}/picks/{secret}")["picks"] == []
    change(pool, row, kind="user")
    for shown in (True, False):
        pool.change(show_public_picks=shown)

    change(pool, row, kind="expert")
    pool.pick("Ann", later, 2, 0)
    season.result(secret, 1, 0)
    pool.change(show_public_picks=True)
    assert len(stranger.get(f"{pool.path}/picks/{later}")["picks"]) == 1


def test_the_guests_row_stays_while_it_has_starting_points(season, pool):
    fixture, guest = season.fixture(), pool.add("Singer", "guest")
    change(pool, 0, starting_points=70)
    pool.pick("Singer", fixture, 1, 0)
    season.result(fixture, 1, 0)
    pool.organiser.delete(f"{pool.path}/predictors/0", status=422)
    pool.organiser.delete(f"{pool.path}/predictors/{guest}")
    assert pool.points() == {"Guests": 70}
    guest = pool.add("Actor", "guest")
    assert pool.points() == {"Guests": 70}
    pool.organiser.delete(f"{pool.path}/predictors/{guest}")
    change(pool, 0, starting_points=0)
    assert pool.points() == {}


def test_a_removed_member_is_kept_out_until_let_back_and_one_who_left_is_not(season):
    pool = season.pool(visibility="public", open_to_join=True)
    removed, left, members = pool.sign_up(), pool.sign_up(), f"{pool.path}/members"
    for who, by in [(removed, pool.organiser), (left, left)]:
        by.delete(f"{pool.path}/predictors/{who.get(pool.path)['my_id']}")
    left.post(members, {"invite": pool.invite})
    for invite in (pool.invite, personal_invite(pool, pool.add("Ann"))):
        assert removed.post(members, {"invite": invite}, status=403)["code"] == "invite.removed"
    [listed] = pool.get("/removed")["removed"]
    assert listed["name"] == removed.name
    pool.organiser.delete(f"{pool.path}/removed/{listed['account']}")
    removed.post(members, {"invite": pool.invite})
