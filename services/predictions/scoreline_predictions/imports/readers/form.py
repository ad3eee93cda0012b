"""A row for each player and a column for each match, as Google and Microsoft Forms save them."""

from dataclasses import replace
from itertools import islice

from scoreline_predictions.imports.limits import MAX_FILE_PICKS
from scoreline_predictions.imports.listing import ListedPick, Listing, Teams
from scoreline_predictions.imports.readers.cells import (
    ACTUAL_SCORE,
    read_kind,
    without_kind,
)
from scoreline_predictions.imports.readers.columns import FIRST_NAME, SURNAME
from scoreline_predictions.imports.readers.form_questions import Question, questions_of
from scoreline_predictions.imports.readers.match_headings import match_heading
from scoreline_predictions.imports.readers.pick_columns import Filled, filled_cells, pick_in
from scoreline_predictions.imports.readers.rows import announced_round
from scoreline_predictions.imports.readers.timestamps import answer_in, timestamp_columns
from scoreline_shared.messages import Message
from scoreline_shared.names import name_key
from scoreline_shared.sheets.headings import HEADINGS, header_key, header_keys
from scoreline_shared.sheets.listed import NamedMatch, Skipped
from scoreline_shared.sheets.mapping import PICKS, UnknownColumns
from scoreline_shared.sheets.rows import Cell, Row
from scoreline_shared.sheets.tables import Table
from scoreline_shared.sheets.values import is_blank, plain, read_round
from scoreline_shared.team_names import team_key

_NO_PLAYER = header_keys(
    HEADINGS["score"],
    "date, time, kickoff, deadline, total, totals, average, points, answers, correct",
)
# What Microsoft Forms has for the name and the address of someone who did not sign in.
_NOBODY = header_keys("anonymous, anonym, anónimo, anonyme, anoniem") | {""}


def read_form(table: Table, listing: Listing) -> None:
    """Every answer is listed. Which of a player's answers counts depends on the pool's locks."""
    rows = list(islice(table.rows, MAX_FILE_PICKS + 1))
    filled = filled_cells(rows)
    names, addresses = _name_columns(table, filled)
    labels = [row for row in rows if _is_no_players(row, names)]
    if labels:
        listing.skipped += [Skipped.row(row, "picks-skipped.no-player") for row in labels]
        rows = [row for row in rows if not _is_no_players(row, names)]
        filled = filled_cells(rows)
    questions = questions_of(table, filled, listing, rows)
    if not questions:
        return
    if not names and not addresses:
        raise UnknownColumns("column.asking", cause=Message("picks-file.no-name-column"))
    listing.format = "form"
    picks = [column for question in questions for column in question.columns]
    found = {"predictor": names, "timestamp": timestamp_columns(table, filled, picks), PICKS: picks}
    listing.read(table, found, "round", "kind", "joker")
    _read_answers(table, rows, questions, names, addresses, listing)


def _read_answers(
    table: Table,
    rows: list[Row],
    questions: list[Question],
    names: list[int],
    addresses: list[int],
    listing: Listing,
) -> None:
    given = listing.given
    announced = announced_round(listing, table.titles[-1]) if table.titles else None
    matches: dict[tuple[int, int | None], NamedMatch] = {}
    senders: dict[str, Cell] = {}
    others = {name_key(row.cell(column).text) for row in rows for column in names}
    for row in rows:
        listing.check_size()
        asked = [(at, it) for at, it in enumerate(questions) if _is_answered(row, it)]
        address = next(filter(_is_given, map(row.cell, addresses)), None)
        cell, own_kind = without_kind(_name(row, names, address), listing, others)
        if not asked or listing.passes_over(cell.text):
            code = "picks-skipped.no-player" if asked else "picks-skipped.no-pick"
            listing.skipped.append(Skipped.row(row, code))
            continue
        name = cell.name("role.player")
        if address:
            _refuse_namesakes(name, address, senders)
        own_kind = read_kind(table.cell(row, "kind")) or own_kind or given.kind
        cell = table.cell(row, "round")
        number = given.round_called(cell.text) or read_round(cell) or announced or given.round
        answer = answer_in(table, row)
        joker = _joker(table.cell(row, "joker"), questions, given.teams)
        for at, question in asked:
            if (at, number) not in matches:
                matches[at, number] = question.match(table.header, number)
            match = matches[at, number]
            if score := pick_in(row, question.columns, match):
                listing.picks.append(ListedPick(match, name, own_kind, score, at == joker, answer))
    listing.matches += [matches[key] for key in sorted(matches, key=lambda key: key[0])]


def _is_answered(row: Row, question: Question) -> bool:
    return not all(is_blank(row.cell(column).text) for column in question.columns)


def _is_given(cell: Cell) -> bool:
    return header_key(cell.text) not in _NOBODY or not cell.text.isascii()


def _name_columns(table: Table, filled: Filled) -> tuple[list[int], list[int]]:
    """Those that make up a player's name, and those of e-mail addresses."""
    names: list[int] = []
    addresses = list(table.columns.get("email", []))
    for column in sorted(table.columns.get("predictor", [])):
        given = [text for text in filled[column] if header_key(text) not in _NOBODY - {""}]
        if given:
            (addresses if all("@" in text[1:] for text in given) else names).append(column)
    texts = [table.header.cell(column).text for column in names]
    first, last = (
        [it for it in names if part.search(plain(table.header.cell(it).text))]
        for part in (FIRST_NAME, SURNAME)
    )
    if len(names) == 2 and len(first) == len(last) == 1:
        names = [*first, *last]
    elif len(names) > 1:
        raise UnknownColumns("column.asking", cause=Message("picks-file.two-names", headings=texts))
    return names, [column for column in addresses if any("@" in it for it in filled[column])]


def _name(row: Row, names: list[int], address: Cell | None) -> Cell:
    """An address stands in for a missing name. The organiser must then say whose it is."""
    cells = [row.cell(column) for column in names] or [row.cell(None)]
    cell = replace(cells[0], text=" ".join(each.text for each in cells).strip())
    return cell if _is_given(cell) else address or replace(cell, text="")


def _is_no_players(row: Row, names: list[int]) -> bool:
    """Such as the row of actual results."""
    label = "".join(row.values[names[0] : names[0] + 1]) if names else ""
    label = label.strip() or row.filled()[0]
    return header_key(label) in _NO_PLAYER or ACTUAL_SCORE.search(plain(label)) is not None


def _refuse_namesakes(name: str, address: Cell, senders: dict[str, Cell]) -> None:
    """One Tom's answer would replace the other's."""
    first = senders.setdefault(name_key(name), address)
    if name_key(first.text) != name_key(address.text):
        raise address.refusal("cell.two-addresses", name=name, first=first.row.place)


def _joker(cell: Cell, questions: list[Question], teams: Teams) -> int | None:
    """The question whose match the cell names."""
    if is_blank(cell.text):
        return None
    named = match_heading(cell.text, teams)
    for at, it in enumerate(question.heading for question in questions):
        if named and team_key(f"{named.home} v {named.away}") == team_key(f"{it.home} v {it.away}"):
            return at
    raise cell.refusal("cell.not-a-match")
