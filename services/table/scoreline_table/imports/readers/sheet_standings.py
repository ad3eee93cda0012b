"""A league table below the matches. Under Home and Away, "Oak, 6" would pass for a match."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from scoreline_shared.sheets.listed import Skipped
from scoreline_table.imports.readers.sheet_rows import MatchRow, is_export

_FIGURE = re.compile(r"[-+]?[0-9]{1,3}([.,][0-9]*)?")


def with_standings_spoilt(rows: list[MatchRow | Skipped]) -> list[MatchRow | Skipped]:
    matches = [it for it in rows if isinstance(it, MatchRow) and not is_export(it.table.header)]
    found = {id(it) for it in _in_standings(matches)}
    return [
        replace(it, problem=it.problem or it.row.refusal("import.standings"))
        if isinstance(it, MatchRow) and id(it) in found
        else it
        for it in rows
    ]


def _in_standings(rows: list[MatchRow]) -> Iterator[MatchRow]:
    """A team may be called "96". Then it plays elsewhere too, and no headings precede it."""
    runs = [list(run) for _, run in groupby(rows, lambda it: bool(_figures(it)))]
    teams = {name for run in runs if len(run) == 1 for name in _figures(run[0])}
    above: MatchRow | None = None
    names: set[str] = set()
    for run in runs:
        figures = set().union(*map(_figures, run))
        listed = [name for it in run for name in _sides(it) - figures]
        heads = _sides(above)
        is_headed = bool(above) and names.isdisjoint(heads) and heads.isdisjoint(listed)
        names |= heads
        fits = len(listed) == len(set(listed)) and (not listed or not names.isdisjoint(listed))
        is_new = above and figures and figures.isdisjoint(teams) and figures.isdisjoint(names)
        if above and is_new and fits and (is_headed or len(figures) > 1):
            yield from [above, *run] if is_headed else run
            above = None
        else:
            names.update(*map(_sides, run[:-1]))
            above = run[-1]


def _sides(row: MatchRow | None) -> set[str]:
    return {row.home.text, row.away.text} - {""} if row else set()


def _figures(row: MatchRow) -> set[str]:
    return set(filter(_FIGURE.fullmatch, _sides(row)))
