"""A bad row that may head the matches below it cannot be left out, or they would be misplaced."""

import re
from collections.abc import Container

from scoreline_shared.sheets.listed import Skipped
from scoreline_shared.sheets.rows import Row
from scoreline_shared.sheets.values import split_match
from scoreline_shared.team_names import team_key
from scoreline_table.imports.readers.labels import is_cup_or_friendly
from scoreline_table.imports.readers.sheet_divisions import first_of_other_teams, teams_of
from scoreline_table.imports.readers.sheet_rows import DIVISION, MatchRow

_WORDS_OF_A_NAME = 4
_LONGEST = 200
_COMPETITION = re.compile(rf"\b({DIVISION}|league|liga|ligue|section)\b", re.IGNORECASE)


def refuse_lost_headings(rows: list[MatchRow | Skipped], bad_lines: set[int]) -> None:
    matches = [each for each in rows if isinstance(each, MatchRow)] if bad_lines else []
    teams = {team for each in matches for team in teams_of(each)}
    starts = first_of_other_teams(matches)
    waiting: list[Row] = []
    for n, each in enumerate(matches):
        if teams_of(each):
            for row in waiting:
                is_above = row.tab == each.row.tab and not _names_a_team(row, teams)
                if is_above and _may_head(row, each, other_teams=n in starts):
                    raise row.refusal("import.stray-row", text=row.filled()[0])
            waiting = []
        elif each.row.line in bad_lines and each.row.line > each.table.header.line:
            waiting.append(each.row)


def _names_a_team(row: Row, teams: Container[str]) -> bool:
    return any(team_key(text) in teams or split_match(text) for text in row.filled())


def _may_head(row: Row, below: MatchRow, *, other_teams: bool) -> bool:
    """It is a name, tells of a competition, or has a figure where rounds or dates are headings."""
    cells = row.filled()
    if not 0 < len(cells) <= 2:
        return False
    text = " ".join(cells)[:_LONGEST]
    is_a_name = len(cells) == 1 and (other_teams or len(text.split()) <= _WORDS_OF_A_NAME)
    inherits = any(it.text and it.row.line < row.line for it in (below.round, below.date))
    is_when = inherits and any(map(str.isdigit, text))
    return is_a_name or is_when or is_cup_or_friendly(text) or bool(_COMPETITION.search(text))
