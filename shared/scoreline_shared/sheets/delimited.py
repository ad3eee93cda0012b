"""The rows of a CSV file, whatever separates its cells."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace

from scoreline_shared.messages import Message
from scoreline_shared.problems import LimitExceeded
from scoreline_shared.sheets.limits import MAX_CELLS, MAX_COLUMNS, MAX_LINE_BYTES, MAX_LINES
from scoreline_shared.sheets.rows import Row

_SEPARATORS = ",;\t|"
_SEP_LINE = re.compile(r'"?sep=([^\r\n"])"?[,;\t]*[\r\n]', re.IGNORECASE)
# A StringIO would hold the whole text again, at four bytes a character.
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|.+")


def check_lines(data: bytes) -> None:
    """Counting the bytes costs far less than decoding and splitting them."""
    if max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES:
        raise LimitExceeded("file.too-many-lines", limit=MAX_LINES)
    start = 0
    while (end := start + MAX_LINE_BYTES + 1) <= len(data):
        start = max(data.rfind(b"\n", start, end), data.rfind(b"\r", start, end)) + 1
        if not start:
            raise LimitExceeded("file.line-too-long", megabytes=MAX_LINE_BYTES // 2**20)


def possible_separators(text: str) -> str:
    declared = _SEP_LINE.match(text)
    separators = declared[1] if declared else "".join(each for each in _SEPARATORS if each in text)
    if sum(map(text.count, separators)) > MAX_CELLS:
        raise LimitExceeded("file.too-many-cells", limit=MAX_CELLS)
    return separators


def delimited_rows(text: str, separator: str) -> Iterator[Row]:
    """The rows that hold anything. A misquoted line has a `fault`, and does not spoil the next."""
    line, start, end, read_in_vain = 1, 0, 0, 0

    def lines() -> Iterator[str]:
        nonlocal end
        for found in _LINE.finditer(text, start):
            end = found.end()
            yield found[0]

    while start < len(text):
        first = line
        spaced = separator != " "
        reader = csv.reader(lines(), delimiter=separator, skipinitialspace=spaced, strict=True)
        try:
            for values in reader:
                if len(values) > MAX_COLUMNS:
                    raise LimitExceeded("file.too-wide", line=line, limit=MAX_COLUMNS)
                if "".join(values).strip():
                    yield Row(line, values)
                line, start = first + reader.line_num, end
        except csv.Error:
            read_in_vain += end - start
            values = next(lines()).replace('"', "").strip("\r\n").split(separator, MAX_COLUMNS)
            row = Row(line, values, fault=Message("file.misquoted"))
            if read_in_vain > MAX_LINE_BYTES:
                raise row.refusal("file.misquoted") from None
            yield row
            line, start = line + 1, end


def refusing_faults(rows: Iterator[Row]) -> Iterator[Row]:
    for row in rows:
        if row.fault:
            raise row.refusal(row.fault)
        yield row


def marking_a_cut_row(rows: Iterator[Row], header: Row) -> Iterator[Row]:
    """For a file with no line end after its last row: that row may be half of a download."""
    shortest, last = len(header.values), None
    for row in rows:
        if last:
            shortest = min(shortest, len(last.values))
            yield last
        last = row
    if last and len(last.values) < shortest and not last.fault:
        last = replace(
            last, fault=Message("file.cut-row", cells=len(last.values), expected=shortest)
        )
    if last:
        yield last
