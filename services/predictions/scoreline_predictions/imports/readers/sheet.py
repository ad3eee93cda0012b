"""The plain picks sheet: a row for each pick."""

from scoreline_predictions.imports.listing import ListedPick, Listing
from scoreline_predictions.imports.readers.cells import are_picks, may_head_picks, read_kind
from scoreline_predictions.imports.readers.pick_columns import filled_cells, pick_in
from scoreline_predictions.imports.readers.rows import match_rows
from scoreline_predictions.imports.readers.timestamps import answer_in
from scoreline_shared.sheets.listed import Skipped
from scoreline_shared.sheets.rows import Cell, Row
from scoreline_shared.sheets.tables import Table
from scoreline_shared.sheets.values import plain

# Where a sheet has the actual score too, the pick is in the columns that say so.
_PICK_COLUMNS = (("home_pick", "away_pick"), ("pick",), ("home_score", "away_score"), ("score",))

_MARKS = ("kind", "joker", "void")

_JOKER = {"yes", "y", "x", "true", "1", "*", "joker", "ja", "\N{BLACK STAR}", "\N{CHECK MARK}"}
_NO = {"no", "n", "false", "0", "-", "nein"}


def read_sheet(table: Table, first_rows: list[Row], listing: Listing) -> None:
    predictor, kind = listing.given.predictor, listing.given.kind
    present = [each for each in _PICK_COLUMNS if table.columns.keys() >= set(each)]
    fields = max(present, key=lambda each: each[0] in table.mapped.values(), default=None)
    if fields is None:
        raise table.header.refusal("picks-file.no-pick-column")
    table.refuse_twin_columns("predictor", "home", "away", *fields)
    shown = ("pick",) if len(fields) == 1 else ("home_pick", "away_pick")
    picks = {name: table.columns[field][:1] for name, field in zip(shown, fields, strict=True)}
    listing.read(table, picks, "predictor", "match", "home", "away", "round", "timestamp", *_MARKS)
    if fields[0] in ("score", "home_score"):
        _refuse_other_scores(table, first_rows)
    columns = tuple(table.columns[field][0] for field in fields)
    for row, match in match_rows(table, table.rows, listing):
        cell = table.cell(row, "predictor")
        reason = _why_left_out(table, row, listing)
        score = None if reason else pick_in(row, columns, match)
        if score is None:
            listing.matches.pop()
            listing.skipped.append(Skipped.row(row, reason or "picks-skipped.no-pick"))
            continue
        name = predictor if predictor and not cell.text else cell.name("role.predictor")
        own_kind, joker = read_kind(table.cell(row, "kind")), _has_joker(table.cell(row, "joker"))
        answer = answer_in(table, row) if "timestamp" in table.columns else None
        listing.picks.append(ListedPick(match, name, own_kind or kind, score, joker, answer))


def _refuse_other_scores(table: Table, rows: list[Row]) -> None:
    """If those are the picks, then the column that would be read has the results."""
    filled = filled_cells(rows)
    for column in table.other_columns():
        heading = table.header.cell(column)
        if are_picks(filled[column]) and may_head_picks(heading.text):
            raise heading.refusal("cell.may-be-picks")


def _why_left_out(table: Table, row: Row, listing: Listing) -> str | None:
    if listing.passes_over(table.cell(row, "predictor").text):
        return "picks-skipped.no-player"
    if plain(table.cell(row, "kind").text) == "crowd":
        return "picks-skipped.crowd"
    # An export says here why a pick earns nothing. Once entered, it would count.
    void = table.cell(row, "void").text
    return "picks-skipped.void" if void and plain(void) not in _NO else None


def _has_joker(cell: Cell) -> bool:
    if not cell.text or plain(cell.text) in _NO:
        return False
    if plain(cell.text) not in _JOKER:
        raise cell.refusal("cell.not-a-joker")
    return True
