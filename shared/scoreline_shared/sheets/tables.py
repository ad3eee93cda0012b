"""Find the header of a sheet, and give the rows below it as a table."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice

from scoreline_shared.messages import Message
from scoreline_shared.problems import InvalidFile, LimitExceeded
from scoreline_shared.sheets.delimited import (
    delimited_rows,
    marking_a_cut_row,
    possible_separators,
    refusing_faults,
)
from scoreline_shared.sheets.full_time import without_badges
from scoreline_shared.sheets.headings import header_key
from scoreline_shared.sheets.layout import NO_HEADER, Columns, Layout
from scoreline_shared.sheets.limits import (
    MAX_COLUMNS,
    MAX_FILLED_CELLS,
    MAX_ROWS_ABOVE_HEADER,
    MAX_TITLE_ROWS,
)
from scoreline_shared.sheets.mapping import IGNORE, UnknownColumns
from scoreline_shared.sheets.notes import listed
from scoreline_shared.sheets.rows import Cell, Row
from scoreline_shared.sheets.top_rows import has_team_columns, likely_header, sample_of, usual_width
from scoreline_shared.sheets.workbook import workbook_tabs


@dataclass(frozen=True)
class Table:
    # Its cells are empty if the sheet has none.
    header: Row
    columns: Columns
    # Those below the header. They can be read once.
    rows: Iterator[Row]
    # Those above it.
    titles: list[Row]
    # The fields that a person gave to columns, now or earlier.
    mapped: dict[int, str] = field(default_factory=dict)

    def cell(self, row: Row, name: str) -> Cell:
        return row.cell(self.columns[name][0] if name in self.columns else None)

    def heading(self, column: int) -> str:
        return header_key(self.header.cell(column).text)

    def other_columns(self) -> list[int]:
        """Those with a heading that the layout does not know."""
        known = {index for indexes in self.columns.values() for index in indexes}
        return [i for i, text in enumerate(self.header.values) if text.strip() and i not in known]

    def refuse_twin_columns(self, *fields: str) -> None:
        """Two columns under one heading may be two blocks side by side, of which one is read."""
        for name in fields:
            pair = self.columns.get(name, [])[:2]
            if len(pair) == 2 and self.heading(pair[0]) == self.heading(pair[1]):
                raise self.header.cell(pair[1]).refusal("cell.twin-columns")


def kept_whole(table: Table) -> Table:
    """For a reader that holds every row in memory."""

    def rows() -> Iterator[Row]:
        filled = 0
        for row in table.rows:
            filled += len(row.values) - row.values.count("")
            if filled > MAX_FILLED_CELLS:
                raise LimitExceeded("file.too-many-filled-cells", limit=MAX_FILLED_CELLS)
            yield row

    return replace(table, rows=rows())


@dataclass(frozen=True)
class _Top:
    """The rows that were searched for a header in vain, and the rest."""

    rows: list[Row]
    rest: Iterator[Row]


def workbook_tables(data: bytes, layout: Layout, notes: list[Message]) -> Iterator[Table]:
    """The table of each tab that has one. The other tabs are named in `notes` at the end."""
    found, tops, unread = False, [], []
    for rows in workbook_tabs(data):
        table = _find_table(rows, layout)
        if isinstance(table, Table):
            found = True
            yield table
        elif table.rows:
            unread.append(table.rows[0].tab)
            tops += [table] if layout.choices and not found else []
    for find in (_numbered_table, _late_table):
        for top in [] if found else tops:
            if other := find(top, layout):
                found = True
                unread.remove(top.rows[0].tab)
                yield other
    if not found:
        tops = [top for top in tops if has_team_columns(top.rows)] or tops
        raise _asking(Message("file.no-tab-with-header", needs=layout.needs), tops, layout)
    notes += listed("note.unread-tabs", unread)


def text_table(text: str, layout: Layout) -> Table:
    """The separator is the one by which a header appears, or else the rows are most alike."""
    misquoted, tops = None, []
    for separator in possible_separators(text) or ",":
        rows = delimited_rows(text, separator)
        try:
            table = _find_table(rows if layout.takes_bad_rows else refusing_faults(rows), layout)
        except InvalidFile as problem:
            # The wrong separator makes good quoting look broken, so try the others first.
            misquoted = misquoted or (problem if separator in text[:1000] else None)
            continue
        if isinstance(table, Table):
            return _checked(table, text, layout)
        tops.append(table)
    top = _likeliest(tops)
    late = (_late_table(each, layout) for each in tops)
    if other := _numbered_table(top, layout) or next(filter(None, late), None):
        return _checked(other, text, layout)
    if misquoted and not (layout.choices and usual_width(top.rows)[0] > 1):
        raise misquoted
    start = text.lstrip()[:200].splitlines()[0]
    raise _asking(Message("file.no-header", start=start, needs=layout.needs), tops, layout)


def _checked(table: Table, text: str, layout: Layout) -> Table:
    rows = _marking_spilt_cells(table)
    if not text.endswith(("\n", "\r")):
        rows = marking_a_cut_row(rows, table.header)
    return replace(table, rows=rows if layout.takes_bad_rows else refusing_faults(rows))


def _likeliest(tops: list[_Top]) -> _Top:
    """By its separators: a comma in each row's date is less than five semicolons in most rows."""

    def separators(top: _Top) -> int:
        rows, width = usual_width(top.rows)
        return rows * (width - 1)

    return max(tops, key=separators, default=_Top([], iter(())))


def _asking(otherwise: Message, tops: list[_Top], layout: Layout) -> InvalidFile:
    rows = _likeliest(tops).rows
    if not (layout.choices and rows):
        return InvalidFile(otherwise)
    header = None if layout.given.headless else likely_header(rows)
    below = rows[rows.index(header) + 1 :] if header else rows
    headings = header or NO_HEADER
    mapped = layout.mapped(headings) or layout.given.placed(headings)
    # No cells have borne these headings out, so only what a person could choose is proposed.
    columns = layout.columns(headings, mapped).items()
    proposed = {name: indexes for name, indexes in columns if name in (*layout.choices, IGNORE)}
    sample = sample_of(header, below, proposed, layout.choices)
    start = ", ".join((header or rows[0]).filled()[:20])
    if layout.given.pairs:
        cause = Message("column.misfit", needs=layout.needs)
    elif len(rows) > MAX_TITLE_ROWS:
        limit = MAX_ROWS_ABOVE_HEADER if layout.takes_bad_rows else MAX_TITLE_ROWS
        cause = Message("column.unknown-at-top", start=start, limit=limit)
    else:
        cause = Message("column.unknown", start=start)
    return UnknownColumns("column.asking", cause=cause).adding(sheet=sample.model_dump())


def _find_table(rows: Iterator[Row], layout: Layout, most: int = MAX_TITLE_ROWS) -> Table | _Top:
    titles: list[Row] = []
    filled = 0
    for row in islice(rows, most + 1):
        if layout.rank(row):
            header, below = row, list(islice(rows, 1))
            # A row that groups the columns, such as "Match, Result", can pass for a header.
            if below and layout.rank(below[0]) > layout.rank(row):
                header, below, titles = below[0], [], [*titles, row]
            mapped = layout.mapped(header) or {}
            return _table(header, chain(below, rows), titles, mapped, layout)
        titles.append(row)
        filled += len(row.filled())
        if filled > MAX_COLUMNS:
            break
    return _Top(titles, rows)


def _late_table(top: _Top, layout: Layout) -> Table | None:
    """So many rows above a header may be matches, and not titles. They are bad rows."""
    if not layout.takes_bad_rows or len(top.rows) <= MAX_TITLE_ROWS:
        return None
    table = _find_table(chain(top.rows, top.rest), layout, MAX_ROWS_ABOVE_HEADER)
    if not isinstance(table, Table):
        return None
    fault = Message("file.above-header", line=table.header.line, limit=MAX_TITLE_ROWS)
    return replace(
        table, titles=[], rows=chain((replace(it, fault=fault) for it in table.titles), table.rows)
    )


def _numbered_table(top: _Top, layout: Layout) -> Table | None:
    header = None if layout.given.headless else likely_header(top.rows)
    width = max((len(row.values) for row in top.rows), default=0)
    mapped = layout.by_number(header, width) or {}
    there = {index: name for index, name in mapped.items() if index < width}
    if not there or not layout.is_header(layout.columns(header or NO_HEADER, there)):
        return None
    read = [index for index, name in mapped.items() if name != IGNORE]
    full = [
        at
        for at, row in enumerate(top.rows)
        if sum(bool("".join(row.values[i : i + 1]).strip()) for i in read) >= min(2, len(read))
    ]
    if not full:
        return None
    if header:
        at = top.rows.index(header)
        titles, rows = top.rows[:at], top.rows[at + 1 :]
    else:
        titles, rows = top.rows[: full[0]], top.rows[full[0] :]
        header = replace(rows[0], values=[""] * width)
    return _table(header, chain(rows, top.rest), titles, mapped, layout)


def _table(
    header: Row, rows: Iterator[Row], titles: list[Row], mapped: dict[int, str], layout: Layout
) -> Table:
    columns, rows = layout.columns(header, mapped), _without_repeats(header, rows)
    home = columns.get("home", [None])[0]
    if home is not None and columns.get("away") == [home + 2]:
        rows = without_badges(rows, home)
    return Table(header, columns, rows, titles, mapped)


def _without_repeats(header: Row, rows: Iterator[Row]) -> Iterator[Row]:
    """People repeat the header above each round."""
    return (row for row in rows if row.values != header.values)


def _marking_spilt_cells(table: Table) -> Iterator[Row]:
    """A separator inside a name pushes the rest of its row one column along."""
    width = max([len(table.header.values), *(index + 1 for index in table.mapped)])
    # An address may have commas of its own.
    read = (indexes for name, indexes in table.columns.items() if name not in ("venue", IGNORE))
    ends_in_a_field = any(width - 1 in indexes for indexes in read)
    for row in table.rows:
        is_spilt = ends_in_a_field and not row.fault and any(map(str.strip, row.values[width:]))
        yield replace(row, fault=Message("file.spilt-cells", width=width)) if is_spilt else row
