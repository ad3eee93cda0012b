"""A pool goes on in another season, and remembers who won."""

from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest

from scoreline_predictions import keys
from scoreline_predictions.accounts.models import Caller
from scoreline_predictions.accounts.store import delete_account, find_account
from scoreline_predictions.next_season import copying, rolling
from scoreline_predictions.outbox.posting import Outbox
from scoreline_predictions.players import lifecycle
from scoreline_predictions.pools import memberships
from scoreline_predictions.pools.store import read_pool
from scoreline_predictions.pools.succession import tie_to
from scoreline_predictions.predictors.changes import add_records
from scoreline_predictions.predictors.models import new_record
from scoreline_predictions.repair.pool_check import PoolCheck
from scoreline_predictions.seasons.table import TableService
from scoreline_shared.peer import Peer
from tests.browser.tabs import Tab
from tests.harness.waiting import eventually
from tests.predictions.game import PASSWORD, Season, unique


class Club:
    def __init__(self, operator, **rules):
        self.season, self.coming = Season(operator, teams=3), Season(operator, teams=3)
        self.match, self.opener = self.season.fixture(round=2), self.coming.fixture(round=2)
        self.host = self.season.pool().sign_up("host")
        self.pool = self.season.pool(self.host, name="Office", **rules)
        self.ann = self.pool.sign_up("ann")
        self.new_id = unique("next")
        self.new = f"/pools/{self.new_id}"

    def roll(self, status=201, by=None, **body):
        body = {"id": self.new_id, "season": self.coming.id} | body
        return (by or self.host).post(f"{self.pool.path}/roll-over", body, status=status)

    def titles(self, who=None):
        seasons = (who or self.host).get(f"{self.new}/champions")["seasons"]
        return [(each["state"], [r["predictor"] for r in each["champions"]]) for each in seasons]


@pytest.fixture
def club(operator):
    return Club(operator)


def test_rules_and_people_come_along_but_nothing_that_they_did(operator, mailbox):
    kept = {"joker": True, "lock_minutes": 5, "remind_hours": None, "visibility": "public"}
    club = Club(operator, **kept, first_round=2, round_multipliers={"2": 2, "9": 3})
    pool, ann, host = club.pool, club.ann, club.host
    address = mailbox.confirm(ann)
    for name, kind in [("Pundit", "expert"), ("Guest", "guest"), ("Crowd", "crowd")]:
        pool.add(name, kind)
    host.post(f"{pool.path}/predictors", {"name": "AI", "kind": "ai", "automatic": True})
    host.delete(f"{pool.path}/predictors/{pool.sign_up().get(pool.path)['my_id']}")
    host.patch(f"{pool.path}/predictors/2", {"starting_points": 9})
    ann.patch(f"{pool.path}/membership", {"organiser_may_pick": True})
    key = ann.using(ann.post("/keys", {"name": "Bot", "pool": pool.id})["key"])
    pool.pick(ann, club.match, 1, 0)
    club.season.result(club.match, 1, 0)

    made = club.roll(by=operator)

    expected = kept | {"first_round": 1, "round_multipliers": {"2": 2}, "organiser": host.name}
    assert made.items() >= (expected | {"name": "Office", "filling": False}).items()
    assert made["invite"].partition(".")[2] not in pool.invite

    def people(path):
        found = host.get(f"{path}/predictors")["predictors"]
        return [(p["name"], p["kind"], p["has_account"], p["automatic"]) for p in found]

    assert people(club.new) == people(pool.path)
    rows = ann.get(f"{club.new}/leaderboard")["rows"]
    assert {r["predictor"]: r["points"] for r in rows} == dict.fromkeys(pool.points(), 0)
    assert host.get(f"{club.new}/consents")["predictors"] == []
    key.get(f"{club.new}/picks", status=401)
    assert ann.get(club.new)["carried_over"]
    assert club.new_id in ann.get("/me")["pools"]
    assert ann.get(f"{pool.path}/next")["pool"]["id"] == club.new_id
    assert mailbox.wait_for(address).subject == "A new season in Office"
    assert operator.get("/admin/drift", params={"season": club.coming.id})["drift"] == []


def test_a_refusal_names_its_cause_and_a_mistake_can_be_undone(club):
    assert club.roll(422, season=club.season.id)["code"] == "next-season.same-season"
    assert club.roll(422, season="nowhere")["code"] == "pool.no-season"
    assert club.roll(409, id=club.pool.id)["code"] == "pool.exists"
    club.roll()
    assert club.roll(409, id=unique("again"))["code"] == "next-season.exists"
    club.host.delete(club.new)
    assert club.host.get(f"{club.pool.path}/next") == {"pool": None}
    assert club.roll()["predictors"] == 2


def test_of_several_at_once_one_stands(club, operator):
    def roll(who):
        body = {"id": unique("rival"), "season": club.coming.id}
        return who.using(who.token).request("POST", f"{club.pool.path}/roll-over", json=body)

    with ThreadPoolExecutor() as threads:
        answers = list(threads.map(roll, [club.host, operator] * 3))
    assert sorted(each.status_code for each in answers) == [201] + [409] * 5
    [left] = operator.get("/pools", params={"season": club.coming.id})["pools"]
    assert left["predictors"] == 2


@pytest.fixture
def roll_here(stack, store, club, monkeypatch):
    """Roll over in this process. Its flag is held back, so the service does not join in."""
    monkeypatch.setattr(rolling, "run_command", lambda *_: None)
    table = TableService(Peer("table", stack.direct("table").url, stack.token))
    wanted = rolling.PoolRollOver(id=club.new_id, season=club.coming.id)
    old = read_pool(store, club.pool.id, Caller(operator=True))
    return lambda: rolling.roll_over(store, table, Outbox(store, []), old, wanted)


def test_one_that_is_cut_short_is_finished_by_the_service(store, club, roll_here, monkeypatch):
    old = read_pool(store, club.pool.id, Caller(operator=True))
    for batch in range(3):
        add_records(store, old, [new_record(f"P{batch}-{n}", "user") for n in range(90)])
    copy_some = rolling.copy_some

    def die_after_one_step(*given):
        copy_some(*given)
        raise SystemExit

    monkeypatch.setattr(rolling, "copy_some", die_after_one_step)
    with pytest.raises(SystemExit):
        roll_here()
    assert club.host.get(club.new)["predictors"] == 100
    assert club.host.delete(club.pool.path, status=409)["code"] == "next-season.still-copying"
    club.ann.delete(f"{club.new}/predictors/2")

    new = read_pool(store, club.new_id, Caller())
    store.redis.zadd(keys.ROLLING_POOLS, {tie_to(new.id, new.uid): 0})
    eventually(lambda: not club.host.get(club.new)["filling"])
    assert club.host.get(club.new)["predictors"] == 271
    club.ann.get(club.new, status=404)


def test_a_member_with_no_room_for_another_pool_is_left_behind(club, roll_here, monkeypatch):
    for module in (copying, memberships):
        monkeypatch.setattr(module, "MAX_POOLS_OF_ACCOUNT", 3)
    bo = club.pool.sign_up()
    for _ in range(2):
        club.coming.pool(club.ann)
        bo.delete(club.coming.pool(bo).path)
    roll_here()
    club.ann.get(club.new, status=404)
    assert bo.get(club.new)["predictors"] == 2
    [entry] = club.host.get(f"{club.new}/log")["entries"]
    assert (entry["event"], entry["count"]) == ("left_behind", 1)


def test_the_roll_of_champions_follows_the_old_pool(club, stranger):
    pool, ann, host = club.pool, club.ann, club.host
    pundit = pool.add("Pundit", "expert")
    for who, goals in [(ann, (1, 0)), ("Pundit", (1, 0)), (host, (0, 0))]:
        pool.pick(who, club.match, *goals)
    invite = club.roll()["invite"]
    assert club.titles() == [("unfinished", [])]
    club.season.result(club.match, 0, 0)
    assert club.titles() == [("decided", [host.name])]
    club.season.result(club.match, 1, 0)
    host.patch(f"{pool.path}/predictors/{pundit}", {"name": "Sutton"})
    assert club.titles() == [("decided", [ann.name, "Sutton"])]
    assert f"{ann.name} , Sutton shared, 40 pts" in Tab(host, f"{club.new}/about").text
    newcomer = pool.sign_up(invite=invite)
    assert club.titles(newcomer) == club.titles()
    assert newcomer.get(f"{club.new}/champions")["seasons"][0]["pool"] is None
    host.patch(club.new, {"visibility": "public"})
    assert club.titles(stranger) == [("private", [])]
    host.delete(f"{pool.path}/predictors/{pundit}")
    assert club.titles() == [("decided", [ann.name, None])]
    host.delete(pool.path)
    assert club.titles(newcomer) == [("decided", [ann.name, None])]
    assert club.titles(stranger) == [("private", [])]
    ann.delete("/me", {"password": PASSWORD})
    assert club.titles() == [("decided", [None, None])]


def win(club):
    club.pool.pick(club.ann, club.match, 1, 0)
    club.pool.pick(club.host, club.match, 2, 0)
    club.season.result(club.match, 1, 0)


@pytest.mark.parametrize("before_rolling", [True, False])
def test_a_runner_up_never_inherits_the_title(club, store, before_rolling):
    win(club)
    steps = [club.roll, lambda: club.ann.delete(f"{club.pool.path}/predictors/2")]
    for step in reversed(steps) if before_rolling else steps:
        step()
    assert club.titles() == [("decided", [club.ann.name])]
    club.ann.delete("/me", {"password": PASSWORD})
    assert "A former member 40 pts" in Tab(club.host, f"{club.new}/about").text
    assert club.ann.name not in str(store.redis.hgetall(keys.PoolKeys(club.pool.id).pool))


def test_nor_does_one_while_a_match_stays_postponed(club):
    win(club)
    club.season.change(club.season.fixture(round=3), status="postponed")
    club.ann.delete(f"{club.pool.path}/predictors/2")
    club.roll()
    assert club.titles() == [("unfinished", [club.ann.name])]


def test_to_lead_a_season_that_then_goes_on_is_no_title(club):
    win(club)
    club.ann.delete(f"{club.pool.path}/predictors/2")
    club.season.result(club.season.fixture(round=3), 0, 0)
    club.roll()
    assert club.titles() == [("decided", [club.host.name])]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_the_roll_outlasts_its_pools_in_whatever_order_they_go(club, operator, order):
    win(club)
    club.roll()
    club.host.put(f"{club.new}/picks/{club.opener}", {"home_score": 1, "away_score": 1})
    club.coming.result(club.opener, 1, 1)
    old, without_fixtures = [club.pool.path, club.new], Season(operator, teams=3)
    third = club.host.post(
        f"{club.new}/roll-over", {"id": unique("c"), "season": without_fixtures.id}
    )
    club.new = f"/pools/{third['id']}"
    assert "You were brought over" in Tab(club.ann, f"{club.new}/picks").text
    for place in order:
        club.host.delete(old[place])
        assert club.titles() == [("decided", [club.host.name]), ("decided", [club.ann.name])]


@pytest.fixture
def closing_meanwhile(club, monkeypatch):
    enlist = copying._enlist

    def close_meanwhile(*given):
        accounts = enlist(*given)
        club.ann.delete("/me", {"password": PASSWORD})
        return accounts

    monkeypatch.setattr(copying, "_enlist", close_meanwhile)


@pytest.mark.usefixtures("closing_meanwhile")
def test_an_account_that_closes_as_it_is_copied_leaves_no_row(roll_here):
    assert roll_here().size == 1


@pytest.mark.usefixtures("closing_meanwhile")
def test_nor_does_it_after_a_crash(store, club, roll_here, monkeypatch):
    monkeypatch.setattr(rolling, "closed_rows", Mock(side_effect=SystemExit))
    with pytest.raises(SystemExit):
        roll_here()
    new = read_pool(store, club.new_id, Caller())
    assert (new.size, new.copied) == (2, None)
    store.redis.zadd(keys.ROLLING_POOLS, {tie_to(new.id, new.uid): 0})
    eventually(lambda: club.host.get(club.new)["predictors"] == 1)


def test_a_rebuild_removes_such_a_row_but_never_one_with_picks(store, club, operator):
    def check(repair):
        steps = PoolCheck(store, read_pool(store, club.new_id, Caller()), repair=repair).steps()
        return [(each.field, each.stored) for step in steps for each in step]

    bo = club.pool.sign_up()
    club.roll()
    eventually(lambda: not list(store.redis.zscan_iter(keys.ROLLING_POOLS, f"{club.new_id} *")))
    bo.put(f"{club.new}/picks/{club.opener}", {"home_score": 1, "away_score": 1})
    for player in (club.ann, bo):
        delete_account(store, find_account(store, player.name))
    try:
        for repair in (False, True):
            assert [each for each in check(repair) if "place in" not in each[0]] == [
                ("row of a deleted account", 2)
            ]
        assert (check(False), club.host.get(club.new)["predictors"]) == ([], 2)
    finally:
        for path in (club.new, club.pool.path):
            operator.delete(path)


def test_nor_does_one_that_is_copied_as_it_closes(store, club, roll_here, monkeypatch):
    ann, leave_pools = find_account(store, club.ann.name), lifecycle.leave_pools

    def copy_meanwhile(*given):
        monkeypatch.setattr(lifecycle, "leave_pools", leave_pools)
        assert roll_here().size == 2
        leave_pools(*given)

    monkeypatch.setattr(lifecycle, "leave_pools", copy_meanwhile)
    lifecycle.close_account(store, ann)
    assert club.host.get(club.new)["predictors"] == 1


def test_on_the_pages_it_is_one_step_to_start_and_one_to_leave(club, operator):
    bo, cy = club.pool.sign_up(), club.pool.sign_up()
    operator.patch(club.coming.path, {"previous": club.season.id, "name": unique("Next")})
    tab = Tab(club.host, f"{club.pool.path}/organise")
    assert tab.form("roll-over")["season"] == [club.coming.id]
    first, second = tab.submit("roll-over"), tab.submit("roll-over")
    assert first.response.headers["Location"] == second.response.headers["Location"]
    new = first.response.headers["Location"].removesuffix("/organise")
    assert "goes on in Office (Next-" in Tab(bo, f"{club.pool.path}/picks").text
    assert "You were brought over" in Tab(bo, f"{new}/picks").text

    Tab(bo, f"{new}/about").submit("stay")
    assert "You were brought over" not in Tab(bo, f"{new}/picks").text
    Tab(club.ann, f"{new}/about").submit("decline")
    club.ann.get(new, status=404)
    cy.put(f"{new}/picks/{club.opener}", {"home_score": 1, "away_score": 1})
    assert "You have made 1 pick" in Tab(cy, f"{new}/about").submit("decline").text
    assert cy.get(new)["me"]
