import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.imports.uploading import counts, upload

SHEET = "round,home,away,score\n1,Leeds,Hull,2-1\n2,Hull,Leeds,\n"


@pytest.fixture
def season(slug):
    return f"/seasons/{slug}"


def fixtures(operator, season):
    rows = operator.get(f"{season}/fixtures")["fixtures"]
    return [{name: row[name] for name in row.keys() - {"id", "uid", "set_by"}} for row in rows]


def test_only_the_operator_makes_a_season(stranger, season):
    upload(stranger, season, SHEET, status=401)


def test_a_dry_run_reports_what_it_would_add_and_writes_nothing(operator, season):
    report = upload(operator, season, SHEET, dry_run="true")
    assert (counts(report), report["new_teams"]) == ((2, 0, 0, 0), ["Hull", "Leeds"])
    assert [each["home_score"] for each in report["additions"]] == [2, None]
    operator.get(season, status=404)


def test_a_bad_last_line_writes_nothing(operator, season):
    assert upload(operator, season, SHEET + "3,York,Hull,x\n", status=422)["line"] == 4
    operator.get(season, status=404)


@pytest.mark.parametrize(
    "reply", ["", "[]", '{"matches": [{"team1": "Hull", "te', SHEET + "3,Hu", "<html>Busy</html>"]
)
def test_an_empty_or_cut_off_reply_changes_nothing(operator, season, reply):
    upload(operator, season, SHEET)
    before = operator.get(f"{season}/table")
    upload(operator, season, reply, status=422)
    assert operator.get(f"{season}/table") == before


def test_a_result_that_a_person_corrected_is_kept_and_named_if_the_file_changes(operator, season):
    fixture = upload(operator, season, SHEET)["additions"][0]["id"]
    operator.put(f"{season}/fixtures/{fixture}/result", {"home_score": 0, "away_score": 5})
    assert upload(operator, season, SHEET)["conflicts"] == []
    later = SHEET.replace("2-1", "3-1")
    report = upload(operator, season, later)
    assert [(c["kept"], c["in_file"]) for c in report["conflicts"]] == [("0-5", "3-1")]
    assert fixtures(operator, season)[0]["away_score"] == 5
    assert upload(operator, season, later, overwrite="true")["changed"] == 1
    assert fixtures(operator, season)[0]["away_score"] == 1


def test_a_file_that_reads_two_ways_writes_nothing_until_it_is_answered(operator, season):
    upload(operator, season, SHEET)
    before = operator.get(f"{season}/table")
    later = "round,home,away,score\n1,Leeds,Hull,\n2,Hull,Leeds,4-4\n"
    assert upload(operator, season, later, dry_run="true")["needs_answer"]
    problem = upload(operator, season, later, status=409)
    assert [each["code"] for each in problem["conflicts"]] == ["conflict.dropped"]
    upload(operator, season, later, keep="true", overwrite="true", status=422)
    assert operator.get(f"{season}/table") == before
    upload(operator, season, later, keep="true")
    assert [each["home_score"] for each in fixtures(operator, season)] == [2, 4]
    upload(operator, season, later, overwrite="true")
    assert [each["home_score"] for each in fixtures(operator, season)] == [None, 4]


def test_a_mistyped_opponent_leaves_no_trace_in_the_table(operator, slug, season):
    sheet = "round,home,away,score\n1,Oak,Elm,2-1\n1,Ash,Yew,1-0\n2,Elm,Ash,3-0\n3,Ash,Oak,0-0\n"
    upload(operator, season, sheet + "4,Oak,Ash,1-1\n4,Elm,Oak,5-0\n")
    corrected = sheet.replace("Ash,Yew,1-0", "Fir,Ash,0-1") + "4,Oak,Ash,1-1\n"
    report = upload(operator, season, corrected, add_teams="true", overwrite="true")
    assert (counts(report), len(report["removals"])) == ((0, 1, 4, 0), 1)
    upload(operator, f"{season}-alone", corrected)
    # A team's id, and so its default colour, depends on when it was added.
    ours, alone = (
        [row | {"team_id": 0, "colour": ""} for row in operator.get(f"{each}/table")["rows"]]
        for each in (season, f"{season}-alone")
    )
    assert ours == alone
    assert operator.get(f"{season}/history")["changes"], "it can be read without the removed team"


@pytest.mark.parametrize("withdrawal", ["results_kept", "struck_out"])
@pytest.mark.parametrize("overwrite", ["false", "true"])
def test_an_export_does_not_make_a_withdrawal_last(operator, season, withdrawal, overwrite):
    upload(operator, season, SHEET)
    before = fixtures(operator, season)
    operator.patch(f"{season}/teams/1", {"withdrawn": withdrawal})
    export = operator.request("GET", f"{season}/fixtures.csv").content
    report = upload(operator, season, export, overwrite=overwrite)
    assert (counts(report), report["conflicts"]) == ((0, 0, 2, 0), [])
    operator.patch(f"{season}/teams/1", {"withdrawn": None})
    assert fixtures(operator, season) == before
    assert counts(upload(operator, season, export, overwrite=overwrite)) == (0, 0, 2, 0)
    assert fixtures(operator, season) == before, "nor once the team is back"


def test_a_world_cup_is_followed_to_its_champion_and_exported(operator, season, real_data):
    kept = set()
    for path in sorted((real_data / "tournaments/world-cup-2026").glob("[1-5]-*.json")):
        assert upload(operator, season, path.read_bytes())["conflicts"] == []
        kept |= {(it["id"], it["uid"]) for it in operator.get(f"{season}/fixtures")["fixtures"]}
        assert counts(upload(operator, season, path.read_bytes())) == (0, 0, 104, 0)
    assert (len(kept), operator.get(f"{season}/bracket")["champion"]) == (104, "Spain")
    export = operator.request("GET", f"{season}/fixtures.csv").text
    upload(operator, f"{season}-copy", export)
    assert operator.request("GET", f"{season}-copy/fixtures.csv").text == export
    calendar = operator.request("GET", f"{season}/fixtures.ics").text
    assert "SUMMARY:Spain 1-0 Argentina (after extra time)" in calendar


@pytest.mark.parametrize("made", ["cup", "groups"])
def test_a_tournament_made_on_the_site_is_exported_whole(operator, slug, season, made):
    operator.post("/seasons", {"id": slug, "name": slug}, status=201)
    for name in "ABCDEFGHIJKL":
        operator.post(f"{season}/teams", {"name": name}, status=201)
    plan = {"format": made, "two_legs": "before_final", "third_place": True, "order": "listed"}
    operator.post(f"{season}/tournament", plan)
    for each in operator.get(f"{season}/fixtures")["fixtures"][:20]:
        score = {"home_score": each["id"], "away_score": 0}
        if operator.get(f"{season}/fixtures/{each['id']}")["away"]:
            operator.put(f"{season}/fixtures/{each['id']}/result", score)
    export = operator.request("GET", f"{season}/fixtures.csv").text
    assert upload(operator, season, export)["changed"] == 0
    upload(operator, f"{season}-copy", export)
    assert operator.request("GET", f"{season}-copy/fixtures.csv").text == export


def test_an_unknown_name_needs_an_alias_once(operator, season):
    upload(operator, season, SHEET)
    other = SHEET.replace("Hull", "Tigers")
    problem = upload(operator, season, other, status=422)
    assert problem["type"].endswith("unknown-teams")
    assert problem["unknown"] == [{"name": "Tigers", "proposal": "Hull"}]
    upload(operator, season, other, alias="Tigers=Hull")
    assert counts(upload(operator, season, other)) == (0, 0, 2, 0)


def test_rules_that_a_person_chose_outlast_a_file_that_names_its_league(operator, slug, season):
    operator.post("/seasons", {"id": slug, "rules": "bundesliga"})
    feed = {"name": "English Premier League 2025/26", "matches": [{"team1": "A", "team2": "B"}]}
    report = upload(operator, season, json.dumps(feed))
    assert (report["rules"]["preset"], report["timezone"]) == ("bundesliga", "Europe/London")


def test_imports_at_the_same_moment_double_nothing(operator, season):
    with ThreadPoolExecutor(4) as threads:
        reports = list(threads.map(lambda _: upload(operator, season, SHEET), range(4)))
    assert sum(report["added"] for report in reports) == len(fixtures(operator, season)) == 2


def test_an_export_imports_again_with_no_loss(operator, slug, season):
    teams = ["=Rovers", "Rovers FC", 'Köln, "1948"', "Zoë's XI"]
    operator.post("/seasons", {"id": slug, "teams": teams, "timezone": "UTC"})
    for home, away, extra in [
        (0, 1, {"round": 1, "kickoff": "2025-08-16T14:00:00Z"}),
        (0, 1, {"kickoff": "2025-09-01"}),
        (2, 0, {"round": 2, "kickoff": "2025-09-02T00:00:00Z"}),
        (1, 2, {}),
        (3, 2, {"round": 3}),
        (2, 1, {}),
    ]:
        operator.post(f"{season}/fixtures", {"home": teams[home], "away": teams[away]} | extra)
    operator.patch(f"{season}/fixtures/1", {"status": "postponed"})
    operator.put(f"{season}/fixtures/2/result", {"home_score": 0, "away_score": 0})
    operator.put(f"{season}/fixtures/4/result", {"walkover": "away"})
    operator.patch(f"{season}/fixtures/5", {"status": "cancelled"})
    awarded = {"home_score": 3, "away_score": 0, "status": "awarded"}
    operator.put(f"{season}/fixtures/6/result", awarded)
    export = operator.request("GET", f"{season}/fixtures.csv").content

    assert counts(upload(operator, season, export)) == (0, 0, 6, 0)
    upload(operator, f"{season}-copy", export)
    assert fixtures(operator, f"{season}-copy") == fixtures(operator, season)


def test_a_secretary_imports_into_their_own_season_only(operator, stranger, slug, season):
    operator.post("/seasons", {"id": slug})
    invite = operator.post("/pools", {"id": slug, "season": slug})["invite"]
    account = {"name": slug, "password": "a long enough password"}
    stranger.post("/accounts", account | {"invite": invite})
    secretary = stranger.using(stranger.post("/tokens", account)["token"])
    upload(secretary, season, SHEET, status=403)
    operator.post(f"{season}/secretaries", {"name": slug})
    assert upload(secretary, season, SHEET)["added"] == 2
    upload(secretary, f"{season}-new", SHEET, status=403)


@pytest.mark.parametrize(
    ("sheet", "later"),
    [
        (SHEET, SHEET.replace("Hull,Leeds,", "Hull,Leeds,1-1")),
        (
            "date,home,away\n2025-08-16,Leeds,Hull\n2025-08-23,Hull,Leeds\n",
            "date,home,away\n2025-08-16,Leeds,Hull\n2025-08-23 15:00,Hull,Leeds\n",
        ),
        ("stage,home,away\nSemi-final,Leeds,Hull\nThird place,TBD,TBD\n",) * 2,
    ],
    ids=["rounds", "dates", "stages"],
)
def test_a_deleted_match_comes_back_only_if_the_file_is_to_win(operator, season, sheet, later):
    upload(operator, season, sheet, timezone="UTC")
    operator.delete(f"{season}/fixtures/2")
    for copy in (sheet, later):
        report = upload(operator, season, copy)
        assert counts(report) == (0, 0, 1, 1)
        assert report["skipped_rows"][0]["code"] == "skipped.deleted"
    assert counts(upload(operator, season, later, overwrite="true")) == (1, 0, 1, 0)
    assert counts(upload(operator, season, later)) == (0, 0, 2, 0)


@pytest.mark.parametrize(("was", "now"), [("2", "5"), ("2025-08-23", "2025-08-30")])
def test_a_deleted_match_that_the_file_arranges_anew_is_added(operator, season, was, now):
    heading, first = ("round", "1") if was.isdigit() else ("date", "2025-08-16")
    sheet = f"{heading},home,away\n{first},Leeds,Hull\n{{}},Hull,Leeds\n"
    upload(operator, season, sheet.format(was), timezone="UTC")
    operator.delete(f"{season}/fixtures/2")
    assert counts(upload(operator, season, sheet.format(now))) == (1, 0, 1, 0)


def test_a_season_that_was_emptied_takes_every_match_again(operator, season):
    upload(operator, season, SHEET)
    for fixture in (1, 2):
        operator.delete(f"{season}/fixtures/{fixture}")
    assert counts(upload(operator, season, SHEET)) == (2, 0, 0, 0)


def test_a_deleted_match_does_not_take_over_the_one_that_replaced_it(operator, season):
    upload(operator, season, SHEET)
    operator.delete(f"{season}/fixtures/2")
    operator.post(f"{season}/teams", {"name": "York"})
    operator.post(f"{season}/fixtures", {"home": "Hull", "away": "York", "round": 2})
    assert counts(upload(operator, season, SHEET)) == (0, 0, 1, 1)


def test_a_deleted_match_that_a_person_added_again_takes_its_result(operator, season):
    upload(operator, season, SHEET)
    operator.delete(f"{season}/fixtures/2")
    operator.post(f"{season}/fixtures", {"home": "Hull", "away": "Leeds", "round": 2})
    report = upload(operator, season, SHEET.replace("Hull,Leeds,", "Hull,Leeds,1-1"))
    assert counts(report) == (0, 1, 1, 0)


def test_an_import_warns_once_of_a_team_or_a_pitch_that_it_books_twice(operator, season):
    sheet = (
        "date,time,home,away,venue\n2025-08-16,10:00,Oak,Elm,Rec\n2025-08-16,11:00,Ash,Yew,Rec\n"
        "2025-08-16,15:00,Fir,Oak,Rec\n2025-08-23,10:00,Elm,Ash,Rec\n"
    )
    first, again = (upload(operator, season, sheet, timezone="UTC")["notes"] for _ in range(2))
    assert [note for note in first if "twice" in note] == [
        "Booked twice on 2025-08-16: Rec, for Oak v Elm at 10:00 and Ash v Yew at 11:00.",
        "Booked twice on 2025-08-16: Oak, for Oak v Elm at 10:00 and Fir v Oak at 15:00.",
    ]
    assert not [note for note in again if "twice" in note]
