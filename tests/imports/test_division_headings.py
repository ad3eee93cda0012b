"""A division's heading is found whatever it says, and a note is not taken for one."""

import pytest

from scoreline_table.imports.readers.parts import ManySeasons
from tests.imports.planning import PlannedSeason
from tests.table.divisions import teams_of, upload

HEADER = "Date,Home,Away,Score\n"
TOP = "2025-09-07,Oak,Elm,2-1\n2025-09-14,Ash,Oak,0-3\n"
BELOW = "2025-09-07,Fir,Yew,1-1\n2025-09-14,Yew,Box,4-0\n"
THIRD = "2025-09-07,Fig,Bay,1-0\n"


def results(sheet, **options):
    season = PlannedSeason()
    season.load(sheet, timezone="UTC", **options)
    return season.results()


@pytest.mark.parametrize(
    ("sheet", "parts"),
    [
        (f"{HEADER}Premier\n{TOP}Veterans\n{BELOW}", ["Premier", "Veterans"]),
        (f"{HEADER},Premier\n{TOP},Veterans\n{BELOW}", ["Premier", "Veterans"]),
        (f"Premier\n{HEADER}{TOP}\nVeterans\n{HEADER}{BELOW}", ["Premier", "Veterans"]),
        (f"{HEADER}{TOP}Veterans\nAll kick off at two\n{BELOW}", ["unnamed", "Veterans"]),
        (
            f"{HEADER}Division 1\n{TOP}Divsion 2\n{BELOW}Division 3\n{THIRD}",
            ["Division 1", "Divsion 2", "Division 3"],
        ),
    ],
)
def test_divisions_under_any_name_never_make_one_table(sheet, parts):
    with pytest.raises(ManySeasons) as refusal:
        results(sheet)
    assert refusal.value.members["parts"] == parts
    assert results(sheet, part=parts[1]) == [("Fir", "Yew", 1, 1), ("Yew", "Box", 4, 0)]


@pytest.mark.parametrize(
    ("rows", "matches"),
    [
        (f"{TOP}Second half\n{BELOW}2025-09-21,Box,Elm,0-0\n", 5),
        (f"Saturday games\n2025-09-06,Oak,Elm,2-1\nSunday games\n{THIRD}", 2),
        (f"{TOP}-----\n{BELOW}", 4),
        (f"Premier\n{TOP}", 2),
        (f"Group A\n{TOP}Played in the park\nGroup B\n{BELOW}", 4),
    ],
)
def test_other_rows_that_stand_alone_part_nothing(rows, matches):
    assert len(results(HEADER + rows)) == matches


def test_a_league_takes_them_as_its_divisions(operator, slug):
    upload(operator, slug, f"{HEADER}Premier\n{TOP}Championship\n{BELOW}".encode())
    assert teams_of(operator, slug, "2025/26") == {
        "Premier": ["Ash", "Elm", "Oak"],
        "Championship": ["Box", "Fir", "Yew"],
    }
