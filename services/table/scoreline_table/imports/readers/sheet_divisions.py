"""A division's heading may be any name. It is told by the teams, which never meet those above."""

from bisect import bisect
from collections import Counter
from dataclasses import replace
from itertools import accumulate

from scoreline_shared.sheets.listed import Skipped
from scoreline_shared.sheets.rows import Cell, Row
from scoreline_shared.team_names import team_key
from scoreline_table.imports.readers.sheet_rows import MatchRow, only_cell

_LONGEST_NAME = 60


def with_named_divisions(
    read: list[MatchRow | Skipped], rows: list[Row]
) -> list[MatchRow | Skipped]:
    """`read` is what was made of one table's `rows`. Those that prove to be headings leave it."""
    unread = {_line(it) for it in read if _is_unread(it)}
    names = [name for row in rows if row.line in unread and (name := _name_in(row))]
    matches = [it for it in read if isinstance(it, MatchRow) and it.row.line not in unread]
    if not (names and matches) or "division" in matches[0].table.columns:
        return read
    headings = sorted(_headings(matches, names), key=lambda it: it.row.line)
    lines = [it.row.line for it in headings]

    def placed(each: MatchRow) -> MatchRow:
        above = bisect(lines, each.row.line)
        # A heading that was known by its words may stand between the two.
        if not above or (each.division.text and each.division.row.line > lines[above - 1]):
            return each
        return replace(each, division=headings[above - 1])

    taken = set(lines)
    return [placed(it) if isinstance(it, MatchRow) else it for it in read if _line(it) not in taken]


def teams_of(each: MatchRow) -> list[str]:
    names = each.home.text, each.away.text
    return [team_key(name) for name in names] if all(names) and not each.problem else []


def first_of_other_teams(matches: list[MatchRow]) -> set[int]:
    """The places in the list from which on no earlier team plays again."""
    last_match = {team: n for n, each in enumerate(matches) for team in teams_of(each)}
    lasts = (max((last_match[team] for team in teams_of(it)), default=-1) for it in matches)
    return {n for n, last in enumerate(accumulate(lasts, max), 1) if 0 <= last < n < len(matches)}


def _headings(matches: list[MatchRow], names: list[Cell]) -> list[Cell]:
    played = Counter(team for each in matches for team in teams_of(each))
    # If no team plays twice, any row stands between teams that never meet.
    if len(played) == played.total():
        return []
    lines = [it.row.line for it in matches]
    # By the match below it. Of a heading and a note beside it, the heading is the shorter.
    above = {
        bisect(lines, name.row.line): name
        for name in sorted(names, key=lambda it: -len(it.text))
        if team_key(name.text) not in played
    }
    starts = first_of_other_teams(matches) & above.keys()
    found = [above[n] for n in starts if _is_unexplained(matches[n - 1], matches[n])]
    title = next(map(_name_in, matches[0].table.titles[-1:]), None)
    first = above.get(0, title) if found and not matches[0].division.text else None
    return [first, *found] if first else found


def _is_unexplained(before: MatchRow, after: MatchRow) -> bool:
    """A known division, a group or a stage already says why the teams differ."""
    in_a_stage = any(it.group.text or it.stage.text for it in (before, after))
    return before.division.text == after.division.text and not in_a_stage


def _is_unread(each: MatchRow | Skipped) -> bool:
    return not teams_of(each) if isinstance(each, MatchRow) else each.code == "skipped.no-teams"


def _name_in(row: Row) -> Cell | None:
    cell = None if row.fault else only_cell(row)
    if cell is None or not any(map(str.isalpha, cell.text)):
        return None
    return replace(cell, text=cell.text[:_LONGEST_NAME])


def _line(each: MatchRow | Skipped) -> int:
    return each.row.line if isinstance(each, MatchRow) else each.line
