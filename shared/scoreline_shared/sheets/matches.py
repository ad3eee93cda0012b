"""Which match a row is about: in a home and an away column, or in one as "Arsenal v Stoke"."""

import re
from dataclasses import replace

from scoreline_shared.sheets.headings import header_key
from scoreline_shared.sheets.layout import Columns
from scoreline_shared.sheets.rows import Cell, Row
from scoreline_shared.sheets.tables import Table
from scoreline_shared.sheets.values import is_score, split_match

_TOTAL = re.compile(r"(grand|sub|season)?(totals?|sum|summe|gesamt|average)(goals|points)?")


def has_sides(columns: Columns) -> bool:
    return "home" in columns and "away" in columns


def side_cells(table: Table, row: Row) -> tuple[Cell, Cell]:
    """Home and away. Both are empty for a row that names no match."""
    if has_sides(table.columns):
        return table.cell(row, "home"), table.cell(row, "away")
    cells = [row.cell(column) for column in table.columns["match"]]
    for cell in cells:
        if sides := split_match(cell.text):
            return replace(cell, text=sides[0]), replace(cell, text=sides[1])
    if cells[0].text:
        raise cells[0].refusal("cell.not-a-match")
    return cells[0], cells[0]


def is_totals(table: Table, row: Row) -> bool:
    """A row that starts with a word such as "Total". A team or a player may be called that too."""
    if has_sides(table.columns):
        sides = (table.cell(row, side).text for side in ("home", "away"))
        names_two = all(any(map(str.isalpha, side)) for side in sides)
        if names_two or is_score(table.cell(row, "score").text):
            return False
    elif any(split_match(row.cell(column).text) for column in table.columns["match"]):
        return False
    return _TOTAL.fullmatch(header_key(row.filled()[0])) is not None
