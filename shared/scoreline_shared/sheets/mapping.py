"""Which column is which, in a person's words, and the rows that they are shown to decide it."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, Field

from scoreline_shared.problems import InvalidFile, InvalidInput
from scoreline_shared.sheets.headings import LONGEST_HEADING, header_key
from scoreline_shared.sheets.limits import MAX_MAPPED_COLUMNS
from scoreline_shared.sheets.rows import Row
from scoreline_shared.sheets.values import is_date_or_time, is_score, whole_number

IGNORE, PICKS = "ignore", "picks"
# The fields that several columns may have.
_REPEATABLE = {IGNORE, PICKS}
SAMPLE_ROWS = 6
_SAMPLE_TEXT = 40
_FOR_A_SCORE = ("p-p", "h-w", "a-w", "ppd", "tbc", "postponed", "cancelled")

ColumnOptions = Annotated[
    list[Annotated[str, Field(max_length=2 * LONGEST_HEADING)]],
    Field(
        max_length=MAX_MAPPED_COLUMNS,
        description="Each is HEADING=FIELD, or NUMBER=FIELD for a column that has no heading.",
    ),
]


class UnknownColumns(InvalidFile):
    kind, title = "unknown-columns", "The columns are not known"


@dataclass(frozen=True)
class ColumnMap:
    """Pairs of a column and its field. A column is a heading, or its number counting from 1."""

    pairs: tuple[tuple[str, str], ...] = ()

    @classmethod
    def read(cls, options: Iterable[str], fields: Collection[str]) -> "ColumnMap":
        pairs: list[tuple[str, str]] = []
        for option in options:
            column, _, field = (part.strip() for part in option.rpartition("="))
            field = re.sub("[ -]", "_", field.lower())
            if not header_key(column) or field not in (*fields, IGNORE):
                raise InvalidInput.at("column", "column.not-a-pair", text=option, fields=[*fields])
            if field not in _REPEATABLE and any(field == taken for _, taken in pairs):
                raise InvalidInput.at("column", "column.field-twice", name=field)
            pairs.append((column, field))
        return cls(tuple(pairs))

    @property
    def has_headings(self) -> bool:
        return any(not _number(column) for column, _ in self.pairs)

    def over(self, earlier: "ColumnMap") -> "ColumnMap":
        """With what `earlier` says of other columns and fields."""
        columns = {header_key(column) for column, _ in self.pairs}
        fields = {field for _, field in self.pairs} - _REPEATABLE
        kept = (it for it in earlier.pairs if header_key(it[0]) not in columns)
        return ColumnMap((*(it for it in kept if it[1] not in fields), *self.pairs))

    def still_in(self, header: Row) -> "ColumnMap":
        """What holds for a later copy. A row with under half of the headings is another sheet's."""
        named = [pair for pair in self.pairs if not _number(pair[0])]
        keys = [header_key(text[: LONGEST_HEADING + 1]) for text in header.values]
        kept = [pair for pair in named if header_key(pair[0]) in keys]
        if not kept or 2 * len(kept) < len(named):
            return ColumnMap()
        # A column was numbered for want of a heading of its own. If it has one, it has moved.
        numbered = [pair for pair in self.pairs if _number(pair[0])]
        places = (_number(column) - 1 for column, _ in numbered)
        moved = any(_heading(header.values, i) and keys.count(keys[i]) == 1 for i in places)
        return ColumnMap((*kept, *([] if moved else numbered)))

    def placed(self, header: Row) -> dict[int, str] | None:
        """None if the row lacks a heading. One that is named twice means its second column."""
        free: dict[str, list[int]] = {}
        for index, text in enumerate(header.values):
            free.setdefault(header_key(text[: LONGEST_HEADING + 1]), []).append(index)
        fields = {}
        for column, field in self.pairs:
            if number := _number(column):
                fields[number - 1] = field
            elif indexes := free.get(header_key(column)):
                fields[indexes.pop(0)] = field
            else:
                return None
        return fields


def column_options(headings: Sequence[str], fields: Mapping[int, str]) -> list[str]:
    """By heading wherever that tells the column, so that they hold when columns move."""

    def name(index: int) -> str:
        key = _heading(headings, index)
        if key and all(i in fields for i in range(index) if _heading(headings, i) == key):
            return " ".join(headings[index].split())
        return str(index + 1)

    return [f"{name(index)}={field}" for index, field in sorted(fields.items())]


def _heading(headings: Sequence[str], index: int) -> str:
    """Its key, or nothing if an option could not name the column by it."""
    text = "".join(headings[index : index + 1])
    key = header_key(text) if len(text) <= LONGEST_HEADING else ""
    return "" if key.isdigit() else key


def _number(column: str) -> int:
    return int(column) if re.fullmatch("[0-9]{1,5}", column) else 0


class Sample(BaseModel):
    """The top of a sheet, for a person to say which column is which."""

    rows: list[list[str]]
    has_headings: bool = Field(description="Whether the first of the rows holds them.")
    fields: list[str | None] = Field(description="What each column was taken for.")
    choices: list[str] = Field(description="The fields that `column` takes, beside `ignore`.")

    @classmethod
    def of(
        cls,
        header: Row | None,
        rows: Sequence[Row],
        columns: Mapping[str, Sequence[int]],
        choices: Iterable[str],
    ) -> "Sample":
        shown = [row for row in rows if len(row.filled()) > 1] or rows
        shown = [*([header] if header else []), *shown][:SAMPLE_ROWS]
        width = min(max((len(row.values) for row in shown), default=0), MAX_MAPPED_COLUMNS)
        cells = [[it.strip() for it in (*row.values, *[""] * width)[:width]] for row in shown]
        fields = {indexes[0]: field for field, indexes in columns.items() if indexes}
        fields |= {index: field for field in (PICKS, IGNORE) for index in columns.get(field, ())}
        # The first row may be sent back as headings, so a long one must stay too long for that.
        first = [[text[: LONGEST_HEADING + 1] for text in row] for row in cells[:1]]
        return cls(
            rows=first + [[text[:_SAMPLE_TEXT] for text in row] for row in cells[1:]],
            has_headings=header is not None,
            fields=[fields.get(index) for index in range(width)],
            choices=list(choices),
        )


def usual_width(rows: Sequence[Row]) -> tuple[int, int]:
    """How many rows share the commonest width of two cells or more, and that width."""
    widths = Counter(len(row.values) for row in rows if len(row.filled()) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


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
