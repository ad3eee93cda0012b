"""A row for each player and a column for each match, as Google and Microsoft Forms save them."""

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import islice

from scoreline_predictions.imports.limits import MAX_FILE_PICKS
from scoreline_predictions.imports.listing import Answer, ListedPick, Listing
from scoreline_predictions.imports.readers.cells import (
    ABOUT_THE_MATCH,
    ACTUAL_SCORE,
    are_goals,
    may_be_a_pick,
    read_kind,
    read_pick,
    without_kind,
)
from scoreline_predictions.imports.readers.columns import FIRST_NAME, SURNAME
from scoreline_predictions.imports.readers.match_headings import (
    MatchHeading,
    match_heading,
    team_of_goals,
)
from scoreline_predictions.imports.readers.rows import announced_round, filled_cells, note_outcomes
from scoreline_predictions.pools.models import Kind
from scoreline_shared.messages import Message
from scoreline_shared.names import name_key
from scoreline_shared.sheets.headings import HEADINGS, header_key, header_keys
from scoreline_shared.sheets.listed import NamedMatch, Skipped
from scoreline_shared.sheets.mapping import IGNORE, PICKS, UnknownColumns
from scoreline_shared.sheets.rows import Cell, Row
from scoreline_shared.sheets.tables import Table
from scoreline_shared.sheets.values import Score, is_blank, is_score, plain, read_goals, read_round

Filled = dict[int, set[str]]

_NO_PLAYER = header_keys(
    HEADINGS["score"],
    HEADINGS["date"],
    "time, kickoff, deadline, total, totals, average, points, answers, correct",
)
# What Microsoft Forms has for the name and the address of someone who did not sign in.
_NOBODY = header_keys("anonymous, anonym, anónimo, anonyme, anoniem") | {""}


@dataclass(frozen=True, slots=True)
class _Question:
    heading: MatchHeading
    # One, or the home side's and the away side's.
    columns: tuple[int, ...]

    def match(self, header: Row, number: int | None) -> NamedMatch:
        cell = header.cell(self.columns[0])
        home = replace(cell, text=self.heading.home).name("role.home-team")
        away = replace(cell, text=self.heading.away).name("role.away-team")
        return NamedMatch(header.line, header.place, home, away, self.heading.round or number)

    def score(self, row: Row, match: NamedMatch) -> Score | None:
        cells = [row.cell(column) for column in self.columns]
        return read_goals(*cells) if len(cells) == 2 else read_pick(cells[0], match)


def read_form(table: Table, listing: Listing, kind: Kind | None, round_number: int | None) -> None:
    """Every answer is listed. Which of a player's answers counts depends on the pool's locks."""
    rows = list(islice(table.rows, MAX_FILE_PICKS + 1))
    filled = filled_cells(rows)
    names, addresses = _name_columns(table, filled)
    labels = [row for row in rows if _is_no_players(row, names)]
    if labels:
        listing.skipped += [Skipped.row(row, "picks-skipped.no-player") for row in labels]
        rows = [row for row in rows if not _is_no_players(row, names)]
        filled = filled_cells(rows)
    questions = _questions(table, filled, listing, rows)
    if not questions:
        return
    if not names and not addresses:
        raise UnknownColumns("column.asking", cause=Message("picks-file.no-name-column"))
    if table.titles:
        round_number = announced_round(listing, table.titles[-1]) or round_number
    listing.format = "form"
    picks = [column for question in questions for column in question.columns]
    listing.read(table, {"predictor": names, PICKS: picks}, "timestamp", "round", "kind", "joker")
    matches: dict[tuple[int, int | None], NamedMatch] = {}
    senders: dict[str, Cell] = {}
    others = filled[names[0]] if names else set()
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
        own_kind = read_kind(table.cell(row, "kind")) or own_kind or kind
        cell = table.cell(row, "round")
        number = listing.round_called(cell.text) or read_round(cell) or round_number
        stamps = (row.cell(column) for column in table.columns.get("timestamp", []))
        answer = Answer(row, next((it for it in stamps if it.text), None))
        joker = _joker(table.cell(row, "joker"), questions)
        for at, question in asked:
            if (at, number) not in matches:
                matches[at, number] = question.match(table.header, number)
            match = matches[at, number]
            if score := question.score(row, match):
                listing.picks.append(ListedPick(match, name, own_kind, score, at == joker, answer))
    listing.matches += [matches[key] for key in sorted(matches, key=lambda key: key[0])]


def _is_answered(row: Row, question: _Question) -> bool:
    return not all(is_blank(row.cell(column).text) for column in question.columns)


def _is_given(cell: Cell) -> bool:
    return header_key(cell.text) not in _NOBODY or not cell.text.isascii()


def _name_columns(table: Table, filled: Filled) -> tuple[list[int], list[int]]:
    """Those that make up a player's name, and those of e-mail addresses."""
    names, addresses = [], list(table.columns.get("email", []))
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


def _joker(cell: Cell, questions: list[_Question]) -> int | None:
    """The question whose match the cell names."""
    if is_blank(cell.text):
        return None
    named = match_heading(cell.text)
    for at, question in enumerate(questions):
        if named and (named.home, named.away) == (question.heading.home, question.heading.away):
            return at
    raise cell.refusal("cell.not-a-match")


def _questions(table: Table, filled: Filled, listing: Listing, rows: list[Row]) -> list[_Question]:
    """A match's column that has no score in it asks for something else, such as a scorer."""
    header, questions = table.header, []
    halves: dict[MatchHeading, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    columns = sorted({*table.columns[PICKS], *table.other_columns()})
    headings = {column: match_heading(header.cell(column).text) for column in columns}
    for column, heading in headings.items():
        texts, beside = filled[column], column + 1
        if heading is None:
            if 2 * sum(map(is_score, texts)) > len(texts):
                raise header.cell(column).refusal("cell.not-a-match")
        elif not heading.asks_for_the_pick:
            continue
        elif any(map(may_be_a_pick, texts)):
            questions.append(_Question(heading, (column,)))
        elif heading.side is not None:
            halves[replace(heading, side=None)][heading.side].append(column)
        elif _may_be_goals(texts) and not header.cell(beside).text and are_goals(filled[beside]):
            if beside not in table.columns.get(IGNORE, ()):
                questions.append(_Question(heading, (column, beside)))
        elif texts:
            match = NamedMatch(header.line, header.place, heading.home, heading.away, None)
            note_outcomes(listing, [(row.cell(column), match) for row in rows])
    for heading, (homes, aways) in halves.items():
        if any(_may_be_goals(filled[column]) for column in (*homes, *aways)):
            if len(homes) != len(aways):
                raise header.cell(max(homes + aways)).refusal("cell.one-side")
            questions += [_Question(heading, pair) for pair in zip(homes, aways, strict=True)]
    teams = [column for column in table.columns[PICKS] if not headings[column]]
    if not questions and teams:
        return _team_by_team(header, [it for it in columns if not headings[it]], teams, filled)
    return sorted(questions, key=lambda question: min(question.columns))


def _may_be_goals(texts: set[str]) -> bool:
    return any(are_goals([text]) for text in texts)


def _team_by_team(
    header: Row, columns: list[int], teams: list[int], filled: Filled
) -> list[_Question]:
    """Each two columns side by side, such as "Arsenal" and "Chelsea", are a match."""
    sides = [
        column
        for column in columns
        if column in teams
        or (are_goals(filled[column]) and not ABOUT_THE_MATCH.search(plain(header.values[column])))
    ]
    if not any(_may_be_goals(filled[column]) for column in teams):
        return []
    questions = []
    for at in range(0, len(sides), 2):
        home = sides[at]
        if sides[at + 1 : at + 2] != [home + 1]:
            raise header.cell(home).refusal("cell.one-side")
        names = [team_of_goals(header.cell(column).text) for column in (home, home + 1)]
        questions.append(_Question(MatchHeading(names[0], names[1]), (home, home + 1)))
    return questions
