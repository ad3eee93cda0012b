"""The plain picks sheet: a row for each pick."""

from scoreline_predictions.imports.listing import ListedPick, Listing
from scoreline_predictions.imports.readers.cells import read_kind, read_pick
from scoreline_predictions.imports.readers.rows import match_rows
from scoreline_predictions.pools.models import Kind
from scoreline_shared.sheets.listed import NamedMatch, Skipped
from scoreline_shared.sheets.rows import Cell, Row
from scoreline_shared.sheets.tables import Table
from scoreline_shared.sheets.values import Score, plain, read_goals

# Where a sheet has the actual score too, the pick is in the columns that say so.
_PICK_COLUMNS = (("home_pick", "away_pick"), ("pick",), ("home_score", "away_score"), ("score",))

_MARKS = ("kind", "joker", "void")

_JOKER = {"yes", "y", "x", "true", "1", "*", "joker", "ja", "\N{BLACK STAR}", "\N{CHECK MARK}"}
_NO = {"no", "n", "false", "0", "-", "nein"}


def read_sheet(
    table: Table,
    listing: Listing,
    predictor: str | None,
    kind: Kind | None,
    round_number: int | None,
) -> None:
    present = [each for each in _PICK_COLUMNS if table.columns.keys() >= set(each)]
    fields = max(present, key=lambda each: each[0] in table.mapped.values(), default=None)
    if fields is None:
        raise table.header.refusal("picks-file.no-pick-column")
    table.refuse_twin_columns("predictor", "home", "away", *fields)
    shown = ("pick",) if len(fields) == 1 else ("home_pick", "away_pick")
    picks = {name: table.columns[field][:1] for name, field in zip(shown, fields, strict=True)}
    listing.read(table, picks, "predictor", "match", "home", "away", "round", *_MARKS)
    for row, match in match_rows(table, table.rows, listing, round_number):
        cell = table.cell(row, "predictor")
        reason = _why_left_out(table, row, listing)
        score = None if reason else _score(table, row, fields, match)
        if score is None:
            listing.matches.pop()
            listing.skipped.append(Skipped.row(row, reason or "picks-skipped.no-pick"))
            continue
        name = predictor if predictor and not cell.text else cell.name("role.predictor")
        own_kind, joker = read_kind(table.cell(row, "kind")), _has_joker(table.cell(row, "joker"))
        listing.picks.append(ListedPick(match, name, own_kind or kind, score, joker))


def _why_left_out(table: Table, row: Row, listing: Listing) -> str | None:
    if listing.passes_over(table.cell(row, "predictor").text):
        return "picks-skipped.no-player"
    if plain(table.cell(row, "kind").text) == "crowd":
        return "picks-skipped.crowd"
    # An export says here why a pick earns nothing. Once entered, it would count.
    void = table.cell(row, "void").text
    return "picks-skipped.void" if void and plain(void) not in _NO else None


def _score(table: Table, row: Row, fields: tuple[str, ...], match: NamedMatch) -> Score | None:
    cells = [table.cell(row, field) for field in fields]
    return read_goals(*cells) if len(cells) == 2 else read_pick(cells[0], match)


def _has_joker(cell: Cell) -> bool:
    if not cell.text or plain(cell.text) in _NO:
        return False
    if plain(cell.text) not in _JOKER:
        raise cell.refusal("cell.not-a-joker")
    return True
