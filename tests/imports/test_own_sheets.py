"""A secretary's own sheet."""

from datetime import UTC, date, datetime, time

import pytest

from scoreline_shared.problems import InvalidInput
from scoreline_shared.team_names import UnknownTeams
from tests.imports.planning import PlannedSeason
from tests.imports.workbooks import xlsx

KICKOFF = datetime(2025, 8, 16, 14, tzinfo=UTC)


def loaded(data, **options):
    season = PlannedSeason()
    season.load(data, **{"timezone": "Europe/London"} | options)
    return season


@pytest.mark.parametrize(
    "data",
    [
        "round,kickoff,home,away,home_score,away_score\n3,2025-08-16 15:00,Leeds,Hull,2,1\n",
        "Week;Date;KO;Home Team;Result;Away Team\nWeek 3;16/08/25;3pm;Leeds;2 - 1;Hull\n",
        'Date,Time,Fixture,Score,Round\n"Sat, August 16th 2025",15.00,Leeds v Hull,2:1 (0:0),3\n',
        "Fixtures\nMatchday,Kick-off,Home,Goals,Goals,Away\n3,2025-08-16T16:00+02:00,Leeds,2,1,Hull\n",
        "GW,Date,Home,Away,Home,Away\n3.0,8/16/2025 3:00 PM,Leeds,Hull,2.0,1\n",
        "Home,Away,Score,Time\nRound 3\nSaturday 16 Aug 2025\nLeeds,Hull,2-1,1500\n",
        "Spieltag;Datum;Heim;Gast;Ergebnis\n3. Spieltag;Sa. 16.08.2025 15:00 Uhr;Leeds;Hull;2:1\n",
        "round,date,home,away,score\n3,45885.625,Leeds,Hull,2-1\n",
        pytest.param(
            xlsx(
                League=[
                    ["Round", "Date", "Time", "Home", "Away", "HG", "AG"],
                    [3, date(2025, 8, 16), time(15), "Leeds", "Hull", 2, 1.0],
                ]
            ),
            id="xlsx",
        ),
    ],
)
def test_every_usual_layout_gives_the_same_fixture(data):
    season = loaded(data)
    assert season.results() == [("Leeds", "Hull", 2, 1)]
    assert (season.fixtures[0].round, season.fixtures[0].kickoff) == (3, KICKOFF)


@pytest.mark.parametrize(
    ("cell", "status", "walkover", "goals"),
    [
        ("", "scheduled", None, None),
        ("v", "scheduled", None, None),
        ("0-0", "finished", None, 0),
        ("P-P", "postponed", None, None),
        ("p - p", "postponed", None, None),
        ("H-W", "awarded", "home", None),
        ("A-W", "awarded", "away", None),
        ("3-0 (awarded)", "awarded", None, 3),
        ("1-0 live", "scheduled", None, None),
        ("Cancelled", "cancelled", None, None),
    ],
)
def test_the_score_column_says_how_a_match_stands(cell, status, walkover, goals):
    [fixture] = loaded(f"home,away,score\nLeeds,Hull,{cell}\n").fixtures
    assert (fixture.status, fixture.walkover, fixture.home_score) == (status, walkover, goals)


def test_byes_are_skipped_and_play_offs_kept_out_of_the_league():
    season = PlannedSeason()
    report = season.load("round,home,away\n1,A,B\n1,C,BYE\n2,A,C\n2,B (bye),\nPlay-off final,A,B\n")
    assert season.teams == ["A", "B", "C"]
    assert [(row.line, row.reason[:10]) for row in report.skipped_rows] == [
        (3, "a bye"),
        (5, "a bye"),
    ]
    assert [each.stage for each in season.fixtures] == [None, None, "Play-off final"]


def test_one_date_settles_day_and_month_for_the_whole_file():
    rows = "date,home,away\n01/02/2025,A,B\n{},B,A\n"
    assert loaded(rows.format("13/02/2025")).fixtures[0].kickoff == date(2025, 2, 1)
    assert loaded(rows.format("02/13/2025")).fixtures[0].kickoff == date(2025, 1, 2)
    assert loaded(rows.format(""), dates="month-first").fixtures[0].kickoff == date(2025, 1, 2)


def test_a_round_in_merged_cells_holds_for_its_block():
    season = loaded("round,home,away\n1,A,B\n,C,D\n2,A,C\n,B,D\n")
    assert [each.round for each in season.fixtures] == [1, 1, 2, 2]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("date,home,away\n01/02/2025,A,B\n", "cell A2.*--dates"),
        ("date,home,away\n13/02/2025,A,B\n02/13/2025,B,A\n", "line 3.*month first.*line 2"),
        ("date,home,away\n16 Aug,A,B\n", "cell A2.*no year.*--year"),
        ("date,home,away\n2025-02-30,A,B\n", "cell A2.*not a date"),
        ("kickoff,home,away\n2025-08-16 15:00,A,B\n", "line 2.*--timezone"),
        ("date,home,away\n2025-08-16,A,B\n", "line 2.*--timezone"),
        ("home,away,timezone\nA,B,Mars\n", "cell C2.*not a time zone"),
        ("home,away,timezone\nA,B,UTC\nB,A,Europe/Rome\n", "cell C3.*second time zone"),
        ("home,away,score\nA,B,02-Jan\n", "cell C2.*turned into a date"),
        ("home,away,home_score,away_score\nA,B,2,\n", "cell D2.*both or neither"),
        ("home,away,home_score,away_score\nA,B,-1,0\n", "cell C2.*not a number of goals"),
        ("home,away,how it ended\nA,B,2-1\n", "cell C1.*not a known heading"),
        ("home,away\nA,\n", "cell B2.*away team is missing"),
        ("home,away\nLeeds,LEEDS FC\n", "line 2.*cannot play itself"),
        ("home,away,score\nA,B,1-0\nB,A,1-1\nA,B,2-0\n", "line 2 and line 4"),
        ("home,away,score\n" + "A,B,1-0\nB,C,0-0\nC,A,1-1\nB,A,2-2\n" * 2, "line 2 and line 6"),
        ("home,away\n", "no matches"),
        ("home,away\n" + "".join(f"T{n},T{n + 1}\n" for n in range(200)), "200 teams"),
        ("division,home,away\nOne,A,B\nTwo,C,D\n", '--part.*"One", "Two"'),
        ('{"matches": [\n{"team1": "B"},\n{"team1": "A"}]}', "line 2.*team2"),
        ('{"message": "You reached your request limit.", "errorCode": 429}', "not a list"),
        ("[" * 5000, "header|JSON"),
    ],
    ids=lambda value: value[:30],
)
def test_a_refusal_names_the_line_and_the_cause(data, cause):
    with pytest.raises(InvalidInput, match=cause):
        PlannedSeason().load(data)


def test_unlabelled_seasons_in_one_sheet_are_not_taken_for_more_meetings():
    rows = "date,home,away,score\n" + "".join(
        f"{year}-09-0{day},{pair},1-0\n{year + 1}-04-0{day},{pair[::-1]},{year % 10}-0\n"
        for year in (2023, 2024)
        for day, pair in enumerate(("A,B", "B,C", "C,A"), 1)
    )
    with pytest.raises(InvalidInput, match='"2023-24", "2024-25"'):
        loaded(rows)
    assert ("B", "A", 4, 0) in loaded(rows, part="2024/25").results()


def test_a_rare_name_one_slip_from_a_common_one_is_queried():
    rows = "home,away\nArsenal,Leeds\nHull,Arsenal\nLeeds,Arsenal\nArsnal,Hull\n"
    with pytest.raises(UnknownTeams, match=r'line 5.*--alias "Arsnal=Arsenal"'):
        loaded(rows)
    assert loaded(rows, alias=["Arsnal=Arsenal"]).teams == ["Arsenal", "Hull", "Leeds"]
    assert len(loaded(rows, add_teams=True).teams) == 4


@pytest.mark.parametrize(
    ("div", "day", "win", "first_step"),
    [
        ("SP1", "14/05/95", 2, "head_to_head_points"),
        ("SP1", "14/09/95", 3, "head_to_head_points"),
        ("D1", "20/08/94", 2, "goal_difference"),
        ("E1", "15/08/92", 3, "goals_for"),
        ("E1", "14/08/99", 3, "goal_difference"),
    ],
)
def test_a_league_gets_the_rules_of_its_year(div, day, win, first_step):
    rules = loaded(
        f"Div,Date,HomeTeam,AwayTeam,FTHG,FTAG\n{div},{day},A,B,1,0\n"
    ).records.season.rules
    assert (rules.points.win, rules.steps[0]) == (win, first_step)


@pytest.mark.parametrize(
    ("div", "day", "win"),
    [
        ("N1", "21/08/94", 2),
        ("N1", "20/08/95", 3),
        ("P1", "21/08/94", 2),
        ("F1", "20/08/88", 3),
        ("F1", "19/08/89", 2),
    ],
)
def test_a_win_is_worth_what_it_was_that_year(div, day, win):
    season = loaded(f"Div,Date,HomeTeam,AwayTeam,FTHG,FTAG\n{div},{day},A,B,1,0\n")
    assert season.records.season.rules.points.win == win
