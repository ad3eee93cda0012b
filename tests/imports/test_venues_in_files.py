"""Venues in a file: the grounds that are learned, later copies, and the export."""

from dataclasses import replace
from itertools import permutations

import pytest

from scoreline_shared.problems import InvalidFile
from scoreline_table.fixtures.editing import edit
from scoreline_table.records.changes import Changes
from tests.imports.planning import PlannedSeason

GROUNDS = {"Ash": "The Rec", "Elm": "Mill Lane", "Oak": "The Rec", "Yew": "=Church Field"}


def sheet(grounds=GROUNDS, **exceptions):
    """An exception is named by its teams, such as AshElm."""
    rows = [
        f"{home},{away},{exceptions.get(home + away, grounds.get(home, ''))}"
        for home, away in permutations(GROUNDS, 2)
    ]
    return "\n".join(["home,away,venue", *rows])


def loaded(text):
    season = PlannedSeason()
    season.load(text)
    return season


def grounds(season):
    return {team.name: team.ground for team in season.records.teams.values() if team.ground}


def own_venues(season):
    return {each.home + each.away: each.own_venue for each in season.shown() if each.own_venue}


def change(season, fixture, **fields):
    season.write(edit(season.records, fixture, fields))


def test_the_venue_of_most_home_matches_is_the_ground_and_the_rest_are_exceptions():
    text = sheet(AshElm="Town Stadium", ElmAsh="MILL  LANE", OakAsh="TBC")
    season = loaded(text)
    assert (grounds(season), own_venues(season)) == (GROUNDS, {"AshElm": "Town Stadium"})
    before = season.records
    assert (season.load(text).changed, season.records.teams) == (0, before.teams)


def test_a_sheet_that_names_only_exceptions_teaches_no_ground_and_can_take_one_back():
    season = loaded(sheet({}, AshElm="Town Stadium"))
    assert (grounds(season), own_venues(season)) == ({}, {"AshElm": "Town Stadium"})
    season.load("home,away,score\nAsh,Elm,1-0")
    season.load("home,away,venue\nElm,Ash,School")
    assert (grounds(season), len(own_venues(season))) == ({}, 2)
    season.load(sheet({}, ElmAsh="School"))
    assert own_venues(season) == {"ElmAsh": "School"}


def test_an_unchanged_file_undoes_nothing_that_a_person_did():
    season = loaded(sheet())
    change(season, 1, home="Elm", away="Ash")
    change(season, 2, venue="School")
    season.write(Changes(teams=[replace(season.records.find_team("Yew"), ground="St Mary's")]))
    before = season.shown()
    report = season.load(sheet())
    assert (report.changed, report.conflicts, season.shown()) == (0, [], before)
    assert before[0].venue == "Mill Lane"


def test_a_venue_that_both_have_changed_is_a_conflict():
    season = loaded(sheet())
    change(season, 1, venue="School")
    later = sheet(AshElm="Town Stadium", AshOak="Town Stadium")
    (conflict,) = season.load(later).conflicts
    assert (conflict.part, conflict.kept, conflict.in_file) == ("venue", "School", "Town Stadium")
    assert own_venues(season) == {"AshElm": "School", "AshOak": "Town Stadium"}
    season.load(later, overwrite=True)
    assert (own_venues(season)["AshElm"], grounds(season)) == ("Town Stadium", GROUNDS)


def test_a_file_that_moves_every_home_match_moves_the_ground_that_it_gave():
    season, moved = loaded(sheet()), GROUNDS | {"Elm": "New Lane"}
    assert "Home grounds (1): Elm at New Lane." in season.load(sheet(moved)).notes
    assert (grounds(season), own_venues(season)) == (moved, {})


@pytest.mark.parametrize("venues", [GROUNDS, {}])
def test_an_export_brings_back_venues_and_a_double_forfeit(venues):
    season = loaded(sheet(venues))
    change(season, 1, venue="School", status="awarded", walkover="neither")
    change(season, 2, venue="Home" if venues else "School")
    copy = loaded(season.export())
    assert (copy.export(), copy.shown()[0].walkover) == (season.export(), "neither")
    assert season.load(season.export()).changed == 0


def test_a_venue_that_is_too_long_is_refused_by_its_line():
    with pytest.raises(InvalidFile, match=r"line 2.*200"):
        loaded(sheet(AshElm="x" * 201))
