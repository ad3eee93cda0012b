"""Which columns of a form ask for which match's score."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest

from scoreline_predictions.imports.listing import Listing, Teams
from scoreline_predictions.imports.readers.cells import (
    ABOUT_THE_MATCH,
    are_picks,
    is_pick_in_words,
    may_be_a_pick,
)
from scoreline_predictions.imports.readers.match_headings import (
    MatchHeading,
    match_headings,
    team_of_goals,
)
from scoreline_predictions.imports.readers.pick_columns import (
    Filled,
    PickColumns,
    column_after,
    columns_under,
    hold_goals,
)
from scoreline_predictions.imports.readers.rows import note_outcomes
from scoreline_shared.sheets.listed import NamedMatch
from scoreline_shared.sheets.mapping import PICKS
from scoreline_shared.sheets.rows import Row
from scoreline_shared.sheets.tables import Table
from scoreline_shared.sheets.values import is_score, plain


@dataclass(frozen=True, slots=True)
class Question:
    heading: MatchHeading
    columns: PickColumns

    def match(self, header: Row, number: int | None) -> NamedMatch:
        cell = header.cell(self.columns[0])
        home = replace(cell, text=self.heading.home).name("role.home-team")
        away = replace(cell, text=self.heading.away).name("role.away-team")
        return NamedMatch(header.line, header.place, home, away, self.heading.round or number)


def questions_of(table: Table, filled: Filled, listing: Listing, rows: list[Row]) -> list[Question]:
    """A match's column that has no score in it asks for something else, such as a scorer."""
    header, questions, halves = table.header, [], []
    columns = sorted({*table.columns.get(PICKS, ()), *table.other_columns()})
    teams = listing.given.teams
    headings = match_headings({column: header.cell(column).text for column in columns}, teams)
    for column, heading in headings.items():
        texts = filled[column]
        if heading is None and are_picks(texts):
            raise header.cell(column).refusal("cell.no-match-above")
        if heading is None or not heading.asks_for_the_pick:
            continue
        under = columns_under(table, column, filled)
        if heading.side is not None and not any(map(is_score, texts)):
            halves.append(Question(heading, (column,)))
        elif len(under) == 2 or any(may_be_a_pick(it) or is_pick_in_words(it) for it in texts):
            questions.append(Question(heading, under))
        elif texts:
            match = NamedMatch(header.line, header.place, heading.home, heading.away, None)
            note_outcomes(listing, [(row.cell(column), match) for row in rows])
    questions += _paired(header, halves, filled)
    named = [column for column in table.columns.get(PICKS, ()) if not headings[column]]
    if not questions and any(hold_goals(filled[column]) for column in named):
        others = [it for it in columns if not headings[it] and _may_be_a_teams(header, it, filled)]
        return _team_by_team(header, sorted({*named, *others}), filled, teams)
    return sorted(questions, key=lambda question: min(question.columns))


def _paired(header: Row, halves: list[Question], filled: Filled) -> Iterator[Question]:
    """From the columns that each have one side's goals."""
    sides: dict[MatchHeading, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for half in halves:
        sides[replace(half.heading, side=None)][half.heading.side or 0].extend(half.columns)
    for heading, (homes, aways) in sides.items():
        if any(hold_goals(filled[column]) for column in (*homes, *aways)):
            if len(homes) != len(aways):
                raise header.cell(max(homes + aways)).refusal("cell.one-side")
            yield from (Question(heading, pair) for pair in zip(homes, aways, strict=True))


def _may_be_a_teams(header: Row, column: int, filled: Filled) -> bool:
    return hold_goals(filled[column]) and not ABOUT_THE_MATCH.search(plain(header.values[column]))


def _team_by_team(header: Row, sides: list[int], filled: Filled, teams: Teams) -> list[Question]:
    """Each two columns side by side, such as "Arsenal" and "Chelsea", are a match."""
    questions = []
    for home, away in zip_longest(sides[::2], sides[1::2]):
        if away not in (home + 1, column_after(home, filled)):
            raise header.cell(home).refusal("cell.one-side")
        names = [team_of_goals(header.cell(column).text, teams) for column in (home, away)]
        questions.append(Question(MatchHeading(names[0], names[1]), (home, away)))
    return questions
