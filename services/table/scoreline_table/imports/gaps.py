"""A row that was left out may stand for any fixture, so the rest of its file takes none away."""

from scoreline_shared.problems import InvalidFile
from scoreline_shared.sheets.listed import Skipped
from scoreline_table.imports.effects import Effect
from scoreline_table.imports.listing import Listing, Outcome
from scoreline_table.imports.meetings import Identified, Known
from scoreline_table.imports.repeats import meetings_at_one_ground
from scoreline_table.imports.versions import Row
from scoreline_table.records.season import Season


def sparing_fixtures(
    rows: list[Row], identified: Identified, listing: Listing, season: Season
) -> tuple[list[Row], Identified]:
    """No fixture is missed, and a row that would clear or take over one is skipped as well."""
    held = {
        row: Skipped(row.match.line, row.match.title, "skipped.held")
        for row, known in identified.found.items()
        if (listing.has_results and _clears(row, known)) or _may_be_another(row, known, season)
    }
    listing.skipped += held.values()
    rest = identified.without(held)
    return [row for row in rows if row not in held], Identified(rest.found, rest.unsure, [])


def refuse_losses(effects: list[Effect], identified: Identified, listing: Listing) -> None:
    """What spoils a bracket is left out after the rows are matched, too late to spare a fixture."""
    if not (listing.skips_bad_rows and listing.faults):
        return
    takes_over = any(known.has_other_teams_than(row) for row, known in identified.found.items())
    if (listing.has_gaps and takes_over) or any(map(_loses, effects)):
        raise InvalidFile(listing.faults[-1])


def _loses(effect: Effect) -> bool:
    """The match, its result, or the end of a match whose score stays."""
    before, after = effect.before, effect.after
    if not (before and after):
        return bool(before)
    if before.has_result and not after.has_result:
        return True
    endings = (before.extra_time, after.extra_time), (before.penalties, after.penalties)
    return before.score == after.score and any(was and not now for was, now in endings)


def _clears(row: Row, known: Known) -> bool:
    """As "P-P" does, once the row of its replay is left out."""
    is_still_blank = row.says.outcome == Outcome() and not known.imported.has_result
    return known.now.has_result and not row.says.has_result and not is_still_blank


def _may_be_another(row: Row, known: Known, season: Season) -> bool:
    says = row.says
    if known.has_other_teams_than(row):
        return True
    if says.stage or meetings_at_one_ground(season.rules) == 1:
        return False
    if not (says.round or row.day):
        return known.now.has_result and says.outcome not in (it.outcome for it in known.versions)
    return not any(row.is_when(it, season.clock) for it in known.versions)
