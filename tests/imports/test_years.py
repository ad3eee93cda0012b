"""Dates without a year."""

import pytest

from scoreline_shared.problems import InvalidFile
from tests.imports.planning import PlannedSeason


def sheet(days, first=0):
    pairs = [(home, away) for home in "ABCD" for away in "ABCD" if home != away][first:]
    rows = (f"{day},{home},{away}\n" for day, (home, away) in zip(days, pairs, strict=False))
    return "date,home,away\n" + "".join(rows)


def days_read(season, days, first=0, **options):
    report = season.load(sheet(days, first), timezone="UTC", add_teams=True, **options)
    return " ".join(str(each.kickoff)[:10] for each in report.additions)


@pytest.mark.parametrize(
    ("days", "read"),
    [
        (["15-Aug", "09-Jan"], "2025-08-15 2026-01-09"),
        (["Fri 15th August 3pm", "May 9"], "2025-08-15 2026-05-09"),
        (["15.08.", "09.01."], "2025-08-15 2026-01-09"),
        (["8/15", "1/9"], "2025-08-15 2026-01-09"),
        (["5 avril", "mar 1er juillet", "4 oct."], "2025-04-05 2025-07-01 2025-10-04"),
        (["16 Aug", "15 Aug", "23 Aug"], "2025-08-16 2025-08-15 2025-08-23"),
        (["9 May", "7 Mar", "6 Dec", "15 Aug"], "2026-05-09 2026-03-07 2025-12-06 2025-08-15"),
        # The winter's break is longer than the summer's.
        (["1 Aug", "1 Nov", "28 Mar", "13 Jun"], "2025-08-01 2025-11-01 2026-03-28 2026-06-13"),
    ],
)
def test_the_year_given_is_that_of_the_opening_day(days, read):
    assert days_read(PlannedSeason(), days, year=2025) == read


@pytest.mark.parametrize("options", [{}, {"year": 2025}])
def test_the_seasons_fixtures_settle_the_year(options):
    season = PlannedSeason()
    days_read(season, ["2025-08-15", "2025-12-20"])
    assert days_read(season, ["10 Jan", "17 Jan"], 2, **options) == "2026-01-10 2026-01-17"


def test_dates_far_from_the_seasons_are_asked_about():
    season = PlannedSeason()
    days_read(season, ["2025-08-15"])
    with pytest.raises(InvalidFile, match=r"cell A2.*--year"):
        days_read(season, ["7 Mar"], 1)
    assert days_read(season, ["7 Mar"], 1, year=2025) == "2026-03-07"


@pytest.mark.parametrize(
    ("days", "cause"),
    [
        (["Sat 15 Aug"], 'no "Sat 15 Aug" in 2025'),
        (["29 Feb"], 'no "29 Feb" in 2025'),
        (["03/04"], "--dates"),
    ],
)
def test_a_date_that_cannot_be_placed_is_refused(days, cause):
    with pytest.raises(InvalidFile, match=cause):
        days_read(PlannedSeason(), days, year=2025)
