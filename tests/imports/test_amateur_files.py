"""Habits of the files that clubs and small leagues keep, and their sheets a week later."""

import pytest

from scoreline_shared.problems import InvalidFile
from scoreline_shared.sheets.mapping import UnknownColumns
from tests.imports.test_columns import KICKOFF, RESULTS, loaded, venues
from tests.imports.test_other_forms import calendar, listing, told
from tests.imports.workbooks import xlsx


@pytest.mark.parametrize(
    ("heading", "yes", "no"),
    [("Jugado", "True", "False"), ("Played?", "Y", "N"), ("Status", "Final", "Scheduled")],
)
def test_nil_nil_stands_in_for_a_match_that_is_marked_unplayed(heading, yes, no):
    rows = f"home,away,hg,ag,{heading}\nOak,Elm,0,0,{yes}\nElm,Ash,0,0,{no}\n"
    assert loaded(rows).results() == [("Oak", "Elm", 0, 0)]
    assert len(loaded(rows + f"Ash,Oak,2,1,{no}\n").results()) == 3, "nobody keeps it up"


@pytest.mark.parametrize(
    ("rows", "answer"),
    [
        ("begins_utc,home,away\n2025-08-16T14:00:00Z,Oak,Elm\n", "begins_utc=date"),
        ("Datum,Anwurf,Heim,Gast\n16.08.2025,15:00,Oak,Elm\n", "Anwurf=time"),
    ],
)
def test_dates_and_times_under_an_unknown_heading_are_asked_about(rows, answer):
    with pytest.raises(InvalidFile, match=r"date or time.*--column"):
        loaded(rows)
    assert loaded(rows, column=[answer]).fixtures[0].kickoff == KICKOFF
    assert loaded(rows, column=[answer[:-4] + "ignore"]).fixtures[0].kickoff != KICKOFF


def test_a_date_above_the_first_header_heads_its_matches_if_later_ones_do():
    first = "Round 1\nSat 16 Aug 2025\nHome,Away,KO\nOak,Elm,15:00\n"
    season = loaded(first + "Round 2\nSat 23 Aug 2025\nHome,Away,KO\nElm,Ash,15:00\n")
    assert [(it.round, it.kickoff.day) for it in season.fixtures] == [(1, 16), (2, 23)]
    assert loaded("1 Aug 2025\nHome,Away\nOak,Elm\n").shown()[0].date is None


def test_commas_in_a_few_cells_do_not_hide_the_columns():
    rows = (
        ";Samstag, 16.08.2025;;\n1;Oak;Elm;15:00\nMeier, Jo;;;\n"
        ";Samstag, 23.08.2025;;\n2;Elm;Ash;15:00\nKern, Al;;;\n"
    )
    with pytest.raises(UnknownColumns) as refusal:
        loaded(rows)
    assert refusal.value.members["sheet"]["rows"][0] == ["1", "Oak", "Elm", "15:00"]
    assert loaded(rows, column=["2=home", "3=away", "4=time"]).fixtures[0].kickoff == KICKOFF


def test_columns_beyond_the_header_can_be_numbered():
    season = loaded("Home,Away\nOak,Elm,2,1\n", column=["3=home_score", "4=away_score"])
    assert season.results() == [("Oak", "Elm", 2, 1)]


def test_a_second_list_beside_the_named_one_is_not_dropped_unasked():
    rows, first = "Us,Them,Us,Them\nOak,Elm,Ash,Yew\n", ["Us=home", "Them=away"]
    with pytest.raises(InvalidFile, match="heads two columns"):
        loaded(rows, column=first)
    assert loaded(rows, column=[*first, "Us=ignore", "Them=ignore"]).teams == ["Elm", "Oak"]


@pytest.mark.parametrize("mark", ["P-P", "Postponed"])
def test_a_postponed_first_match_is_no_header(mark):
    season = loaded(f"Oak,Elm,{mark}\nAsh,Yew,2-1\n", column=["1=home", "2=away", "3=score"])
    assert [it.status for it in season.fixtures] == ["postponed", "finished"]


@pytest.mark.parametrize("name", ["Runde 7", "Ronde 7", "7. Runde", "Turno 7"])
def test_a_round_is_named_as_its_column_is_headed(name):
    assert loaded(f"Runde,Heim,Gast\n{name},Oak,Elm\n").fixtures[0].round == 7


@pytest.mark.parametrize(
    "names",
    [
        ("QuartosFinal", "MeiaFinal"),
        ("Cuartos de final", "Semifinales"),
        ("Quarts de finale", "Demi-finales"),
        ("Quarti di finale", "Semifinali"),
        ("Kwartfinale", "Halve finale"),
    ],
)
def test_knock_out_rounds_stay_out_of_the_table(names):
    season = loaded("stage,home,away,score\n{},Oak,Elm,2-1\n{},Oak,Ash,1-0\n".format(*names))
    assert season.stages == ["Quarter-finals", "Semi-finals"]


def test_a_renamed_column_leaves_the_others_as_they_were_told():
    rows = "Home,Away,Score,Real,Pitch\nOak,Elm,9-9,2-1,Rec\n"
    season = loaded(rows, column=["Score=ignore", "Real=score", "Pitch=venue"])
    season.load(rows.replace("Pitch", "Where"))
    with pytest.raises(InvalidFile, match='"Truly" stands above'):
        season.load(rows.replace("Real", "Truly"))
    assert season.results() == [("Oak", "Elm", 2, 1)]


def test_a_renamed_team_column_is_the_only_one_asked_about():
    season = loaded("Us,Them,Goals\nOak,Elm,2-1\n", column=["Us=home", "Them=away"])
    with pytest.raises(UnknownColumns) as refusal:
        season.load("Us,They,Goals\nOak,Elm,2-1\n")
    assert refusal.value.members["sheet"]["fields"] == ["home", None, "score"]


@pytest.mark.parametrize(
    ("header", "later", "teams"),
    [
        ("", "", ["1=home", "2=away"]),
        ("Us,Them,,\n", "Us,Them,Pitch,,\n", ["Us=home", "Them=away"]),
    ],
)
def test_numbers_are_not_trusted_once_a_column_is_inserted(header, later, teams):
    season = loaded(header + "Oak,Elm,2,1\n", column=[*teams, "3=home_score", "4=away_score"])
    assert season.load(header + "Oak,Elm,2,1\n").unchanged == 1
    with pytest.raises(InvalidFile, match="--column"):
        season.load(later + "Oak,Elm,7,2,1\n")


def test_nothing_remembered_applies_to_an_export():
    season = loaded("Home,Away,Score\nOak,Elm,2-1\n", column=["Home=away", "Away=home"])
    assert season.load(season.export()).unchanged == 1


@pytest.mark.parametrize(
    "about",
    [
        "Oak v Fir\\nFriendly\\nMeet at one",
        "Opponent: Fir\\nHome\\nVenue: Rec\\nCompetition: County Cup",
        "County Cup \u00b7 Home \u00b7 " + "see the club's page " * 5,
    ],
)
def test_a_description_may_name_the_cup_anywhere_that_clubs_do(about):
    league = "Copa Boys v Oak\nDESCRIPTION:Copa Boys v Oak\\nVenue: Shield Park"
    assert told(calendar(league, f"Oak v Fir\nDESCRIPTION:{about}")) == [
        "Copa Boys v Oak scheduled"
    ]


def test_a_suffix_that_home_sides_have_too_is_part_of_the_name():
    titles = ["Oak (W) v Elm (W)", "Oak (W) v Ash (W)"]
    assert told(calendar(*titles)) == [f"{title} scheduled" for title in titles]


@pytest.mark.parametrize("clock", ["15:00-16:30", "15.00 - 17.00", "10:00-04:00"])
def test_a_span_of_time_is_no_offset(clock):
    assert (
        loaded(f"date,time,home,away\n2025-08-16,{clock},Oak,Elm\n").fixtures[0].kickoff == KICKOFF
    )


@pytest.mark.parametrize(
    "cells",
    [
        ("Oak 2-1 Elm @ Rec", "Elm 0 - 0 Ash"),
        ("Oak v Elm 2-1 @ Rec", "Elm - Ash (0:0)"),
        ("Oak v Elm @ Rec,2-1", "Elm 0-0 Ash,"),
    ],
)
def test_a_score_or_a_ground_in_the_matchs_cell_is_no_part_of_a_name(cells):
    header = "Round,Match,Score" if "," in cells[0] else "Round,Match"
    season = loaded("{}\n1,{}\n2,{}\n".format(header, *cells))
    assert (season.results(), venues(season)) == (RESULTS, ["Rec", None])


@pytest.mark.parametrize("pair", ["Oak 13-1 - Elm 13-2", "Oak 04 - 1899 Elm", "Oak 2 - Libre Elm"])
def test_figures_and_words_in_a_name_stay_in_it(pair):
    assert told(f"Round,Match\n1,{pair}\n") == [pair.replace(" - ", " v ") + " scheduled"]


@pytest.mark.parametrize(
    "text",
    [
        "Home    Away     Score\nOak     Elm      2-1\nElm     Ash      0-0\n",
        "| Home | Away | Score |\n|:--|:-:|--:|\n| Oak | Elm | 2-1 |\n| Elm | Ash | 0-0 |\n",
        "Casa,Ospite,Risultato\nOak,Elm,2-1\nRiposa: Ash,,\nElm,Ash,0-0\nOak,Freilos,\n",
    ],
)
def test_a_table_that_was_typed_as_text_is_read(text):
    assert loaded(text).results() == RESULTS


def test_the_tab_that_is_asked_about_is_the_one_with_matches():
    players = [[f"Player {n}", f"Phone {n}", "Oak"] for n in range(9)]
    matches = [["Us", "Them"], ["Oak", "Elm"], ["Elm", "Oak"]]
    with pytest.raises(UnknownColumns) as refusal:
        loaded(xlsx(Players=players, Matches=matches))
    assert refusal.value.members["sheet"]["rows"] == matches


def test_a_round_before_a_french_title_is_no_part_of_a_name():
    titles = calendar("J1 - Oak contre Elm", "Journée 2 - Ash contre Oak")
    assert told(titles) == ["Oak v Elm scheduled", "Ash v Oak scheduled"]


def test_openfootballs_text_may_space_its_scores_and_run_into_a_second_july():
    read = listing(
        "= Tree League 2023/24 =\nRodada 1\n[Feb 10]\n\tOak-MG 2 - 1 Elm\n"
        "  Ash  -  Yew  [abandoned in 10' due to rain]\nRodada 2\n[Jul 5]\n\tElm 0 - 0 Ash\n"
    )
    assert [f"{it.day} {it.title} {it.outcome}" for it in read.matches] == [
        "2024-02-10 Oak-MG v Elm 2-1",
        "2024-02-10 Ash v Yew postponed",
        "2024-07-05 Elm v Ash 0-0",
    ]


@pytest.mark.parametrize("cell", ["Oak 15:00 Elm", "Oak v Elm 15:00"])
def test_a_time_in_the_matchs_cell_is_no_score(cell):
    season = loaded(f"Date,Match\n2025-08-16,{cell}\n")
    assert (season.teams, season.results()) == (["Elm", "Oak"], [])
    assert season.fixtures[0].kickoff == KICKOFF
