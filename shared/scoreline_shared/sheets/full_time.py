"""A table copied from the FA's Full-Time, in which each badge comes out as its team's name."""

from collections.abc import Iterator
from dataclasses import replace

from scoreline_shared.sheets.rows import Row


def without_badges(rows: Iterator[Row], home: int) -> Iterator[Row]:
    """Under three headings, the cells Oak, Oak, VS, Elm, Elm become Oak, VS, Elm."""
    for row in rows:
        cells = [text.strip() for text in row.values[home : home + 5]]
        if len(cells) == 5 and _has_badges(*cells):
            yield replace(row, values=[*row.values[:home], *cells[::2], *row.values[home + 5 :]])
        else:
            yield row


def _has_badges(home: str, its_badge: str, between: str, badge: str, away: str) -> bool:
    """A team may have no badge. With neither, only "VS" or a score shows where the teams are."""
    if not (home and away and its_badge in (home, "") and badge in (away, "")):
        return False
    return bool(its_badge or badge) or between.lower() in ("v", "vs") or between[1:4] == " - "
