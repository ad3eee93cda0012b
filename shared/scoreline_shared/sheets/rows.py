"""A sheet's rows and cells, each knowing where it stands so that a refusal can say."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from openpyxl.utils import get_column_letter

from scoreline_shared.messages import Fault, Message
from scoreline_shared.names import clean_name
from scoreline_shared.problems import InvalidFile
from scoreline_shared.spreadsheet_text import unguard

# Stands for a formula that was saved without its value. It is refused only if the cell is read.
UNCOMPUTED = "=\N{HORIZONTAL ELLIPSIS}"

DAY_ZERO = date(1899, 12, 30)


def refusal_on(place: Message, cause: Message, **members: Any) -> InvalidFile:
    return InvalidFile("file.on", place=place, cause=cause).adding(**members)


@dataclass(frozen=True, slots=True)
class Row:
    """Dates and times of a workbook are ISO text here, so both kinds of sheet read alike."""

    line: int
    values: list[str]
    # The workbook's tab. None in a text file.
    tab: str | None = None
    # From when a number counts days, if it is a date. Some workbooks count from 1904.
    day_zero: date = DAY_ZERO
    # Why its cells may not be where they belong.
    fault: Message | None = None

    @property
    def place(self) -> Message:
        if self.tab:
            return Message("place.line-of-tab", line=self.line, tab=self.tab)
        return Message("place.line", line=self.line)

    def cell(self, column: int | None) -> "Cell":
        """A column that the sheet or the row lacks gives an empty cell."""
        if column is None or column >= len(self.values):
            return Cell("", self, column)
        value = self.values[column]
        cell = Cell(unguard(value.strip()), self, column)
        if value == UNCOMPUTED:
            raise cell.refusal("cell.uncomputed")
        return cell

    def filled(self) -> list[str]:
        return [text for value in self.values if (text := value.strip())]

    def refusal(self, said: str | Message, /, **values: Any) -> InvalidFile:
        return refusal_on(self.place, Message.of(said, **values), line=self.line)


# Not frozen, as that is slower to make, and a reader makes dozens for each row.
@dataclass(slots=True)
class Cell:
    text: str
    row: Row
    column: int | None

    def refusal(self, code: str, /, **values: Any) -> InvalidFile:
        """The message is also given the cell's `text`."""
        cause = Message(code, text=self.text, **values)
        if self.column is None:
            return self.row.refusal(cause)
        address = f"{get_column_letter(self.column + 1)}{self.row.line}"
        place = Message("place.cell", row=self.row.place, cell=address)
        return refusal_on(place, cause, line=self.row.line, cell=address)

    def name(self, role: str) -> str:
        """`role` is the code of what the name stands for."""
        if not self.text:
            raise self.refusal("cell.no-name", role=Message(role))
        try:
            return clean_name(self.text)
        except Fault as fault:
            raise self.refusal("cell.bad-name", role=Message(role), fault=fault.message) from None
