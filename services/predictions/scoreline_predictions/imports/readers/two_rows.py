"""A header in two rows: a name, often in merged cells, above "Pick" and "Pts"."""

from dataclasses import replace
from itertools import pairwise, takewhile

from scoreline_predictions.imports.readers.columns import lists_matches
from scoreline_predictions.imports.readers.match_headings import PICK_WORDS, SIDES, match_heading
from scoreline_predictions.imports.readers.pick_columns import (
    column_after,
    filled_cells,
    hold_goals,
)
from scoreline_shared.sheets.headings import HEADINGS, header_key, header_keys
from scoreline_shared.sheets.layout import Layout
from scoreline_shared.sheets.rows import Row
from scoreline_shared.sheets.tables import Table

_PICK = header_keys(PICK_WORDS, "picks, tips, tipps, palpites, bet, apuesta, aposta, forecast")
_SCORE = header_keys(HEADINGS["score"])
_POINTS = header_keys(
    "pts, pt, p, points, total, punkte, pkt, puntos, pontos, punti, punten, ptn, bonus"
)
_PARTS = _PICK | _SCORE | _POINTS | SIDES[0] | SIDES[1] | {""}


def with_one_header(table: Table, first_rows: list[Row], layout: Layout) -> tuple[Table, list[Row]]:
    """Each name comes to stand above its picks. Also gives what is left of `first_rows`."""
    header, values = table.header, None
    if first_rows and (values := _joined(header, first_rows[0], first_rows[1:], header)):
        lower, first_rows = first_rows[0], first_rows[1:]
    elif table.titles and _may_head(table.titles[-1], table):
        values, lower = _joined(table.titles[-1], header, first_rows, header), table.titles[-1]
    if not values:
        return table, first_rows
    header = replace(header, values=values)
    # The header's other row may come again above each round.
    first_rows = [row for row in first_rows if row.values != lower.values]
    rows = (row for row in table.rows if row.values != lower.values)
    columns = layout.columns(header, table.mapped)
    return replace(table, header=header, columns=columns, rows=rows), first_rows


def _may_head(title: Row, table: Table) -> bool:
    """A sheet with a row for each pick has no names above it."""
    is_plain = "predictor" in table.columns and lists_matches(table.columns)
    return not is_plain or (
        "match" not in table.columns
        and any(match_heading(it, frozenset()) for it in title.filled())
    )


def _joined(upper: Row, lower: Row, rows: list[Row], header: Row) -> list[str] | None:
    """None unless the lower row says what the columns under a name hold."""
    width = max(len(upper.values), len(lower.values))
    above, below = (
        [*map(str.strip, row.values), *[""] * (width - len(row.values))] for row in (upper, lower)
    )
    keys, filled = [header_key(text) for text in below], filled_cells(rows)
    first, second = (above, below) if header is upper else (below, above)
    values = [one or other for one, other in zip(first, second, strict=True)]
    starts = [i for i, text in enumerate(above) if text and above[i - 1 : i] != [text]]
    names, is_sure, taken = 0, False, set()
    for start, end in pairwise([*starts, width]):
        span = list(takewhile(lambda i: keys[i] in _PARTS, range(start, end)))
        has_points = any(keys[i] in _POINTS for i in span)
        picks = [[i] for i in span if keys[i] in _PICK]
        is_sure |= bool(picks)
        picks += [
            list(range(home, away + 1))
            for home in span
            if keys[home] in SIDES[0] and (not filled[home] or hold_goals(filled[home]))
            for away in (home + 1, column_after(home, filled))
            if away in span and keys[away] in SIDES[1]
        ]
        picks += [[i] for i in span if keys[i] in _SCORE and has_points]
        if picks:
            names, is_sure = names + 1, is_sure or has_points
            for i in span:
                values[i] = below[i] and "Points" if keys[i] in _SCORE else below[i]
            for i in picks[0]:
                values[i] = "" if i in picks[0][1:] else above[start]
            taken.update(picks[0])
    if not names or (names == 1 and not is_sure):
        return None
    if stray := [i for i, key in enumerate(keys) if key in _PICK and i not in taken and filled[i]]:
        raise lower.cell(stray[0]).refusal("cell.no-player")
    return values
