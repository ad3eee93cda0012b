import csv
import itertools
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from scoreline_cli.api import Api
from scoreline_cli.demo import league
from scoreline_cli.demo.in_play import Matchday
from tests.harness.demo import install
from tests.harness.stack import Stack
from tests.harness.waiting import eventually


@pytest.mark.parametrize("weekday", range(7))
def test_on_any_day_half_is_played_and_the_next_round_is_open(weekday):
    now = datetime(2027, 3, 1, 0, 20, tzinfo=UTC) + timedelta(days=weekday)
    fixtures = list(league.fixtures(now))
    begun = [fixture for fixture in fixtures if fixture.kickoff < now]
    assert len(begun) == len(fixtures) / 2
    assert [fixture.round for fixture in begun if not fixture.score] == [19] * 3
    day = {fixture.round: fixture.kickoff.date() for fixture in fixtures}
    assert 2 <= (now.date() - day[18]).days <= 8
    assert 2 <= (day[20] - now.date()).days <= 8


def test_the_season_is_a_double_round_robin_with_plausible_scores():
    fixtures = list(league.fixtures(datetime(2027, 3, 1, tzinfo=UTC)))
    pairs = sorted((fixture.home, fixture.away) for fixture in fixtures)
    assert pairs == sorted(itertools.permutations(league.CLUBS, 2))
    appearances = Counter((f.round, club) for f in fixtures for club in (f.home, f.away))
    assert set(appearances.values()) == {1}
    goals = [sum(fixture.score) for fixture in fixtures if fixture.score]
    assert 2.3 < sum(goals) / len(goals) < 3.2


@pytest.fixture(scope="module")
def demo_stack(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("demo")) as running:
        yield running


@pytest.fixture
def empty(demo_stack):
    clear(demo_stack)
    return demo_stack


def clear(stack):
    for path in ("/pools/demo", "/seasons/demo"):
        stack.operator.request("DELETE", path)


class Interrupted(Api):
    """Gives out after a number of writes."""

    def __init__(self, stack, writes):
        super().__init__(stack.gateway.url, stack.token)
        self.writes_left = writes

    def exchange(self, method, *arguments, **options):
        if method != "GET":
            if self.writes_left == 0:
                raise InterruptedError
            self.writes_left -= 1
        return super().exchange(method, *arguments, **options)


def matchday(stack):
    return Matchday(Api(stack.gateway.url, stack.token))


def in_play(stack):
    fixtures = stack.stranger.get("/seasons/demo/fixtures?round=19")["fixtures"]
    return {
        f["id"]: (f["live"]["home_score"], f["live"]["away_score"]) for f in fixtures if f["live"]
    }


def what_a_visitor_sees(stack):
    def scored():
        board = stack.stranger.get("/pools/demo/leaderboard")
        return not board.get("scoring") and board["rows"][0]["points"] and board["rows"]

    season = stack.stranger.get("/seasons/demo")
    return season["name"], stack.stranger.get("/seasons/demo/table")["rows"], eventually(scored)


def test_the_demo_is_public_and_has_the_classic_line_up(empty):
    install(empty)
    _, table, leaderboard = what_a_visitor_sees(empty)
    assert {row["played"] for row in table} == {18, 19}
    assert [row["position"] for row in table if row["zone"] == "relegation"] == [18, 19, 20]
    kinds = Counter(row["kind"] for row in leaderboard)
    assert kinds == {"user": 6, "expert": 1, "ai": 1, "guest": 1, "crowd": 1}
    picks = list(
        csv.DictReader(empty.stranger.request("GET", "/pools/demo/picks.csv").text.splitlines())
    )
    assert len(picks) > 190 * 9
    assert {pick["late"] for pick in picks} == {""}
    rows = empty.stranger.get("/pools/demo/predictors")["predictors"]
    assert [row["kind"] for row in rows if row["automatic"]] == ["ai"]


def test_matches_move_on_every_start_until_a_person_takes_them_in_hand(empty):
    install(empty)
    first = matchday(empty)
    first.show(50)
    assert list(in_play(empty).values()) == [(1, 0), (0, 1), (0, 0)]
    first.show(70)
    assert list(in_play(empty).values()) == [(2, 2), (0, 2), (1, 1)]

    old, scored, finished = (f"/seasons/demo/fixtures/{n}" for n in in_play(empty))
    empty.operator.patch(old, {"kickoff": (datetime.now(UTC) - timedelta(3)).isoformat()})
    empty.operator.put(f"{scored}/live", {"home_score": 5, "away_score": 5})
    empty.operator.put(f"{finished}/result", {"home_score": 4, "away_score": 4})
    later = matchday(empty)
    assert [later.show(50), later.show(51)] == [1, 1]
    assert list(in_play(empty).values()) == [(1, 0), (5, 5)]
    kickoff = datetime.fromisoformat(empty.stranger.get(old)["kickoff"])
    assert datetime.now(UTC) - kickoff < timedelta(hours=2)
    empty.operator.request("DELETE", f"{old}/live")
    assert later.show(52) == 0


def test_a_visitor_can_join_and_pick_the_next_round_at_once(empty):
    install(empty)
    invite = empty.stranger.get("/pools/demo")["invite"]
    account = {"name": "Visitor", "password": "just looking around", "invite": invite}
    visitor = empty.stranger.using(empty.stranger.post("/accounts", account)["token"])
    first = empty.stranger.get("/seasons/demo/fixtures?round=20")["fixtures"][0]
    visitor.put(f"/pools/demo/picks/{first['id']}", {"home_score": 1, "away_score": 0}, status=200)


def test_a_demo_interrupted_at_any_step_is_finished_by_the_next_start(empty):
    install(empty)
    whole = what_a_visitor_sees(empty)
    named = len(league.SHORT_NAMES)
    for writes in (3, named + 3, named + 4, named + 6):
        clear(empty)
        with pytest.raises(InterruptedError):
            install(empty, Interrupted(empty, writes))
        install(empty)
        assert what_a_visitor_sees(empty) == whole


def test_a_finished_demo_is_never_written_to_again(empty):
    install(empty)
    again = Interrupted(empty, writes=1)
    install(empty, again)
    assert again.writes_left == 1


def test_someones_own_season_called_demo_is_left_alone(empty):
    empty.operator.post("/seasons", {"id": "demo", "teams": ["Ash"], "name": "Demo League"})
    install(empty)
    assert matchday(empty).show(50) == 0
    assert [row["team"] for row in empty.operator.get("/seasons/demo/table")["rows"]] == ["Ash"]
    empty.operator.get("/pools/demo", status=404)


def test_someones_own_pool_called_demo_is_left_alone(empty, slug):
    empty.operator.post("/seasons", {"id": slug})
    empty.operator.post("/pools", {"id": "demo", "season": slug})
    install(empty)
    assert empty.operator.get("/pools/demo/leaderboard")["rows"] == []
    empty.operator.get("/seasons/demo", status=404)
