"""Rows that cannot be read refuse a sheet, which can then be imported without them."""

import pytest

from scoreline_shared.problems import InvalidFile
from scoreline_shared.sheets.mapping import UnknownColumns
from tests.imports.planning import PlannedSeason
from tests.imports.test_columns import loaded
from tests.imports.uploading import counts, upload
from tests.imports.workbooks import xlsx

HEADER, FIRST, LAST = "round,home,away,score\n", "1,Oak,Elm,2-1\n", "2,Ash,Oak,0-3\n"
RESULTS = [("Ash", "Oak", 0, 3), ("Oak", "Elm", 2, 1)]


def left_out(data):
    """The lines that the refusal names, which the report names too, and the season without them."""
    season = PlannedSeason()
    with pytest.raises(InvalidFile, match="--skip-bad-rows") as refusal:
        season.load(data, timezone="UTC")
    lines = [row["line"] for row in refusal.value.members["bad_rows"]]
    report = season.load(data, timezone="UTC", skip_bad_rows=True)
    assert [it.line for it in report.skipped_rows if it.code == "skipped.faulty"] == lines
    return lines, season


@pytest.mark.parametrize(
    "row",
    [
        "1,Yew,,",
        ",Bring your own shin pads",
        '1,"Yew,Fir,1-0',
        '1,"Yew" Town,Fir,1-0',
        "1,Yew,Fir,W 2-1",
        "one-ish,Yew,Fir,1-0",
        "1,Yew, the elder,Fir,1-0",
        "1,TBC,Fir,1-0",
        "1,Oak,Oak,1-0",
        "1,Oak,Elm,2-1",
    ],
)
def test_a_bad_row_is_named_and_can_be_left_out(row):
    lines, season = left_out(f"{HEADER}{FIRST}{row}\n{LAST}")
    assert (lines, season.results(), season.teams) == ([3], RESULTS, ["Ash", "Elm", "Oak"])


@pytest.mark.parametrize(
    "matches",
    [
        "home,away,score\nOak,Elm,2-1\nAsh,Oak,0-3\n",
        "home,away,hg,ag\nOak,Elm,2,1\nAsh,Oak,0,3\n",
        "home,away\nOak,Elm\nAsh,Oak\n",
        "match,score\nOak v Elm,2-1\nAsh v Oak,0-3\n",
        f"{HEADER}{FIRST}{LAST}",
    ],
)
@pytest.mark.parametrize(
    "table",
    [
        "Team,Pts\nOak,6\nElm,0\nAsh,0\n",
        "Oak,6\nElm,0\nAsh,0\n",
        "League table\nPos,Team\n1,Oak\n2,Elm\n3,Ash\n",
        "Team,P,W,Pts\nOak,2,2,6\nElm,2,0,0\nAsh,2,0,0\n",
        "Pos,Team,P,Pts\n1,Oak,2,6\n2,Elm,1,0\n3,Ash,1,0\n",
    ],
)
def test_a_league_table_below_the_matches_never_becomes_matches(matches, table):
    _, season = left_out(f"{matches}\n{table}")
    assert list(map(season.sides, season.fixtures)) == [("Oak", "Elm"), ("Ash", "Oak")]


def test_the_rows_above_a_late_header_are_bad_rows():
    rules = "".join(f"Rule {n} of the league\n" for n in range(60))
    lines, season = left_out(rules + HEADER + FIRST + LAST)
    assert (lines, season.results()) == ([*range(1, 61)], RESULTS)
    with pytest.raises(UnknownColumns, match="in its first 1,000 rows"):
        loaded(rules * 17 + HEADER + FIRST)


def test_a_bad_row_still_lends_its_merged_cell_to_the_rows_below():
    _, season = left_out(f"{HEADER}{FIRST},Ash,Yew,\n2,Oak,Ash,1-0,oops\n,Elm,Yew,\n")
    assert [each.round for each in season.fixtures] == [1, 1, 2]


@pytest.mark.parametrize("skip_bad_rows", [False, True])
@pytest.mark.parametrize(
    ("above", "heading"),
    [
        ("Division 1", "Divsion 2"),
        ("Division 1", "Reserves"),
        ("Division 1", '"Division 2'),
        ("Division 1", "Division 2,,all at 3pm"),
        ("Division 1", "The veterans play these on Sundays"),
        ("Week 1", "Wek 2"),
        ("Week 1", "Ties in the County Cup this month"),
        ("16 August 2025", "Satruday the 23rd of Agust 2025"),
    ],
)
def test_a_row_that_may_head_the_matches_below_it_is_never_left_out(above, heading, skip_bad_rows):
    team = "Yew" if "Sundays" in heading else "Oak"
    sheet = f"home,away,score\n{above}\nOak,Elm,2-1\n{heading}\nAsh,{team},0-3\n"
    with pytest.raises(InvalidFile, match=r"line 4.*If it is a heading") as refusal:
        loaded(sheet, timezone="UTC", skip_bad_rows=skip_bad_rows)
    assert "bad_rows" not in refusal.value.members


CUP = "stage,home,away,score\nSemi-final,Oak,Elm,1-1 (4-2 pens)\nSemi-final,Ash,Yew,2-0\n"
LEAGUE = ",Oak,Ash,1-0\n,Elm,Yew,2-2\n,Oak,Yew,3-0\n"
UNSETTLED = "Final,TBD,TBD,1-0\n"


@pytest.mark.parametrize(
    "later",
    [
        CUP + LEAGUE.replace(",Elm,Yew,2-2\n", "") + UNSETTLED,
        CUP + LEAGUE.replace("2-2", "") + UNSETTLED,
        CUP + LEAGUE.replace("Elm,Yew", "Yew,Elm") + UNSETTLED,
        CUP.replace("4-2", "4-4") + LEAGUE,
    ],
    ids=["removed", "cleared", "other-teams", "shoot-out"],
)
def test_nothing_is_lost_beside_a_row_that_spoils_a_bracket(later):
    season = loaded(CUP + LEAGUE)
    with pytest.raises(InvalidFile, match=r"both of its teams are known|cannot end level"):
        season.load(later, skip_bad_rows=True, overwrite=True)
    report = season.load(CUP + LEAGUE + UNSETTLED, skip_bad_rows=True, overwrite=True)
    assert [it.line for it in report.skipped_rows] == [7]


def test_leaving_out_every_row_is_no_way_on():
    with pytest.raises(InvalidFile, match=r"cell D2.*not a score") as refusal:
        loaded(HEADER + "1,Oak,Elm,W 2-1\n", skip_bad_rows=True)
    assert "bad_rows" not in refusal.value.members


def test_the_first_rows_show_a_cell_beyond_the_header():
    rows = "".join(f"1,Home {n},Away {n},\n" for n in "abcdefgh")
    with pytest.raises(InvalidFile) as refusal:
        loaded(f"{HEADER}{rows}2,Oak,Elm,2-1,late start\n")
    assert refusal.value.members["sheet"]["rows"][-1][-1] == "late start"


@pytest.mark.parametrize("overwrite", [False, True])
@pytest.mark.parametrize(
    ("later", "meetings"),
    [
        ("1,Oak,Elm,W 2-1\n", 2),
        ("1,Oak,Elm,0-9\n1,Oak,Elm,2-1\n", 2),
        ("1,Oka,Eml,2-1,oops\n", 2),
        ("1,Oak,Elm,P-P\n1,Oak,Elm,W 2-1\n", 2),
        ("1,Oak,Elm,W 2-1\n4,Elm,Oak,1-2\n", 2),
        ("1,Oak,Elm,W 2-1\n1,Oak,Yew,5-5\n", 2),
        ("1,Oak,Elm,W 2-1\n,Oak,Elm,5-5\n", 4),
    ],
    ids=["score", "twins", "names", "replay", "return", "double-header", "second-meeting"],
)
def test_the_match_that_a_bad_row_stands_for_stays_as_it_is(later, meetings, overwrite):
    others = f"1,Ash,Yew,0-0\n{LAST}2,Yew,Elm,1-1\n"
    season = loaded(HEADER + FIRST + others, meetings=meetings)
    before = season.fixtures
    report = season.load(HEADER + later + others, skip_bad_rows=True, overwrite=overwrite)
    assert (season.fixtures[:4], report.conflicts) == (before, [])


def test_the_other_rows_are_taken_and_a_mended_file_removes_again():
    season = loaded(f"{HEADER}{FIRST}1,Ash,Yew,0-0\n2,Yew,Elm,1-1\n{LAST}")
    later = f"{HEADER}{FIRST}2,Yew,Elm,4-1\n{LAST}"
    report = season.load(later + "3,Elm,,\n", skip_bad_rows=True, overwrite=True)
    assert (report.changed, report.removals) == (1, [])
    assert len(season.load(later, skip_bad_rows=True, overwrite=True).removals) == 1


def test_the_api_writes_nothing_until_it_is_told_to_leave_them_out(operator, slug):
    season, data = f"/seasons/{slug}", f"{HEADER}{FIRST}1,Yew,,\n{LAST}2,Elm,Yew,W 2-1\n"
    problem = upload(operator, season, data, status=422)
    assert (problem["line"], problem["cell"], problem["settings"]) == (3, "C3", ["skip_bad_rows"])
    assert [row["text"] for row in problem["bad_rows"]] == ["1, Yew", "2, Elm, Yew, W 2-1"]
    operator.get(season, status=404)
    assert counts(upload(operator, season, data, skip_bad_rows="true")) == (2, 0, 0, 2)


@pytest.mark.parametrize(
    "text",
    ["J3", "J.03", "Jor. 3", "3e J", "Fecha 3", "Semana 3", "3ª", "G3", "3. ST", "SR3", "Rod. 3"],
)
def test_a_round_may_be_cut_short(text):
    assert loaded(f"round,home,away\n{text},Oak,Elm\n").fixtures[0].round == 3


def test_a_short_round_may_head_the_matches_below_it():
    season = loaded("home,away\nJ1\nOak,Elm\nJ2\nElm,Oak\n")
    assert [each.round for each in season.fixtures] == [1, 2]


def test_the_report_names_a_tab_that_was_not_read():
    book = xlsx(Spring=[["Us", "Them"], ["Elm", "Oak"]], Autumn=[["Home", "Away"], ["Oak", "Elm"]])
    assert any('(1): "Spring"' in note for note in PlannedSeason().load(book).notes)
