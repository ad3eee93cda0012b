"""Time zones, days and kickoffs as clients send them."""

import re
from datetime import UTC, date, datetime
from functools import partial
from typing import Annotated

from pydantic import PlainValidator

from scoreline_shared.fields import TimeZone as TimeZone
from scoreline_shared.fields import check_zone as check_zone
from scoreline_shared.limits import FIRST_YEAR, LAST_YEAR
from scoreline_shared.messages import Fault
from scoreline_shared.problems import InvalidInput
from scoreline_table.records.season import Records, Season

_DAY = r"\d{4}-\d\d-\d\d"


def _read(pattern: str, fault: str, text: object) -> datetime | date:
    if not isinstance(text, str) or not re.fullmatch(pattern, text):
        raise Fault(fault)
    try:
        when = (date if re.fullmatch(_DAY, text) else datetime).fromisoformat(text.upper())
    except ValueError:
        raise Fault(fault) from None
    if not FIRST_YEAR <= when.year <= LAST_YEAR:
        raise Fault("time.out-of-range", first=FIRST_YEAR, last=LAST_YEAR)
    return when


_read_day = partial(_read, _DAY, "value.not-date")
_read_kickoff = partial(_read, rf"{_DAY}([Tt ]\d\d:\d\d.*)?", "time.not-a-kickoff")

Day = Annotated[date, PlainValidator(_read_day, json_schema_input_type=date)]
Kickoff = Annotated[
    datetime | date, PlainValidator(_read_kickoff, json_schema_input_type=datetime | date)
]


class NoTimezone(InvalidInput):
    kind, title = "no-timezone", "Time zone needed"


def in_utc(
    kickoff: datetime | date, season: Season, field: str, *, played: bool = False
) -> datetime | date:
    """A time without an offset is on the season's clock. A guess could leave picks open in play.

    So could a bare date, which locks picks when the season's day begins.
    """
    if not isinstance(kickoff, datetime):
        if season.timezone is None and not played:
            raise NoTimezone.at(field, "time.needs-zone")
        return kickoff
    if kickoff.tzinfo is None:
        if season.timezone is None:
            raise InvalidInput.at(field, "time.needs-offset")
        kickoff = kickoff.replace(tzinfo=season.clock)
        if kickoff.utcoffset() != kickoff.replace(fold=1).utcoffset():
            time, day = f"{kickoff:%H:%M}", str(kickoff.date())
            raise InvalidInput.at(field, "time.clocks-change", time=time, day=day)
    return kickoff.astimezone(UTC)


def require_no_bare_dates(records: Records) -> None:
    """Before a season loses its zone, as the matches still to play would be left with a guess."""
    dated = (each for each in records.fixtures.values() if each.kickoff and not each.has_result)
    if count := sum(not each.kickoff_time_known for each in dated):
        raise NoTimezone.at("timezone", "time.zone-in-use", count=count)
