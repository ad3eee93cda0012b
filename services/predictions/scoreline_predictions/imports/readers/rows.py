"""The rows of a sheet that name a match."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from scoreline_predictions.imports.limits import MAX_MATCH_TEXTS
from scoreline_predictions.imports.listing import Listing, Teams
from scoreline_predictions.imports.readers.cells import is_outcome
from scoreline_predictions.imports.readers.match_headings import match_heading, says_versus
from scoreline_shared.problems import LimitExceeded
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
from scoreline_shared.team_names import team_key


def note_outcomes(listing: Listing, column: Iterable[tuple[Cell, NamedMatch]]) -> None:
    """If the column says only who wins, that is why the file may turn out to have no picks."""
    given = [(cell, match) for cell, match in column if not is_blank(cell.text)]
    if not listing.why_empty and given and all(is_outcome(it.text, match) for it, match in given):
        listing.why_empty = given[0][0].refusal("cell.outcome-only")


def limiting_matches(table: Table, rows: Iterable[Row]) -> Iterator[Row]:
    columns = [] if has_sides(table.columns) else table.columns.get("match", [])
    texts: set[str] = set()
    for row in rows:
        texts.update(text for column in columns for text in row.values[column : column + 1])
        if len(texts) > MAX_MATCH_TEXTS:
            raise LimitExceeded("picks-file.too-many-matches", limit=MAX_MATCH_TEXTS)
        yield row


def names_a_match(table: Table, row: Row, teams: Teams) -> bool:
    if has_sides(table.columns):
        sides = [table.cell(row, side).text for side in ("home", "away")]
        return all(sides) and "bye" not in map(header_key, sides)
    return any(_two_teams(row.cell(column).text, teams) for column in table.columns["match"])


def team_cells(table: Table, row: Row, teams: Teams) -> tuple[Cell, Cell]:
    for cell in map(row.cell, () if has_sides(table.columns) else table.columns["match"]):
        if sides := _two_teams(cell.text, teams):
            return replace(cell, text=sides[0]), replace(cell, text=sides[1])
    return side_cells(table, row)


@lru_cache(maxsize=4096)
def _two_teams(text: str, teams: Teams) -> tuple[str, str] | None:
    """Of "Oak v Elm". What a form's heading may have, such as a number, needs known teams."""
    sides = split_match(text)
    if sides and teams >= set(map(team_key, sides)):
        return sides
    found = match_heading(text, teams)
    is_known = found and teams >= {team_key(found.home), team_key(found.away)}
    if found and (is_known or (says_versus(text) and not sides)):
        return found.home, found.away
    return sides


def announced_round(listing: Listing, row: Row) -> int | None:
    """Of a row such as "Week 3" or "Quarter-finals"."""
    filled = row.filled() if listing.given.round_names else []
    return (
        len(filled) == 1 and listing.given.round_called(filled[0].rstrip(": "))
    ) or round_heading(row)


def match_rows(
    table: Table, rows: Iterable[Row], listing: Listing
) -> Iterator[tuple[Row, NamedMatch]]:
    """Totals and notes are skipped. A row such as "Week 3" gives the round of those below it."""
    round_number, teams = listing.given.round, listing.given.teams
    if table.titles and "round" not in table.columns:
        round_number = announced_round(listing, table.titles[-1]) or round_number
    for row in rows:
        listing.check_size()
        if heading := announced_round(listing, row):
            round_number = heading
        elif is_totals(table, row):
            listing.skipped.append(Skipped.row(row, "picks-skipped.totals"))
        elif names_a_match(table, row, teams) or _has_a_pick(table, row):
            home, away = team_cells(table, row, teams)
            names = home.name("role.home-team"), away.name("role.away-team")
            cell = table.cell(row, "round")
            number = listing.given.round_called(cell.text) or read_round(cell) or round_number
            listing.matches.append(NamedMatch(row.line, row.place, *names, number))
            yield row, listing.matches[-1]
        else:
            listing.skipped.append(Skipped.row(row, "picks-skipped.no-match"))


def _has_a_pick(table: Table, row: Row) -> bool:
    """Then a missing team is a fault to name, for skipping the row would lose the pick."""
    is_named = table.cell(row, "predictor").text and len(row.filled()) > 3
    return bool(is_named) or any(map(is_score, row.filled()))
