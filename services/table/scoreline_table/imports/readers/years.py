"""Give each date that lacks a year the one that it has in the season."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import pairwise

from scoreline_shared.messages import Message
from scoreline_shared.sheets.dates import DateOrder, parse_when, without_year
from scoreline_shared.sheets.day_names import weekdays_in
from scoreline_shared.sheets.rows import Cell
from scoreline_shared.sheets.values import plain

_YEAR = timedelta(366)
# Between two seasons there are at least so many days without a match.
_SHORTEST_BREAK = timedelta(14)
# Dates as near as this to those of a season belong to it.
_NEAR = timedelta(60)
_MID_JULY = (7, 15)


@dataclass(frozen=True)
class Years:
    # The one in which the season starts, if a person has said.
    start: int | None = None
    # The days of the season's first and last fixtures.
    span: tuple[date, date] | None = None

    def given_to(self, cells: Sequence[Cell], order: DateOrder, notes: list[Message]) -> list[Cell]:
        """The cells, with a year in each date. Empty if none lacks one."""
        bare = {i: it for i, cell in enumerate(cells) if (it := without_year(cell.text, order))}
        if not bare:
            return []
        days = [day for day, _ in bare.values()]
        opening = _opening_day(days)
        closing = max(days, key=lambda day: (day < opening, day))
        year = self._year_of(opening, closing, self.span or _span_of(cells, order))
        if year is None:
            raise cells[min(bare)].refusal("cell.no-year")
        dated = list(cells)
        for index, (day, clock) in bare.items():
            whole = _in_year(cells[index], day, year + (day < opening))
            dated[index] = replace(cells[index], text=f"{whole} {clock}".strip())
        first, last = (f"{year + (day < opening)}-{day:%m-%d}" for day in (opening, closing))
        notes.append(Message("note.years", first=first, last=last))
        return dated

    def _year_of(self, opening: date, closing: date, span: tuple[date, date] | None) -> int | None:
        if span is None or self.start not in (None, span[0].year):
            return self.start
        first, last = span
        length = (closing - opening) % _YEAR
        starts = (date(y, opening.month, min(opening.day, 28)) for y in _around(first, last))
        fitting = [
            it for it in starts if max(it + length, last) - min(it, first) < _YEAR + _NEAR / 2
        ]
        near = [it for it in fitting if it - _NEAR <= last and it + length + _NEAR >= first]
        if self.start:
            later = [it for it in fitting if it >= first]
            return next((it.year for it in near + later if it.year >= self.start), self.start)
        return near[0].year if len(near) == 1 else None


def _around(first: date, last: date) -> range:
    return range(first.year - 1, last.year + 2)


def _opening_day(days: list[date]) -> date:
    """The one from which the rows run in order best, forwards or backwards, round the year."""
    distinct = sorted(set(days))
    steps = [(a, b) for a, b in pairwise(days) if a != b]
    before = dict(zip(distinct, [distinct[-1] - _YEAR, *distinct], strict=False))
    after_breaks = [day for day in distinct if day - before[day] >= _SHORTEST_BREAK] or distinct

    def disorder(opening: date) -> tuple[int, bool]:
        back = sum((a < opening, a) > (b < opening, b) for a, b in steps)
        return min(back, len(steps) - back), 2 * back > len(steps)

    def likelihood(day: date) -> tuple[bool, timedelta]:
        summer = date(day.year, *_MID_JULY)
        return (day - summer) % _YEAR < day - before[day], day - before[day]

    least = min(map(disorder, after_breaks))
    # Rows in no order, such as by team, say nothing. Then the summer's break is the best guide.
    in_order = 4 * least[0] <= len(steps)
    return max((it for it in after_breaks if not in_order or disorder(it) == least), key=likelihood)


def _span_of(cells: Sequence[Cell], order: DateOrder) -> tuple[date, date] | None:
    days = []
    for cell in cells:
        try:
            days.append(parse_when(cell.text, order, cell.row.day_zero)[0])
        except ValueError:
            continue
    return (min(days), max(days)) if days else None


def _in_year(cell: Cell, day: date, year: int) -> date:
    """A weekday, or 29 February, can show that the year is wrong."""
    try:
        whole = day.replace(year=year)
    except ValueError:
        raise cell.refusal("cell.wrong-year", year=year) from None
    weekdays = weekdays_in(plain(cell.text))
    if weekdays and whole.weekday() not in weekdays:
        raise cell.refusal("cell.wrong-year", year=year)
    return whole
