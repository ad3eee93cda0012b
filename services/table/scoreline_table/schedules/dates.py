"""When the rounds of a generated schedule are played."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from itertools import count, islice

from scoreline_shared.limits import LAST_YEAR
from scoreline_shared.problems import InvalidInput
from scoreline_table.records.season import Season
from scoreline_table.schedules.models import Spacing
from scoreline_table.times import in_utc


def spaced(wanted: Spacing, rounds: int, season: Season) -> list[datetime | date | None]:
    """The kickoff of each round."""
    if not wanted.start:
        if wanted.skip_dates:
            raise InvalidInput.at("start", "schedule.skips-without-start")
        return [None] * rounds
    start = in_utc(wanted.start, season, "start")
    every = (_days_later(start, days, season) for days in count(0, wanted.interval_days))
    return list(islice((it for it in every if _day(it) not in wanted.skip_dates), rounds))


def idle_skips(wanted: Spacing, kickoffs: Sequence[datetime | date | None]) -> list[date]:
    """Dates to skip that lie between two rounds' days, as a Saturday does in a Sunday league."""
    days = [_day(each) for each in kickoffs if each]
    within = sorted({day for day in wanted.skip_dates if days[0] < day < days[-1]})
    return [day for day in within if (day - days[0]).days % wanted.interval_days]


def _day(kickoff: datetime | date) -> date:
    return kickoff.date() if isinstance(kickoff, datetime) else kickoff


def _days_later(start: datetime | date, days: int, season: Season) -> datetime | date:
    """At the same time on the season's clock, also once the clocks have changed."""
    local = start.astimezone(season.clock) if isinstance(start, datetime) else start
    later = local + timedelta(days=days)
    if later.year > LAST_YEAR:
        raise InvalidInput.at("interval_days", "schedule.too-late", year=LAST_YEAR)
    return later
