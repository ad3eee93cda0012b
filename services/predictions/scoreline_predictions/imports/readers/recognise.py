"""Tell a file's layout from its content, and read it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from scoreline_predictions.imports.listing import Given, Listing
from scoreline_predictions.imports.readers.columns import LAYOUT, lists_matches
from scoreline_predictions.imports.readers.form import read_form
from scoreline_predictions.imports.readers.grid import is_grid, read_grid
from scoreline_predictions.imports.readers.pasted import is_pasted, read_pasted
from scoreline_predictions.imports.readers.rows import limiting_matches
from scoreline_predictions.imports.readers.sheet import read_sheet
from scoreline_predictions.imports.readers.two_rows import with_one_header
from scoreline_shared.messages import Message
from scoreline_shared.problems import InvalidFile, InvalidInput
from scoreline_shared.sheets.delimited import check_lines
from scoreline_shared.sheets.layout import Layout
from scoreline_shared.sheets.mapping import IGNORE, PICKS, Sample, column_options
from scoreline_shared.sheets.rows import Row
from scoreline_shared.sheets.tables import Table, kept_whole, text_table, workbook_tables
from scoreline_shared.sheets.text import decode
from scoreline_shared.sheets.top_rows import sample_of
from scoreline_shared.sheets.values import read_round
from scoreline_shared.sheets.workbook import is_workbook

_ROWS_TO_JUDGE_BY = 50


def read_picks(data: bytes, given: Given | None = None) -> Listing:
    given = given or Given()
    listing, predictor = Listing(given), given.predictor
    layout = LAYOUT.knowing(given.teams).told(given.columns, given.remembered_columns)
    if is_workbook(data):
        return _read_tables(workbook_tables(data, layout, listing.notes), layout, listing)
    check_lines(data)
    text, listing.notes = decode(data, given.encoding, given.zone)
    are_lines = not layout.given.pairs and is_pasted(text)
    try:
        # Columns that are remembered by their numbers would fit any lines that have commas.
        table = text_table(text, LAYOUT if predictor and are_lines else layout)
    except InvalidFile:
        if predictor and not layout.given.pairs:
            read_pasted(text, listing, predictor)
            if listing.picks or "," not in text:
                return _not_empty(listing)
        elif are_lines:
            raise InvalidInput.at("predictor", "picks-file.no-predictor") from None
        raise
    return _read_tables([table], layout, listing)


def _read_tables(tables: Iterable[Table], layout: Layout, listing: Listing) -> Listing:
    forms = []
    for table in tables:
        if lists_matches(table.columns):
            _read_table(table, layout, listing)
        else:
            forms.append(table)
    # Beside a grid, such a tab is likely to be the same picks turned on their side.
    if listing.picks:
        listing.notes += [Message("picks-note.tab", tab=it.header.tab or "") for it in forms]
    else:
        for table in forms:
            _read_table(table, layout, listing)
    return _not_empty(listing)


def _read_table(found: Table, layout: Layout, listing: Listing) -> None:
    """A refusal carries the top of the sheet, as the cause may be a column taken for another."""
    top, is_first = list(islice(found.rows, _ROWS_TO_JUDGE_BY)), not listing.picks
    table, rows, listing.columns = found, top, {}
    try:
        if not listing.given.predictor:
            table, rows = with_one_header(table, rows, layout)
        every_row = limiting_matches(table, chain(rows, table.rows))
        table = _with_its_round(replace(table, rows=every_row), rows)
        if not lists_matches(table.columns):
            read_form(kept_whole(table), listing)
        elif listing.given.predictor or not is_grid(table, rows):
            read_sheet(table, rows, listing)
        else:
            read_grid(kept_whole(table), listing)
    except InvalidFile as problem:
        sheet = _sample(found, top, listing.columns or table.columns)
        raise problem.adding(sheet=sheet.model_dump()) from None
    if is_first:
        listing.sheet = _sample(found, top, listing.columns or table.columns)
        listing.mapped = _to_remember(found) if found.mapped else None


def _with_its_round(table: Table, rows: list[Row]) -> Table:
    """A column headed "Runde" may hold the names of a cup's rounds."""
    if "round" in table.columns or "likely_round" not in table.columns:
        return table
    with suppress(InvalidFile):
        numbers = [read_round(table.cell(row, "likely_round")) for row in rows]
        if any(numbers):
            columns = dict(table.columns)
            columns["round"] = columns.pop("likely_round")
            return replace(table, columns=columns)
    return table


def _sample(table: Table, rows: list[Row], columns: dict[str, list[int]]) -> Sample:
    shown = {name: it for name, it in columns.items() if name in (*LAYOUT.choices, IGNORE)}
    return sample_of(table.header if table.header.filled() else None, rows, shown, LAYOUT.choices)


def _to_remember(table: Table) -> tuple[str, ...]:
    """Not this week's matches or players, nor a score that is the pick for want of another.

    Nor that timestamps were left out, or next week's late answers would count too.
    """
    usual = LAYOUT.columns(table.header)
    known = {i: name for name, indexes in usual.items() if name != PICKS for i in indexes}
    has_a_pick = usual.keys() & {"pick", "home_pick"}

    def is_needless(index: int, name: str) -> bool:
        if name == PICKS:
            return index not in known
        if name == IGNORE:
            return known.get(index) == "timestamp"
        return not has_a_pick and known.get(index) == name.replace("pick", "score") != name

    fields = {i: name for i, name in table.mapped.items() if not is_needless(i, name)}
    return tuple(column_options(table.header.values, fields))


def _not_empty(listing: Listing) -> Listing:
    if not listing.picks:
        problem = listing.why_empty or InvalidFile("picks-file.no-picks")
        raise problem.adding(sheet=listing.sheet.model_dump()) if listing.sheet else problem
    return listing
