"""Picks as forms save them, under headers of two rows, and as spreadsheets respell them."""

from datetime import UTC, datetime, time, timedelta

import pytest

from scoreline_predictions.imports.answers import Deadlines, with_counting_answers
from scoreline_predictions.imports.listing import Given
from scoreline_predictions.imports.readers.recognise import read_picks
from scoreline_shared.problems import InvalidInput
from tests.browser.tabs import Tab
from tests.browser.test_sheet_previews import press_import, preview
from tests.imports.uploading import counts, upload
from tests.imports.workbooks import xlsx

TEAMS = frozenset({"oak", "elm", "ash", "yew"})
ANN = [("Ann", "Oak v Elm", (2, 1)), ("Ann", "Ash v Yew", (0, 0))]
BO = [("Bo", "Oak v Elm", (1, 3)), ("Bo", "Ash v Yew", (0, 2))]
# 15:00 in London.
LOCK = datetime(2025, 8, 16, 14, tzinfo=UTC).timestamp()


def read(data, *columns, **options):
    data = data.encode() if isinstance(data, str) else data
    return read_picks(data, Given(columns=columns, teams=TEAMS, **options))


def picks(listing):
    found = [(pick.predictor, pick.match.title, pick.score) for pick in listing.picks]
    return sorted(found, key=lambda pick: pick[0])


def counting(data, zone="Europe/London", dates=None, now=LOCK * 2):
    """Oak v Elm locks at LOCK, and any other match a day later."""
    listing = read(data)
    fixtures = {match: int(match.home != "Oak") for match in listing.matches}
    deadlines = Deadlines(fixtures, {0: LOCK, 1: LOCK + 86400}, zone, dates, now)
    return with_counting_answers(listing, {}, deadlines)


@pytest.mark.parametrize(
    "heading",
    [
        "{} v {}",
        "37) {} vs {}",
        "M01. {} vs. {}",
        "Match 3: {} - {}",
        "{}-{}",
        "{} x {}",
        "{} gegen {} (Sa 15:30)",
        "Sat 15:00 {} V {}",
        "Group A - {} v {} - 16 Aug",
        "Your scores [{} v {}]",
        "What will the score be? {} v {} (e.g. 2-1)",
        "{} v {}\nSaturday, 3pm",
        "{} v {} score",
        "11) \U0001f1ed\U0001f1fa{} vs {} \U0001f3f4\U000e0067\U000e0062\U000e007f",
        "{} or {}?",
        "{} : {}",
        "{}_vs_{}",
        "Jogo 1 - {} X {}",
        "Gruppe A - {} - {} (Heim - Gast)",
        "Predict the score of {} vs {}",
        "Sa, 16.08. 15:30 Uhr {} - {}",
        "{} v {} Saturday 3pm",
        "{} v {} (Wembley)",
        "{} v {} (double points)",
    ],
)
def test_a_match_is_found_in_its_heading(heading):
    one, other = heading.format("Oak", "Elm"), heading.format("Ash", "Yew")
    assert picks(read(f'Name,"{one}","{other}"\nAnn,2-1,0:0\n')) == ANN


@pytest.mark.parametrize(
    "home", ["Oak (B)", "Oak (U21)", "Oak Reserves", "Oak Saint-Germain", "Real Oak", "Oak-Bissau"]
)
def test_a_name_that_may_be_another_teams_stays_whole(home):
    for data in ("Name,{} - Elm\nAnn,2-1\n", "Match,Ann\n{} v Elm,2-1\n"):
        assert read(data.format(home)).matches[0].title == f"{home} v Elm"


@pytest.mark.parametrize("pick", ["2 1", "2 a 1", "2\u00d71", "2-1 to Oak", "Oak 2-1 Elm"])
def test_a_pick_may_be_typed_in_words(pick):
    assert picks(read(f"Name,Oak v Elm,Ash v Yew\nAnn,{pick},0-0\nBo,NA,NA\n")) == ANN


@pytest.mark.parametrize(
    "data",
    [
        ",Oak v Elm,Ash v Yew,Total\nResult,5-5,4-4,\nAnn,2-1,0-0,7\nBo,1-3,0-2,9\nTotal,3,4,7\n",
        "Timestamp,Email Address,Score,What's your name?,Oak v Elm,Oak v Elm [Score],"
        "Oak v Elm: first scorer,Ash v Yew\n"
        "8/1/2025 9:00:00,a@example.com,0 / 2,Ann,2-1,0.00 / 1,Smith,0-0 Yew\n"
        "8/1/2025 9:00:00,b@example.com,0 / 2,Bo,1-3,0.00 / 1,Jones,0-2\n",
        "ID,Start time,Completion time,Email,Name,Name2,Oak v Elm,Points - Oak v Elm,Ash v Yew\n"
        "1,8/1/25 9:00:00,8/1/25 9:01:00,anonymous,,Ann,2-1,,0-0\n"
        "2,8/1/25 9:00:00,8/1/25 9:01:00,anonymous,,Bo,1-3,,0-2\n",
        "Name,Oak vs Elm [Home],Oak vs Elm [Away],Ash vs Yew [Away],Ash vs Yew [Home]\n"
        "Ann,2,1,0,0\nBo,1,3,2,0\n",
        "Name,Oak v Elm [Oak],Oak v Elm [Elm],Ash v Yew (Yew goals),Ash v Yew - Home score\n"
        "Ann,2,1,0,0\nBo,1,3,2,0\n",
        "Name,Oak v Elm (H),Oak v Elm (A),Ash - Yew - Away,Ash - Yew - Home\n"
        "Ann,2,1,0,0\nBo,1,3,2,0\n",
        "Name,Oak v Elm,Oak v Elm,Ash v Yew,Ash v Yew\nAnn,2,1,0,0\nBo,1,3,0,2\n",
        "Name,Oak goals,Elm goals,Ash,Yew,Points\nAnn,2,1,0,0,5\nBo,1,3,0,2,6\n",
        "Vor- und Nachname,Oak v Elm,,Ash v Yew,\nAnn,2.0,1.0,0,0\nBo,1,3,0,2\n",
        ",Oak v Elm,,Ash v Yew,\nName,Home,Away,Home,Away\nAnn,2,1,0,0\nBo,1,3,0,2\n",
        "Name,Oak v Elm,,Ash v Yew,\n,Pts,Pick,Pts,Pick\nAnn,3,2-1,0,0-0\nBo,0,1-3,1,0-2\n",
        "Match,Result,Ann,,Bo,\n,,Pts,Pick,Pts,Pick\nOak v Elm,1-1,0,2-1,0,1-3\n"
        "Ash v Yew,,,0-0,,0-2\n",
        "Our pool\n,,Ann,,Bo,\nMatch,Result,Pick,Pts,Pick,Pts\nOak v Elm,1-1,2-1,0,1-3,0\n"
        ",,Ann,,Bo,\nMatch,Result,Pick,Pts,Pick,Pts\nAsh v Yew,,0-0,,0-2,\n",
        ",,Result,,Ann,,,Bo,,\nHome,Away,H,A,H,A,Pts,H,A,Pts\nOak,Elm,1,1,2,1,0,1,3,0\n"
        "Ash,Yew,,,0,0,,0,2,\n",
        "Heim;Gast;Ann;Ann;Bo;Bo\n;;Tipp;Punkte;Tipp;Punkte\nOak;Elm;2:1;0;1:3;0\n"
        "Ash;Yew;0:0;1;0:2;1\n",
        "Match,Kick,Time,Ann,Bo\nOak v Elm,15:00,02:00,02:01,1:03 AM\n"
        "Ash v Yew,12:00,03:00,12:00:00 AM,00:02:00\n",
        "Name,Match 1 [Oak],Match 1 [Elm],How many will Ash score?,Yew (Away)\n"
        "Ann,2,1,0,0\nBo,1,3,0,2\n",
        "Nome,Oak,x,Elm,Ash,x,Yew\nAnn,2,x,1,0,x,0\nResultado real,5,x,5,4,x,4\nBo,1,x,3,0,x,2\n",
        "Name,Oak v Elm,Ash v Yew,Name the top scorer\nAnn,2-1,0-0,Day\nBo,1-3,0-2,Day\n",
        "Home,Away,Ann H,Ann A,Bo,Bo\nOak,Elm,2,1,1,3\nAsh,Yew,0,0,0,2\n",
        "Heim;Gast;Ann;;;;Bo;;;\n;;Tipp;;;Punkte;Tipp;;;Punkte\nOak;Elm;2;:;1;3;1;:;3;0\n"
        "Ash;Yew;0;:;0;1;0;:;2;0\n",
        "Spiel,Tag,Endergebnis,Ann,Bo\n1. Oak-Elm,16.08.2025,5:5,2:1,1:3\n"
        "Spiel,,,Ann,Bo\nAsh gegen Yew,17.08.2025,4:4,0:0,0:2\n",
        "name,home,away,home_goals,away_goals,predicted_home_goals,predicted_away_goals\n"
        "Ann,Oak,Elm,5,5,2,1\nAnn,Ash,Yew,4,4,0,0\nBo,Oak,Elm,5,5,1,3\nBo,Ash,Yew,4,4,0,2\n",
        "Match,Story,Ann,Bo\nOak v Elm,1-1 aet,2-1,1-3\nAsh v Yew,,0-0,0-2\n",
        "Jogador,Jogo,Rodada,Palpite\nAnn,Oak x Elm,1,2x1\nAnn,Ash x Yew,1,00:00\n"
        "Bo,Oak x Elm,1,1x3\nBo,Ash x Yew,1,0x2\n",
        "Runde;Heim;Gast;Spieler;Tipp Heim;Tipp Gast\nFinale;Oak;Elm;Ann;2;1\n"
        "Finale;Ash;Yew;Ann;0;0\nFinale;Oak;Elm;Bo;1;3\nFinale;Ash;Yew;Bo;0;2\n",
        xlsx(
            Points=[["Name", "Oak v Elm", "Ash v Yew"], ["Ann", 3, 0]],
            Answers=[
                ["Naam", "Oak - Elm", "Ash - Yew"],
                ["Ann", time(2, 1), time(0, 0)],
                ["Bo", timedelta(hours=1, minutes=3), time(0, 2)],
            ],
        ),
    ],
    ids=lambda data: data[:40] if isinstance(data, str) else "xlsx",
)
def test_each_layout_gives_the_same_picks(data):
    assert picks(read(data)) == ANN + BO


def test_a_grid_with_more_matches_than_any_season_is_refused():
    with pytest.raises(InvalidInput, match="limit of 20,000"):
        read("Match,Ann\n" + "".join(f"Oak {n} v Elm,2-1\n" for n in range(20_001)))


def test_a_name_may_come_in_two_parts_and_a_column_may_name_the_jokers_match():
    form = "First name,Last name,1. Oak v Elm,2. Ash v Yew,Double?\nAl,Day,2-1,0-0,2. Ash v Yew\n"
    found = read(form, "First name=predictor", "Double?=joker").picks
    assert [(it.predictor, it.joker) for it in found] == [("Al Day", False), ("Al Day", True)]


def test_a_kind_has_other_names_unless_the_pool_knows_the_player_by_the_whole_heading():
    grid = "Match,Sam (pundit),Hal [bot],Al,Al (Gast),Jo (work)\nOak v Elm,2-1,,,,\n"
    plain = {"Hal": "ai", "Al": None, "Al (Gast)": None, "Jo (work)": None}
    assert read(grid).players == plain | {"Sam": "expert"}
    known = "Sam (pundit)".__eq__
    assert read(grid, has_predictor=known).players == plain | {"Sam (pundit)": None}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Match,Ann,Bo\nOak v Elm,Home,Draw\n", "cell B2.*Picks must be scores"),
        ("Name,Oak v Elm,Ash v Yew\nAnn,Oak,Draw\n", "cell B2.*Picks must be scores"),
        ("Name,Match,Pick\nAnn,Oak v Elm,X\n", "cell C2.*Picks must be scores"),
        ("Name,Oak v Elm\nAnn,2-1\nBo,02-Jan\n", "cell B3.*into a date"),
        ("Name,Oak v Elm\nAnn,2-1\nBo,2:01 PM\n", "cell B3.*into a date or a time"),
        ("Name,Oak v Elm\nAnn,2-1\nBo,2-1 Elm\n", "cell B3"),
        ("Name,Oak v Elm\nAnn,2-1\n,0-0\n", "cell A3.*player is missing"),
        ("Name,Oak v Elm,Ash @ Yew\nAnn,2-1,0-0\n", "cell C1.*not a match"),
        ("Name,Oak v Elm [Home],Oak v Elm [Away]\nAnn,2,1\nBo,2,\n", "cell C3.*goals are missing"),
        ("Name,Oak v Elm [Home],Ash v Yew [Away]\nAnn,2,1\n", "cell B1.*one side's goals"),
        ("Name,Oak,Elm,Ash\nAnn,2,1,0\n", "cell D1.*one side's goals"),
        ("Alias,Oak v Elm,Ash v Yew\nAnn,2-1,0-0\n", "No column.*--column"),
        ("Czas,Name,Oak v Elm\n2025-08-16 14:00:00,Ann,2-1\n", "cell A1.*field timestamp"),
        ('Date,Name,Oak v Elm\n"Aug 16, 2025 2:00 PM",Ann,2-1\n', "cell A1.*field timestamp"),
        ("Timestamp,Edit,Name,Oak v Elm\n,8/17/25 9:00:00,Ann,2-1\n", "cell B1.*field timestamp"),
        ("Wer?,Oak v Elm,Ash v Yew,Name des Besten\nAnn,2-1,0-0,Day\n", "No column.*--column"),
        ("Name,Oak v Elm,Ash v Yew\nAnn,2-1,Yew 1-0 Ash\n", "cell C2"),
        ("Name,Oak v Elm,Game 2\nAnn,2-1,01:00\n", "cell C1.*not a match"),
        ("Name,Match,Result,Hunch\nAnn,Oak v Elm,5-5,2-1\n", "cell D1.*field pick"),
        ("Match,Ann,,Bo,\nOak v Elm,2,1,1,3\nAsh v Yew,0,0,O,2\n", "cell D3.*not a number"),
        ("Match,Ann,Bo\nOak v Elm,2-1,1-3\nWeek 2,Bo,Ann\nAsh v Yew,0-2,0-0\n", "cell B3.*Ann's"),
        ("Match,Ann,Bo\nOak v Elm,2-1,1-3\nMatch,Ann,Cy\nAsh v Yew,0-0,0-2\n", "cell C3.*Bo's"),
        ("Name,Team name,Oak v Elm\nAnn,Aces,2-1\n", "any of.*Team name.*--column"),
        ("Name,Email,Oak v Elm\nTom,a@example.com,2-1\ntom,b@example.com,0-0\n", "another address"),
        (",,Ann,,Bo\nMatch,Pick,Pts,Pick,Pts\nOak v Elm,2-1,0,1-3,0\n", "cell B2.*no player's"),
    ],
)
def test_what_could_be_misread_is_refused(data, cause):
    with pytest.raises(InvalidInput, match=cause):
        read(data)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("8/16/2025 14:59:59", "8/16/2025 15:00:00"),
        ("16/08/2025 14:59:59", "16/08/2025 15:00:00"),
        ("16.08.2025 14:59:59", "16.08.2025 15:00:00"),
        ("16-8-2025 14:59:59", "16-8-2025 15:00:00"),
        ("16/08/2025 14.59.59", "16/08/2025 15.00.00"),
        ("8/16/25 2:59 PM", "8/16/25 3:00 PM"),
        ("2025/08/16 2:59:59 PM GMT+1", "2025/08/16 3:00:00 PM GMT+1"),
        ("2025/08/16 7:29:59\u202fpm GMT+5:30", "2025/08/16 7:30:00\u202fpm GMT+5:30"),
        ("2025/08/16 10:59:59 a.\xa0m. GMT-3", "2025/08/16 11:00:00 a.\xa0m. GMT-3"),
        ("2025/08/16 3:59:59 nachm. MESZ", "2025/08/16 4:00:00 nachm. MESZ"),
        ("2025/08/16 2:59:59 da tarde GMT+1", "2025/08/16 3:00:00 da tarde GMT+1"),
        ("2025/08/16 9:59:59 AM EDT", "2025/08/16 10:00:00 AM EDT"),
        ("2025-08-16T13:59:59.900Z", "2025-08-16T14:00:00.000Z"),
        (
            datetime.fromisoformat("2025-08-16 14:59:59.5"),
            datetime.fromisoformat("2025-08-16 15:00"),
        ),
    ],
)
def test_an_answer_counts_until_the_moment_of_the_lock(before, after):
    rows = [["Timestamp", "Name", "Oak v Elm"], [after, "Ann", "5-5"], [before, "Ann", "2-1"]]
    data = "".join(f"{','.join(row)}\n" for row in rows) if isinstance(after, str) else xlsx(A=rows)
    listing = counting(data)
    assert picks(listing) == ANN[:1]
    assert [(it.line, it.code) for it in listing.skipped] == [(2, "picks-skipped.too-late")]


def test_each_match_takes_the_last_answer_before_its_own_lock_and_a_blank_changes_nothing():
    listing = counting(
        "Timestamp,Name,Oak v Elm,Ash v Yew\n"
        "14/08/2025 10:00:00,Ann,2-1,\n13/08/2025 10:00:00,Ann,4-4,4-4\n"
        "16/08/2025 17:00:00,ann ,5-5,0-0\n"
        "13/08/2025 10:00:00,Bo,1-3,0-2\n14/08/2025 10:00:00,Bo,,\n"
    )
    assert [(name.title(), *rest) for name, *rest in picks(listing)] == [ANN[0], *BO, ANN[1]]
    assert [it.line for it in listing.skipped] == [6, 3, 3, 4]


def test_timestamps_count_in_a_form_that_takes_one_match_at_a_time():
    listing = counting(
        "Timestamp,Your name,Match,Your prediction\n13/08/2025 10:00:00,Ann,Oak v Elm,4-4\n"
        "14/08/2025 10:00:00,Ann,Oak v Elm,2-1\n16/08/2025 17:00:00,Ann,Oak v Elm,5-5\n"
    )
    assert picks(listing) == ANN[:1]


def test_an_edited_answer_was_sent_when_it_was_edited():
    form = "Completion time,Last modified time,Name,Oak v Elm\n8/14/25 9:00:00,,Ann,2-1\n"
    form += "8/14/25 9:00:00,8/17/25 9:00:00,Bo,1-3\n"
    assert picks(counting(form)) == ANN[:1]
    assert all(pick.answer.sent for pick in read(form, "Last modified time=timestamp").picks)


def test_a_doubtful_timestamp_is_asked_about_only_if_it_matters():
    form = "Timestamp,Name,Oak v Elm\n{},Ann,2-1\n".format
    assert picks(counting(form("07/08/2025 10:00:00"))) == ANN[:1]
    assert picks(counting(form("14/08/2025"), zone=None)) == ANN[:1]
    either = form("09/08/2025 10:00:00")
    assert picks(counting(either, now=LOCK)) == ANN[:1]
    assert picks(counting(either, dates="day-first")) == ANN[:1]
    assert picks(counting(either, dates="month-first")) == []
    for data, zone, cause in (
        (either, "UTC", "--dates"),
        (form("16/08/2025"), "UTC", "has no time"),
        (form("16/08/2025 10:00"), None, "--timezone"),
        (form("2025/08/16 1:00:00 PM XYZ"), "UTC", "not a date"),
    ):
        with pytest.raises(InvalidInput, match=f"cell A2.*{cause}"):
            counting(data, zone)


@pytest.fixture
def pool(operator, slug):
    fixtures = "kickoff,home,away,score\n2020-08-16 15:00,Oak,Elm,2-1\n2099-08-16 15:00,Ash,Yew,\n"
    upload(operator, f"/seasons/{slug}", fixtures, timezone="Europe/London")
    operator.post("/pools", {"id": slug, "season": slug})
    return f"/pools/{slug}"


def points(operator, pool):
    return {row["predictor"]: row["points"] for row in operator.get(f"{pool}/leaderboard")["rows"]}


def test_an_answer_after_the_lock_is_reported_and_not_even_late_takes_it(operator, pool):
    form = "Timestamp,Name,Oak v Elm,Ash v Yew\n16/08/2020 14:00:00,Ann,1-0,\n"
    form += "16/08/2020 17:00:00,Ann,2-1,0-0\n"
    assert "On line 2" in upload(operator, pool, form, status=409)["detail"]
    report = upload(operator, pool, form, late="true")
    assert (counts(report), points(operator, pool)) == ((2, 0, 0, 1), {"Ann": 10})
    assert any("after its match locked" in it and "Oak 2-1 Elm" in it for it in report["notes"])


def test_late_answers_that_were_let_in_once_do_not_count_the_next_time(operator, pool):
    form = "Timestamp,Name,Oak v Elm\n16/08/2020 17:00:00,{},2-1\n".format
    upload(operator, pool, form("Ann"), late="true", column="Timestamp=ignore")
    assert counts(upload(operator, pool, form("Bo"), late="true")) == (0, 0, 0, 1)
    assert points(operator, pool) == {"Ann": 40}


def test_an_address_never_becomes_a_name(operator, pool):
    form = "Timestamp,Username,Ash v Yew\n2020/08/16 2:00:00 PM GMT+1,ann@example.com,1-0\n"
    assert upload(operator, pool, form, status=422)["addresses"] == ["ann@example.com"]
    upload(operator, pool, "Match,Ann\nAsh v Yew,0-0\n")
    refused = preview(Tab(operator, f"{pool}/organise/picks"), form.encode())
    assert "choose or name the player that each address means" in refused.text
    assert press_import(refused.submit("upload", player="=Ann")).status == 303
    assert counts(upload(operator, pool, form)) == (0, 0, 1, 0)
    assert points(operator, pool) == {"Ann": 0}


def test_an_address_can_be_given_to_a_new_player_and_is_remembered(operator, pool):
    form = "Timestamp,Username,Ash v Yew\n,ann@example.com,1-0\n,bo@example.com,0-0\n"
    refused = preview(Tab(operator, f"{pool}/organise/picks"), form.encode())
    named = refused.submit("upload", **{"called-1": "Ann", "called-2": "Bo"})
    assert press_import(named).status == 303
    assert counts(upload(operator, pool, form.replace("1-0", "2-0"))) == (0, 1, 1, 0)
    assert points(operator, pool) == {"Ann": 0, "Bo": 0}


def test_a_column_that_was_taken_for_a_match_can_be_left_out_on_the_page(operator, pool):
    form = b"Name,Ash v Yew,Tie-breaker\nAnn,1-0,3-1\n"
    refused = preview(Tab(operator, f"{pool}/organise/picks"), form)
    mended = refused.submit("upload", field=["predictor", "picks", "ignore"])
    assert (refused.status, press_import(mended).status) == (422, 303)


def test_the_page_asks_for_the_columns_and_the_pool_remembers_them(operator, pool):
    sheet = "Punter,Us,Them,Hunch\nAnn,Ash,Yew,2-1\nBo,Ash,Yew,0-0\n"
    asked = preview(Tab(operator, f"{pool}/organise/picks"), sheet.encode())
    assert (asked.status, len(asked.form("upload")["field"])) == (422, 4)
    press_import(asked.submit("upload", field=["predictor", "home", "away", "pick"]))
    moved = "Hunch,Punter,Us,Them\n2-1,Ann,Ash,Yew\n1-1,Cy,Ash,Yew\n"
    assert counts(upload(operator, pool, moved)) == (1, 0, 1, 0)
    assert operator.get(f"{pool}/aliases") == {"teams": {}, "players": {}}


def test_what_is_said_of_one_weeks_form_holds_for_the_next_and_can_be_undone(operator, pool):
    form = "Alias,{}\nAnn,2-1\n".format
    upload(operator, pool, form("Ash v Yew"), column=["Alias=predictor", "Ash v Yew=picks"])
    assert counts(upload(operator, pool, form("Oak v Elm"), late="true")) == (1, 0, 0, 0)
    grid = "Match,Ann,Bo\nAsh v Yew,2-1,0-0\n"
    assert counts(upload(operator, pool, grid, column="Bo=ignore")) == (0, 0, 1, 0)
    assert counts(upload(operator, pool, grid)) == (0, 0, 1, 0)
    assert counts(upload(operator, pool, grid, column="Bo=picks")) == (1, 0, 1, 0)
    assert counts(upload(operator, pool, grid)) == (0, 0, 2, 0)
