"""What a person says of a sheet's columns, and how much of it holds for a later copy."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from scoreline_shared.problems import InvalidInput
from scoreline_shared.sheets.headings import LONGEST_HEADING, header_key
from scoreline_shared.sheets.mapping import IGNORE, NO_HEADINGS, PICKS, heading_at
from scoreline_shared.sheets.rows import Row

# The fields that several columns may have.
_REPEATABLE = {IGNORE, PICKS}


@dataclass(frozen=True)
class ColumnMap:
    """Pairs of a column and its field. A column is a heading, or its number counting from 1."""

    pairs: tuple[tuple[str, str], ...] = ()
    headless: bool = False

    @classmethod
    def read(cls, options: Collection[str], fields: Collection[str]) -> "ColumnMap":
        pairs: list[tuple[str, str]] = []
        for option in (each for each in options if each != NO_HEADINGS):
            column, _, field = (part.strip() for part in option.rpartition("="))
            field = re.sub("[ -]", "_", field.lower())
            if not header_key(column) or field not in (*fields, IGNORE):
                raise InvalidInput.at("column", "column.not-a-pair", text=option, fields=[*fields])
            if field not in _REPEATABLE and any(field == taken for _, taken in pairs):
                raise InvalidInput.at("column", "column.field-twice", name=field)
            pairs.append((column, field))
        return cls(tuple(pairs), NO_HEADINGS in options)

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
        moved = any(heading_at(header.values, i) and keys.count(keys[i]) == 1 for i in places)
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


def _number(column: str) -> int:
    return int(column) if re.fullmatch("[0-9]{1,5}", column) else 0
