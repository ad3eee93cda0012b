"""Find the header of a sheet, and name its columns by their usual synonyms."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from itertools import chain, islice

from scoreline_shared.messages import Message
from scoreline_shared.problems import InvalidFile, LimitExceeded
from scoreline_shared.sheets.delimited import (
    delimited_rows,
    possible_separators,
    refusing_a_cut_row,
)
from scoreline_shared.sheets.full_time import without_badges
from scoreline_shared.sheets.headings import LONGEST_HEADING
from scoreline_shared.sheets.headings import header_key as header_key
from scoreline_shared.sheets.limits import MAX_COLUMNS, MAX_FILLED_CELLS, MAX_TITLE_ROWS
from scoreline_shared.sheets.mapping import (
    IGNORE,
    ColumnMap,
    Sample,
    UnknownColumns,
    likely_header,
    usual_width,
)
from scoreline_shared.sheets.rows import Cell, Row
from scoreline_shared.sheets.workbook import workbook_tabs

# For each field, the columns headed by one of its names: the best name first.
Columns = dict[str, list[int]]

_NO_HEADER = Row(0, [])


class Layout:
    """A kind of sheet. `fields` gives each field's headings, with commas between, best first.

    `needs` is the code of a message that names the columns. `choices` are the fields that a person
    may give to a column. `is_ours` tells an export's header, to which nothing remembered applies.
    """

    def __init__(
        self,
        fields: Mapping[str, str],
        is_header: Callable[[Columns], bool],
        needs: str,
        choices: tuple[str, ...] = (),
        is_ours: Callable[[Row], bool] = lambda _: False,
    ) -> None:
        self._headings: dict[str, tuple[str, int]] = {}
        for name, headings in fields.items():
            for rank, heading in enumerate(headings.split(",")):
                self._headings.setdefault(header_key(heading), (name, rank))
        self.is_header, self.needs, self.choices = is_header, Message(needs), choices
        self._is_ours = is_ours
        self.given = self._remembered = ColumnMap()

    def told(self, given: Iterable[str], remembered: Iterable[str] = ()) -> "Layout":
        """With what a person says of the columns now, and what they said of an earlier file."""
        layout = copy(self)
        layout.given = ColumnMap.read(given, self.choices)
        layout._remembered = ColumnMap.read(remembered, self.choices)
        return layout

    def columns(self, header: Row, mapped: Mapping[int, str] | None = None) -> Columns:
        """What a person says of a column, or of a field, wins over the headings."""
        mapped = mapped or {}
        headings = enumerate(map(str.strip, header.values))
        keys = ((i, header_key(text)) for i, text in headings if 0 < len(text) <= LONGEST_HEADING)
        known = [(self._headings[key], i) for i, key in keys if key in self._headings]
        columns: Columns = {IGNORE: []} if mapped else {}
        for (name, _), index in sorted(known):
            if index not in mapped and name not in mapped.values():
                columns.setdefault(name, []).append(index)
        for index, name in mapped.items():
            columns.setdefault(name, []).append(index)
        return columns

    def mapped(self, header: Row) -> dict[int, str] | None:
        """What a person said of the columns below this row. None if it is not the header meant."""
        given = self.given
        earlier = ColumnMap() if self._is_ours(header) else self._remembered.still_in(header)
        for each in (given.over(earlier), given):
            if each.has_headings and (placed := each.placed(header)):
                return placed
        if given.has_headings or not self.is_header(self.columns(header)):
            return None
        return given.placed(header)

    def by_number(self, header: Row | None, width: int) -> dict[int, str] | None:
        """The same where no heading is known.

        Numbers are remembered only for a file with no header. They always name its last column,
        so that a later copy with one more or fewer is asked about.
        """
        told = self.given if self.given.pairs or header else self._remembered
        placed = None if told.has_headings else told.placed(_NO_HEADER)
        if not placed or header:
            return placed
        if told is self._remembered and max(placed) != width - 1:
            return None
        return {width - 1: IGNORE} | placed

    def rank(self, row: Row) -> int:
        """How much of a header the row is. One word alone is a title."""
        mapped = self.mapped(row)
        if mapped is None or not (mapped or len(row.filled()) > 1):
            return 0
        columns = self.columns(row, mapped)
        return len(columns) if self.is_header(columns) else 0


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


def workbook_tables(data: bytes, layout: Layout) -> Iterator[Table]:
    """The table of each tab that has one."""
    found, tops = False, []
    for rows in workbook_tabs(data):
        table = _find_table(rows, layout)
        if isinstance(table, Table):
            found = True
            yield table
        elif not found and layout.choices:
            tops.append(table)
    for top in [] if found else tops:
        if numbered := _numbered_table(top, layout):
            found = True
            yield numbered
    if not found:
        raise _asking(Message("file.no-tab-with-header", needs=layout.needs), tops, layout)


def text_table(text: str, layout: Layout) -> Table:
    """The separator is the one by which a header appears, or else the rows are most alike."""
    misquoted, tops = None, []
    for separator in possible_separators(text) or ",":
        try:
            table = _find_table(delimited_rows(text, separator), layout)
        except InvalidFile as problem:
            # The wrong separator makes good quoting look broken, so try the others first.
            misquoted = misquoted or (problem if separator in text[:1000] else None)
            continue
        if isinstance(table, Table):
            return _checked(table, text)
        tops.append(table)
    top = _likeliest(tops)
    if numbered := _numbered_table(top, layout):
        return _checked(numbered, text)
    if misquoted and not (layout.choices and usual_width(top.rows)[0] > 1):
        raise misquoted
    start = text.lstrip()[:200].splitlines()[0]
    raise _asking(Message("file.no-header", start=start, needs=layout.needs), tops, layout)


def _checked(table: Table, text: str) -> Table:
    rows = _refusing_spilt_cells(table)
    if not text.endswith(("\n", "\r")):
        rows = refusing_a_cut_row(rows, table.header)
    return replace(table, rows=rows)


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
    header = likely_header(rows)
    below = rows[rows.index(header) + 1 :] if header else rows
    headings = header or _NO_HEADER
    mapped = layout.mapped(headings) or layout.given.placed(headings)
    # No cells have borne these headings out, so only what a person could choose is proposed.
    columns = layout.columns(headings, mapped).items()
    proposed = {name: indexes for name, indexes in columns if name in (*layout.choices, IGNORE)}
    sample = Sample.of(header, below, proposed, layout.choices)
    if layout.given.pairs:
        cause = Message("column.misfit", needs=layout.needs)
    else:
        cause = Message("column.unknown", start=", ".join((header or rows[0]).filled()[:20]))
    return UnknownColumns("column.asking", cause=cause).adding(sheet=sample.model_dump())


def _find_table(rows: Iterator[Row], layout: Layout) -> Table | _Top:
    titles: list[Row] = []
    filled = 0
    for row in islice(rows, MAX_TITLE_ROWS + 1):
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


def _numbered_table(top: _Top, layout: Layout) -> Table | None:
    header = likely_header(top.rows)
    width = max((len(row.values) for row in top.rows), default=0)
    mapped = layout.by_number(header, width) or {}
    there = {index: name for index, name in mapped.items() if index < width}
    if not there or not layout.is_header(layout.columns(header or _NO_HEADER, there)):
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


def _refusing_spilt_cells(table: Table) -> Iterator[Row]:
    """A separator inside a name pushes the rest of its row one column along."""
    width = max([len(table.header.values), *(index + 1 for index in table.mapped)])
    # An address may have commas of its own.
    read = (indexes for name, indexes in table.columns.items() if name not in ("venue", IGNORE))
    ends_in_a_field = any(width - 1 in indexes for indexes in read)
    for row in table.rows:
        if ends_in_a_field and any(map(str.strip, row.values[width:])):
            raise row.refusal("file.spilt-cells", width=width)
        yield row
