"""A sheet of fixtures: football-data.co.uk's, fixturedownload.com's, an export, or anyone's own."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, islice

from scoreline_shared.messages import Message
from scoreline_shared.problems import InvalidFile, LimitExceeded
from scoreline_shared.sheets.dates import DateOrder, date_order, read_when, refuse_half_day_clock
from scoreline_shared.sheets.headings import header_key
from scoreline_shared.sheets.limits import MAX_TITLE_ROWS
from scoreline_shared.sheets.listed import Skipped
from scoreline_shared.sheets.mapping import SAMPLE_ROWS, Sample, column_options
from scoreline_shared.sheets.notes import listed
from scoreline_shared.sheets.rows import Cell, Row
from scoreline_shared.sheets.tables import Table
from scoreline_shared.sheets.top_rows import sample_of
from scoreline_shared.sheets.values import is_score, read_round
from scoreline_table.imports.bad_rows import BadRow, refusal_of
from scoreline_table.imports.listing import DATAHUB, FIXTURE_DOWNLOAD, ListedMatch, Listing
from scoreline_table.imports.readers.labels import is_cup_or_friendly, read_label
from scoreline_table.imports.readers.lost_headings import refuse_lost_headings
from scoreline_table.imports.readers.match_cells import with_matches_apart
from scoreline_table.imports.readers.parts import choose_part, choose_year
from scoreline_table.imports.readers.sheet_columns import LAYOUT, refuse_unread_kickoffs, settled
from scoreline_table.imports.readers.sheet_divisions import with_named_divisions
from scoreline_table.imports.readers.sheet_results import ResultColumns
from scoreline_table.imports.readers.sheet_rows import MatchRow, filled_down, is_export, match_rows
from scoreline_table.imports.readers.sheet_sides import SideColumns
from scoreline_table.imports.readers.sheet_stages import (
    as_exported,
    in_its_stage,
    label_of,
    stages_of_export,
)
from scoreline_table.imports.readers.sheet_standings import with_standings_spoilt
from scoreline_table.imports.readers.sheet_types import (
    is_full_time,
    notes_on_types,
    without_other_types,
)
from scoreline_table.imports.readers.years import Years
from scoreline_table.limits import MAX_FILE_ROWS
from scoreline_table.times import check_zone


def read_sheet(
    tables: Iterable[Table],
    part: str | None,
    dates: DateOrder | None,
    years: Years,
    skip_bad_rows: bool,
) -> Listing:
    """A refusal carries the top of the sheet, as the cause may be a column taken for another."""
    rows: list[MatchRow | Skipped] = []
    tops: dict[int, Sample] = {}
    top = None
    try:
        for found in tables:
            below = list(islice(found.rows, MAX_FILE_ROWS + 1))
            top, sound = _top(found, below), [row for row in below if not row.fault]
            table = settled(replace(found, rows=chain(below, found.rows)), sound)
            table = with_matches_apart(table, below)
            top = tops[id(table)] = _top(table, below)
            its = list(islice(match_rows(table), MAX_FILE_ROWS + 1 - len(rows)))
            rows += _without_a_lone_title(with_named_divisions(with_standings_spoilt(its), below))
            if len(rows) > MAX_FILE_ROWS:
                raise LimitExceeded("import.max-rows", limit=MAX_FILE_ROWS)
        matches = [each for each in rows if isinstance(each, MatchRow) and not each.problem]
        spoilt = [each for each in rows if isinstance(each, MatchRow) and each.problem]
        bad = [BadRow.of(each.row, each.problem) for each in spoilt if each.problem]
        if not matches:
            raise bad[0].problem if bad else InvalidFile("import.no-match-rows")
        every_match, cups = without_other_types(matches, part)
        if not every_match:
            raise cups[0].stage.refusal("cell.only-cups")
        chosen = choose_part(every_match, _part_labels, part)
        top = tops[id(chosen[0].table)]
        listing = _listed(_among(chosen, spoilt), every_match, dates, years, bad)
        refuse_lost_headings(rows, {each.line for each in bad})
        _leave_out(sorted(bad, key=lambda it: it.line), listing, skip_bad_rows)
    except InvalidFile as problem:
        raise problem.adding(sheet=top.model_dump()) if top else problem from None
    listing.skipped += [each for each in rows if isinstance(each, Skipped)]
    listing.skipped += map(_left_out, cups)
    if listing.matches and len(chosen) == len(every_match):
        listing.matches = choose_year(listing.matches, part)
    if listing.format == "sheet" and not listing.is_export:
        listing.sheet = top
    return listing


def _leave_out(bad: list[BadRow], listing: Listing, skip_bad_rows: bool) -> None:
    """If every row is bad, the fault is rather in the columns."""
    if bad and not listing.matches:
        raise bad[0].problem
    if bad and not skip_bad_rows:
        raise refusal_of(bad)
    listing.skips_bad_rows = skip_bad_rows
    for each in bad:
        listing.spoil(each.line, each.text, each.problem)


def _among(chosen: list[MatchRow], spoilt: list[MatchRow]) -> list[MatchRow]:
    """With the bad rows that may hold a merged round or date for the matches below them."""
    labels, lines = _part_labels(chosen[0]), range(chosen[0].table.header.line, chosen[-1].row.line)
    its = (it for it in spoilt if it.row.line in lines and _part_labels(it) == labels)
    return sorted([*chosen, *its], key=lambda it: it.row.line)


def _without_a_lone_title(rows: list[MatchRow | Skipped]) -> list[MatchRow | Skipped]:
    """A tab that holds one division is known by the tab's name alone."""
    matches = [each for each in rows if isinstance(each, MatchRow) and not each.problem]
    has_its_own = any(it.division.row is it.row for it in matches)
    if has_its_own or len({it.division.text for it in matches}) > 1:
        return rows
    return [
        replace(it, division=it.row.cell(None)) if isinstance(it, MatchRow) else it for it in rows
    ]


def _top(table: Table, rows: list[Row]) -> Sample:
    """With a row that is wider than the header, so that its last column can be ignored."""
    header = table.header if table.header.filled() else None
    shown = [row for row in rows if row.line >= table.header.line]
    wide = [
        it for it in shown[SAMPLE_ROWS - 2 :] if it.fault and it.fault.code == "file.spilt-cells"
    ]
    shown = [*shown[: SAMPLE_ROWS - 2], wide[0]] if wide else shown[:MAX_TITLE_ROWS]
    return sample_of(header, shown, table.columns, LAYOUT.choices)


def _left_out(each: MatchRow) -> Skipped:
    return Skipped(each.row.line, f"{each.home.text} v {each.away.text}", "skipped.cup")


def _listed(
    chosen: list[MatchRow],
    every_match: list[MatchRow],
    dates: DateOrder | None,
    years: Years,
    bad: list[BadRow],
) -> Listing:
    """The rows that cannot be read are added to `bad`."""
    table = chosen[0].table
    listing = _recognised(table.header)
    chosen = [
        it for it in (chosen if listing.is_export else _with_merged_cells(chosen)) if not it.problem
    ]
    listing.zone = _named_zone(chosen)
    if listing.format_zone:
        listing.league = " ".join(_part_labels(chosen[0])[1:3]).strip()
    if listing.is_export:
        listing.stages = stages_of_export(chosen)
        listing.preset = table.cell(chosen[0].row, "rules").text or None
    is_own = listing.format == "sheet" and not is_full_time(table)
    on_this_tab = (each.date for each in every_match if each.table is table)
    order = date_order(on_this_tab, dates or (None if is_own else "day-first"))
    if dated := years.given_to([each.date for each in chosen], order, listing.notes):
        chosen = [replace(each, date=cell) for each, cell in zip(chosen, dated, strict=True)]
    rows = [each.row for each in chosen]
    results, sides = ResultColumns(table, rows), SideColumns(table, chosen)
    listing.has_results = results.are_there or bool(table.columns.keys() & {"status", "walkover"})
    is_cup = _is_a_tournament([each for each in chosen if not _is_outside(each)])
    disputed = []
    for each in chosen:
        if not listing.is_export and _is_outside(each) and not (is_cup and label_of(each).is_ties):
            listing.skipped.append(_left_out(each))
            continue
        try:
            match = _match(listing, each, order, results, is_cup)
            listing.matches.append(sides.placed(match, each))
        except InvalidFile as problem:
            bad.append(BadRow.of(each.row, problem))
            continue
        if results.winner_differs(each.row, match.outcome):
            disputed.append(match.place)
    has_times = any(it.time_of_day for it in listing.matches)
    if is_own and listing.matches and not (listing.is_export or has_times):
        has_dates = any(it.day for it in listing.matches)
        refuse_unread_kickoffs(table, rows, has_dates=has_dates)
    listing.notes += listed("note.winner-differs", disputed) + notes_on_types(chosen)
    _note_columns(listing, table)
    return listing


def _note_columns(listing: Listing, table: Table) -> None:
    if table.mapped:
        listing.columns = tuple(column_options(table.header.values, table.mapped))
        listing.notes.append(Message("note.columns", columns=list(listing.columns)))
    if listing.format == "sheet" and (unread := table.other_columns()):
        headings = [table.header.cell(i).text for i in unread[:10]]
        listing.notes.append(Message("note.unread-columns", headings=headings))


def _with_merged_cells(rows: list[MatchRow]) -> list[MatchRow]:
    for field in ("round", "date", "group"):
        rows = filled_down(rows, field)
    names_stages = all(label_of(each).kind != "league" for each in rows if each.stage.text)
    return filled_down(rows, "stage") if names_stages else rows


def _recognised(header: Row) -> Listing:
    keys = set(map(header_key, header.values))
    if is_export(header):
        return Listing("sheet", is_export=True)
    main_layout = keys >= {"div", "hometeam"} and keys & {"fthg", "b365h"}
    if main_layout or keys >= {"country", "league", "hg", "res"}:
        return Listing("football-data.co.uk", format_zone="Europe/London")
    if keys >= {"hometeam", "fthg", "ftr"}:
        return Listing(DATAHUB)
    if keys >= {"matchnumber", "roundnumber", "location", "hometeam"}:
        return Listing(FIXTURE_DOWNLOAD)
    return Listing("sheet")


def _named_zone(rows: list[MatchRow]) -> str | None:
    zone = None
    for each in rows:
        cell = each.table.cell(each.row, "timezone")
        if not cell.text:
            continue
        try:
            named = check_zone(cell.text)
        except ValueError:
            raise cell.refusal("cell.not-a-zone") from None
        if zone not in (None, named):
            raise cell.refusal("cell.second-zone", zone=zone)
        zone = named
    return zone


def _part_labels(each: MatchRow) -> tuple[str, ...]:
    country, season = (each.table.cell(each.row, field).text for field in ("country", "season"))
    return each.row.tab or "", country, each.division.text, season


def _is_outside(each: MatchRow) -> bool:
    return is_cup_or_friendly(f"{each.round.text}, {each.stage.text}")


def _is_a_tournament(rows: list[MatchRow]) -> bool:
    """If so, a "Cup final" is its own. Beside a league, it is another competition's."""
    labelled = ((each, label_of(each)) for each in rows)
    return any(label.is_own_round or label.group or each.group.text for each, label in labelled)


def _match(
    listing: Listing, each: MatchRow, order: DateOrder, results: ResultColumns, is_cup: bool
) -> ListedMatch:
    row = each.row
    label, in_export = label_of(each), listing.is_export
    in_a_stage = bool(label.kind != "league" or each.group.text or (in_export and each.stage.text))
    for side in (each.home, each.away):
        if side.text.lower() in ("vs", "vs.") or is_score(side.text):
            raise side.refusal("cell.not-a-team")
    home = each.home.name("role.home-team") if each.home.text or not in_a_stage else ""
    away = each.away.name("role.away-team") if each.away.text or not in_a_stage else ""
    if listing.format == "sheet":
        refuse_half_day_clock(each.time)
    day, clock = read_when(each.date, each.time, order)
    outcome, assumed = results.outcome(row, may_go_on=in_a_stage or is_cup)
    names_a_stage = not in_export and read_label(each.round.text).kind != "league"
    number = read_label(each.round.text).matchday if names_a_stage else _round(each.round)
    match = ListedMatch(
        row.line, row.place, home, away, number, outcome, day, clock, score_assumed=assumed
    )
    if "venue" in each.table.columns:
        match = replace(match, venue=each.table.cell(row, "venue").text)
    return as_exported(match, each) if in_export else in_its_stage(match, each)


def _round(cell: Cell) -> int | None:
    """A cup may spell its rounds out: "First round"."""
    spelt_out = cell.text.lower().endswith(" round") and not any(map(str.isdigit, cell.text))
    return (spelt_out and read_label(cell.text).matchday) or read_round(cell)
