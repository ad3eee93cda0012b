"""Rows of one file that are the same match: a postponed one and its replay, or a row twice."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from scoreline_shared.limits import MAX_FIXTURES_OF_TEAM
from scoreline_shared.messages import Message
from scoreline_shared.problems import InvalidFile
from scoreline_shared.sheets.listed import Skipped
from scoreline_table.imports.listing import Listing
from scoreline_table.imports.versions import Row
from scoreline_table.records.changes import require_at_most
from scoreline_table.records.rules import Rules
from scoreline_table.records.season import NOBODY, Fixture


def meetings_at_one_ground(rules: Rules) -> int:
    return (rules.meetings + 1) // 2 + (rules.split is not None)


def one_row_each(
    rows: list[Row], listing: Listing, stored: Iterable[Fixture], rules: Rules
) -> tuple[list[Row], list[Skipped]]:
    """A row for each match, in the file's order, and the rows that were left out."""
    known: Counter[object] = Counter()
    for fixture in stored:
        known.update({(stage, fixture.home, fixture.away) for stage in (None, fixture.stage)})
    by_pair: dict[object, list[Row]] = defaultdict(list)
    for row in rows:
        says = row.says
        is_open = NOBODY in says.teams
        mark = (says.ref or says.number or row) if is_open else (row.match.stage, *says.teams)
        by_pair[mark].append(row)
    kept: list[Row] = []
    skipped: list[Skipped] = []
    for pair, its in by_pair.items():
        # In a person's sheet, a row twice may be a copy whose teams were never changed.
        if listing.is_feed:
            its = _without_copies(its, skipped)
        home = its[0].match.home
        as_exported = len(its) if listing.is_export and not known else 0
        allowed = max(meetings_at_one_ground(rules), known[pair], as_exported)
        if len(its) > max(known[pair], 1):
            its = _without_replayed(its, allowed, skipped, by_round=not listing.is_export)
            its = _within_bounds(its, allowed, listing)
        require_at_most(len(its), "team.max-fixtures", limit=MAX_FIXTURES_OF_TEAM, team=home)
        kept += its
    places = {row.match: place for place, row in enumerate(rows)}
    return sorted(kept, key=lambda row: places[row.match]), skipped


def _without_copies(rows: list[Row], skipped: list[Skipped]) -> list[Row]:
    first: dict[object, Row] = {}
    for row in rows:
        if first.setdefault(row.says if row.day or row.says.round else row, row) is not row:
            skipped.append(Skipped(row.match.line, row.match.title, "skipped.repeated"))
    return list(first.values())


def _is_postponed(row: Row) -> bool:
    return row.match.outcome.status == "postponed"


def _without_replayed(
    rows: list[Row], allowed: int, skipped: list[Skipped], by_round: bool
) -> list[Row]:
    """A postponed row and its replay are one fixture, which keeps the first row's round."""
    if all(row.day for row in rows):
        rows = sorted(rows, key=lambda row: (row.day, not _is_postponed(row)))
    kept: list[Row] = []
    excess = len(rows) - allowed
    for row in rows:
        first, second = (kept[-1], row) if kept else (None, row)
        if first and not _is_postponed(first) and not (first.day and row.day):
            first, second = row, first  # Without dates, the replay may be listed first.
        number = first.says.round if first else None
        same_round = by_round and number and number == second.says.round
        if first and _is_postponed(first) and (excess > 0 or same_round):
            skipped.append(Skipped(first.match.line, first.match.title, "skipped.replayed"))
            kept[-1] = replace(second, says=replace(second.says, round=number or second.says.round))
            excess -= 1
        else:
            kept.append(row)
    return kept


def _within_bounds(rows: list[Row], allowed: int, listing: Listing) -> list[Row]:
    """A league whose pairs meet too often has the wrong rules. In a stage, the row is at fault."""
    in_a_stage, bad = bool(rows[0].match.stage), set()
    for twins in _twins(rows):
        problem = _listed_too_often(twins[:2], Message("import.remove-one"))
        if listing.is_feed and not in_a_stage:
            raise problem
        # Of a sheet's rows that disagree, neither is known to be right.
        keeps_one = listing.is_feed or len({row.says for row in twins}) == 1
        for row in twins[1:] if keeps_one else twins:
            listing.spoil(row.match.line, row.match.title, problem)
            bad.add(row)
    rows = [row for row in rows if row not in bad]
    if len(rows) <= allowed:
        return rows
    advice = Message("import.meets-too-often", allowed=allowed, meetings=2 * len(rows))
    problem = _listed_too_often(rows[: allowed + 1], advice)
    if not in_a_stage:
        raise problem
    for row in rows[1:]:
        listing.spoil(row.match.line, row.match.title, problem)
    return rows[:1]


def _twins(rows: list[Row]) -> list[list[Row]]:
    """Those that are at the same time."""
    by_time: dict[object, list[Row]] = defaultdict(list)
    for row in rows:
        when: object = row.says.kickoff or row.says.round
        if row.day and not row.says.has_time:
            when = row.says  # Two matches on one day differ in their round or their score.
        by_time[when or row].append(row)
    return [its for its in by_time.values() if len(its) > 1]


def _listed_too_often(rows: list[Row], advice: Message) -> InvalidFile:
    matches = sorted((row.match for row in rows), key=lambda match: match.line)
    lines, places = [match.line for match in matches], [match.place for match in matches]
    problem = InvalidFile("import.repeated", match=matches[0].title, places=places, advice=advice)
    return problem.adding(line=lines[-1], lines=lines)
