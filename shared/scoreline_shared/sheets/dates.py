"""Dates and times as sheets spell them, with one order of day and month for the whole file."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone
from functools import lru_cache
from typing import Literal

from dateutil import parser

from scoreline_shared.limits import FIRST_YEAR, LAST_YEAR
from scoreline_shared.sheets.day_names import MONTHS, in_english, without_weekday
from scoreline_shared.sheets.rows import DAY_ZERO, Cell
from scoreline_shared.sheets.values import is_blank, plain

DateOrder = Literal["day-first", "month-first"]

_DAY_AND_MONTH = re.compile(r"([0-9]{1,2})(/|-(?=..$)|\.(?=..$|.*\.$)) ?([0-9]{1,2})\.?")
_DAY_OF_MONTH = re.compile(
    r"(?P<a>[0-9]{1,2})(?:st|nd|rd|th)?(?: of)?[-/. ]*(?P<b>[a-z]{3})\.?"
    r"|(?P<d>[a-z]{3})[-/. ]*(?P<c>[0-9]{1,2})(?:st|nd|rd|th)?"
)
_YEAR_FIRST = re.compile(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})")
_YEAR_LAST = re.compile(r"([0-9]{1,2})([-/.]) ?([0-9]{1,2})\2 ?([0-9]{4}|[0-9]{2})\.?")
_SERIAL = re.compile(r"([2-6][0-9]{4})?0?([.,][0-9]+)?")
_CLOCK = re.compile(
    r"(?P<hour>[0-9]{1,2})(?:[:.h]?(?P<minute>[0-9]{2})(?::(?P<second>[0-9]{2})(?:\.[0-9]+)?)?)?"
    r" ?(?:(?P<half>[ap])\.?m\.?|uhr|uur|hs?)?"
    r" ?(?P<zone>z|utc|gmt|bst|ces?t)?"
    r"(?: ?(?P<sign>[+-])(?P<hours>[01]?[0-9]):?(?P<minutes>[0-5][0-9])?)?"
)
# "10:00-11:30" is when a match starts and ends, but "15:00-05:00" has an offset.
_SPAN = re.compile(r"(([0-9]{1,2})[:.h][0-9]{2}) ?- ?([0-9]{1,2})[:.h][0-9]{2}(?: uhr| uur)?")
_EARLIEST_END = 9
_CLOCK_START = re.compile(
    r"(?:(?<=[0-9])t|,? (?:at |- |um |à |às |ore |om )?)"
    r"(?=[0-9]{1,2}(?:[:h][0-9]{2}|(?:\.[0-9]{2})? ?[ap]\.?m\b"
    r"|\.[0-9]{2}(?: uhr)?$))"
)
# "(Sat) 16 Aug 2025 (W33)"
_WITH_WEEK = re.compile(r"^\(([a-z]+)\) (.*?)(?: \(w[0-9]+\))?$")
_ZONE_HOURS = {"bst": 1, "cet": 1, "cest": 2}
_LONGEST = 80
_LEAP_YEAR = 2000


def date_order(cells: Iterable[Cell], usual: DateOrder | None) -> DateOrder:
    """The order that the file's dates prove, or else `usual`, or else a refusal."""
    proofs: dict[DateOrder, Cell] = {}
    doubtful = None
    for cell in cells:
        day = _split(cell.text)[0]
        if found := _YEAR_LAST.fullmatch(day) or _DAY_AND_MONTH.fullmatch(day):
            first, second = int(found[1]), int(found[3])
            if (first > 12) != (second > 12):
                proofs.setdefault("day-first" if first > 12 else "month-first", cell)
            elif first != second and first <= 12 and found[2] != ".":
                doubtful = doubtful or cell
    if len(proofs) == 2:
        cell, other = proofs["month-first"], proofs["day-first"]
        raise cell.refusal("cell.mixed-dates", other=other.text, place=other.row.place)
    if doubtful and not proofs and not usual:
        raise doubtful.refusal("cell.ambiguous-date")
    return next(iter(proofs), usual or "day-first")


def read_when(
    date_cell: Cell, time_cell: Cell, order: DateOrder
) -> tuple[date | None, time | None]:
    if is_blank(date_cell.text):
        return None, None
    try:
        day, clock = parse_when(date_cell.text, order, date_cell.row.day_zero)
    except ValueError:
        raise date_cell.refusal("cell.not-a-date") from None
    if is_blank(time_cell.text):
        return day, clock
    try:
        return day, parse_clock(time_cell.text)
    except ValueError:
        raise time_cell.refusal("cell.not-a-time") from None


def refuse_half_day_clock(cell: Cell) -> None:
    """A person who writes 3:00 means the afternoon, but a spreadsheet means the night."""
    if found := re.fullmatch(r"([1-7])(?:[:.]([0-9]{2}))?", plain(cell.text)):
        hour, minute = int(found[1]), found[2] or "00"
        raise cell.refusal("cell.ambiguous-time", afternoon=hour + 12, hour=hour, minute=minute)


@lru_cache(maxsize=1024)
def parse_when(
    text: str, order: DateOrder = "day-first", day_zero: date = DAY_ZERO
) -> tuple[date, time | None]:
    """Raises ValueError."""
    day_text, clock_text = _split(text)
    clock = parse_clock(clock_text) if clock_text else None
    if (serial := _SERIAL.fullmatch(day_text)) and serial[1]:
        day = day_zero + timedelta(int(serial[1]))
        clock = _part_of_day(serial[2]) if serial[2] else clock
    else:
        day = _parse_day(day_text, order)
    if not FIRST_YEAR < day.year < LAST_YEAR:
        raise ValueError(text)
    # Midnight without a zone is how programs write a bare date.
    return day, None if clock == time() else clock


def parse_clock(text: str) -> time:
    """Raises ValueError."""
    text = plain(text)
    if (span := _SPAN.fullmatch(text)) and int(span[3]) >= max(int(span[2]), _EARLIEST_END):
        text = span[1]
    if re.fullmatch(r"0[.,]([0-9]|[0-9]{3,})", text) or text == "0.75":
        return _part_of_day(text[1:])
    # A workbook keeps a time typed as 19.30 as the number 19.3.
    found = _CLOCK.fullmatch(text + "0" if re.fullmatch(r"[0-9]{1,2}\.[0-5]", text) else text)
    if not found or (found["half"] and not 1 <= int(found["hour"]) <= 12):
        raise ValueError(text)
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + (12 if found["half"] == "p" else 0)
    zone = None
    if found["zone"] or found["sign"]:
        offset = timedelta(hours=int(found["hours"] or 0), minutes=int(found["minutes"] or 0))
        named = timedelta(hours=_ZONE_HOURS.get(found["zone"], 0))
        zone = timezone(named + (-offset if found["sign"] == "-" else offset))
    return time(hour, int(found["minute"] or 0), int(found["second"] or 0), tzinfo=zone)


def is_date(text: str) -> bool:
    if not text:
        return False
    for order in ("day-first", "month-first"):
        with suppress(ValueError):
            return bool(parse_when(text, order))
        # Away from a column of dates, 10.10 is a time and 3-10 a score.
        if without_year(text, order) and not re.fullmatch(r"[0-9]+[-.][0-9]+", plain(text)):
            return True
    return False


@lru_cache(maxsize=1024)
def without_year(text: str, order: DateOrder) -> tuple[date, str] | None:
    """The day of "Sat 15 Aug 3pm", in a leap year, and the time as it was written."""
    day, clock = _split(text)
    with suppress(ValueError):
        if found := _DAY_AND_MONTH.fullmatch(day):
            first, second = int(found[1]), int(found[3])
            numbers = (second, first) if order == "day-first" else (first, second)
            return date(_LEAP_YEAR, *numbers), clock
        if found := _DAY_OF_MONTH.fullmatch(day):
            month = MONTHS.index(found["b"] or found["d"]) + 1
            return date(_LEAP_YEAR, month, int(found["a"] or found["c"])), clock
    return None


@lru_cache(maxsize=1024)
def _split(text: str) -> tuple[str, str]:
    text = _WITH_WEEK.sub(r"\1 \2", plain(text[:_LONGEST]))
    day, *clock = _CLOCK_START.split(without_weekday(text), maxsplit=1)
    return in_english(day), "".join(clock)


def _parse_day(text: str, order: DateOrder) -> date:
    if found := _YEAR_FIRST.fullmatch(text):
        return date(*map(int, found.groups()))
    if found := _YEAR_LAST.fullmatch(text):
        first, second, year = int(found[1]), int(found[3]), int(found[4])
        if year < 100:
            year += 1900 if year >= 60 else 2000
        return date(year, second, first) if order == "day-first" else date(year, first, second)
    if not re.search(r"[a-z]{3}|^[0-9]{8}$", text):
        raise ValueError(text)
    # dateutil fills in whatever the text lacks, which shows when two defaults give two answers.
    try:
        one, other = (
            parser.parse(text, default=datetime.combine(default, time()), ignoretz=True)
            for default in (date(2000, 1, 1), date(2004, 3, 3))
        )
    except OverflowError:
        raise ValueError(text) from None
    if one != other or one.time() != time():
        raise ValueError(text)
    return one.date()


def _part_of_day(fraction: str) -> time:
    return time(*divmod(round(float("0." + fraction[1:]) * 24 * 60), 60))
