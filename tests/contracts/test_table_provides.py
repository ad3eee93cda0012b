"""What the gateway and the predictions service need of the table service, which runs alone."""

import re

import pytest
from flask import Flask

from scoreline_gateway.api.forwarding import ROUTE_LISTS
from scoreline_shared.settings import ServiceSettings
from scoreline_shared.snapshot import SeasonVersions, Snapshot
from scoreline_shared.web.credentials import Grant
from tests.contracts import expectations
from tests.harness.stack import Stack

SCORE = {"home_score": 2, "away_score": 1}


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("table-alone"), ["table"]) as running:
        yield running


@pytest.fixture
def table(stack):
    return stack.direct("table")


@pytest.fixture
def internal(stack):
    return stack.direct("table", "/internal")


def make_season(table, season):
    """Returns the path of its one fixture's result."""
    table.post("/seasons", {"id": season, "teams": ["Ash", "Birch"]})
    fixture = {"home": "Ash", "away": "Birch", "round": 1, "kickoff": "2030-08-16T15:00:00+01:00"}
    fixtures = f"/seasons/{season}/fixtures"
    return f"{fixtures}/{table.post(fixtures, fixture)['id']}/result"


@pytest.fixture
def result(table, slug):
    return make_season(table, slug)


def test_the_gateway_lists_exactly_its_routes_with_their_access(internal):
    assert expectations.listed_routes("table") == expectations.served_routes(internal)


def test_what_the_gateway_shares_is_the_same_for_stranger_and_operator(table, slug, result):
    table.put(result, SCORE)
    team = table.get(f"/seasons/{slug}/teams/1")["name"]
    table.post(f"/seasons/{slug}/adjustments", {"team": team, "points": 1, "reason": "Bonus"})
    table.patch(f"/seasons/{slug}", {"league": slug, "tier": 1})
    for route in (route for route in ROUTE_LISTS["table"] if route.shared):
        path = re.sub(r"<int:\w+>", "1", re.sub("<slug:(season|league)>", slug, route.path))
        assert table.using(None).get(path) == table.get(path)


def test_a_table_is_conditional(table, slug, result):
    expectations.assert_conditional(
        table, f"/seasons/{slug}/table", lambda: table.put(result, SCORE)
    )


def test_only_a_change_nudges(stack, table, slug, result):
    with expectations.nudges("table", stack.table_redis) as heard:
        table.put(result, SCORE, status=200)
        assert heard() == {slug}
        table.put(result, SCORE, status=200)
        assert heard() == set()
        table.delete(f"/seasons/{slug}")
        assert heard() == {slug}
    table.get(f"/seasons/{slug}/table", status=404)


def test_a_write_past_its_deadline_changes_nothing(table, slug, result):
    before = table.get(f"/seasons/{slug}/table")
    table.put(result, SCORE, headers=expectations.EXPIRED, status=503)
    assert table.get(f"/seasons/{slug}/table") == before


def test_a_grant_manages_only_the_seasons_that_it_lists(stack, table, internal, slug, result):
    gateway = Flask("gateway")
    gateway.extensions["settings"] = ServiceSettings(admin_token=stack.token, bind="")
    with gateway.app_context():
        secretary = Grant("Ann", [internal.get(f"/seasons/{slug}")["uid"]]).token()
        player = Grant("Bob", ["another"]).token()
    table.using(None).put(result, SCORE, status=401)
    table.using(player).put(result, SCORE, status=403)
    table.using(secretary).put(result, SCORE, status=200)


def test_it_can_be_checked_and_rebuilt(table, internal, slug, result):
    table.put(result, SCORE)
    expectations.assert_repairable(internal, slug)
    internal.post("/rebuilds", {"id": "r", "season": "no-such-season"}, status=404)


@pytest.mark.parametrize("path", ["/seasons", "/seasons/s", "/drift", "/rebuilds/latest"])
def test_internal_routes_need_the_admin_token(internal, path):
    internal.using(None).get(path, status=401)


def test_a_snapshot_holds_what_a_pool_is_scored_by(table, internal, slug, result):
    table.put(result, SCORE)
    snapshot = Snapshot(**internal.get(f"/seasons/{slug}"))
    [fixture] = snapshot.fixtures
    assert [team.name for team in snapshot.teams] == ["Ash", "Birch"]
    assert (fixture.home, fixture.away, fixture.round) == ("Ash", "Birch", 1)
    assert (fixture.status, fixture.home_score, fixture.away_score) == ("finished", 2, 1)
    assert fixture.kickoff.isoformat() == "2030-08-16T14:00:00+00:00"
    listed = {season.id: season for season in SeasonVersions(**internal.get("/seasons")).seasons}
    assert (listed[slug].uid, listed[slug].version) == (snapshot.uid, snapshot.version)
    internal.get("/seasons/no-such-season", status=404)


def test_a_moved_kickoff_shows_in_both_versions(table, internal, slug, result):
    for day, path in enumerate(("/seasons", f"/seasons/{slug}"), 1):
        moved = {"kickoff": f"2030-09-0{day}T12:00:00Z"}
        expectations.assert_conditional(
            internal, path, lambda moved=moved: table.patch(result.removesuffix("/result"), moved)
        )


def test_a_season_made_again_has_new_uids(table, internal, slug, result):
    old = Snapshot(**internal.get(f"/seasons/{slug}"))
    table.delete(f"/seasons/{slug}")
    make_season(table, slug)
    new = Snapshot(**internal.get(f"/seasons/{slug}"))
    assert old.uid != new.uid
    assert old.fixtures[0].uid != new.fixtures[0].uid
