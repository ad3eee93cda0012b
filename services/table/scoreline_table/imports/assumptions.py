"""The rules and the time zones that an import uses, and where each came from."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

from scoreline_shared.limits import LAST_YEAR
from scoreline_shared.messages import Message
from scoreline_shared.sheets.headings import header_key
from scoreline_shared.team_names import team_key
from scoreline_table.imports.leagues import League, find_league
from scoreline_table.imports.listing import DATAHUB, FIXTURE_DOWNLOAD, ListedMatch, Listing
from scoreline_table.imports.models import ImportOptions
from scoreline_table.imports.stages.phases import assuming_a_split
from scoreline_table.limits import MAX_MEETINGS
from scoreline_table.records.presets import DEFAULT, PRESETS, preset
from scoreline_table.records.rules import Rules
from scoreline_table.records.season import Records, Season
from scoreline_table.times import NoTimezone

# fixturedownload.com ends a file's name with Windows' name for the zone, summer time included.
_ZONES_IN_NAMES = {
    "utc": "UTC",
    "gmtstandardtime": "Europe/London",
    "weuropestandardtime": "Europe/Berlin",
    "romancestandardtime": "Europe/Paris",
    "centraleuropestandardtime": "Europe/Budapest",
    "centraleuropeanstandardtime": "Europe/Warsaw",
    "easternstandardtime": "America/New_York",
    "centralstandardtime": "America/Chicago",
    "mountainstandardtime": "America/Denver",
    "pacificstandardtime": "America/Los_Angeles",
    "auseasternstandardtime": "Australia/Sydney",
    "eaustraliastandardtime": "Australia/Brisbane",
    "waustraliastandardtime": "Australia/Perth",
    "newzealandstandardtime": "Pacific/Auckland",
    "indiastandardtime": "Asia/Kolkata",
}


@dataclass(frozen=True)
class Assumptions:
    season: Season
    league: str | None
    # The zone of the file's times that come without one.
    clock: ZoneInfo | None
    notes: list[Message]

    def kickoff(self, match: ListedMatch) -> datetime | date | None:
        if match.day is None:
            return None
        # A bare date locks at the start of the season's day, so it needs a zone as much as a time.
        has_zone = (
            self.season.timezone
            if match.time_of_day is None
            else match.time_of_day.tzinfo or self.clock
        )
        if not has_zone and match.outcome.status == "scheduled":
            cause = Message("import.no-timezone", place=match.place, match=match.title)
            raise NoTimezone.at("timezone", cause)
        if match.time_of_day is None:
            return match.day
        zone = match.time_of_day.tzinfo or self.clock or UTC
        return datetime.combine(match.day, match.time_of_day, zone).astimezone(UTC)


def competition_of(listing: Listing, options: ImportOptions) -> tuple[League | None, int | None]:
    """The one that the file names, and the year in which its season starts."""
    league = find_league(listing.league or "")
    if listing.format in (DATAHUB, FIXTURE_DOWNLOAD):
        league = find_league(_filename(options).rpartition(".")[0])
    return league, _first_year(listing, league)


def _filename(options: ImportOptions) -> str:
    return re.split(r"[/\\]", options.filename)[-1]


def assume(listing: Listing, records: Records, options: ImportOptions) -> Assumptions:
    filename = _filename(options)
    league, year = competition_of(listing, options)
    title = league.title(year) if league else None
    season = records.season
    if records.is_new and title:
        season = replace(season, name=title)
    season, rules_notes = _with_rules(season, listing, options, league, year)

    parts = map(header_key, re.split(r"[-_ .()]", filename))
    named_zone = next(filter(None, map(_ZONES_IN_NAMES.get, parts)), None)
    league_zone = league.zone(year) if league else None
    zone = season.timezone or options.timezone or listing.zone or league_zone or named_zone
    clocks = (
        (listing.format_zone, Message("origin.format", format=listing.format)),
        (listing.zone, Message("origin.file")),
        (options.timezone, Message("origin.option")),
        (named_zone, Message("origin.filename")),
        (league_zone if listing.in_league_zone else None, Message("origin.league-zone")),
        (season.timezone, Message("origin.season")),
    )
    clock, origin = next((each for each in clocks if each[0]), (None, None))
    zone_note = Message("note.zone", zone=zone) if zone else Message("note.no-zone")
    if clock and any(m.time_of_day and not m.time_of_day.tzinfo for m in listing.matches):
        zone_note = Message("note.times-read", zone_note=zone_note, zone=clock, origin=origin)
    season = replace(season, timezone=zone, columns=listing.columns or season.columns)
    return Assumptions(season, title, ZoneInfo(clock) if clock else None, [*rules_notes, zone_note])


def _first_year(listing: Listing, league: League | None) -> int | None:
    first = min((match.day for match in listing.matches if match.day), default=None)
    if first is None or league is None:
        return None
    return first.year if league.calendar_year or first.month >= 7 else first.year - 1


def _with_rules(
    season: Season,
    listing: Listing,
    options: ImportOptions,
    league: League | None,
    year: int | None,
) -> tuple[Season, list[Message]]:
    rules, origin = season.rules, Message("origin.season")
    left_open = not season.rules_chosen and rules.preset == DEFAULT.preset
    if options.rules:
        # Naming the season's own preset again, as each poll of a feed does, undoes no amendment.
        same = season.rules_chosen and options.rules == rules.preset
        rules, origin = rules if same else preset(options.rules), Message("origin.option")
    elif left_open and league:
        rules = league.rules(year or LAST_YEAR)
        known = league.preset != DEFAULT.preset
        code = "origin.league" if known else "origin.league-without-tiebreaks"
        origin = Message(code, league=league.title(year))
    elif left_open and listing.preset in PRESETS.keys() - {DEFAULT.preset}:
        rules, origin = preset(str(listing.preset)), Message("origin.file")
    elif left_open:
        origin = Message("origin.no-league")
    meetings = options.meetings or rules.meetings
    if not options.meetings and not season.rules_chosen and rules.preset == DEFAULT.preset:
        meetings = max(meetings, season.rules.meetings, _meetings_shown(listing))
    rules = rules.model_copy(update={"meetings": meetings})
    chosen = season.rules_chosen or options.rules is not None
    if not options.rules and not rules.split:
        rules = rules.model_copy(update={"split": season.rules.split})
    split, assumed = assuming_a_split(rules, listing)
    if assumed and chosen:
        split, assumed = rules, [Message("note.phases-in-one-table")]
    return replace(season, rules=split, rules_chosen=chosen), [_rules_note(rules, origin), *assumed]


def _meetings_shown(listing: Listing) -> int:
    """How often pairs meet, going by a third of them: a few rows entered twice show nothing."""
    distinct = {
        (team_key(match.home), team_key(match.away), match.day or match.round or match.outcome)
        for match in listing.matches
        if match.outcome.status != "postponed" and match.label.kind in ("league", "table")
    }
    counts = sorted(Counter(frozenset(each[:2]) for each in distinct).values(), reverse=True)
    place = max(len(counts) // 3, 2)
    return min(counts[place], MAX_MEETINGS) if place < len(counts) else 1


def _rules_note(rules: Rules, origin: Message) -> Message:
    steps = [step.replace("_", " ") for step in rules.steps if step != "points_per_game"]
    win = rules.points.win
    details = [Message("note.win-then-steps" if steps else "note.win", points=win, steps=steps)]
    if "points_per_game" in rules.steps:
        details.insert(0, Message("note.per-game"))
    if rules.meetings > 2:
        details.append(Message("note.meetings", meetings=rules.meetings))
    if rules.split and rules.split.halve:
        details.append(Message("note.halving", games=rules.split.after_games))
    return Message("note.rules", preset=rules.preset or "custom", origin=origin, details=details)
