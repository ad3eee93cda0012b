"""A kind of sheet: name its columns by their usual synonyms, or as a person says."""

from collections.abc import Callable, Collection, Mapping
from copy import copy

from scoreline_shared.messages import Message
from scoreline_shared.sheets.column_map import ColumnMap
from scoreline_shared.sheets.headings import LONGEST_HEADING, header_key
from scoreline_shared.sheets.mapping import IGNORE
from scoreline_shared.sheets.rows import Row

# For each field, the columns headed by one of its names: the best name first.
Columns = dict[str, list[int]]

NO_HEADER = Row(0, [])


class Layout:
    """A kind of sheet. `fields` gives each field's headings, with commas between, best first.

    `needs` is the code of a message that names the columns. `choices` are the fields that a person
    may give to a column. `is_ours` tells an export's header, to which nothing remembered applies.
    With `takes_bad_rows`, the reader gets each row that has a `fault`, in place of a refusal.
    """

    def __init__(
        self,
        fields: Mapping[str, str],
        is_header: Callable[[Columns], bool],
        needs: str,
        choices: tuple[str, ...] = (),
        is_ours: Callable[[Row], bool] = lambda _: False,
        takes_bad_rows: bool = False,
    ) -> None:
        self._headings: dict[str, tuple[str, int]] = {}
        for name, headings in fields.items():
            for rank, heading in enumerate(headings.split(",")):
                self._headings.setdefault(header_key(heading), (name, rank))
        self.is_header, self.needs, self.choices = is_header, Message(needs), choices
        self._is_ours, self.takes_bad_rows = is_ours, takes_bad_rows
        self.given = self._remembered = ColumnMap()

    def told(self, given: Collection[str], remembered: Collection[str] = ()) -> "Layout":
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
        placed = None if told.has_headings else told.placed(NO_HEADER)
        if not placed or header:
            return placed
        if told is self._remembered and max(placed) != width - 1:
            return None
        return {width - 1: IGNORE} | placed

    def rank(self, row: Row) -> int:
        """How much of a header the row is. One word alone is a title."""
        mapped = self.mapped(row)
        if mapped is None or self.given.headless or not (mapped or len(row.filled()) > 1):
            return 0
        columns = self.columns(row, mapped)
        return len(columns) if self.is_header(columns) else 0
