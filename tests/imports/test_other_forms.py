"""Fixtures that are not a row for each match: grids, calendars and openfootball's text."""

import pytest

from scoreline_shared.problems import InvalidFile
from scoreline_table.exports.calendars import fixtures_calendar
from scoreline_table.imports.readers.recognise import read_fixtures
from tests.imports.planning import PlannedSeason
from tests.imports.workbooks import xlsx

GRID = "Home \\ Away,Oak,Elm,Ash\nOak,\u2014,2\u20131,\nElm,0-0,X,P-P\nAsh,1-3,,\n"
IN_GRID = [
    *("Oak v Elm 2-1", "Oak v Ash scheduled", "Elm v Oak 0-0"),
    *("Elm v Ash postponed", "Ash v Oak 1-3", "Ash v Elm scheduled"),
]


def listing(data, part=None):
    return read_fixtures(data.encode() if isinstance(data, str) else data, part)


def told(data, part=None):
    return [f"{each.title} {each.outcome}" for each in listing(data, part).matches]


def when(match):
    return f"{match.day} {match.time_of_day or ''}".strip()


@pytest.mark.parametrize(
    "data",
    [
        GRID,
        "Results 2025\n" + GRID.replace(",", ";") + "Updated in May\n",
        GRID.replace("Home \\ Away,Oak,Elm,Ash", ",OAK,EL,AS"),
        ",Team,1,2,3,Pts,Goals\n1,Oak,,2:1,,7,5:2\n2,Elm,0:0,,P-P,1,1:2\n3,Ash,1:3,,,0,1:3\n",
        ",Ash,Oak,Elm\nOak,,,2-1\nElm,P-P,0-0,\nAsh,,1-3,\n",
        pytest.param(xlsx(Grid=[row.split(",") for row in GRID.splitlines()]), id="xlsx"),
    ],
)
def test_a_grid_has_each_teams_home_matches_in_its_row(data):
    assert told(data) == IN_GRID


@pytest.mark.parametrize("below", ["Elm,,,0-0\nAsh,,,\n", "Elm,1-2,,0-0\nAsh,3-1,0-0,\n"])
def test_a_grid_of_single_meetings_counts_each_once(below):
    grid = ",Oak,Elm,Ash\nOak,,2-1,1-3\n" + below
    assert told(grid) == ["Oak v Elm 2-1", "Oak v Ash 1-3", "Elm v Ash 0-0"]


def test_a_grid_may_have_two_scores_in_a_cell_and_a_grid_below_it():
    two = f"North\n{GRID}South\n{GRID.replace('1-3', '1-3 / 4-0')}"
    with pytest.raises(InvalidFile, match='"North", "South"'):
        told(two)
    assert told(two, "South")[4:6] == ["Ash v Oak 1-3", "Ash v Oak 4-0"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (GRID.replace("1-3", "01-Mar"), "cell B4.*turned into a date"),
        (",Oak,Elm,Ash,Yew\nOak,,1-0,,2-0\nElm,,,,\nAsh,,,,\n", '"Yew".*no row'),
        (",A,B,C\nOak,1-0,,2-0\nElm,,1-1,\nAsh,,,\n", "no header"),
        pytest.param(
            xlsx(
                List=[["Home", "Away", "Score"], ["Oak", "Elm", "two"]],
                Grid=[row.split(",") for row in GRID.splitlines()],
            ),
            'cell C2: "two" is not a score',
            id="beside a list",
        ),
    ],
)
def test_a_grid_that_could_be_misread_is_refused(data, cause):
    with pytest.raises(InvalidFile, match=cause):
        told(data)


def calendar(*titles, start="DTSTART:20270206T103000Z"):
    events = "".join(f"BEGIN:VEVENT\n{start}\nSUMMARY:{title}\nEND:VEVENT\n" for title in titles)
    return f"BEGIN:VCALENDAR\n{events}END:VCALENDAR\n".replace("\n", "\r\n")


@pytest.mark.parametrize(
    "titles",
    [
        ["Oak vs Elm", "Training - Pitch 2", "Ash v. Oak", "Quiz at the club"],
        ["\u26bd\ufe0f Oak \u2013 Elm", "Ash - O\n ak", "Oak - Fir [CL]"],
        ["Tree League: Oak v Elm", "Tree League: Ash v Oak", "County Cup: Oak v Fir"],
        ["Oak vs Elm", "Ash vs Oak", "Oak vs Fir (Friendly)"],
        ["Oak v Elm KO 10:30", "Ash v Oak - 2pm", "Oak v TBC", "BYE v Oak"],
        ["Match 1: Oak v Elm", "Match 2: Ash v Oak"],
        ["Oak - Elm", "Quiz - Clubhouse", "Ash - Oak"],
        ["Oak - Elm\\, Kreisliga Süd", "Ash - Oak\\, Kreisliga Süd"],
        ["Oak v Elm - Premier", "Ash v Oak\nBEGIN:VALARM\nSUMMARY:Get up\nEND:VALARM"],
    ],
)
def test_a_calendars_league_matches_are_found_among_its_events(titles):
    assert told(calendar(*titles)) == ["Oak v Elm scheduled", "Ash v Oak scheduled"]


def test_a_title_may_tell_the_result_and_a_name_may_have_brackets():
    titles = ["Oak - Elm (2-1)", "Elm 0 - 3 Ash (Res)", "POSTPONED: Ash (Res) v Oak"]
    titles.append("Oak v Ash\nSTATUS:CANCELLED")
    assert told(calendar(*titles)) == [
        *("Oak v Elm 2-1", "Elm v Ash (Res) 0-3"),
        *("Ash (Res) v Oak postponed", "Oak v Ash cancelled"),
    ]


@pytest.mark.parametrize(
    ("start", "read"),
    [
        ("DTSTART;TZID=Europe/Berlin:20270706T003000", "2027-07-05 22:30:00+00:00"),
        ('DTSTART;TZID="GMT Standard Time":20270706T150000', "2027-07-06 14:00:00+00:00"),
        ("DTSTART:20270706T150000", "2027-07-06 15:00:00"),
        ("DTSTART;VALUE=DATE:20270706", "2027-07-06"),
    ],
)
def test_an_events_time_is_read_in_its_zone(start, read):
    [match] = listing(calendar("Oak v Elm\nLOCATION:Rec\\, Leeds", start=start)).matches
    assert (when(match), match.venue) == (read, "Rec, Leeds")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (calendar("Oak v Elm")[:-20], "cut off"),
        (calendar("Elm (H)", "Ash (A)"), r'line 2: "Elm \(H\)" is not a match'),
        (calendar("Christmas - office closed", "Lunch at Joe's"), "is not a match"),
        (calendar("Oak v Elm\nRRULE:FREQ=WEEKLY"), "repeats"),
        (calendar("Oak v Elm", start="DTSTART:soon"), "not a date"),
    ],
)
def test_a_calendar_that_cannot_be_read_is_refused(data, cause):
    with pytest.raises(InvalidFile, match=cause):
        told(data)


def test_a_calendar_of_several_seasons_is_taken_one_at_a_time():
    years = [calendar("Oak v Elm", start=f"DTSTART:{y}0906T140000Z") for y in (2024, 2025, 2026)]
    whole = "".join(years).replace("END:VCALENDAR\r\nBEGIN:VCALENDAR\r\n", "")
    with pytest.raises(InvalidFile, match="3 seasons"):
        told(whole)
    assert [when(it)[:10] for it in listing(whole, "2025-26").matches] == ["2025-09-06"]


def test_a_seasons_own_calendar_imports_as_that_season():
    rows = [
        *("1,Oak,Elm (Res),2-1,Rec", "1,Ash,Yew - B,H-W,", "2,Oak,Ash,3-0 awarded,Park"),
        *("2,Elm (Res),Yew - B,P-P,", "3,Yew - B,Oak,L-L,", "3,Ash,Elm (Res),,"),
        "Play-off final,Oak,Ash,2-2 aet 4-2 pens,",
    ]
    dated = "".join(f"2025-08-1{n} 15:00,{row}\n" for n, row in enumerate(rows))
    season, copy = PlannedSeason(), PlannedSeason()
    season.load(f"date,round,home,away,score,venue\n{dated}", timezone="Europe/London")
    exported = fixtures_calendar(season.records, season.shown())
    copy.load(exported, timezone="Europe/London")
    assert copy.export() == season.export()
    assert season.load(exported).unchanged == len(rows)


@pytest.mark.parametrize(
    "text",
    [
        "= Tree League 2025/26\n# Teams 4\n\n\u00bb Matchday 1\n  Sat Aug/16 2025\n"
        "    15.00  Oak 1913   v Elm   2-0 (1-0)\n           1860 Ash   v Yew   [postponed]\n"
        "\u00bb Matchday 2\n  Sat Jan/10\n           Elm   v 1860 Ash\n",
        "= Tree League 2025/26\n\nMatchday 1\n[Sat Aug/16]\n  15.00  Oak 1913  2-0 (1-0)  Elm\n"
        "    [Smith 12', 80']\n  15.00  1860 Ash  ppd.  Yew\n"
        "Matchday 2\n[Sat Jan/10]\n  Elm  -  1860 Ash\n",
        "= Tree League 2025/26\n\u25aa Regular Season - 1\nSat Aug 16\n"
        "  15:00   Oak 1913  2-0 (1-0)  Elm\n     (Smith 12',\n      Jones 80')\n"
        "  Oak: Smith - Jones,\n       Brown - Green\n          1860 Ash v Yew  [postponed]\n"
        "\u25aa Regular Season - 2\nJan 10  Elm v 1860 Ash  # moved\n",
        "= Baumliga 2025/26\n1. Spieltag\n[Sa 16.8.]\n 15.00 Oak 1913 2:0 Elm\n"
        " 1860 Ash -:- Yew [verlegt]\n2. Spieltag\n[Sa 10.1.]\n Elm - 1860 Ash\n",
        "= Tree League 2025/26\nRound 1\n16.08. 15:00 (Sa) Oak 1913 - Elm  2-0\n"
        "16.08. 15:00   1860 Ash - Yew  postponed\nRound 2\n10.01. 00:00 (Sa) Elm - 1860 Ash\n",
    ],
    ids=["2024", "2014", "2026", "German", "2012"],
)
def test_each_spelling_of_openfootballs_text_gives_the_same_matches(text):
    read = listing(text)
    assert [(it.round, when(it), it.title, str(it.outcome)) for it in read.matches] == [
        (1, "2025-08-16 15:00:00", "Oak 1913 v Elm", "2-0"),
        (1, "2025-08-16 15:00:00", "1860 Ash v Yew", "postponed"),
        (2, "2026-01-10", "Elm v 1860 Ash", "scheduled"),
    ]
    assert read.skipped == []


def test_a_tournaments_text_has_groups_grounds_and_shoot_outs():
    read = listing(
        "= Tree Cup 2014\nGroup A  |  Oak  Elm\nMatchday 1  |  Thu Jun/12\nGroup A:\n"
        "(1) Thu Jun/12 17:00   Oak 3-1 (1-1) Elm   @ Rec, Leeds (UTC-3)\nSemi-finals\n"
        "June 20 20:15 @ Park\n  Oak  3-2 pen. 2-2 a.e.t. (1-1, 0-1)  Ash\n"
        "\u25aa Final\nJul 2 @ Lane   Oak   0-0 Yew   (aet, 4-2 pen)\nOak beat Yew\n"
    )
    assert [(it.label.name, it.group, when(it), it.venue) for it in read.matches] == [
        ("Group stage", "A", "2014-06-12 17:00:00-03:00", "Rec, Leeds"),
        ("Semi-finals", None, "2014-06-20 20:15:00", "Park"),
        ("Final", None, "2014-07-02", "Lane"),
    ]
    endings = ["3-1", "1-1, 2-2 aet, 3-2 pens", "0-0, 0-0 aet, 4-2 pens"]
    assert [str(it.outcome) for it in read.matches] == endings
    assert [(it.line, it.text) for it in read.skipped] == [(11, "Oak beat Yew")]


def test_a_weekday_places_a_match_that_was_put_off_into_the_summer():
    [match] = listing("= Tree League 2019/20\nMatchday 38\n[Sun Jul/26]\n  Oak  1-0  Elm\n").matches
    assert when(match) == "2020-07-26"
