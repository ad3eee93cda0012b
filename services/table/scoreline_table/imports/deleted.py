"""A match that a person deleted stays deleted, though a file still lists it."""

from zoneinfo import ZoneInfo

from scoreline_table.imports.meetings import Identified
from scoreline_table.imports.versions import Row, Version, from_remembered
from scoreline_table.records.season import Records


def still_deleted(records: Records) -> tuple[str, ...]:
    """A season that was emptied starts afresh, and so does a stage that was taken away."""
    season = records.season
    stages = {each.name for each in season.stages}
    gone = ((text, from_remembered(text).stage) for text in season.deleted if records.fixtures)
    return tuple(text for text, stage in gone if not stage or stage[0] in stages)


def deleted_among(rows: list[Row], identified: Identified, records: Records) -> dict[Row, str]:
    """With what the season remembers of each. A match that a person put in its place is not it."""
    free = [
        row
        for row in (rows if records.season.deleted else ())
        if row not in identified.found or identified.found[row].has_other_teams_than(row)
    ]
    found: dict[Row, str] = {}
    for remembered in still_deleted(records):
        gone = from_remembered(remembered)
        same = (row for row in free if row not in found and _is_it(row, gone, records.season.clock))
        if row := next(same, None):
            found[row] = remembered
    return found


def _is_it(row: Row, gone: Version, clock: ZoneInfo) -> bool:
    """In another round, or without rounds on another day, the match has been arranged anew."""
    says = row.says
    if says.stage != gone.stage:
        return False
    if gone.stage and (gone.ref or gone.number):
        return (says.ref, says.number) == (gone.ref, gone.number)
    return says.teams == gone.teams and row.is_when(gone, clock)
