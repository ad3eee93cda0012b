"""A club's own list or calendar: marks for home and away, "@", and cup matches among the rest."""

import pytest

from scoreline_shared.problems import InvalidFile
from scoreline_shared.sheets.mapping import UnknownColumns
from scoreline_shared.team_names import UnknownTeams
from tests.imports.planning import PlannedSeason
from tests.imports.test_columns import loaded
from tests.imports.test_other_forms import calendar

RESULTS = [("Ash", "Oak", 0, 3), ("Oak", "Elm", 2, 1)]


def sheet(*titles):
    return "match,score\n" + "".join(f"{title},\n" for title in titles)


def pairs(season):
    return [" v ".join(season.sides(each)) for each in season.fixtures]


@pytest.mark.parametrize("saved_as", [sheet, calendar])
@pytest.mark.parametrize(
    "titles",
    [
        ["Oak vs Elm (H)", "Oak vs Ash (A)"],
        ["Oak (H) v Elm", "Oak (A) v Ash"],
        ["Oak (H) v Elm", "Ash v Oak (A)"],
        ["Oak v Elm (H)", "Ash v Oak (A)"],
        ["Oak v Elm (H)", "Ash (A) v Oak"],
        ["Oak (H) v Elm (A)", "Oak (A) v Ash (H)"],
        ["Oak (H) v Elm (A)", "Ash (H) v Oak (A)"],
        ["Elm v Oak (H)", "Ash v Oak (A)"],
        ["Oak (H) v Elm", "Ash (H) v Oak"],
        ["Oak v Elm", "Oak v Ash [away]"],
        ["Oak - Elm (Heim)", "Oak - Ash (Auswärts)"],
        ["Oak v Elm", "Oak @ Ash"],
        ["Oak v Elm", "Oak at Ash"],
        ["Elm @ Oak", "Oak @ Ash"],
    ],
    ids=" / ".join,
)
def test_each_way_of_saying_who_is_at_home_gives_the_same_fixtures(saved_as, titles):
    season = loaded(saved_as(*titles))
    assert pairs(season) == ["Oak v Elm", "Ash v Oak"]
    assert season.load(saved_as(*titles)).unchanged == 2


@pytest.mark.parametrize("between", ["vs", "@"])
def test_a_calendars_mark_may_stand_before_the_teams(between):
    season = loaded(calendar("[Home] Oak vs Elm", f"[Away] Oak {between} Ash"))
    assert pairs(season) == ["Oak v Elm", "Ash v Oak"]


@pytest.mark.parametrize("saved_as", [sheet, calendar])
@pytest.mark.parametrize(
    "titles",
    [
        ["Oak (A) v Elm", "Oak (B) v Elm"],
        ["Elm v Oak (A)", "Elm v Oak (B)"],
        ["Oak (A) v Elm", "Ash v Oak (A)"],
        ["Oak (A) v Elm", "Oak v Ash", "Yew v Fir"],
        ["Oak (G) v Elm", "Oak (H) v Ash"],
        ["Oak (H) v Elm (H)", "Ash (H) v Oak (H)"],
    ],
    ids=" / ".join,
)
def test_a_clubs_lettered_teams_keep_their_names(saved_as, titles):
    assert pairs(loaded(saved_as(*titles))) == titles


@pytest.mark.parametrize("saved_as", [sheet, calendar])
def test_a_mark_may_follow_a_letter(saved_as):
    season = loaded(saved_as("Oak (A) v Elm (B) (H)", "Oak (A) v Ash (A) (A)"))
    assert pairs(season) == ["Oak (A) v Elm (B)", "Ash (A) v Oak (A)"]


@pytest.mark.parametrize("saved_as", [sheet, calendar])
def test_a_lone_a_is_asked_about_and_the_answer_is_remembered(saved_as):
    data = saved_as("Oak v Elm", "Oak v Ash (A)")
    with pytest.raises(UnknownTeams, match=r'--add-teams.*--alias "Ash \(A\)=Ash"'):
        loaded(data)
    for answer, second in (
        ({"add_teams": True}, "Oak v Ash (A)"),
        ({"alias": ["Ash (A)=Ash"]}, "Ash v Oak"),
    ):
        season = loaded(data, **answer)
        assert pairs(season) == ["Oak v Elm", second]
        assert season.load(data).unchanged == 2


@pytest.mark.parametrize(
    ("rows", "column"),
    [
        ("Home,Away,HG,AG\nOak,Elm (H),2,1\nOak,Ash (A),3,0\n", []),
        ("Match,Score\nElm @ Oak,1-2\nOak @ Ash,3-0\n", []),
        ("Match,Home goals,Away goals\nElm at Oak,2,1\nOak at Ash,0,3\n", []),
        ("Match,H/A,Score\nOak v Elm,H,2-1\nOak v Ash,A,3-0\n", []),
        ("Team 1,Team 2,Venue,Score\nOak,Elm,Home,2-1\nOak,Ash,Away,3-0\n", []),
        ("Home,Away,H/A,Score\nOak,Elm,H,2-1\nAsh,Oak,A,0-3\n", []),
        ("Us,Them,H/A,Score\nOak,Elm,H,2-1\nAsh,Oak,A,0-3\n", ["Us=home", "Them=away"]),
        ("Us,Rival,H/A,Score\nOak,Elm,H,2-1\nOak,Ash,A,3-0\n", ["Us=home", "Rival=away"]),
        ("Oak,Elm,casa,2-1\nOak,Ash,fuera,3-0\n", ["1=home", "2=away", "3=side", "4=score"]),
    ],
)
def test_a_score_stays_with_its_teams(rows, column):
    assert loaded(rows, column=column).results() == RESULTS


def test_the_report_names_each_match_that_was_turned():
    notes = PlannedSeason().load(sheet("Oak v Elm (H)", "Oak v Ash (A)")).notes
    assert any(note.endswith("(1): line 3, Ash v Oak.") for note in notes)


@pytest.mark.parametrize(
    ("rows", "column", "cause"),
    [
        ("Date,Match\n,Oak v Elm\n5 Dec 2025,Quiz at the Crown\n", [], "B3.*not a match"),
        ("Home,Away,Where\nOak,Elm,Rec\n", ["Where=side"], "C2.*not H, A or N"),
    ],
)
def test_what_only_looks_like_a_side_is_refused(rows, column, cause):
    with pytest.raises(InvalidFile, match=cause):
        loaded(rows, column=column)


@pytest.mark.parametrize("column", [[], ["Opposition=away"]])
def test_a_list_of_opponents_alone_is_refused_with_the_way_on(column):
    with pytest.raises(UnknownColumns, match=r"names only one team.*add one"):
        loaded("Date,Opposition,H/A\n16/08/2025,Elm,H\n", column=column)


@pytest.mark.parametrize(
    ("heading", "league", "cup"),
    [
        ("Type", "L", "CC"),
        ("Type", "L", "O"),
        ("Type", "", "LC"),
        ("Type", "League", "Vase"),
        ("Stage", "Lge", "CC"),
        ("Kind", "L", "Cup"),
        ("Comp", "L", "CC"),
        ("Spielart", "Meisterschaft", "Kreispokal"),
    ],
)
def test_a_cup_match_that_only_its_type_shows_is_not_in_the_table(heading, league, cup):
    rows = f"{heading},home,away,score\n{league},Oak,Elm,2-1\n{cup},Elm,Oak,5-0\n"
    season = PlannedSeason()
    report = season.load(rows, **{"part": league} if heading == "Comp" else {})
    assert season.results() == [("Oak", "Elm", 2, 1)]
    assert [it.code for it in report.skipped_rows] == ["skipped.cup"] * (heading != "Comp")


@pytest.mark.parametrize(
    ("heading", "first", "second"),
    [("Type", "ME", "PO"), ("Type", "League", "Charity"), ("Competition", "L", "CC")],
)
def test_types_that_are_not_known_are_asked_about(heading, first, second):
    rows = f"{heading},home,away,score\n{first},Oak,Elm,2-1\n{second},Elm,Oak,5-0\n"
    with pytest.raises(InvalidFile) as refusal:
        loaded(rows)
    assert refusal.value.members["parts"] == [first, second]
    assert loaded(rows, part=first).results() == [("Oak", "Elm", 2, 1)]
    assert loaded(rows, part=second).results() == [("Elm", "Oak", 5, 0)]
    assert len(loaded(rows, column=[f"{heading}=ignore"]).results()) == 2


def test_a_cups_code_alone_is_imported_only_when_it_is_asked_for():
    rows = "Type,home,away,score\nCC,Oak,Elm,2-1\n"
    with pytest.raises(InvalidFile, match="marks a cup match"):
        loaded(rows)
    assert loaded(rows, column=["Type=ignore"]).results() == [("Oak", "Elm", 2, 1)]


def test_a_leagues_own_phases_are_not_types():
    assert len(loaded("Phase,home,away\nAutumn,Oak,Elm\nSpring,Elm,Oak\n").fixtures) == 2
