"""A fixture as one party has it: the season, a file, or the last import."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Literal, Self
from zoneinfo import ZoneInfo

from pydantic import TypeAdapter

from scoreline_table.imports.listing import ListedMatch, Outcome, Slots
from scoreline_table.records.season import NOBODY, SIDES, Fixture

Part = Literal["teams", "round", "kickoff", "venue", "outcome", "stage", "slots", "number"]


@dataclass(frozen=True, slots=True)
class Version:
    """A part is None where the party does not say. It is stored, so new fields need defaults."""

    # NOBODY on a side that is not known.
    teams: tuple[int, int]
    round: int | None = None
    kickoff: datetime | date | None = None
    outcome: Outcome | None = None
    # A fixture's own, or whatever a row names. Empty where a sheet's cell is blank.
    venue: str | None = None
    # The outcome is a feed's, so a sheet that lacks it has taken nothing back.
    from_feed: bool = False
    # A later sheet lacked the fixture, and a person chose to keep it.
    kept_unlisted: bool = False
    # The kind of file that spoke last. Once there are several, also what each of them last said.
    source: str | None = None
    by_source: tuple["Version", ...] = ()

    # The rest are only for a fixture in a stage. First its stage and its group.
    stage: tuple[str, str | None] | None = None
    slots: Slots = (None, None)
    number: int | None = None
    # The feed's id for the match, and the file's name for its stage, to know them by next time.
    ref: int | None = None
    called: str | None = None

    @property
    def has_result(self) -> bool:
        return self.outcome is not None and self.outcome.is_result

    @property
    def has_time(self) -> bool:
        return isinstance(self.kickoff, datetime)

    def day(self, clock: ZoneInfo) -> date | None:
        kickoff = self.kickoff
        return kickoff.astimezone(clock).date() if isinstance(kickoff, datetime) else kickoff

    def facing(self, other: "Version") -> Self:
        """Turned round, if need be, so that a team that is in both is on the same side."""
        (home, away), (first, second) = self.teams, other.teams
        if NOBODY != home == second or NOBODY != away == first:
            return self.turned()
        if NOBODY != home == first or NOBODY != away == second:
            return self
        crossed = zip(self.slots, other.slots[::-1], strict=True)
        return self.turned() if any(a and a == b and not a.is_vague for a, b in crossed) else self

    def said_by(self, source: str) -> "Version | None":
        return next((each for each in self.by_source if each.source == source), None)

    def turned(self) -> Self:
        (home, away), slots = self.teams, (self.slots[1], self.slots[0])
        outcome = self.outcome and self.outcome.mirrored()
        return replace(self, teams=(away, home), outcome=outcome, slots=slots)


@dataclass(frozen=True, slots=True, eq=False)
class Row:
    match: ListedMatch
    says: Version
    # In the season's time zone.
    day: date | None

    def is_when(self, other: Version, clock: ZoneInfo) -> bool:
        """By its round or else by its day, as far as both have one."""
        if self.says.round and other.round:
            return self.says.round == other.round
        return not (self.day and other.kickoff) or self.day == other.day(clock)


_STORED = TypeAdapter(Version)


def version_of(fixture: Fixture) -> Version:
    ending = (fixture.extra_time, fixture.penalties, fixture.through)
    return Version(
        (fixture.home, fixture.away),
        fixture.real_round,
        fixture.kickoff,
        Outcome(fixture.status, fixture.score, fixture.walkover, *ending),
        venue=fixture.venue,
        stage=(fixture.stage, fixture.group) if fixture.stage else None,
        slots=(fixture.home_slot, fixture.away_slot),
        number=fixture.number,
    )


def last_imported(fixture: Fixture) -> Version:
    """Where nothing is remembered, all that is known is whether a person set the outcome."""
    if fixture.imported:
        return from_remembered(fixture.imported)
    ours = version_of(fixture)
    teams = (NOBODY, NOBODY) if any(ours.slots) else ours.teams
    return Version(teams, outcome=None if fixture.set_by == "person" else ours.outcome)


def from_remembered(text: str) -> Version:
    return _STORED.validate_json(text)


def as_remembered(imported: Version) -> str:
    return _STORED.dump_json(imported, exclude_defaults=True).decode()


def remembering(fixture: Fixture, imported: Version) -> Fixture:
    return replace(fixture, imported=as_remembered(imported))


def with_version(fixture: Fixture, version: Version) -> Fixture:
    """The fixture with the version's parts. A round from dates stays until there is a real one."""
    outcome = version.outcome or Outcome()
    home_score, away_score = outcome.score or (None, None)
    stage, group = version.stage or (None, None)
    by_result = {fixture.team(side) for side in SIDES if fixture.by_result(side)}
    return replace(
        fixture,
        home=version.teams[0],
        away=version.teams[1],
        round=version.round or fixture.round,
        round_inferred=fixture.round_inferred and not version.round,
        kickoff=version.kickoff,
        status=outcome.status,
        home_score=home_score,
        away_score=away_score,
        walkover=outcome.walkover,
        extra_time=outcome.extra_time,
        penalties=outcome.penalties,
        through=outcome.through,
        stage=stage,
        group=group,
        number=version.number,
        home_slot=version.slots[0],
        away_slot=version.slots[1],
        home_by_result=version.teams[0] in by_result,
        away_by_result=version.teams[1] in by_result,
    )
