"""The cells that hold one pick: a score, or the two sides' goals."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from scoreline_predictions.imports.readers.cells import read_pick
from scoreline_shared.sheets.listed import NamedMatch
from scoreline_shared.sheets.mapping import IGNORE
from scoreline_shared.sheets.rows import Row
from scoreline_shared.sheets.tables import Table
from scoreline_shared.sheets.values import Score, is_blank, is_score, read_goals, whole_number

# The different texts in each column.
Filled = dict[int, set[str]]
# One column, or the home side's and the away side's.
PickColumns = tuple[int, ...]

# A dash or a colon counts as blank.
_BETWEEN_GOALS = {"x", "X", "\N{MULTIPLICATION SIGN}"}


def filled_cells(rows: Iterable[Row]) -> Filled:
    filled: Filled = defaultdict(set)
    for row in rows:
        for column, value in enumerate(row.values):
            if value and value not in filled[column] and not is_blank(value):
                filled[column].add(value.strip())
    return filled


def pick_in(row: Row, columns: PickColumns, match: NamedMatch) -> Score | None:
    cells = [row.cell(column) for column in columns]
    return read_goals(*cells) if len(cells) == 2 else read_pick(cells[0], match)


def hold_goals(texts: Collection[str]) -> bool:
    """Half will do, so that a slip is named and does not hide its column."""
    numbers = sum(whole_number(text) is not None for text in texts)
    return 2 * numbers >= len(texts) > 0 and not any(map(is_score, texts))


def column_after(column: int, filled: Filled) -> int:
    """People give the dash between the goals a column of its own."""
    return column + 2 if filled[column + 1] <= _BETWEEN_GOALS else column + 1


def columns_under(table: Table, column: int, filled: Filled) -> PickColumns:
    """A heading over goals is merged with the cells to its right, or is repeated in them."""
    away = column_after(column, filled)
    is_free = all(
        table.heading(each) in ("", table.heading(column)) for each in range(column + 1, away + 1)
    )
    is_pair = is_free and hold_goals(filled[column]) and hold_goals(filled[away])
    return (column, away) if is_pair and away not in table.columns.get(IGNORE, ()) else (column,)
