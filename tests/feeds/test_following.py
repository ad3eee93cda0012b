"""The table service follows feeds, which are all mocks on loopback."""

import gzip
import re
import threading
import time
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest
import requests

from scoreline_shared.storage.store import Store
from scoreline_table.feeds.pace import NotYet, SharedPace
from tests.browser.tabs import Tab
from tests.cli.mock_feeds import FootballData, MockServer, Reply
from tests.cli.running import Scoreline
from tests.feeds.afternoon import Match, football_data, openligadb
from tests.harness.stack import Stack
from tests.harness.waiting import eventually

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def mirror():
    with MockServer(FootballData()) as server:
        yield server


@pytest.fixture(scope="module")
def site(tmp_path_factory, mirror):
    """With two copies of the table service."""
    variables = {
        "SCORELINE_FOOTBALL_DATA_URL": mirror.url,
        "SCORELINE_FOOTBALL_DATA_TOKEN": FootballData.token,
    }
    with Stack(tmp_path_factory.mktemp("feeds"), twice=["table"], **variables) as stack:
        yield stack


class Followed:
    def __init__(self, site, slug, server):
        self.operator, self.server = site.operator, server
        self.season, self.page = f"/seasons/{slug}", f"/operate/seasons/{slug}/feed"
        self.path = f"{self.season}/feed"
        self.matches, self.form = [Match("Ash", "Birch"), Match("Cedar", "Elm")], football_data
        server.answer = lambda _: self.form(self.matches)

    def start(self, every=3600, url=None):
        body = {"url": url or self.server.url, "every_seconds": every}
        return self.operator.put(self.path, body)

    def read(self, **answers):
        return self.operator.post(f"{self.path}/readings", answers)

    def fixtures(self):
        return self.operator.get(f"{self.season}/fixtures")["fixtures"]

    def live(self):
        scores = (each["live"] for each in self.fixtures())
        return [each and [each["home_score"], each["away_score"]] for each in scores]

    def results(self):
        return [[each["home_score"], each["away_score"]] for each in self.fixtures()]


@pytest.fixture
def feed(site, slug):
    with MockServer(None) as server:
        followed = Followed(site, slug, server)
        yield followed
        site.operator.request("DELETE", followed.path)


@pytest.mark.parametrize("form", [football_data, openligadb])
def test_an_afternoon_with_a_disallowed_goal(site, feed, slug, form):
    operator, (first, second) = site.operator, feed.matches
    feed.form = form
    feed.start(every=1)
    assert feed.live() == [None, None]
    operator.post("/pools", {"id": slug, "season": slug, "visibility": "public"})
    sheet = b"predictor,home,away,home_score,away_score\nKim,Ash,Birch,0,1\n"
    operator.post(f"/pools/{slug}/imports", data=sheet, params={"late": True})

    def points():
        rows = operator.get(f"{feed.season}/table")["rows"]
        [kim] = operator.get(f"/pools/{slug}/leaderboard")["rows"]
        return {row["team"]: row["points"] for row in rows if row["points"]}, kim["points"] > 0

    first.status = second.status = "IN_PLAY"
    eventually(lambda: feed.live() == [[0, 0], [0, 0]])
    first.goals, second.goals = ["home"], ["away"]
    eventually(lambda: feed.live() == [[1, 0], [0, 1]])
    first.goals = []
    eventually(lambda: feed.live() == [[0, 0], [0, 1]])
    first.goals, second.status = ["away"], "PAUSED"
    eventually(lambda: feed.live() == [[0, 1], [0, 1]])
    assert points() == ({}, False)

    answer, feed.server.answer = feed.server.answer, lambda _: Reply(500)
    eventually(lambda: operator.get(feed.path)["last_error"])
    assert feed.live() == [[0, 1], [0, 1]]
    first.status, second.goals, feed.server.answer = "FINISHED", ["away", "home"], answer
    eventually(lambda: feed.live() == [None, [1, 1]])
    second.status = "FINISHED"
    eventually(lambda: points() == ({"Birch": 3, "Cedar": 1, "Elm": 1}, True))
    assert (feed.live(), feed.results()) == ([None, None], [[0, 1], [1, 1]])
    assert operator.get(feed.path)["last_error"] is None


def test_pools_have_a_change_as_soon_as_it_is_read(site, feed, slug):
    feed.start()
    site.operator.post("/pools", {"id": slug, "season": slug})
    sheet = b"predictor,home,away,home_score,away_score\nKim,Ash,Birch,0,0\n"
    site.operator.post(f"/pools/{slug}/imports", data=sheet, params={"late": True})
    feed.matches[0].status = "FINISHED"
    # Not through the gateway, which would tell the pools itself.
    site.direct("table").post(f"{feed.path}/readings", {})
    assert site.operator.get(f"/pools/{slug}/leaderboard")["rows"][0]["points"] > 0


def test_a_feed_that_lags_does_not_undo_the_touchline(site, feed):
    first, second = feed.matches
    first.status = "IN_PLAY"
    feed.start()
    site.operator.put(f"{feed.season}/fixtures/1/live", {"home_score": 1, "away_score": 0})
    site.operator.put(f"{feed.season}/fixtures/2/live", {"home_score": 0, "away_score": 3})
    feed.read()
    assert feed.live() == [[1, 0], [0, 3]]
    first.status, second.status = "SUSPENDED", "IN_PLAY"
    feed.read()
    assert feed.live() == [None, [0, 0]]


def test_openligadbs_entries_are_not_live_before_the_kickoff_or_long_after(feed):
    feed.form = openligadb
    for match, hours in zip(feed.matches, (1, -5), strict=True):
        match.status, match.kickoff = "IN_PLAY", datetime.now(UTC) + timedelta(hours=hours)
    feed.start()
    assert feed.live() == [None, None]


def test_two_copies_read_a_feed_once_and_one_goes_on_when_the_other_is_killed(site, feed):
    feed.start(every=1)
    eventually(lambda: len(feed.server.requests) >= 5)
    times = [request.at for request in feed.server.requests]
    assert min(b - a for a, b in pairwise(times)) >= 1

    twin, asked, go_on = site.twins["table"], threading.Event(), threading.Event()
    answer = feed.server.answer
    with site.table.down():
        feed.server.answer = lambda request: (asked.set(), go_on.wait(30), answer(request))[-1]
        assert asked.wait(30)
        twin.kill()
        feed.server.answer, feed.matches[0].status = answer, "FINISHED"
        go_on.set()
    eventually(lambda: feed.results()[0] == [0, 0])
    twin.start()


def test_a_season_deleted_during_a_download_stays_deleted(site, feed, slug):
    feed.start()
    answer = feed.server.answer
    feed.server.answer = lambda request: (site.operator.delete(feed.season), answer(request))[-1]
    site.operator.post(f"{feed.path}/readings", {}, status=409)
    site.operator.get(feed.season, status=404)
    assert site.table_redis.client.keys(f"*{slug}*") == []


def test_all_seasons_share_a_servers_limit_and_its_pauses(site, feed, slug, monkeypatch):
    waits = []
    pace = SharedPace(Store("table", site.table_redis.url), feed.server.url, patience=10)

    def ask():
        with monkeypatch.context() as patch:
            patch.setattr(time, "sleep", waits.append)
            waits.clear()
            with pace.turn(feed.server.url):
                return time.time() + sum(waits)

    times = [ask() for _ in range(12)]
    assert all(later - earlier >= 61 for earlier, later in zip(times, times[10:], strict=False))
    with pytest.raises(NotYet):
        [ask() for _ in range(9)]

    feed.start()
    feed.server.answer = lambda _: Reply(429, headers={"Retry-After": 600})
    assert "429" in feed.read()["last_error"]
    body = {"url": f"{feed.server.url}/another"}
    refusal = site.operator.put(f"/seasons/{slug}-2/feed", body, status=429)
    assert 500 < refusal["retry_after"] <= 600
    assert len(feed.server.requests) == 2


def test_nothing_of_a_reply_that_is_no_feed_is_shown(site, feed, slug):
    feed.start()
    for reply in (
        Reply(body=b"<html>PRIVATE</html>"),
        Reply(body=b"PRIVATE,PRIVATE2\nPRIVATE,1\n"),
        Reply(body=b'{"PRIVATE": "PRIVATE"}'),
        Reply(body=b"home,away,score\nAsh,Birch,PRIVATE\n"),
        Reply(403, b'{"message": "PRIVATE"}'),
        Reply(302, headers={"Location": "file:///PRIVATE"}),
    ):
        feed.server.answer = lambda _, reply=reply: reply
        found = feed.read()
        assert found["last_error"]
        assert found["last_success"] < found["last_attempt"]
        new = site.operator.put(f"/seasons/{slug}-2/feed", {"url": feed.server.url}, status=422)
        assert "PRIVATE" not in f"{found} {new} {site.table.log.read_text()}"
    site.operator.get(f"/seasons/{slug}-2", status=404)
    assert found["last_error"] in Tab(site.operator, "/operate").text


def test_only_the_operator_has_to_do_with_feeds(site, feed, slug):
    feed.start()
    token = site.operator.post("/accounts", {"name": slug, "password": "a long password"})["token"]
    site.operator.post(f"{feed.season}/secretaries", {"name": slug})
    secretary = site.stranger.using(token)
    secretary.put(feed.path, {"url": feed.server.url}, status=403)
    secretary.get(feed.path, status=403)
    assert Tab(secretary, feed.page).status == 403
    assert "Feed" not in Tab(secretary, "/operate").text
    site.operator.put(feed.path, {"url": "file:///results.csv"}, status=422)


def test_the_age_of_the_last_success_is_a_metric(site, feed, slug):
    def ages():
        headers = {"Authorization": f"Bearer {site.token}"}
        text = requests.get(f"{site.twins['table'].url}/metrics", headers=headers, timeout=30).text
        return re.findall(rf'scoreline_feed_last_success_age_seconds{{season="{slug}"}} (.*)', text)

    began = time.time()
    feed.start()
    assert 0 <= float(ages()[0]) <= time.time() - began
    site.operator.delete(feed.path)
    assert ages() == []


def test_a_season_is_made_from_the_catalogue(site, mirror, slug):
    offered = {each["id"]: each for each in site.operator.get("/competitions")["competitions"]}
    assert offered["premier-league"]["url"].startswith(mirror.url)
    made = Tab(site.operator, "/operate/follow").submit(
        "follow", competition="premier-league", id=slug
    )
    assert made.status == 303
    assert site.operator.get(f"/seasons/{slug}")["name"] == offered["premier-league"]["name"]
    page = Tab(site.operator, made.response.headers["Location"])
    assert "Up to date" in page.text
    assert page.submit("stop").status == 303
    site.operator.get(f"/seasons/{slug}/feed", status=404)


@pytest.mark.parametrize(("competition", "works"), [("serie-a", True), ("la-liga", False)])
def test_a_competitions_year_before_is_fetched_too(site, mirror, slug, competition, works):
    offered = {each["id"]: each for each in site.operator.get("/competitions")["competitions"]}
    url, usual = offered[competition]["url"], mirror.answer
    this_year = int(url[-4:])

    def answer(request):
        reply, year = usual(request), request.path[-4:]
        if int(year) < this_year and not works:
            return Reply(500)
        # Under a name that no import knows, so that only the following can link the two.
        body = reply.body.replace(b"Premier League", b"Top League").replace(b'"PL"', b'"XX"')
        return Reply(200, body.replace(b"2024", year.encode()), reply.headers)

    mirror.answer = answer
    try:
        site.operator.put(f"/seasons/{slug}/feed", {"url": url})
        eventually(lambda: mirror.requests[-1].path.endswith(str(this_year - 1)))
    finally:
        mirror.answer = usual
    assert site.operator.get(f"/seasons/{slug}/feed")["last_error"] is None
    site.operator.delete(f"/seasons/{slug}/feed")
    if not works:
        assert site.operator.get(f"/seasons/{slug}")["previous"] is None
        return
    before = eventually(lambda: site.operator.get(f"/seasons/{slug}")["previous"])
    assert before == f"serie-a-{this_year - 1}-{this_year % 100}"
    [match] = site.operator.get(f"/seasons/{before}/fixtures")["fixtures"]
    assert match["kickoff"].startswith(str(this_year - 1))
    site.operator.get(f"/seasons/{before}/feed", status=404)


def test_each_conflict_is_settled_on_the_page_by_itself(site, feed):
    feed.start()
    for number, match in enumerate(feed.matches, 1):
        match.status = "FINISHED"
        result = {"home_score": 5, "away_score": number}
        site.operator.put(f"{feed.season}/fixtures/{number}/result", result)
    feed.read()
    assert "2 to settle" in Tab(site.operator, "/operate").text
    page, stale = Tab(site.operator, feed.page), Tab(site.operator, feed.page)
    assert page.submit("settle", "1-outcome", winner="file").status == 303
    assert feed.results() == [[0, 0], [5, 2]]
    feed.matches[1].goals = ["home"]
    assert "has changed" in stale.submit("settle", "2-outcome", winner="file").text
    assert feed.results() == [[0, 0], [5, 2]]
    page = Tab(site.operator, feed.page)
    assert page.submit("settle", "2-outcome", winner="season").status == 303
    assert (feed.read()["conflicts"], feed.results()) == ([], [[0, 0], [5, 2]])


def test_unknown_names_are_settled_on_the_page(site, feed):
    feed.start()
    feed.matches[0].home, feed.matches[0].status = "Ashen Rovers", "FINISHED"
    feed.matches.append(Match("Fir", "Gum"))
    assert len(feed.read()["unknown"]) == 3
    answers = {"alias": ["Ashen Rovers=Ash"], "add_teams": ["Fir"]}
    assert feed.read(**answers)["last_error"]
    page = Tab(site.operator, feed.page)
    names = {"theirs": ["Ashen Rovers", "Fir", "Gum"], "ours": ["=Ash", "+", "+"]}
    assert page.submit("names", **names).status == 303
    assert [each["home"] for each in feed.fixtures()] == ["Ash", "Cedar", "Fir"]
    assert feed.results()[0] == [0, 0]
    assert feed.read()["unknown"] == []


def test_a_restore_goes_on_following_but_keeps_no_secret(site, feed, slug, tmp_path):
    operator, keyed = site.operator, Followed(site, f"{slug}-keyed", feed.server)
    url = f"{feed.server.url}/a.json?key=s3cret"
    feed.start(every=1)
    shown = keyed.start(url=url)
    keyed.start(every=600, url=shown["url"])
    assert keyed.read()["last_error"] is None
    assert "/a.json?key=s3cret" in {request.path for request in feed.server.requests}
    refused = Tab(operator, "/operate/follow").submit("follow", url=url, name="")
    assert refused.status == 422

    scoreline = Scoreline(
        tmp_path, SCORELINE_URL=site.gateway.url, SCORELINE_ADMIN_TOKEN=site.token
    )
    scoreline("backup", "site.backup")
    seen = [
        gzip.decompress((tmp_path / "site.backup").read_bytes()).decode(),
        *(each.log.read_text() for each in (*site.services.values(), *site.twins.values())),
        *(each.response.text for each in (refused, Tab(operator, keyed.page))),
        str(operator.get("/feeds")),
    ]
    assert [text for text in seen if "s3cret" in text or FootballData.token in text] == []

    scoreline("restore", "site.backup", "--replace")
    keyed.matches[0].status = "FINISHED"
    eventually(lambda: feed.results()[0] == [0, 0])
    assert "again" in eventually(lambda: operator.get(keyed.path)["last_error"])
    keyed.start(url=url)
    eventually(lambda: keyed.results()[0] == [0, 0])
    operator.delete(keyed.path)


def test_a_feed_reads_a_sheet_by_the_columns_that_the_season_remembers(feed):
    sheet = b"Us,Them,How it went\nAsh,Birch,\n"
    told = {"column": ["Us=home", "Them=away", "How it went=score"]}
    feed.operator.request("POST", f"{feed.season}/imports", data=sheet, params=told)
    feed.server.answer = lambda _: Reply(body=sheet.replace(b"Birch,", b"Birch,2-1"))
    feed.start()
    feed.read()
    assert feed.results() == [[2, 1]]
