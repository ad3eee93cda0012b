"""What a sheet's first rows show: their width, a likely header, and a sample for a person."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from scoreline_shared.sheets.headings import LONGEST_HEADING
from scoreline_shared.sheets.limits import MAX_MAPPED_COLUMNS
from scoreline_shared.sheets.mapping import IGNORE, PICKS, SAMPLE_ROWS, Sample
from scoreline_shared.sheets.rows import Row
from scoreline_shared.sheets.values import is_date_or_time, is_score, whole_number

_SAMPLE_TEXT = 40
_FOR_A_SCORE = ("p-p", "h-w", "a-w", "ppd", "tbc", "postponed", "cancelled")


def sample_of(
    header: Row | None,
    rows: Sequence[Row],
    columns: Mapping[str, Sequence[int]],
    choices: Iterable[str],
) -> Sample:
    shown = [row for row in rows if len(row.filled()) > 1] or rows
    shown = [*([header] if header else []), *shown][:SAMPLE_ROWS]
    width = min(max((len(row.values) for row in shown), default=0), MAX_MAPPED_COLUMNS)
    cells = [[it.strip() for it in (*row.values, *[""] * width)[:width]] for row in shown]
    fields = {indexes[0]: field for field, indexes in columns.items() if indexes}
    fields |= {index: field for field in (PICKS, IGNORE) for index in columns.get(field, ())}
    # The first row may be sent back as headings, so a long one must stay too long for that.
    first = [[text[: LONGEST_HEADING + 1] for text in row] for row in cells[:1]]
    return Sample(
        rows=first + [[text[:_SAMPLE_TEXT] for text in row] for row in cells[1:]],
        has_headings=header is not None,
        fields=[fields.get(index) for index in range(width)],
        choices=list(choices),
    )


def usual_width(rows: Sequence[Row]) -> tuple[int, int]:
    """How many rows share the commonest width of two cells or more, and that width."""
    widths = Counter(len(row.values) for row in rows if len(row.filled()) > 1 and not row.fault)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def has_team_columns(rows: Sequence[Row]) -> bool:
    """Whether names come again in another column, as they do in a list of matches."""
    cells = {it for row in rows for it in enumerate(row.values[:MAX_MAPPED_COLUMNS])}
    columns = Counter(text for _, text in cells if re.search(r"[^\W\d]{3}", text))
    return sum(count > 1 for count in columns.values()) > 1


def likely_header(rows: Sequence[Row]) -> Row | None:
    """The first full row, if it has words above figures, or alone has names that never recur."""
    sizes = sorted(len(row.filled()) for row in rows)
    usual = sizes[len(sizes) * 2 // 3] if sizes else 0
    at = next((i for i, row in enumerate(rows) if 3 * len(row.filled()) > 2 * usual), None)
    if at is None:
        return None
    first, below = rows[at], rows[at + 1 :]
    seen = Counter(text for row in below for text in row.filled())
    if any(_is_figure(text) or (seen[text] and len(text) > 1) for text in first.filled()):
        return None
    words = [i for i, text in enumerate(first.values) if re.search(r"[^\W\d]{2}", text)]
    above_figures = any(
        _is_figure(text) for row in below for i in words for text in row.values[i : i + 1]
    )
    recurring = sum(count > 1 for count in seen.values())
    return first if above_figures or (seen and recurring == len(seen)) else None


def _is_figure(text: str) -> bool:
    text = text.strip()[:_SAMPLE_TEXT]
    is_a_number = whole_number(text) is not None or is_score(text) or is_date_or_time(text)
    return is_a_number or text.lower() in _FOR_A_SCORE
