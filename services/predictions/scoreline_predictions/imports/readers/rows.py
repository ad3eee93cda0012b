"""The rows of a sheet that name a match."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from scoreline_predictions.imports.listing import Listing
from scoreline_predictions.imports.readers.cells import is_outcome
from scoreline_shared.sheets.headings import header_key
from scoreline_shared.sheets.listed import NamedMatch, Skipped
from scoreline_shared.sheets.matches import has_sides, is_totals, side_cells
from scoreline_shared.sheets.rows import Cell, Row
from scoreline_shared.sheets.tables import Table
from scoreline_shared.sheets.values import (
    is_blank,
    is_score,
    read_round,
    round_heading,
    split_match,
)


def filled_cells(rows: Iterable[Row]) -> dict[int, set[str]]:
    """The different texts in each column."""
    filled: dict[int, set[str]] = defaultdict(set)
    for row in rows:
        for column, value in enumerate(row.values):
            if value and value not in filled[column] and not is_blank(value):
                filled[column].add(value.strip())
    return filled


def note_outcomes(listing: Listing, column: Iterable[tuple[Cell, NamedMatch]]) -> None:
    """If the column says only who wins, that is why the file may turn out to have no picks."""
    given = [(cell, match) for cell, match in column if not is_blank(cell.text)]
    if not listing.why_empty and given and all(is_outcome(it.text, match) for it, match in given):
        listing.why_empty = given[0][0].refusal("cell.outcome-only")


def names_a_match(table: Table, row: Row) -> bool:
    if has_sides(table.columns):
        sides = [table.cell(row, side).text for side in ("home", "away")]
        return all(sides) and "bye" not in map(header_key, sides)
    return any(split_match(row.cell(column).text) for column in table.columns["match"])


def announced_round(listing: Listing, row: Row) -> int | None:
    """Of a row such as "Week 3" or "Quarter-finals"."""
    filled = row.filled() if listing.round_names else []
    return (len(filled) == 1 and listing.round_called(filled[0].rstrip(": "))) or round_heading(row)


def match_rows(
    table: Table, rows: Iterable[Row], listing: Listing, round_number: int | None
) -> Iterator[tuple[Row, NamedMatch]]:
    """Totals and notes are skipped. A row such as "Week 3" gives the round of those below it."""
    if table.titles and "round" not in table.columns:
        round_number = announced_round(listing, table.titles[-1]) or round_number
    for row in rows:
        listing.check_size()
        if heading := announced_round(listing, row):
            round_number = heading
        elif is_totals(table, row):
            listing.skipped.append(Skipped.row(row, "picks-skipped.totals"))
        elif names_a_match(table, row) or _has_a_pick(table, row):
            home, away = side_cells(table, row)
            teams = home.name("role.home-team"), away.name("role.away-team")
            cell = table.cell(row, "round")
            number = listing.round_called(cell.text) or read_round(cell) or round_number
            listing.matches.append(NamedMatch(row.line, row.place, *teams, number))
            yield row, listing.matches[-1]
        else:
            listing.skipped.append(Skipped.row(row, "picks-skipped.no-match"))


def _has_a_pick(table: Table, row: Row) -> bool:
    """Then a missing team is a fault to name, for skipping the row would lose the pick."""
    is_named = table.cell(row, "predictor").text and len(row.filled()) > 3
    return bool(is_named) or any(map(is_score, row.filled()))
