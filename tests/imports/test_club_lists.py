"""A club's own list or calendar: marks for home and away, "@", and cup matches among the rest."""

from itertools import combinations, permutations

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
        ("Date,Match\n,Oak v Elm\n5 Dec 2025,Quiz @ The Crown\n", [], "B3.*not a match"),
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
    "types",
    [("Indoor", "Outdoor"), ("League", "TV"), ("L", "R"), ("", "Live"), ("CC", "CC")],
    ids=" / ".join,
)
def test_types_that_name_no_cup_all_count(types):
    rows = "Type,home,away,score\n{},Oak,Elm,2-1\n{},Ash,Oak,0-3\n".format(*types)
    assert loaded(rows).results() == RESULTS


def test_the_report_names_the_types_and_one_can_be_taken_alone():
    rows = "Type,home,away,score\nME,Oak,Elm,2-1\nPO,Elm,Oak,5-0\n"
    assert any('(2): "ME", "PO"' in note for note in PlannedSeason().load(rows).notes)
    assert loaded(rows, column=["Type=division"], part="ME").results() == [("Oak", "Elm", 2, 1)]


def test_in_full_time_any_type_but_the_leagues_is_a_cups():
    head = "Type,Date / Time,Home Team,Away Team,Competition\n"
    assert pairs(loaded(head + "L,,Oak,Elm,Premier\nO,,Elm,Oak,Premier\n")) == ["Oak v Elm"]
    with pytest.raises(InvalidFile, match="marks a cup match"):
        loaded(head + "CC,,Oak,Elm,County\n")


@pytest.mark.parametrize("pairs_of", [combinations, permutations])
@pytest.mark.parametrize("layout", ["home,away,score\n{},{},2-1", "match,score\n{} - {},2-1"])
@pytest.mark.parametrize(
    "names",
    [
        ["Dog at Duck"],
        ["Dog @ Duck"],
        ["Oak (H)"],
        ["Oak (Casa)"],
        ["Oak (A)", "Oak (H)"],
        ["Class 7-1 Boys"],
        ["96"],
    ],
    ids=" / ".join,
)
def test_a_leagues_odd_names_are_kept(names, layout, pairs_of):
    header, row = layout.split("\n")
    teams = [*names, "Elm", "Ash", "Yew", "Fir"]
    for matches in (list(pairs_of(teams, 2)), list(pairs_of(teams[::-1], 2))):
        season = loaded("\n".join([header, *(row.format(*it) for it in matches), ""]))
        assert season.results() == sorted((*it, 2, 1) for it in matches)


@pytest.mark.parametrize("pitches", ["AHAH", "ABCH", "AAAA"])
def test_a_leagues_pitches_may_be_called_a_and_h(pitches):
    titles = ["Oak v Elm", "Ash v Yew", "Elm v Ash", "Yew v Oak"]
    rows = "".join(f"{title},{it}\n" for title, it in zip(titles, pitches, strict=True))
    season = loaded("Match,Venue\n" + rows)
    assert pairs(season) == titles
    assert "".join(map(season.records.venue_of, season.fixtures)) == pitches


def test_a_clubs_h_and_a_are_no_pitches():
    season = loaded("Match,Venue,Score\nOak v Elm,H,2-1\nOak v Ash,A,3-0\n")
    assert season.results() == RESULTS
    assert not any(map(season.records.venue_of, season.fixtures))


@pytest.mark.parametrize(
    "note",
    ["Queries to sec@example.org", "Presentation at Oak", "Oak at home in May", "Dinner @ Crown"],
)
def test_a_note_below_the_matches_is_no_away_match(note):
    season = PlannedSeason()
    [skipped] = season.load(sheet("Oak v Elm", "Ash v Yew", note)).skipped_rows
    assert (skipped.code, pairs(season)) == ("skipped.footnote", ["Oak v Elm", "Ash v Yew"])


def test_a_leagues_own_phases_are_not_types():
    assert len(loaded("Phase,home,away\nAutumn,Oak,Elm\nSpring,Elm,Oak\n").fixtures) == 2
