"""Rows that cannot be imported. They refuse the file, unless a person has them left out."""

from dataclasses import dataclass

from scoreline_shared.messages import Message
from scoreline_shared.problems import InvalidFile
from scoreline_shared.sheets.listed import Skipped
from scoreline_shared.sheets.rows import Row

LEFT_OUT = "skipped.faulty"

_IN_THE_MESSAGE, _IN_THE_MEMBER = 5, 200


@dataclass(frozen=True, slots=True)
class BadRow:
    line: int
    text: str
    problem: InvalidFile

    @classmethod
    def of(cls, row: Row, problem: InvalidFile) -> "BadRow":
        # The traceback would keep each reader's frames alive.
        return cls(row.line, Skipped.row(row, LEFT_OUT).text, problem.copy())


def refusal_of(rows: list[BadRow]) -> InvalidFile:
    """It has the first row's members, such as its `line` and `cell`."""
    causes = [it.problem.message for it in rows[:_IN_THE_MESSAGE]]
    if more := rows[_IN_THE_MESSAGE:]:
        causes.append(Message("import.more-bad-rows", more=len(more), last=more[-1].line))
    named = [
        {"line": it.line, "text": it.text, **it.problem.message.document()}
        for it in rows[:_IN_THE_MEMBER]
    ]
    problem = InvalidFile("import.bad-rows", causes=causes, count=len(rows))
    return problem.adding(**rows[0].problem.members, bad_rows=named, bad_row_count=len(rows))
