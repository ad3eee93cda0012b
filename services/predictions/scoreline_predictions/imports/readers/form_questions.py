"""Which columns of a form ask for which match's score."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from scoreline_predictions.imports.listing import Listing
from scoreline_predictions.imports.readers.cells import (
    ABOUT_THE_MATCH,
    are_goals,
    is_draw_and_winner,
    may_be_a_pick,
    read_pick,
)
from scoreline_predictions.imports.readers.match_headings import (
    MatchHeading,
    match_headings,
    team_of_goals,
)
from scoreline_predictions.imports.readers.rows import note_outcomes
from scoreline_shared.sheets.listed import NamedMatch
from scoreline_shared.sheets.mapping import IGNORE, PICKS
from scoreline_shared.sheets.rows import Row
from scoreline_shared.sheets.tables import Table
from scoreline_shared.sheets.values import Score, is_score, plain, read_goals

Filled = dict[int, set[str]]


@dataclass(frozen=True, slots=True)
class Question:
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


def questions_of(table: Table, filled: Filled, listing: Listing, rows: list[Row]) -> list[Question]:
    """A match's column that has no score in it asks for something else, such as a scorer."""
    header, questions, halves = table.header, [], []
    columns = sorted({*table.columns.get(PICKS, ()), *table.other_columns()})
    headings = match_headings({column: header.cell(column).text for column in columns})
    for column, heading in headings.items():
        texts = filled[column]
        if heading is None and 2 * sum(map(is_score, texts)) > len(texts):
            raise header.cell(column).refusal("cell.not-a-match")
        if heading is None or not heading.asks_for_the_pick:
            continue
        if heading.side is not None and not any(map(is_score, texts)):
            halves.append(Question(heading, (column,)))
        elif _spans_two_cells(table, column, filled):
            questions.append(Question(heading, (column, column + 1)))
        elif any(may_be_a_pick(text) or is_draw_and_winner(text) for text in texts):
            questions.append(Question(heading, (column,)))
        elif texts:
            match = NamedMatch(header.line, header.place, heading.home, heading.away, None)
            note_outcomes(listing, [(row.cell(column), match) for row in rows])
    questions += _paired(header, halves, filled)
    teams = [column for column in table.columns.get(PICKS, ()) if not headings[column]]
    if not questions and teams:
        return _team_by_team(header, [it for it in columns if not headings[it]], teams, filled)
    return sorted(questions, key=lambda question: min(question.columns))


def _spans_two_cells(table: Table, column: int, filled: Filled) -> bool:
    beside = column + 1
    is_free = table.heading(beside) in (
        "",
        table.heading(column),
    ) and beside not in table.columns.get(IGNORE, ())
    is_free &= not any(map(is_score, filled[column]))
    return is_free and _may_be_goals(filled[column]) and _may_be_goals(filled[beside])


def _paired(header: Row, halves: list[Question], filled: Filled) -> Iterator[Question]:
    """From the columns that each have one side's goals."""
    sides: dict[MatchHeading, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for half in halves:
        sides[replace(half.heading, side=None)][half.heading.side or 0].extend(half.columns)
    for heading, (homes, aways) in sides.items():
        if any(_may_be_goals(filled[column]) for column in (*homes, *aways)):
            if len(homes) != len(aways):
                raise header.cell(max(homes + aways)).refusal("cell.one-side")
            yield from (Question(heading, pair) for pair in zip(homes, aways, strict=True))


def _may_be_goals(texts: set[str]) -> bool:
    return any(are_goals([text]) for text in texts)


def _team_by_team(
    header: Row, columns: list[int], teams: list[int], filled: Filled
) -> list[Question]:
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
        questions.append(Question(MatchHeading(names[0], names[1]), (home, home + 1)))
    return questions
