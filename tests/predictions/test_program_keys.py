"""A key for a program does one job, and only while its owner could."""

import re

import pytest

from scoreline_gateway.api.forwarding import ROUTE_LISTS
from scoreline_predictions.keys import AccountKeys
from scoreline_predictions.limits import MAX_KEYS_OF_OWNER
from tests.browser.tabs import Tab
from tests.predictions.game import PASSWORD, Season, score

PICKS, FIXTURE = "/pools/<slug:pool>/picks", "/seasons/<slug:season>/fixtures/<int:fixture>"
# Written out, so that opening one more route to a key cannot pass unnoticed.
OPENS = {
    "pool": {("GET", PICKS), ("PUT", PICKS)}
    | {(method, f"{PICKS}/<int:fixture>") for method in ("PUT", "PATCH", "DELETE")},
    "season": {(m, f"{FIXTURE}/{part}") for m in ("PUT", "DELETE") for part in ("result", "live")},
    "captain": {("GET", "/seasons/<slug:season>/captain")}
    | {(method, f"{FIXTURE}/report") for method in ("PUT", "DELETE")},
}


class Club:
    """A private pool whose organiser, the owner, is also the season's secretary."""

    def __init__(self, stack):
        self.stack, self.season = stack, Season(stack.operator, teams=2)
        self.fixture, self.other_pool = self.season.fixture(), self.season.pool()
        self.owner = self.other_pool.sign_up()
        self.pool = self.season.pool(self.owner)
        self.pick = f"{self.pool.path}/picks/{self.fixture}"
        self.result = f"{self.season.path}/fixtures/{self.fixture}/result"
        self.appoint()

    def appoint(self):
        answer = self.stack.operator.post(
            f"{self.season.path}/secretaries", {"name": self.owner.name}
        )
        self.secretary = f"{self.season.path}/secretaries/{answer['secretaries'][0]['id']}"

    def program(self, kind, owner=None):
        if kind == "captain":
            made = self.owner.post(f"{self.season.path}/teams/1/captain-link")
            return self.owner.using(made["token"])
        body = {"name": f"{kind} bot", kind: getattr(self, kind).id}
        return self.owner.using((owner or self.owner).post("/keys", body, status=201)["key"])


@pytest.fixture
def club(stack):
    return Club(stack)


@pytest.mark.parametrize("kind", OPENS)
def test_on_every_other_route_it_is_no_more_than_a_stranger(stack, club, kind):
    token = club.program(kind).token
    values = {"pool": club.pool.id, "season": club.season.id}
    routes = [(service, r.method, r.path) for service, rs in ROUTE_LISTS.items() for r in rs]
    own = stack.stranger.get("/openapi.json")["paths"]
    routes += [
        (None, method.upper(), re.sub(r"\{(\w+)\}", r"<any:\1>", path))
        for path, operations in own.items()
        for method, operation in operations.items()
        if operation["tags"] == ["gateway"] and operation["x-access"] != "anyone"
    ]
    assert OPENS[kind] < {route[1:] for route in routes}
    for service, method, rule in routes:
        path = re.sub(r"<\w+:(\w+)>", lambda name: values.get(name[1], "1"), rule)
        body = None if method == "GET" else {"unknown": 1}
        for base in (stack.stranger, *([stack.direct(service)] if service else [])):
            status = base.using(token).request(method, path, json=body).status_code
            if (method, rule) in OPENS[kind]:
                assert status not in (401, 403) or base is not stack.stranger, (method, rule)
            elif status != 401:
                assert status == base.using(None).request(method, path, json=body).status_code, rule


@pytest.mark.parametrize("kind", OPENS)
def test_it_is_no_cookie_and_opens_no_private_socket(stack, club, kind):
    program = club.program(kind)
    cookie = {"Cookie": f"scoreline_token={program.token}"}
    for path in (club.pick, club.result, club.result.replace("result", "report")):
        stack.stranger.put(path, score(1, 0), headers=cookie, status=401)
    assert Tab(program, "/account").status == 303
    inside = stack.direct("predictions", "/internal").using(stack.token)
    readers = inside.post(
        f"{club.pool.path}/readers", {"tokens": [program.token, club.owner.token]}
    )
    assert readers["allowed"] == [False, True]


def test_a_pools_key_makes_its_owners_picks_there_and_nothing_else(club):
    bot = club.program("pool")
    club.pool.add("Pundit", "expert")
    assert club.owner.get("/keys")["keys"][0]["last_used_at"] is None
    assert bot.put(club.pick, score(2, 1))["predictor"] == club.owner.name
    for more in ({"predictor": "Pundit"}, {"late": True}, {"all_pools": True}):
        bot.put(club.pick, score(5, 5, **more), status=403)
    bot.patch(club.pick, {"score": score(5, 5), "all_pools": True}, status=403)
    bot.get(f"{club.pool.path}/picks?other_pools=true", status=403)
    bot.put(f"{club.other_pool.path}/picks/{club.fixture}", score(5, 5), status=401)
    for pool, goals in ((club.pool, 2), (club.other_pool, None)):
        assert club.owner.get(f"{pool.path}/picks")["picks"][0]["home_score"] == goals

    [listed] = club.owner.get("/keys")["keys"]
    assert listed["last_used_at"]
    assert club.owner.get("/me/export")["keys"] == [listed]
    club.other_pool.sign_up().delete(f"/keys/{listed['id']}", status=404)
    club.owner.delete(f"/keys/{listed['id']}")
    assert bot.put(club.pick, score(0, 0), status=401)["code"] == "key.dead"


def test_a_seasons_key_is_named_in_the_history_with_its_owner(stack, club):
    for goals, owner in enumerate((club.owner, stack.operator)):
        board = club.program("season", owner)
        board.put(club.result, score(goals, 0))
    changes = club.owner.get(f"{club.season.path}/history")["changes"]
    assert [(c["by"], c["role"], c["key"]) for c in changes] == [
        ("operator", "operator", "season bot"),
        (club.owner.name, "secretary", "season bot"),
    ]
    assert (
        "with the key “ season bot ”" in Tab(club.owner, f"/operate{club.season.path}/history").text
    )
    other = Season(stack.operator, teams=2)
    board.put(f"{other.path}/fixtures/{other.fixture()}/result", score(1, 0), status=403)
    club.owner.post("/keys", {"name": "x", "season": other.id}, status=403)

    stack.operator.delete(club.season.path)
    stack.operator.post("/seasons", {"id": club.season.id, "teams": club.season.teams})
    club.season.fixture()
    board.put(club.result, score(1, 0), status=403)
    assert [key["works"] for key in club.owner.get("/keys")["keys"]] == [False]


def test_a_key_does_not_come_back_with_its_owner(stack, club):
    member = club.pool.sign_up()
    bot, board = club.program("pool", member), club.program("season")
    member.delete(f"{club.pool.path}/predictors/{member.get(club.pool.path)['my_id']}")
    member.post("/keys", {"name": "x", "pool": club.pool.id}, status=403)
    member.post(f"{club.pool.path}/members", {"invite": club.pool.invite})
    bot.put(club.pick, score(1, 0), status=401)
    assert [key["works"] for key in member.get("/keys")["keys"]] == [False]

    stack.operator.delete(club.secretary)
    club.appoint()
    board.put(club.result, score(1, 0), status=401)

    bot = club.program("pool")
    club.owner.delete(club.pool.path)
    club.owner.post("/pools", {"id": club.pool.id, "season": club.season.id})
    bot.put(club.pick, score(1, 0), status=401)


@pytest.mark.parametrize("how", ["change", "reset", "delete"])
def test_a_new_password_or_deleting_the_account_removes_its_keys(stack, club, how):
    bot, board = club.program("pool"), club.program("season")
    if how == "change":
        club.owner.put("/me/password", {"password": PASSWORD, "new_password": "another one"})
    elif how == "reset":
        code = stack.operator.post("/password-resets", {"name": club.owner.name})["reset"]
        stack.stranger.post("/passwords", {"reset": code, "password": "another one"})
    else:
        club.owner.delete("/me", {"password": PASSWORD})
    bot.put(club.pick, score(1, 0), status=401)
    board.put(club.result, score(1, 0), status=401)
    assert not stack.predictions_redis.client.exists(
        AccountKeys(club.owner.token[:16]).program_keys
    )


def test_keys_are_capped_and_their_names_differ(club):
    def make(name, **options):
        return club.owner.post("/keys", {"name": name, "pool": club.pool.id}, **options)

    for number in range(MAX_KEYS_OF_OWNER):
        make(f"Bot {number}")
    assert make("Bot 0", status=409)["code"] == "key.name-taken"
    assert make("One more", status=422)["code"] == "key.too-many"
    club.owner.post("/keys", {"name": "For nothing"}, status=422)


def test_the_page_shows_a_key_once_and_revokes_it(club):
    tab = Tab(club.owner, f"/account/keys?for=season:{club.season.id}")
    taps = [tab.submit("make", name="<b>Board</b>") for _ in range(2)]
    [key] = {re.search(r'value="(key_[^"]+)"', tap.response.text)[1] for tap in taps}
    club.owner.using(key).put(club.result, score(1, 0))
    again = Tab(club.owner, "/account/keys")
    assert key not in again.response.text
    assert "<b>Board</b>" in again.text
    assert "last used" in again.text
    again.submit("revoke", club.owner.get("/keys")["keys"][0]["id"])
    club.owner.using(key).put(club.result, score(1, 0), status=401)
