"""Headings in seven languages, and a person's word on those that are not known."""

from datetime import UTC, datetime

import pytest

from scoreline_shared.problems import InvalidFile, InvalidInput
from scoreline_shared.sheets.mapping import UnknownColumns
from tests.imports.planning import PlannedSeason
from tests.imports.workbooks import xlsx

KICKOFF = datetime(2025, 8, 16, 14, tzinfo=UTC)
UNKNOWN = "Played,Us,Them,How it went\n16/08/2025,Oak,Elm,2-1\n23/08/2025,Elm,Ash,0-0\n"
TOLD = ["Played=date", "us=home", "Them=away", "How it went=score"]
RESULTS = [("Elm", "Ash", 0, 0), ("Oak", "Elm", 2, 1)]


def loaded(data, **options):
    season = PlannedSeason()
    season.load(data, **{"timezone": "Europe/London"} | options)
    return season


def venues(season):
    return [season.records.venue_of(each) for each in season.fixtures]


@pytest.mark.parametrize(
    ("header", "day"),
    [
        ("GW,Date,KO,HomeTeamName,AwayTeamName,HomeTeamScore,GoalsAway,Ground", "Sat 16 Aug 2025"),
        ("Week,Date,Time,HT,AT,HG,AG,Pitch", "16/08/2025"),
        ("Week,Date,Time,Home,Guest,Home goals,Guest goals,Location", "16/08/2025"),
        ("Runde,Spieldatum,Anstoß,Heimverein,Gastverein,Tore Heim,Tore Gast,Spielort", "16.08.25"),
        (
            "jornada,fecha,hora,equipo_local,equipo_visitante,goles_local,goles_visitante,campo",
            "sábado 16 de agosto de 2025",
        ),
        (
            "Rodada,Data,Horário,Mandante,Visitante,Gols Mandante,Visitante_Placar,Local",
            "sáb. 16 ago 2025",
        ),
        (
            "Journée,Date,Heure,Équipe à domicile,Équipe visiteuse,Buts dom.,Buts ext.,Stade",
            "samedi 16 août 2025",
        ),
        (
            "Turno,Data,Orario,Squadra di casa,Squadra ospite,Gol casa,Reti ospite,Stadio",
            "sab 16 agosto 2025",
        ),
        (
            "Speelronde,Datum,Aanvang,Thuisploeg,Uitploeg,Score thuis,Doelpunten uit,Sportpark",
            "za 16 augustus 2025",
        ),
    ],
)
def test_each_language_gives_the_same_fixture(header, day):
    season = loaded(f"{header}\n3,{day},15:00,Oak,Elm,2,1,Rec\n")
    [fixture] = season.fixtures
    assert season.results() == [("Oak", "Elm", 2, 1)]
    assert (fixture.round, fixture.kickoff, venues(season)) == (3, KICKOFF, ["Rec"])


@pytest.mark.parametrize(
    "heading", ["Division", "Staffel", "División", "Divisão", "Championnat", "Serie", "Klasse"]
)
def test_a_column_of_divisions_parts_the_file(heading):
    rows = f"{heading},home,away,score\nOne,Oak,Elm,2-1\nTwo,Ash,Yew,0-0\n"
    assert loaded(rows, part="One").results() == [("Oak", "Elm", 2, 1)]


def test_so_does_a_row_that_names_one():
    rows = "Division 1\ndate,home,away,score\n,Oak,Elm,2-1\nDivision 2\n,Ash,Yew,0-0\n"
    with pytest.raises(InvalidFile) as refusal:
        loaded(rows)
    assert refusal.value.members["parts"] == ["Division 1", "Division 2"]
    assert loaded(rows, part="division 2").teams == ["Ash", "Yew"]


@pytest.mark.parametrize(
    "rows",
    [
        "Home,Away,HT,FT\nOak,Elm,1-0,2-1\n",
        "Runde,Tag,Heim,Gast,Ergebnis,Tore,Estado\nVR,Sa,Oak,Elm,2:1,Meier 12.,SP\n",
        "Home,Away,Score,Guests\nOak,Elm,2-1,the mayor\n",
        "home,visitor,FT,result\nOak,Elm,2-1,H\n",
        "Data,Casa,Fora,Local,Placar\n(Sat) 16 Aug 2025 (W33),Oak,Elm,Rec,2 x 1\n",
        "Home,v,Away\nOak,2 - 1,Elm\n",
    ],
)
def test_a_heading_with_two_meanings_is_settled_by_the_others_and_its_cells(rows):
    assert loaded(rows).results() == [("Oak", "Elm", 2, 1)]


def test_a_letter_that_disagrees_with_its_score_is_reported():
    report = PlannedSeason().load("home,away,ft,result\nA,B,2-1,H\nB,C,2-1,A\nC,A,,D\nB,A,,P-P\n")
    assert "(2): line 3; line 4." in next(note for note in report.notes if "who won" in note)
    assert report.additions[-1].status == "postponed"


@pytest.mark.parametrize(
    "row", ["Break,Half-term", "24/12/2025,Christmas break,,", ",Winterpause,Winterpause,"]
)
def test_a_break_is_skipped(row):
    season = PlannedSeason()
    report = season.load(f"date,home,away,score\n,Oak,Elm,2-1\n{row}\n,Elm,Ash,0-0\n")
    assert (season.results(), [it.code for it in report.skipped_rows]) == (
        RESULTS,
        ["skipped.break"],
    )


@pytest.mark.parametrize("cells", ["L-L,", "double forfeit,", ",neither"])
def test_a_double_forfeit_is_read_and_exported(cells):
    season = loaded(f"home,away,score,walkover,venue\nOak,Elm,{cells},Rec\n")
    for each in (season, loaded(season.export())):
        [fixture] = each.fixtures
        assert (fixture.status, fixture.walkover, venues(each)) == ("awarded", "neither", ["Rec"])


def test_a_paste_from_full_time_loses_its_badges_and_cups():
    season = loaded(
        "Type\tDate / Time\tHome Team\t\tAway Team\tVenue\tCompetition\tStatus / Notes\n"
        "L\t06/02/27 10:30\tOak\tOak\tVS\tElm\tElm\tRec\tPremier\t\n"
        "L\t06/02/27 10:30\tAsh\t\t2 - 1 (HT 1-0)\tYew\tYew\tPark\tPremier\tBring nets\n"
        "Cup\t07/02/27 10:30\tAsh\tAsh\tVS\tFir\tFir\tRec\tCounty Vase\t\n"
        "L\t06/03/27 00:00\tYew\tYew\tVS\tOak\tOak\tRec\tPremier\tPostponed - frost"
    )
    assert [(*season.sides(it), it.status, str(it.kickoff)) for it in season.fixtures] == [
        ("Oak", "Elm", "scheduled", "2027-02-06 10:30:00+00:00"),
        ("Ash", "Yew", "finished", "2027-02-06 10:30:00+00:00"),
        ("Yew", "Oak", "postponed", "2027-03-06"),
    ]
    assert venues(season) == ["Rec", "Park", "Rec"]


@pytest.mark.parametrize(
    "data",
    [
        UNKNOWN,
        "Sunday League\n\n" + UNKNOWN.replace(",", ";"),
        xlsx(Fees=[["Due", 5]], League=[row.split(",") for row in UNKNOWN.splitlines()]),
    ],
    ids=["csv", "titled", "xlsx"],
)
def test_unknown_headings_are_asked_about_with_the_first_rows(data):
    with pytest.raises(UnknownColumns, match="--column") as refusal:
        loaded(data)
    sheet = refusal.value.members["sheet"]
    assert sheet["rows"] == [row.split(",") for row in UNKNOWN.splitlines()]
    assert sheet["has_headings"]
    assert loaded(data, column=TOLD).results() == RESULTS
    assert loaded(data, column=["1=date", "2=home", "3=away", "4=score"]).results() == RESULTS


def test_the_season_remembers_columns_by_their_headings():
    season = loaded(UNKNOWN, column=["1=date", "2=home", "3=away", "4=score"])
    season.load("Round,Them,Us,How it went,Played\n3,Oak,Ash,5-0,30/08/2025\n")
    assert ("Ash", "Oak", 5, 0) in season.results()
    assert season.fixtures[-1].round == 3
    assert season.load("home,away,score\nElm,Oak,1-1\n").added == 1


def test_what_is_remembered_can_be_corrected_a_column_at_a_time():
    season = loaded(UNKNOWN, column=[*TOLD[:3], "How it went=ignore"])
    assert season.results() == []
    season.load(UNKNOWN, column=["How it went=score"])
    assert season.results() == RESULTS
    assert season.load(UNKNOWN).unchanged == 2


def test_a_file_without_headings_keeps_its_first_match():
    rows = UNKNOWN.partition("\n")[2]
    with pytest.raises(UnknownColumns) as refusal:
        loaded(rows)
    assert not refusal.value.members["sheet"]["has_headings"]
    season = loaded(rows, column=["1=date", "2=home", "3=away", "4=score"])
    assert season.results() == RESULTS
    assert season.load(rows + "30/08/2025,Ash,Oak,1-0\n").added == 1
    with pytest.raises(UnknownColumns):
        season.load(UNKNOWN)


def test_a_person_can_say_that_what_looks_like_a_header_is_a_match():
    data, numbers = (
        b"Oak,Elm,rained off\nAsh,Yew,2-1\nFir,Box,0-0\n",
        ["1=home", "2=away", "3=ignore"],
    )
    assert len(loaded(data, column=numbers).records.fixtures) == 2
    assert len(loaded(data, column=[*numbers, "no-headings"]).records.fixtures) == 3


def test_one_heading_over_two_columns_is_named_twice():
    season = loaded(
        "Team,,,Team\nOak,2,1,Elm\n",
        column=["Team=home", "Team=away", "2=home score", "3=away_score"],
    )
    assert season.results() == [("Oak", "Elm", 2, 1)]


def test_figures_between_the_teams_are_asked_about():
    with pytest.raises(InvalidFile, match=r"cell B1.*look like results.*--column"):
        loaded("Local,GL,GV,Visitante\nOak,2,1,Elm\n")


def test_a_tab_with_a_divisions_title_is_still_chosen_by_its_name():
    tabs = {f"Tab{n}": [[f"Division {n}"], ["Home", "Away"], [f"A{n}", f"B{n}"]] for n in (1, 2)}
    assert loaded(xlsx(**tabs), part="Tab2").teams == ["A2", "B2"]


def test_an_unquoted_address_in_the_last_column_spoils_nothing():
    assert venues(loaded("home,away,venue\nOak,Elm,Rec, Leeds\n")) == ["Rec"]


def test_vs_is_never_an_opponent():
    with pytest.raises(InvalidFile, match=r'cell B2: "VS" is not a team'):
        loaded("Home,Away,Venue\nOak,VS,Elm\n")


def test_a_refusal_of_a_cell_shows_how_the_columns_were_taken():
    rows = "Fecha,Local,Visitante,Resultado\n1,Oak,Elm,2-1\n"
    with pytest.raises(InvalidFile, match="not a date") as refusal:
        loaded(rows)
    assert refusal.value.members["sheet"]["fields"] == ["date", "home", "away", "score"]
    assert loaded(rows, column=["Fecha=round"]).fixtures[0].round == 1


@pytest.mark.parametrize(
    ("column", "cause"),
    [
        (["Us=home"], "do not fit"),
        (["We=home", "Them=away"], "do not fit"),
        (["Us=hosts"], "fields are home, away"),
        (["Us=home", "Them=home"], "Two columns are given as home"),
        (["Us=home", "Them=away"], "cell D1.*look like results"),
        (["2=home", "9=away"], "do not fit"),
    ],
)
def test_columns_that_cannot_be_right_are_refused(column, cause):
    with pytest.raises(InvalidInput, match=cause):
        loaded(UNKNOWN, column=column)
