"""What else a secretary keeps in a sheet of results, and how it was saved."""

from zoneinfo import available_timezones

import pytest
from pydantic import ValidationError

from scoreline_predictions.imports.readers.recognise import read_picks
from scoreline_shared.code_pages import CODE_PAGES
from scoreline_shared.problems import InvalidFile
from scoreline_shared.sheets.text import decode
from tests.imports.planning import PlannedSeason

SHEET = "type,round,home,away,hg,ag\nLeague,1,Red Lion,Crown,2,1\n"
RESULT = [("Red Lion", "Crown", 2, 1)]


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (",,Total,,2,1", "totals"),
        ("TOTALS:,,0,0,2,1", "totals"),
        (",,Last updated 3 May", "a note"),
        (",,P-P = postponed,,,", "a note"),
        ("League,2,TBC,Crown,,", "lacks one of its teams"),
        ("League,2,Crown,-,,", "lacks one of its teams"),
        ("League,2,Crown,Free week,,", "a bye"),
        (",Cup R1,Crown,Red Lion,3,0", "a cup match"),
        ("Friendly,,Crown,Harbour,3,0", "a friendly"),
    ],
)
def test_a_row_that_is_no_league_match_is_skipped_and_reported(row, reason):
    season = PlannedSeason()
    [skipped] = season.load(f"{SHEET}{row}\n").skipped_rows
    assert skipped.line == 3
    assert reason in skipped.reason
    assert (season.teams, season.results()) == (["Crown", "Red Lion"], RESULT)


def test_a_team_may_be_called_total():
    season = PlannedSeason()
    season.load("home,away,score\nTotal,Crown,1-0\nTotal,1860,2-0\n")
    assert season.results() == [("Total", "1860", 2, 0), ("Total", "Crown", 1, 0)]


def test_a_row_of_totals_below_picks_is_skipped():
    listing = read_picks(b"predictor,round,home,away,hg,ag\nAnn,1,A,B,2,1\nTotal,1,,,2,1\n")
    assert [pick.predictor for pick in listing.picks] == ["Ann"]
    assert [row.line for row in listing.skipped] == [3]


@pytest.mark.parametrize(
    "data",
    [
        "Home,Score,,Away\nRed Lion,2,1,Crown\nCrown,P,P,Red Lion\n",
        "Home,Score,,,Away\nRed Lion,2,-,1,Crown\nCrown,,v,,Red Lion\n",
        "Home,Away,Home Result,Away Result\nRed Lion,Crown,2,1\n",
        "Kolejka;Gospodarz;Gość;Wynik\n1;Red Lion;Crown;2:1\n",
        "Kolo;Domácí;Hosté;Výsledek\n1;Red Lion;Crown;2:1\n",
        "Hafta;EV SAHİBİ;Skor;Deplasman\n1;Red Lion;2-1;Crown\n",
        "ΓΗΠΕΔΟΥΧΟΣ;ΦΙΛΟΞΕΝΟΥΜΕΝΟΣ;ΣΚΟΡ\nRed Lion;Crown;2-1\n",
    ],
)
def test_results_are_found_under_merged_and_foreign_headings(data):
    season = PlannedSeason()
    season.load(data)
    assert season.results() == RESULT


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Home,,,Away\nRed Lion,2,1,Crown\n", "cell B1.*look like results"),
        ("Home,Away,Home scored,Away scored\nA,B,2,1\n", "cell C1.*look like results"),
        ("Home,Score,Away,,Home,Score,Away\nA,1-0,B,,B,2-0,A\n", "cell E1.*heads two columns"),
        (SHEET + ",,Second half\n,1,C,D,0,0\n", 'line 3: "Second half" stands among the matches'),
        (SHEET + ",,Red Lion\n", "cell D3.*away team is missing"),
        (SHEET + ",2,TBC,Crown,1,0\n", "line 3.*does not name both"),
        ("date,ko,home,away\n2025-08-16,2.30,A,B\n", "cell B2.*Write 14:30 or 2:30am"),
    ],
)
def test_what_could_be_misread_is_refused(data, cause):
    with pytest.raises(InvalidFile, match=cause):
        PlannedSeason().load(data, timezone="UTC")


def teams_read(names, saved_as, **options):
    season = PlannedSeason()
    rows = "".join(f"{home};{away};1-0\n" for home in names for away in names if home != away)
    report = season.load(f"home;away;score\n{rows}".encode(saved_as), **options)
    return set(season.teams), " ".join(report.notes)


@pytest.mark.parametrize("name", ["珐纪盾喝", "뒷닒잿 낄꿉", "凸悟表スエスゲ", "10 ℃, № 29"])
def test_good_utf_8_is_never_taken_for_a_code_page(name):
    names = {name, "Köln", "Málaga"}
    teams, notes = teams_read(sorted(names), "utf-8")
    assert teams == names
    assert "was read as" not in notes


@pytest.mark.parametrize(
    ("names", "encoding", "zone"),
    [
        (["ΠΑΟΚ", "Λαμία"], "cp1253", "Europe/Athens"),
        (["Зенит", "Спартак", "Динамо"], "cp1251", "Europe/Moscow"),
        (["Beşiktaş", "Göztepe"], "cp1254", "Europe/Istanbul"),
        (["Śląsk Wrocław", "ŁKS Łódź"], "cp1250", "Europe/Warsaw"),
        (["浦和", "鹿島"], "cp932", "Asia/Tokyo"),
        (["La Coruña", "Bodø", "São Paulo"], "cp1252", "America/Sao_Paulo"),
        (["La Coruña", "Bodø", "São Paulo"], "cp1252", None),
    ],
)
def test_the_time_zone_chooses_the_code_page_and_the_report_names_it(names, encoding, zone):
    teams, notes = teams_read(names, encoding, timezone=zone)
    assert teams == set(names)
    assert f"read as {encoding}" in notes
    assert all(name in notes for name in names)


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Śląsk Wrocław", "ŁKS Łódź"], "cp1250"),
        (["Viktoria Plzeň", "Příbram"], "Windows-1250"),
        (["Beşiktaş", "Kasımpaşa"], "cp1254"),  # noqa: RUF001
    ],
)
def test_any_code_page_is_read_once_it_is_named(names, encoding):
    assert teams_read(names, encoding, encoding=encoding)[0] == set(names)
    assert teams_read(names, "utf-8", encoding=encoding)[0] == set(names)


def test_every_code_page_can_be_read_and_every_place_has_a_time_zone():
    places = {zone.rpartition("/")[2] for zone in available_timezones()}
    for name, page in CODE_PAGES.items():
        assert set(page.places.split()) <= places
        letter = b"\xc4\xc4".decode(name)
        assert decode(f"a,{letter}".encode(name), name).text == f"a,{letter}"


def test_an_unknown_encoding_is_refused():
    with pytest.raises(ValidationError, match="not an encoding"):
        PlannedSeason().load(SHEET, encoding="klingon")
