import csv
import io
import json
import os
import shlex

import pytest

from tests.harness.processes import ReservedPort

ODD = "=[bold]Elm[/bold] 日本"
SHEET = f"""round,kickoff,home,away,home_score,away_score
1,2024-08-17T14:00:00Z,Ash FC,Birch,2,0
2,2024-08-24,Birch,{ODD},1,1
3,2024-08-31T14:00:00Z,{ODD},Ash FC,,
"""


@pytest.fixture
def season(operator, slug):
    operator.post(f"/seasons/{slug}/imports?timezone=UTC", data=SHEET.encode())
    return slug


@pytest.fixture
def sheet(tmp_path):
    def write(text, name="sheet.csv"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


def points(operator, season):
    return {row["team"]: row["points"] for row in operator.get(f"/seasons/{season}/table")["rows"]}


def test_an_import_says_what_it_did_and_a_dry_run_does_nothing(scoreline, operator, sheet, slug):
    words = ("import", sheet(SHEET), "--season", slug, "--timezone", "UTC")
    assert "nothing was written" in scoreline(*words, "--dry-run")
    operator.get(f"/seasons/{slug}", status=404)
    assert "3 added, 0 changed" in scoreline(*words, "--rules", "la-liga")
    assert "0 added, 0 changed, 3 unchanged" in scoreline(*words)
    assert [slug, slug, "la-liga", "UTC"] in map(str.split, scoreline("seasons").splitlines())


def test_the_files_name_can_give_the_time_zone(scoreline, sheet, slug):
    text = "home,away,kickoff\nAsh,Birch,2099-08-17 15:00\n"
    assert "--timezone" in scoreline.refusal("import", sheet(text), "--season", slug)
    scoreline("import", sheet(text, "league-2099-UTC.csv"), "--season", slug)


def test_proposed_aliases_can_be_pasted_listed_and_removed(scoreline, sheet, season):
    theirs = "O'Birch $HOME"
    other = sheet(SHEET.replace("Birch", theirs))
    refusal = scoreline.refusal("import", other, "--season", season)
    options = shlex.split(refusal[refusal.rindex("--alias") :])
    assert options == ["--alias", f"{theirs}=Birch"]
    assert "3 unchanged" in scoreline("import", other, "--season", season, *options)
    assert theirs in scoreline("teams", season)
    scoreline("remove-alias", season, theirs)
    assert theirs not in scoreline("teams", season)


def test_a_file_replaces_a_persons_result_only_with_overwrite(scoreline, operator, sheet, season):
    said = scoreline("result", season, "ash", "BIRCH", "0:1")
    assert said.splitlines()[0] == "Ash FC 0-1 Birch (was 2-0)"
    scoreline("import", sheet(SHEET), "--season", season)
    assert points(operator, season)["Ash FC"] == 0
    scoreline("import", sheet(SHEET), "--season", season, "--overwrite")
    assert points(operator, season)["Ash FC"] == 3


def test_a_result_can_be_a_walkover_or_be_cleared(scoreline, operator, season):
    scoreline("result", season, ODD, "Ash FC", "h-w")
    scoreline("result", season, "Ash FC", "Birch", "clear")
    assert points(operator, season) == {ODD: 4, "Birch": 1, "Ash FC": 0}


def test_the_table_and_the_fixtures_say_why(scoreline, operator, season):
    scoreline("result", season, "Ash FC", "Birch", "a-w", "--reason", "No team")
    operator.patch(f"/seasons/{season}/teams/1", {"withdrawn": "results_kept", "reason": "Folded"})
    assert scoreline("table", season).splitlines()[-2:] == [
        f"{ODD} withdrew. Its results still count. Reason: Folded",
        "Ash FC v Birch was a walkover for Birch. Reason: No team",
    ]
    _, first, _, last, *_resting = scoreline("fixtures", season).splitlines()
    assert first.endswith("awarded: No team")
    assert last.endswith(f"cancelled: {ODD} withdrew: Folded")


def test_the_table_marks_no_zone_before_a_ball_is_kicked(scoreline, operator, season):
    operator.patch(f"/seasons/{season}", {"relegation": 1})
    assert "relegation" in scoreline("table", season)
    assert "relegation" not in scoreline("table", season, "--date", "2024-08-01")


def test_a_pair_that_meets_twice_needs_its_round(scoreline, operator, season):
    operator.post(f"/seasons/{season}/fixtures", {"home": "Ash FC", "away": "Birch", "round": 7})
    words = ("result", season, "Ash FC", "Birch", "0-0")
    assert "in round 1 and in round 7. Say which with --round" in scoreline.refusal(*words)
    assert "not in round 2" in scoreline.refusal(*words, "--round", 2)
    scoreline(*words, "--round", 7)
    assert points(operator, season)["Ash FC"] == 4


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("Ash FC", "Birhc", "1-0"), 'Did you mean "Birch"?'),
        (("Birch", "Ash FC", "1-0"), "no fixture Birch v Ash FC"),
        (("Ash FC", "Birch", "two-one"), "not a score"),
        (("Ash FC", "Birch", "200-0"), "199"),
    ],
)
def test_a_bad_result_is_refused_with_its_cause(scoreline, operator, season, words, cause):
    before = operator.get(f"/seasons/{season}/table")
    assert cause in scoreline.refusal("result", season, *words)
    assert operator.get(f"/seasons/{season}/table") == before


def test_the_table_is_aligned_and_shows_a_deduction_entered_twice_once(scoreline, season):
    for _ in range(2):
        scoreline("deduct", season, "ash", 4, "--reason", "Unpaid fees")
    assert scoreline("table", season).splitlines() == [
        "#  Team                    P  W  D  L  GF  GA  GD  Pts  Form",
        "1  =[bold]Elm[/bold] 日本  1  0  1  0   1   1   0    1  D",
        "2  Birch                   2  0  1  1   1   3  -2    1  LD",
        "3  Ash FC *                1  1  0  0   2   0  +2   -1  W",
        "",
        "* Ash FC: 4 points deducted (Unpaid fees)",
    ]


def test_a_second_offence_is_deducted_when_it_is_said_to_be_one(scoreline, operator, season):
    deduct = ("deduct", season, "ash", 1, "--reason", "Late team sheet")
    scoreline(*deduct)
    assert "add --again" in scoreline.attempt(*deduct).stderr
    scoreline(*deduct, "--again")
    adjustments = operator.get(f"/seasons/{season}/adjustments")["adjustments"]
    assert [each["points"] for each in adjustments] == [-1, -1]


@pytest.mark.parametrize("view", [("venue", "away"), ("round", "1"), ("date", "2024-08-20")])
def test_json_is_the_apis_answer(scoreline, operator, season, view):
    printed = json.loads(scoreline("table", season, f"--{view[0]}", view[1], "--format", "json"))
    assert printed == operator.get(f"/seasons/{season}/table", params=[view])
    assert printed["rows"] != operator.get(f"/seasons/{season}/table")["rows"]


def test_csv_keeps_names_as_text_and_marks_a_file_as_utf_8(scoreline, season, tmp_path):
    piped = scoreline("table", season, "--format", "csv")
    rows = [
        (r["position"], r["team"], r["goal_difference"]) for r in csv.DictReader(io.StringIO(piped))
    ]
    assert rows == [("1", "Ash FC", "2"), ("2", f"'{ODD}", "0"), ("3", "Birch", "-2")]
    with (tmp_path / "table.csv").open("w") as file:
        scoreline("table", season, "--format", "csv", stdout=file)
    assert (tmp_path / "table.csv").read_text() == "\ufeff" + piped


def test_fixtures_are_listed_in_local_time_and_their_csv_imports_again(scoreline, sheet, season):
    lines = scoreline("fixtures", season, "--team", "birch", TZ="JST-9").splitlines()[1:]
    assert [" ".join(line.split()[1:]) for line in lines] == [
        "1 Sat 2024-08-17 23:00 Ash FC 2-0 Birch",
        f"2 Sat 2024-08-24 Birch 1-1 {ODD}",
    ]
    exported = sheet(scoreline("fixtures", season, "--format", "csv"))
    assert "0 changed, 3 unchanged" in scoreline("import", exported, "--season", season)
    # A copy of unplayed matches needs no --timezone: the file has it.
    copy = ("--season", f"{season}-copy")
    scoreline(
        "import", sheet("date,home,away\n2031-08-16,A,B\n"), *copy, "--timezone", "Asia/Tokyo"
    )
    exported = sheet(scoreline("fixtures", copy[1], "--format", "csv"))
    assert "Time zone: Asia/Tokyo" in scoreline("import", exported, "--season", f"{season}-again")


def test_escapes_in_a_message_do_not_reach_the_terminal(scoreline, season):
    assert "\x1b" not in scoreline.refusal("result", season, "\x1b]0;title\x07", "Birch", "1-0")


def test_a_reader_that_leaves_early_causes_no_traceback(scoreline, season):
    reading, writing = os.pipe()
    os.close(reading)
    assert scoreline.attempt("table", season, stdout=writing).stderr == ""
    os.close(writing)


def test_refusals_name_their_cause(scoreline, sheet, slug):
    assert slug in scoreline.refusal("table", slug)
    assert "not an id" in scoreline.refusal("table", "../pools")
    assert "No such file" in scoreline.refusal("import", "absent.csv", "--season", slug)
    assert "refused this token" in scoreline.refusal(
        "import", sheet(SHEET), "--season", slug, SCORELINE_ADMIN_TOKEN="wrong"
    )
    assert "must be an address" in scoreline.refusal("seasons", SCORELINE_URL="localhost:80")
    silent = ReservedPort()
    url = f"http://127.0.0.1:{silent.number}"
    assert f"not answering at {url}" in scoreline.refusal("seasons", SCORELINE_URL=url)
    silent.release()


def test_a_league_with_pitches_is_planned_from_the_command_line(scoreline, operator, slug):
    operator.post("/seasons", {"id": slug, "teams": ["Ash", "Elm", "Oak"], "timezone": "UTC"})
    assert "Ash plays at The Rec" in scoreline("ground", slug, "ash", "The Rec")
    words = ("round-robin", slug, "--start", "2031-12-21", "--skip", "2031-12-28")
    shown = scoreline(*words, "--dry-run")
    assert ("2031-12-28" in shown, "Resting in round 6" in shown) == (False, True)
    assert "Added 6" in scoreline(*words, "--draw", shown.split("--draw ")[1].split()[0])
    moved = scoreline("move", slug, "Elm", "Ash", "--swap", "--to", "2032-05-02")
    assert "Ash v Elm, Sun 2032-05-02, The Rec" in moved
    assert "Elm L-L Oak" in scoreline("result", slug, "Elm", "Oak", "L-L")


def test_columns_and_a_year_are_given_once(scoreline, operator, sheet, slug):
    rows = "Played,Us,Them,How it went\n16 Aug,Oak,Elm,2-1\n"
    told = ("Played=date", "Us=home", "Them=away", "How it went=score")
    options = [word for pair in told for word in ("--column", pair)]
    first = scoreline("import", sheet(rows), "--season", slug, "--year", "2025", *options)
    assert "2025-08-16" in first
    assert "1 added" in scoreline("import", sheet(rows + "23 Aug,Elm,Oak,0-0\n"), "--season", slug)
    assert points(operator, slug) == {"Oak": 4, "Elm": 1}


def test_the_season_before_is_set_and_cleared(scoreline, operator, slug):
    for season in (slug, f"{slug}-old"):
        operator.post("/seasons", {"id": season})
    scoreline("previous", slug, f"{slug}-old")
    assert operator.get(f"/seasons/{slug}")["previous"] == f"{slug}-old"
    scoreline("previous", slug, "--clear")
    assert operator.get(f"/seasons/{slug}")["previous"] is None
