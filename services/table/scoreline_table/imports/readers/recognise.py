"""Tell a file's format from its content, and read it."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from scoreline_shared.messages import Message
from scoreline_shared.problems import InvalidFile, LimitExceeded
from scoreline_shared.sheets.dates import DateOrder
from scoreline_shared.sheets.delimited import (
    check_lines,
    delimited_rows,
    possible_separators,
    refusing_faults,
)
from scoreline_shared.sheets.layout import Layout
from scoreline_shared.sheets.mapping import UnknownColumns
from scoreline_shared.sheets.rows import Row
from scoreline_shared.sheets.tables import Table, kept_whole, text_table, workbook_tables
from scoreline_shared.sheets.text import decode
from scoreline_shared.sheets.workbook import is_workbook, workbook_tabs
from scoreline_table.imports.listing import Listing
from scoreline_table.imports.models import ImportOptions
from scoreline_table.imports.readers.calendar import is_calendar, read_calendar
from scoreline_table.imports.readers.feed import check_values, parse_json
from scoreline_table.imports.readers.football_data_org import read_football_data_org
from scoreline_table.imports.readers.football_txt import is_football_txt, read_football_txt
from scoreline_table.imports.readers.openfootball import matches_in_rounds, read_openfootball
from scoreline_table.imports.readers.openligadb import read_openligadb
from scoreline_table.imports.readers.parts import choose_part
from scoreline_table.imports.readers.results_grid import grids_in
from scoreline_table.imports.readers.sheet import read_sheet
from scoreline_table.imports.readers.sheet_columns import LAYOUT
from scoreline_table.imports.readers.sides import names_opponents
from scoreline_table.imports.readers.years import Years
from scoreline_table.limits import MAX_FILE_ROWS
from scoreline_table.records.season import Records

# In bytes, so that limits are checked before decoding. The first gap may hold a byte order mark.
_JSON_START = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*+(\{|\[[\s\0]*+([{\]]|$))")
# How many matches are looked at to tell the format, as the first may be a bad one.
_SAMPLE = 10
_NO_YEARS = Years()


def read_for(records: Records, data: bytes, options: ImportOptions) -> Listing:
    """With what the season knows: its zone, its dates and the columns of its last sheet."""
    season = records.season
    days = [day for each in records.fixtures.values() if (day := each.day(season.clock))]
    zone, layout = season.timezone or options.timezone, LAYOUT.told(options.column, season.columns)
    years = Years(options.year, (min(days), max(days)) if days else None)
    try:
        return read_fixtures(
            data,
            options.part,
            options.dates,
            options.encoding,
            zone,
            layout,
            years,
            options.skip_bad_rows,
        )
    except UnknownColumns as problem:
        for heading in filter(names_opponents, problem.members["sheet"]["rows"][0]):
            refusal = UnknownColumns("import.one-clubs-list", heading=heading)
            raise refusal.adding(**problem.members) from None
        raise


def read_fixtures(
    data: bytes,
    part: str | None = None,
    dates: DateOrder | None = None,
    encoding: str | None = None,
    zone: str | None = None,
    layout: Layout = LAYOUT,
    years: Years = _NO_YEARS,
    skip_bad_rows: bool = False,
) -> Listing:
    """`zone` is the season's, and chooses the code page if `encoding` does not."""
    read = partial(read_sheet, part=part, dates=dates, years=years, skip_bad_rows=skip_bad_rows)
    notes: list[Message] = []
    if is_workbook(data):
        try:
            listing = read(workbook_tables(data, layout, notes))
        except InvalidFile as problem:
            if not (
                _may_be_no_list(problem, layout) and (grid := _grid(workbook_tabs(data), part))
            ):
                raise
            listing = grid
    elif _JSON_START.match(data):
        check_values(data)
        text, notes = decode(data, encoding, zone)
        listing = _read_feed(parse_json(text), part)
    else:
        check_lines(data)
        text, notes = decode(data, encoding, zone)
        try:
            listing = _read_text(text, read, part, layout, years)
        except UnknownColumns as problem:
            # A table that was copied from a page or a PDF may have only spaces between its columns.
            if len(problem.members["sheet"]["fields"]) > 1 or "  " not in text:
                raise
            listing = _read_text(re.sub(r"(?<=\S) {2,}", "\t", text), read, part, layout, years)
    listing.notes += notes
    if not listing.matches and not listing.skipped:
        raise InvalidFile("import.no-matches")
    return listing


def _read_text(
    text: str,
    read: Callable[[list[Table]], Listing],
    part: str | None,
    layout: Layout,
    years: Years,
) -> Listing:
    if is_calendar(text):
        return read_calendar(text, part)
    try:
        return read([kept_whole(text_table(text, layout))])
    except InvalidFile as problem:
        if not _may_be_no_list(problem, layout):
            raise
        if is_football_txt(text) and (listing := read_football_txt(text, part, years)):
            return listing
        for separator in possible_separators(text):
            if listing := _grid([_until_misquoted(delimited_rows(text, separator))], part):
                return listing
        raise


def _may_be_no_list(problem: InvalidFile, layout: Layout) -> bool:
    """Only if no header was found. A grid must not stand in for a list that has a bad cell."""
    sheet = problem.members.get("sheet")
    has_header = sheet and sheet["has_headings"] and not isinstance(problem, UnknownColumns)
    return bool(sheet or "line" in problem.members) and not (has_header or layout.given.pairs)


def _until_misquoted(rows: Iterator[Row]) -> Iterator[Row]:
    """The wrong separator makes good quoting look broken."""
    with suppress(InvalidFile):
        yield from refusing_faults(rows)


def _grid(tabs: Iterable[Iterator[Row]], part: str | None) -> Listing | None:
    grids = [grid for rows in tabs for grid in grids_in(rows)]
    if len(grids) > 1:
        grids = choose_part(grids, lambda grid: grid[:1], part)
    if len(grids) > 1:
        raise InvalidFile("import.twin-grids", title=grids[0][0])
    return grids[0][1] if grids else None


def _read_feed(document: Any, part: str | None) -> Listing:
    top = document if isinstance(document, dict) else {}
    matches = top.get("matches") if top else document
    if matches is None and isinstance(top.get("rounds"), list):
        matches = matches_in_rounds(top["rounds"])
    if matches == []:
        raise InvalidFile("import.no-matches")
    if isinstance(matches, list):
        if len(matches) > MAX_FILE_ROWS:
            raise LimitExceeded("import.max-matches", limit=MAX_FILE_ROWS)
        fields = {key for each in matches[:_SAMPLE] if isinstance(each, dict) for key in each}
        if fields & {"matchID", "matchIsFinished"}:
            return read_openligadb(matches, part)
        if fields & {"homeTeam", "awayTeam"}:
            return read_football_data_org(top.get("competition"), matches, part)
        if fields & {"team1", "team2"}:
            return read_openfootball(top.get("name"), matches)
    raise InvalidFile("json.unknown-feed")
