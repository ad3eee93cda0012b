"""Fixtures as iCalendar (RFC 5545)."""

from datetime import UTC, datetime, timedelta

from icalendar import Calendar, Event

from scoreline_table.fixtures.models import FixtureAnswer
from scoreline_table.records.season import SIDES, Records

_MATCH_LENGTH = timedelta(hours=2)
_EVENT_STATUS = {"postponed": "TENTATIVE", "cancelled": "CANCELLED"}
# For a fixture that release 0.1.0 stored, and nobody has changed since: 1 January 2000.
_LONG_AGO = 946_684_800


def fixtures_calendar(records: Records, fixtures: list[FixtureAnswer]) -> bytes:
    """An event for each fixture that has a date. Its uid lasts, so a moved match moves.

    Calendar apps take an event again only if its SEQUENCE or DTSTAMP has grown.
    """
    name = records.season.name
    calendar = Calendar()
    calendar.add("prodid", "-//scoreline//fixtures//EN")
    calendar.add("version", "2.0")
    calendar.add("name", name)
    calendar.add("x-wr-calname", name)
    for fixture in fixtures:
        if fixture.kickoff is None:
            continue
        event, record = Event(), records.fixtures[fixture.id]
        event.add("uid", f"{fixture.uid}@scoreline")
        event.add("dtstamp", datetime.fromtimestamp(record.edited_at or _LONG_AGO, UTC))
        # A slot that fills from results changes the event, but not the record.
        filled = sum(bool(getattr(fixture, side) and record.slot(side)) for side in SIDES)
        event.add("sequence", (record.edits or 0) + filled)
        event.add("summary", _summary(fixture))
        event.add("description", _description(name, fixture))
        if fixture.venue:
            event.add("location", fixture.venue)
        event.add("status", _EVENT_STATUS.get(fixture.status, "CONFIRMED"))
        if fixture.kickoff_time_known:
            event.add("dtstart", fixture.kickoff)
            event.add("dtend", fixture.kickoff + _MATCH_LENGTH)
        else:
            event.add("dtstart", fixture.date)
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _description(season: str, fixture: FixtureAnswer) -> str:
    why = fixture.reason
    if gone := fixture.withdrawal:
        why = f"{gone.team} withdrew: {gone.reason}" if gone.reason else f"{gone.team} withdrew"
    where = f"{season}, round {fixture.round}" if fixture.round else season
    if fixture.round_name:
        where = f"{season}, {fixture.round_name}"
    return f"{where}\n{why}" if why else where


def _summary(fixture: FixtureAnswer) -> str:
    score = "v" if fixture.home_score is None else f"{fixture.home_score}-{fixture.away_score}"
    if longer := fixture.extra_time:
        score = f"{longer.home_score}-{longer.away_score}"
    summary = f"{fixture.home or fixture.home_from} {score} {fixture.away or fixture.away_from}"
    if kicks := fixture.penalties:
        played = "after extra time, " if longer else ""
        return f"{summary} ({played}{kicks.home_score}-{kicks.away_score} on penalties)"
    if longer:
        return f"{summary} (after extra time)"
    if fixture.walkover == "neither":
        return f"{summary} (double forfeit)"
    if fixture.walkover:
        return f"{summary} ({fixture.walkover} walkover)"
    return (
        summary if fixture.status in ("scheduled", "finished") else f"{summary} ({fixture.status})"
    )
