"""Captains report scores by their links."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.browser.pools import new_account
from tests.browser.tabs import Tab
from tests.predictions.game import from_now, score, unique
from tests.table.divisions import new_league

TEAMS = ["Ash", "Elm", "Oak", "Yew"]


class League:
    def __init__(self, stack, **settings):
        self.operator, self.id = stack.operator, unique("league")
        self.path = f"/seasons/{self.id}"
        self.operator.post("/seasons", {"id": self.id, "teams": TEAMS, "timezone": "UTC"})
        if settings:
            self.operator.patch(self.path, settings)
        self.ash, self.elm, self.oak = (self.link(team) for team in (1, 2, 3))

    def link(self, team, **query):
        made = self.operator.post(f"{self.path}/teams/{team}/captain-link", params=query)
        return self.operator.using(made["token"])

    def match(self, home="Ash", away="Elm", **fields):
        body = {"home": home, "away": away, "kickoff": from_now(hours=-2)} | fields
        return f"{self.path}/fixtures/{self.operator.post(f'{self.path}/fixtures', body)['id']}"

    def waiting(self):
        return [
            (report["team"], report["home_score"], report["away_score"])
            for match in self.operator.get(f"{self.path}/reports")["matches"]
            for report in match["reports"]
        ]

    def result(self, match):
        found = self.operator.get(match)
        return found["home_score"], found["away_score"]


@pytest.fixture
def league(stack):
    return League(stack)


def report(captain, match, home, away, status=200, **more):
    return captain.put(f"{match}/report", score(home, away, **more), status=status)


def test_a_dispute_waits_until_the_captains_agree(league):
    match = league.match()
    report(league.ash, match, 2, 1)
    [seen] = league.elm.get(f"{league.path}/captain")["matches"]
    assert (seen["can_report"], seen["own"], seen["other"]) == (True, None, None)
    assert report(league.elm, match, 2, 2)["other"]["away_score"] == 1
    assert league.waiting() == [("Ash", 2, 1), ("Elm", 2, 2)]
    assert league.result(match) == (None, None)

    for _ in range(2):
        assert report(league.elm, match, 2, 1)["fixture"]["status"] == "finished"
    assert league.waiting() == []
    top = league.operator.get(f"{league.path}/table")["rows"][0]
    assert (top["team"], top["points"]) == ("Ash", 3)
    entries = league.operator.get(f"{league.path}/log?fixture=1")["entries"]
    assert [(each["kind"], each["by"]) for each in entries] == [
        ("fixture", "captains of Ash and Elm"),
        ("report", "captain of Elm"),
        ("report", "captain of Elm"),
        ("report", "captain of Ash"),
    ]

    assert report(league.ash, match, 9, 0, status=409)["code"] == "report.has-result"
    league.operator.delete(f"{match}/result")
    report(league.elm, match, 2, 1)
    assert (league.result(match), league.waiting()) == ((None, None), [("Elm", 2, 1)])
    league.elm.delete(f"{match}/report")
    assert league.waiting() == []


def test_reports_sent_at_once_make_each_result_once(league):
    matches = [league.match(kickoff=from_now(days=-day)) for day in range(1, 7)]
    with ThreadPoolExecutor(4) as threads:
        sent = [(captain, match) for match in matches for captain in (league.ash, league.elm)]
        list(threads.map(lambda each: report(*each, 1, 0), sent))
    assert [league.result(match) for match in matches] == [(1, 0)] * 6
    assert league.operator.get(f"{league.path}/history")["total"] == 6


def test_a_captain_reports_only_their_own_matches_from_kickoff(stack, league):
    match = league.match()
    report(league.oak, match, 1, 0, status=403)
    assert league.oak.get(f"{league.path}/captain")["matches"] == []
    for kickoff, code in ((from_now(hours=1), "report.too-early"), (None, "report.no-date")):
        assert report(league.ash, league.match(kickoff=kickoff), 1, 0, status=409)["code"] == code
    report(league.ash, match, 1, 1, status=422, penalties=score(4, 3))
    report(league.ash, League(stack).match(), 1, 0, status=403)

    league.operator.post(f"{league.path}/teams/1/captain-link", status=409)
    new = league.link(1, replace="true")
    report(league.ash, match, 1, 0, status=403)
    report(new, match, 1, 0)
    league.operator.delete(f"{league.path}/teams/1/captain-link")
    report(new, match, 1, 0, status=403)
    league.operator.delete(f"{league.path}/teams/3")
    league.oak.get(f"{league.path}/captain", status=403)
    assert league.operator.get(f"/admin/drift?season={league.id}")["drift"] == []


def test_a_report_follows_a_swap_of_sides(league):
    match = league.match()
    report(league.ash, match, 3, 1)
    league.operator.patch(match, {"home": "Elm", "away": "Ash"})
    assert league.waiting() == [("Ash", 1, 3)]
    report(league.elm, match, 3, 1, status=409, between=["Ash", "Elm"])
    report(league.elm, match, 1, 3, between=["Elm", "Ash"])
    assert league.result(match) == (1, 3)


@pytest.mark.parametrize(
    "changes",
    [
        [{"away": "Oak"}, {"away": "Elm"}],
        [{"status": "postponed"}, {"status": "scheduled"}],
        [score(0, 0), {"status": "scheduled"}],
        [{"kickoff": "2190-01-01T12:00:00Z"}],
    ],
    ids=["replaced", "postponed", "cleared", "moved"],
)
def test_a_report_falls(league, changes):
    match = league.match()
    report(league.ash, match, 3, 1)
    league.operator.patch(match, {"round": 2, "kickoff": from_now(days=-3)})
    assert league.waiting() == [("Ash", 3, 1)]
    for change in changes:
        league.operator.patch(match, change)
    assert league.waiting() == []


def test_a_report_outlasts_an_import_that_changes_its_match(league):
    def upload(round_):
        sheet = f"round,date,home,away\n{round_},2020-01-04,Ash,Elm\n"
        league.operator.post(f"{league.path}/imports", data=sheet.encode())

    upload(1)
    report(league.ash, f"{league.path}/fixtures/1", 3, 1)
    upload(2)
    assert league.operator.get(f"{league.path}/fixtures/1")["round"] == 2
    assert league.waiting() == [("Ash", 3, 1)]


def test_corrections_do_not_push_others_out_of_the_history(league):
    match = league.match()
    league.operator.patch(match, {"round": 2})
    for goals in range(22):
        report(league.ash, match, goals, 0)
    entries = league.operator.get(f"{league.path}/log?fixture=1")["entries"]
    assert [each["score"]["home_score"] for each in entries[:-1]] == [21, 20, 19, 18]
    assert entries[-1]["by"] == "operator"


def test_a_level_tie_needs_its_ending_and_the_winner_reports_the_next(stack):
    cup = League(stack, stages=[{"name": name, "kind": "knockout"} for name in ("Semi", "Final")])
    semi = cup.match(stage="Semi")
    final = cup.match(None, "Oak", stage="Final", home_slot={"fixture": 1, "kind": "winner"})
    assert report(cup.oak, final, 0, 1, status=409)["code"] == "report.teams-unknown"
    assert report(cup.ash, semi, 1, 1, status=422)["code"] == "report.level-tie"
    report(cup.ash, semi, 1, 1, penalties=score(4, 3))
    assert report(cup.elm, semi, 1, 1, penalties=score(3, 4))["fixture"]["winner"] is None
    assert report(cup.elm, semi, 1, 1, penalties=score(4, 3))["fixture"]["winner"] == "Ash"
    assert "4\N{EN DASH}3 on penalties" in Tab(cup.operator, f"/operate{cup.path}/history").text

    report(cup.ash, final, 0, 1)
    cup.operator.put(f"{semi}/result", score(0, 1))
    assert cup.waiting() == []
    report(cup.oak, final, 0, 1)
    assert cup.result(final) == (None, None)
    assert report(cup.elm, final, 0, 1)["fixture"]["winner"] == "Oak"


def test_a_drift_check_finds_what_should_have_gone_and_a_rebuild_removes_it(stack, league):
    match, key = league.match(), f"season:{{{league.id}}}"
    report(league.ash, match, 1, 0)
    redis = stack.table_redis.client
    redis.hset(f"{key}:fixture:1", "status", "postponed")
    redis.hset(f"{key}:captains", "9", redis.hget(f"{key}:captains", "1"))
    drift = f"/admin/drift?season={league.id}"
    assert {each["field"] for each in league.operator.get(drift)["drift"]} == {"captain", "reports"}
    league.operator.post("/admin/rebuild", {"service": "table", "season": league.id})
    assert league.operator.get(drift)["drift"] == []
    league.ash.get(f"{league.path}/captain")


def test_from_the_secretarys_page_to_the_captains_and_back(stack, league):
    match, pages = league.match("Yew", "Ash"), f"/operate{league.path}"
    made = Tab(league.operator, f"{pages}/captains").submit("make", 4).response.text
    [path] = re.findall(r'value="http://[^/]+(/report/[^"]+)"', made)
    phone = Tab(stack.stranger, path)
    assert phone.response.headers["Referrer-Policy"] == "strict-origin"
    secret = path.rpartition(".")[2]
    assert secret not in phone.response.text
    assert "both teams" in phone.submit("report", 1, **{"full_time.home": "2"}).text
    phone.submit("report", 1, **{"full_time.home": "2", "full_time.away": "0"})

    secretary = new_account(league.operator, league.id)
    league.operator.post(f"{league.path}/secretaries", {"name": league.id})
    assert "1 reported score waits" in Tab(secretary, "/operate").text
    old = Tab(secretary, pages)
    assert "Yew reported 2\N{EN DASH}0" in old.text
    phone.submit("report", 1, **{"full_time.home": "3", "full_time.away": "0"})
    refused = old.submit("accept", "1-1")
    assert "changed or settled meanwhile" in refused.text
    assert refused.submit("accept", "1-1").status == 303
    assert league.result(match) == (3, 0)
    late = phone.submit("report", 1, **{"full_time.home": "4", "full_time.away": "0"})
    assert "already has its result" in late.text

    asked = Tab(league.operator, f"{pages}/captains").submit("make", 4)
    assert Tab(stack.stranger, path).status == 200
    asked.say_yes("make", 4)
    assert "no longer works" in Tab(stack.stranger, path).text
    assert not any(secret in each.log.read_text() for each in stack.services.values())


def test_a_divisions_link_reports_its_own_teams_cup_ties_and_no_others(operator, stranger, slug):
    teams = {"Division 1": ["Ash", "Elm"], "Division 2": ["Ash", "Oak"]}
    top, second = new_league(operator, slug, teams)
    (ash, elm), (other_ash, oak) = (
        [operator.post(f"/seasons/{each}/teams/{n}/captain-link")["token"] for n in (1, 2)]
        for each in (top, second)
    )
    cup = operator.post(f"/leagues/{slug}/seasons", {"name": "Cup"})["season"]
    path = f"/seasons/{cup}"
    operator.post(f"{path}/teams", {"name": "Ash"})
    tie = {"home": "Ash (Division 2)", "away": "Elm", "kickoff": "2025-10-01T15:00:00Z"}
    match = f"{path}/fixtures/{operator.post(f'{path}/fixtures', tie)['id']}"
    made = Tab(operator, f"/operate{path}/captains").submit("make", 5).text
    assert made.count("Has its division") == 4

    for outsider in (ash, oak):
        assert report(operator.using(outsider), match, 2, 1, 403)["code"] == "report.not-your-match"
    operator.using(ash).get(f"/seasons/{second}/captain", status=403)
    assert "Cup: 1 match to report" in Tab(stranger, f"/report/{top}/{elm}").text
    report(operator.using(other_ash), match, 2, 1)
    goals = {"full_time.home": "2", "full_time.away": "1"}
    Tab(stranger, f"/report/{cup}/{elm}").submit("report", 1, **goals)
    assert operator.get(match)["home_score"] == 2

    asked = Tab(operator, f"/operate/seasons/{top}/captains").submit("remove", 2)
    operator.using(elm).get(f"{path}/captain")
    asked.say_yes("remove", 2)
    operator.using(elm).get(f"{path}/captain", status=403)
    leaves = {"division": top, "team": "Ash", "to": None}
    operator.post(f"/leagues/{slug}/roll-over", {"edition": "2026/27", "moves": [leaves]})
    later = operator.post(f"/leagues/{slug}/seasons", {"name": "Cup", "edition": "2026/27"})
    operator.using(oak).get(f"/seasons/{later['season']}/captain", status=403)


def test_an_old_tab_is_told_that_the_links_have_been_made(operator, slug):
    operator.post("/seasons", {"id": slug, "teams": TEAMS})
    first, old = (Tab(operator, f"/operate/seasons/{slug}/captains") for _ in range(2))
    assert first.submit("make-all").response.text.count(f"/report/{slug}/") == len(TEAMS)
    assert "so none was made" in old.submit("make-all").text
