"""iCalendar (RFC 5545): an event for each match, among which a club's calendar has others."""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

from icalendar.parser import Contentline
from icalendar.prop import vDDDTypes
from icalendar.timezone.windows_to_olson import WINDOWS_TO_OLSON

from scoreline_shared.limits import FIRST_YEAR, LAST_YEAR, MAX_FIXTURES, MAX_ROUND
from scoreline_shared.problems import InvalidFile, LimitExceeded
from scoreline_shared.sheets.listed import Skipped
from scoreline_shared.sheets.rows import Row
from scoreline_shared.sheets.values import named_round
from scoreline_table.imports.leagues import find_league
from scoreline_table.imports.listing import Label, ListedMatch, Listing, Outcome
from scoreline_table.imports.readers.event_titles import Title, read_titles
from scoreline_table.imports.readers.labels import is_cup_or_friendly, read_label
from scoreline_table.imports.readers.parts import choose_year
from scoreline_table.imports.readers.sheet_rows import why_no_opponent
from scoreline_table.times import check_zone

_MAX_EVENTS = 2 * MAX_FIXTURES
_LONGEST_LINE = 1000
# A property that is read, with the lines that continue it.
_PROPERTY = re.compile(
    r"^(?:BEGIN|END|PRODID|X-WR-CALNAME|X-WR-TIMEZONE|SUMMARY|DTSTART|LOCATION|STATUS|DESCRIPTION"
    r"|CATEGORIES|RRULE)[;:].*+(?:\n[ \t].*+)*+",
    re.MULTILINE | re.IGNORECASE,
)
_COMPETITION = re.compile(r"(?:competi\w+|wettbewerb|(?:match )?type) ?: ?(.+)", re.IGNORECASE)
_GROUND = re.compile(r"(venue|location|ground|address) ?:", re.IGNORECASE)


class _Component(dict[str, str]):
    """The text of each property, and the zone of DTSTART as TZID."""

    def __init__(self, kind: str, line: int) -> None:
        super().__init__()
        self.kind, self.row = kind, Row(line, [])

    def __missing__(self, name: str) -> str:
        return ""


def is_calendar(text: str) -> bool:
    return text[:200].lstrip().upper().startswith("BEGIN:VCALENDAR")


def read_calendar(text: str, part: str | None) -> Listing:
    *events, calendar = _components(text)
    name, is_ours = calendar["X-WR-CALNAME"], "//scoreline//" in calendar["PRODID"]
    listing = Listing("iCalendar", league=None if is_ours else name or None)
    if (zone := _zone(calendar["X-WR-TIMEZONE"])) and "/" in zone and "Etc/" not in zone:
        listing.zone = zone
    titles = read_titles([event["SUMMARY"] for event in events], exact=is_ours)
    pairs = list(zip(events, titles, strict=True))
    is_mixed = not is_ours and not all(_is_outside(event, it) for event, it in pairs if it)
    for event, title in pairs:
        line, summary = event.row.line, event["SUMMARY"][:200]
        if title is None:
            listing.skipped.append(Skipped(line, summary, "skipped.other-event"))
        elif is_mixed and _is_outside(event, title):
            listing.skipped.append(Skipped(line, summary, "skipped.cup"))
        elif reason := why_no_opponent(title.home) or why_no_opponent(title.away):
            listing.skipped.append(Skipped(line, summary, reason))
        else:
            about = event["DESCRIPTION"].removeprefix(name).partition("\n")[0][:100]
            try:
                listing.matches.append(_match(event, title, about, is_ours))
            except InvalidFile as problem:
                listing.spoil(line, summary, problem)
    if not listing.matches and not listing.faults and events:
        raise events[0].row.refusal("import.no-match-events", title=events[0]["SUMMARY"])
    if not listing.matches and listing.faults:
        raise InvalidFile(listing.faults[0])
    listing.matches = listing.matches and choose_year(listing.matches, part)
    return listing


def _components(text: str) -> Iterator[_Component]:
    """The events, and last the calendar. The library's own reader keeps no line numbers."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").lstrip(" ")
    inside: list[_Component] = []
    line, position, events = 1, 0, 0
    for count, found in enumerate(_PROPERTY.finditer(text)):
        line, position = line + text.count("\n", position, found.start()), found.start()
        if events > _MAX_EVENTS or count > 20 * _MAX_EVENTS:
            raise LimitExceeded("import.max-matches", limit=_MAX_EVENTS)
        unfolded = re.sub("\n[ \t]", "", found[0][:_LONGEST_LINE]).rstrip("\n")
        try:
            name, parameters, value = Contentline(unfolded).parts()  # type: ignore[no-untyped-call]
        except ValueError:
            raise Row(line, []).refusal("import.broken-calendar") from None
        name, value = name.upper(), value.replace("\\n", "\n").strip()
        if name == "BEGIN":
            inside.append(_Component(value.upper(), line))
        elif not inside or (name == "END" and inside[-1].kind != value.upper()):
            raise Row(line, []).refusal("import.broken-calendar")
        elif name == "END":
            closed = inside.pop()
            if closed.kind == "VEVENT":
                events += 1
                yield closed
            if not inside and not _PROPERTY.search(text, found.end()):
                yield closed
                return
        else:
            inside[-1][name] = value
            if name == "DTSTART":
                inside[-1]["TZID"] = str(parameters.get("TZID", ""))
    raise Row(line, []).refusal("import.broken-calendar")


def _is_outside(event: _Component, title: Title) -> bool:
    """A club's calendar has its cup matches and friendlies too."""
    pieces = [it.strip() for it in re.split("[\n|\u00b7]", event["DESCRIPTION"])]
    # A team may be called Copa, and a ground Shield Park.
    about = [it for it in pieces if len(it) < 80 and title.home not in it and title.away not in it]
    opening = [it for it in about[:1] if it in pieces[:2] and not _GROUND.match(it)]
    labelled = [found[1] for found in map(_COMPETITION.fullmatch, about) if found]
    texts = [*title.remarks, event["CATEGORIES"], *opening, *labelled]
    cups = (find_league(text) for text in texts)
    named = any(map(is_cup_or_friendly, texts)) or any(it and it.is_cup for it in cups)
    return named or title.is_tagged


def _match(event: _Component, title: Title, about: str, is_ours: bool) -> ListedMatch:
    row = event.row
    if event["RRULE"]:
        raise row.refusal("import.repeating-event")
    home, away = (
        Row(row.line, [name]).cell(0).name(role)
        for name, role in ((title.home, "role.home-team"), (title.away, "role.away-team"))
    )
    outcome = title.outcome
    if event["STATUS"].upper() == "CANCELLED" and outcome == Outcome():
        outcome = Outcome("cancelled")
    label = read_label(about) if is_ours else Label()
    # In an address, "Rd 5" is no round.
    texts = (re.sub(r"(?i)\brd?\b", "", text) for text in (*title.remarks, about))
    number = next(filter(None, map(named_round, texts)), None)
    return ListedMatch(
        row.line,
        row.place,
        home,
        away,
        number if number and number <= MAX_ROUND else None,
        outcome,
        *_when(event),
        label=label,
        score_assumed=title.score_assumed,
        venue=event["LOCATION"].replace("\n", ", ") or None,
    )


def _when(event: _Component) -> tuple[date, time | None]:
    """A time in no zone, or in one that is not known, is left to the season's."""
    try:
        start = vDDDTypes.from_ical(event["DTSTART"])  # type: ignore[no-untyped-call]
    except ValueError:
        start = None
    if not isinstance(start, date) or not FIRST_YEAR < start.year < LAST_YEAR:
        raise event.row.refusal("json.bad-date", text=event["DTSTART"])
    if not isinstance(start, datetime):
        return start, None
    if not start.tzinfo and (zone := _zone(event["TZID"])):
        start = start.replace(tzinfo=ZoneInfo(zone))
    if start.tzinfo:
        start = start.astimezone(UTC)
    return start.date(), start.timetz()


def _zone(name: str) -> str | None:
    """Outlook has Windows' names, and some programs put their own in front."""
    for each in (WINDOWS_TO_OLSON.get(name, name), "/".join(name.split("/")[-2:])):
        try:
            return check_zone(each)
        except ValueError:
            continue
    return None
