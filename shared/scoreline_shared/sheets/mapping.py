"""Which column is which, in a person's words, and the rows that they are shown to decide it.

The gateway uses this module, so it imports nothing that reads a sheet.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import BaseModel, Field

from scoreline_shared.problems import InvalidFile
from scoreline_shared.sheets.headings import LONGEST_HEADING, header_key
from scoreline_shared.sheets.limits import MAX_MAPPED_COLUMNS

IGNORE, PICKS = "ignore", "picks"
# An option that says of a sheet that its first row is like the others.
NO_HEADINGS = "no-headings"
SAMPLE_ROWS = 6

ColumnOptions = Annotated[
    list[Annotated[str, Field(max_length=2 * LONGEST_HEADING)]],
    Field(
        max_length=MAX_MAPPED_COLUMNS,
        description="Each is HEADING=FIELD, or NUMBER=FIELD for a column that has no heading. "
        f"`{NO_HEADINGS}` says that the sheet has none.",
    ),
]


class UnknownColumns(InvalidFile):
    kind, title = "unknown-columns", "The columns are not known"


def column_options(headings: Sequence[str], fields: Mapping[int, str]) -> list[str]:
    """By heading wherever that tells the column, so that they hold when columns move."""

    def name(index: int) -> str:
        key = heading_at(headings, index)
        if key and all(i in fields for i in range(index) if heading_at(headings, i) == key):
            return " ".join(headings[index].split())
        return str(index + 1)

    return [f"{name(index)}={field}" for index, field in sorted(fields.items())]


def heading_at(headings: Sequence[str], index: int) -> str:
    """Its key, or nothing if an option could not name the column by it."""
    text = "".join(headings[index : index + 1])
    key = header_key(text) if len(text) <= LONGEST_HEADING else ""
    return "" if key.isdigit() else key


class Sample(BaseModel):
    """The top of a sheet, for a person to say which column is which."""

    rows: list[list[str]]
    has_headings: bool = Field(description="Whether the first of the rows holds them.")
    fields: list[str | None] = Field(description="What each column was taken for.")
    choices: list[str] = Field(description="The fields that `column` takes, beside `ignore`.")
