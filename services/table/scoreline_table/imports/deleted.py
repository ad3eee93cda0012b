"""A match that a person deleted stays deleted, though a file still lists it."""

from collections import Counter

from scoreline_table.imports.repeats import meetings_at_one_ground
from scoreline_table.imports.versions import Row, Version, from_remembered
from scoreline_table.records.season import NOBODY, Season


def deleted_among(new: list[Row], every_row: list[Row], season: Season) -> dict[Row, str]:
    """Those of the rows that are no fixture's, with what the season remembers of each."""
    if not season.deleted:
        return {}
    listed = Counter((row.says.stage, row.says.teams) for row in every_row)
    meets_once = meetings_at_one_ground(season.rules) == 1
    found: dict[Row, str] = {}
    for remembered in season.deleted:
        gone = from_remembered(remembered)
        is_the_only = meets_once and listed[gone.stage, gone.teams] == 1
        same = (row for row in new if row not in found and _is_it(row.says, gone, is_the_only))
        if row := next(same, None):
            found[row] = remembered
    return found


def _is_it(says: Version, gone: Version, is_the_only: bool) -> bool:
    """Where a pair meets once at each ground, a new date does not make it another match."""
    if says.stage != gone.stage:
        return False
    if gone.stage and (gone.ref or gone.number):
        return (says.ref, says.number) == (gone.ref, gone.number)
    if says.teams != gone.teams:
        return False
    same_round = gone.round is not None and says.round == gone.round
    same_time = (says.round, says.kickoff) == (gone.round, gone.kickoff)
    return same_round or same_time or (is_the_only and NOBODY not in gone.teams)
