"""How forecasts are handed out: once for each version, and never in another request's way."""

import signal
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import psutil

from scoreline_table.limits import DATED_FORECASTS_WAITING
from tests.harness.waiting import eventually
from tests.table.league import League


def test_a_forecast_follows_its_season_and_the_one_before(new_league, operator, stranger, slug):
    before, league = League(operator, f"{slug}-before", "ABCD"), new_league()
    for fixture in before.add_all_pairs():
        before.enter(fixture, *((4, 0) if before.pairs[fixture][0] == "A" else (0, 1)))
    fixtures = league.add_all_pairs()
    forecasts = [stranger.get(f"{league.path}/forecast")]
    assert [each["id"] for each in forecasts[0]["fixtures"]] == fixtures
    for change in (
        lambda: league.send("PATCH", "", {"previous": before.id}),
        lambda: before.enter(1, 7, 0),
        lambda: league.enter(1, 0, 3),
        lambda: operator.delete(before.path),
    ):
        change()
        forecasts.append(stranger.get(f"{league.path}/forecast"))
        assert forecasts[-1]["teams"] != forecasts[-2]["teams"]
    assert [each["results"] for each in forecasts] == [0, 12, 12, 13, 1]
    assert league.get("/forecast/fixtures")["fixtures"] == forecasts[-1]["fixtures"]
    known = {"If-None-Match": f'"{forecasts[-1]["version"]}"'}
    assert stranger.request("GET", f"{league.path}/forecast", headers=known).status_code == 304


def test_bad_requests_are_refused_at_once(new_league, stranger):
    assert new_league().get("/forecast", status=422, date="soon")["errors"][0]["field"] == "date"
    stranger.get("/seasons/no-such-season/forecast", status=404)


def test_a_crowd_costs_one_working_and_a_stuck_one_holds_up_nothing_else(own_stack):
    league, redis = League(own_stack.operator, "league", "ABCD"), own_stack.table_redis.client
    league.add_all_pairs()

    def ask(query=""):
        return own_stack.stranger.request("GET", f"{league.path}/forecast{query}")

    def children():
        family = [c for pid in own_stack.table.workers() for c in psutil.Process(pid).children()]
        return [each for each in family if "scoreline_table.forecasting" in each.cmdline()]

    def kept():
        return redis.get("season:{league}:forecast:odds")

    first = ask().json()
    redis.delete("season:{league}:forecast:odds")
    assert ask().json() == first, "the same version gives the same numbers"
    expires = redis.pexpiretime("season:{league}:forecast:odds")
    with ThreadPoolExecutor(40) as crowd:
        assert all(each.json() == first for each in crowd.map(ask, [""] * 40))
        assert redis.pexpiretime("season:{league}:forecast:odds") == expires

        stuck = children()
        try:
            for child in stuck:
                child.send_signal(signal.SIGSTOP)
            days = [date(2025, 1, 1) + timedelta(n) for n in range(4 * DATED_FORECASTS_WAITING)]
            waiting = [crowd.submit(ask, f"?date={day}") for day in days]
            eventually(lambda: any(w.done() and w.result().status_code == 429 for w in waiting))
            league.enter(1, 2, 0)
            assert league.column("points")[league.pairs[1][0]] == 3
        finally:
            for child in stuck:
                child.kill()
        assert {each.result().status_code for each in waiting} <= {200, 429, 503}
    assert ask().json()["results"] == 1
    assert kept()

    running = children()
    own_stack.table.kill()
    eventually(lambda: not any(c.is_running() and c.status() != "zombie" for c in running))


def test_a_full_store_says_so_at_once_and_still_gives_what_it_has_kept(own_stack):
    league, redis = League(own_stack.operator, "league", "ABCD"), own_stack.table_redis.client
    league.add_all_pairs()
    kept = league.get("/forecast")
    redis.config_set("maxmemory", 1)
    try:
        assert league.get("/forecast") == kept
        assert league.get("/forecast/fixtures", status=503)["code"] == "service.store-full"
    finally:
        redis.config_set("maxmemory", 0)
    assert league.get("/forecast/fixtures")["fixtures"] == kept["fixtures"]


def test_live_scores_do_not_make_a_forecast_start_again(new_league):
    league = new_league()
    fixtures = league.add_all_pairs()
    before = league.get("/forecast")
    league.send("PUT", f"/fixtures/{fixtures[0]}/live", {"home_score": 1, "away_score": 0})
    assert league.get("")["version"] != before["version"]
    assert league.get("/forecast") == before
    league.enter(fixtures[0], 1, 0)
    assert league.get("/forecast")["results"] == 1
    league.send("POST", "/adjustments", {"team": "A", "points": -50, "reason": "Fees"})
    assert league.get("/forecast")["teams"][-1]["positions"] == [0, 0, 0, 1]
