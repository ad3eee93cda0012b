"""The automatic AI, in two copies of the service, with a model whose answers the test sets."""

import html
import json
import threading

import pytest
import requests

from scoreline_predictions.tags import tag_of
from tests.browser.tabs import Tab
from tests.cli.mock_feeds import MockServer, Reply
from tests.harness.stack import Stack
from tests.harness.waiting import eventually
from tests.predictions.game import Season, from_now, score
from tests.table.cup import FINAL, Cup, knockout

pytestmark = pytest.mark.slow

# Expected goals.
HOME, AWAY, EVEN = (2.4, 0.3), (0.3, 1.5), (1.25, 1.15)
AI = {"name": "Bot", "kind": "ai", "automatic": True}


class Model:
    """Stands between the two services, and passes on all but the expected goals."""

    def __init__(self, stack):
        self.stack, self.goals, self.trouble = stack, {}, {}

    def __call__(self, request):
        path, headers = request.path.removesuffix("/expected-goals"), dict(request.headers)
        passed = requests.get(self.stack.table.url + path, headers=headers)
        if path == request.path or passed.status_code != 200:
            return Reply(passed.status_code, passed.content)
        season = passed.json()
        if trouble := self.trouble.get(season["id"]):
            return trouble()
        matches = [
            {name: each[name] for name in ("uid", "home", "away")}
            | {"home_goals": goals[0], "away_goals": goals[1], "informed": goals != EVEN}
            for each in season["fixtures"]
            if (goals := self.goals.get((season["id"], each["home"]), EVEN))
        ]
        answer = {"version": tag_of(matches), "season_uid": season["uid"], "matches": matches}
        return Reply(200, json.dumps(answer).encode())

    def expect(self, season, home, goals):
        """Of the matches of this home team."""
        self.goals[season.id, home] = goals
        season.operator.patch(season.path, {"name": f"{home} {goals}"})


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    stack = Stack(tmp_path_factory.mktemp("ai"), twice=["predictions"])
    with MockServer(Model(stack)) as server:
        for copy in (stack.predictions, stack.twins["predictions"]):
            copy.environment["SCORELINE_TABLE_URL"] = server.url
        with stack:
            yield server.answer


@pytest.fixture
def season(model):
    return Season(model.stack.operator)


def add_ai(pool, **more):
    return pool.organiser.post(f"{pool.path}/predictors", AI | more)["id"]


def picks(pool, ai):
    made = [pick for pick in pool.get(f"/predictors/{ai}/picks")["picks"] if pick["made_at"]]
    return {p["fixture"]: (p["home_score"], p["away_score"], *["joker"] * p["joker"]) for p in made}


def until_picks(pool, ai, wanted):
    try:
        eventually(lambda: picks(pool, ai) == wanted)
    finally:
        assert picks(pool, ai) == wanted


def test_it_revises_until_the_lock_and_is_scored_like_anyone(model, season):
    past = season.fixture(kickoff=from_now(hours=-1))
    first, second = (season.fixture(home=f"Team {n}", away="Team 9") for n in (1, 2))
    model.expect(season, "Team 1", HOME)
    pool = season.pool(show_public_picks=True, joker=True)
    ai = add_ai(pool)
    until_picks(pool, ai, {first: (2, 0, "joker"), second: (1, 1)})
    pool.change(scoring="4/3/2")
    until_picks(pool, ai, {first: (2, 0, "joker"), second: (1, 0)})
    model.expect(season, "Team 1", EVEN)
    model.expect(season, "Team 2", AWAY)
    until_picks(pool, ai, {first: (1, 0), second: (0, 1, "joker")})

    season.kick_off(second)
    model.expect(season, "Team 2", EVEN)
    model.expect(season, "Team 3", HOME)
    season.change(first, home="Team 3")
    until_picks(pool, ai, {first: (2, 0), second: (0, 1, "joker")})
    season.result(second, 0, 1)
    season.result(past, 1, 1)
    assert pool.points() == {"Bot": 8}
    page = Tab(pool.organiser, f"{pool.path}/predictors/{ai}").text
    assert "From 1 pick it has 1 exact score and 0 other right results, for 8 points" in page


def test_its_picks_are_secret_and_its_own_until_the_organiser_takes_over(model, season):
    fixture, pool = season.fixture(), season.pool()
    ai, redis = add_ai(pool), model.stack.predictions_redis.client
    eventually(lambda: redis.hexists(f"pool:{{{pool.id}}}", "automatic_basis"))
    assert picks(pool, ai) == {}
    assert pool.get(f"/picks/{fixture}")["picks"] == []
    assert "Bot" not in pool.organiser.request("GET", f"{pool.path}/picks.csv").text
    assert pool.get("/yet-to-pick")["predictors"] == []
    for late in (False, True):
        assert pool.pick("Bot", fixture, 5, 5, 403, late=late)["code"] == "automatic.picks-itself"

    row = f"{pool.path}/predictors/{ai}"
    assert pool.organiser.patch(row, {"automatic": False})["automatic"] is False
    assert picks(pool, ai) == {fixture: (1, 1)}
    pool.pick("Bot", fixture, 5, 5)
    pool.change(show_public_picks=True)
    Tab(pool.organiser, f"{pool.path}/organise/members/{ai}").submit("automatic", "on")
    until_picks(pool, ai, {fixture: (1, 1)})
    assert pool.events() == ["automatic_off", "rules_changed", "automatic_on"]


def test_an_import_fills_in_its_past_and_leaves_its_own_picks(season):
    past, played, coming = season.fixture(kickoff=from_now(days=-1)), *map(season.fixture, (1, 1))
    pool = season.pool(show_public_picks=True)
    ai = add_ai(pool)
    until_picks(pool, ai, {played: (1, 1), coming: (1, 1)})
    season.result(played, 4, 0)
    rows = (f"Bot,Team 0,Team {n},4,0" for n in (1, 2, 3))
    sheet = "\n".join(["predictor,home,away,home_score,away_score", *rows])
    report = pool.organiser.post(f"{pool.path}/imports", data=sheet, params={"late": True})
    assert (report["added"], report["skipped"]) == (1, 2)
    assert any("keeps its own picks: Bot (2)" in note for note in report["notes"])
    assert picks(pool, ai) == {past: (4, 0), played: (1, 1), coming: (1, 1)}


def test_only_a_few_ais_and_no_other_kind_can_be_automatic(season):
    pool = season.pool()
    path = f"{pool.path}/predictors"
    pool.organiser.post(path, AI | {"kind": "expert"}, status=422)
    pool.organiser.patch(f"{path}/{pool.add('Ann')}", {"automatic": True}, status=422)
    ais = [add_ai(pool, name=f"Bot {n}") for n in range(5)]
    pool.organiser.patch(f"{path}/{ais[0]}", {"kind": "guest"}, status=422)
    assert pool.organiser.post(path, AI, status=422)["code"] == "automatic.too-many"
    pool.organiser.delete(f"{path}/{ais[0]}")
    assert pool.organiser.get(f"{path}/{add_ai(pool)}")["automatic"] is True


@pytest.mark.parametrize("trouble", ["hangs", 503])
def test_a_model_in_trouble_costs_only_the_ai_its_pick(model, season, trouble):
    asked, over = threading.Event(), threading.Event()

    def answer():
        asked.set()
        if trouble == "hangs":
            over.wait(30)
        return Reply(503)

    model.trouble[season.id] = answer
    played, coming, pool = season.fixture(), season.fixture(), season.pool(show_public_picks=True)
    ai, _ = add_ai(pool), pool.add("Ann")
    assert asked.wait(30)
    pool.pick("Ann", played, 1, 1)
    # Past the gateway, so that only the sweep can bring it to the pool.
    model.stack.direct("table").put(f"{season.path}/fixtures/{played}/result", score(1, 1))
    eventually(lambda: pool.points() == {"Ann": 40, "Bot": 0})
    del model.trouble[season.id]
    over.set()
    until_picks(pool, ai, {coming: (1, 1)})


def test_chances_are_shown_only_if_turned_on_and_only_of_informed_matches(model, season):
    season.fixture(), season.fixture(home="Team 1", away="Team 2")
    model.expect(season, "Team 1", HOME)
    pool = season.pool()
    player = pool.sign_up()

    def screen():
        return html.unescape(Tab(player, f"{pool.path}/picks").text)

    assert "Draw " not in screen()
    pool.change(show_chances=True)
    eventually(lambda: "Draw " in screen())
    assert screen().count("Draw ") == 1
    model.expect(season, "Team 1", (9, 0.05))
    eventually(lambda: "Home >99%" in screen())
    pool.change(show_chances=False)
    assert "Draw " not in screen()


def test_the_real_model_says_at_which_scores_a_tie_goes_to_extra_time(stack, slug):
    semis = knockout("Semi-finals", legs=2, away_goals=True)
    cup = Cup(stack.operator, slug, "ABCD", stages=[semis, FINAL])
    first = cup.match(semis["name"], "A", "B")
    cup.match(semis["name"], "B", "A", first_leg=first)
    cup.match(FINAL["name"], "C", "D")

    def deciders():
        table, path = stack.direct("table", "/internal"), f"/seasons/{slug}/expected-goals"
        answer = eventually(lambda: table.request("GET", path).content)
        return {match["home"]: match["decider"] for match in json.loads(answer)["matches"]}

    single = {"first_leg": [0, 0], "away_goals_rule": False}
    assert deciders() == {"A": None, "B": None, "C": single}
    cup.enter(first, 2, 1)
    assert deciders() == {"B": {"first_leg": [1, 2], "away_goals_rule": True}, "C": single}
