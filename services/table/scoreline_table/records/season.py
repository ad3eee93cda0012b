"""What is entered about a season. Everything else is derived from these."""

import secrets
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time
from functools import cached_property
from itertools import takewhile
from typing import Any, Literal
from zoneinfo import ZoneInfo

from scoreline_shared.names import name_key
from scoreline_shared.problems import InvalidInput
from scoreline_shared.snapshot import Status
from scoreline_shared.team_names import team_key
from scoreline_table.records.live import StoredLive
from scoreline_table.records.presets import DEFAULT
from scoreline_table.records.rules import RELEGATION, Rules, Zone
from scoreline_table.records.stages import Slot, Stage

Side = Literal["home", "away"]
# The side that won without playing, or "neither" for a double forfeit: a loss each.
Walkover = Literal["home", "away", "neither"]
Source = Literal["person", "import"]
Withdrawal = Literal["results_kept", "struck_out"]
# Home, then away.
Score = tuple[int, int]

SIDES: tuple[Side, Side] = ("home", "away")
OTHER: dict[Side, Side] = {"home": "away", "away": "home"}
# In place of a team's id, on a side that is not known yet.
NOBODY = 0
NO_RESULT: dict[str, Any] = dict.fromkeys(
    ("home_score", "away_score", "walkover", "extra_time", "penalties", "through")
)


def mirrored(walkover: Walkover | None) -> Walkover | None:
    return OTHER[walkover] if walkover in SIDES else walkover


def new_uid() -> str:
    return secrets.token_hex(8)


@dataclass(frozen=True, slots=True)
class TieOrder:
    """Team ids, best first, for when results leave them level."""

    teams: tuple[int, ...]
    reason: str


@dataclass(frozen=True, slots=True)
class SeasonLink:
    """With the uid, so that a season made again under the id is not taken for it."""

    id: str
    uid: str


@dataclass(frozen=True, slots=True)
class Season:
    id: str
    name: str
    uid: str = field(default_factory=new_uid)
    timezone: str | None = None
    rules: Rules = DEFAULT
    # Whether a person chose the rules. If not, an import may set those of the file's league.
    rules_chosen: bool = False
    # A number of places, to use instead of the rules' own relegation zone.
    relegation: int | None = None
    tie_orders: tuple[TieOrder, ...] = ()
    # In the order played. Fixtures that name none are in the season's own table, which is first.
    stages: tuple[Stage, ...] = ()
    # Which column is which in its sheet, as a person last said: "Hosts=home".
    columns: tuple[str, ...] = ()
    # The name of the league that it is part of, and which of that league's years, like "2026/27".
    league: str | None = None
    edition: str | None = None
    # A division's level, from 1 at the top. Parallel divisions share one, and a cup has none.
    tier: int | None = None
    # The season before, which forecasts learn from. See storage/previous.py.
    previous: SeasonLink | None = None
    # Whether a person set or cleared that. If not, an import may set it.
    previous_chosen: bool = False

    def is_alongside(self, other: "Season") -> bool:
        """Whether the two are played in the same year of one league."""
        return self.league is not None and (self.league, self.edition) == (
            other.league,
            other.edition,
        )

    @property
    def link(self) -> SeasonLink:
        return SeasonLink(self.id, self.uid)

    def stage(self, name: str | None) -> Stage | None:
        return next((stage for stage in self.stages if stage.name == name), None)

    def stages_before(self, name: str | None) -> list[Stage]:
        return list(takewhile(lambda stage: stage.name != name, self.stages)) if name else []

    def rules_of(self, stage_name: str | None) -> Rules:
        stage = self.stage(stage_name)
        return stage.rules if stage and stage.rules else self.rules

    def is_knockout(self, fixture: "Fixture") -> bool:
        stage = self.stage(fixture.stage) if fixture.stage else None
        return stage is not None and stage.kind == "knockout"

    @property
    def clock(self) -> ZoneInfo:
        """The zone in which the season's days begin and end: UTC until it has one."""
        return ZoneInfo(self.timezone or "UTC")

    @property
    def zones(self) -> tuple[Zone, ...]:
        if self.relegation is None:
            return self.rules.zones
        others = tuple(zone for zone in self.rules.zones if zone.name != RELEGATION)
        if self.relegation == 0:
            return others
        return (Zone(name=RELEGATION, first=-self.relegation, last=-1), *others)


@dataclass(frozen=True, slots=True)
class Team:
    id: int
    name: str
    aliases: tuple[str, ...] = ()
    withdrawn: Withdrawal | None = None
    # Why it withdrew.
    reason: str | None = None
    # What a person chose, and what a feed last said. looks.py settles what is shown.
    short_name: str | None = None
    code: str | None = None
    colour: str | None = None
    feed_short_name: str | None = None
    feed_code: str | None = None
    # Where it plays at home. Teams whose grounds have one name share a pitch.
    ground: str | None = None


@dataclass(frozen=True, slots=True)
class Fixture:
    id: int
    # Team ids. Only in a stage can one be NOBODY.
    home: int
    away: int
    uid: str = field(default_factory=new_uid)
    round: int | None = None
    # Whether an import worked the round out from dates, so that a real one may replace it.
    round_inferred: bool = False
    # An aware datetime, or a plain date where the time is not known.
    kickoff: datetime | date | None = None
    # Only where it is not the home team's ground. See Outline.venue_of.
    venue: str | None = None
    status: Status = "scheduled"
    home_score: int | None = None
    away_score: int | None = None
    # The winner of an awarded match that has no score.
    walkover: Walkover | None = None
    # Why it is postponed, awarded or the like. It goes when that does; see storage/fixture.lua.
    reason: str | None = None
    # How often it has changed as readers see it, and when last, in Unix seconds. Scripts set them.
    edits: int | None = field(default=None, compare=False)
    edited_at: int | None = field(default=None, compare=False)
    # Who last changed the status or the result, clearing it included.
    set_by: Source | None = None
    # The teams that it was made with, once they have changed. A commit sets them.
    first_home: int | None = None
    first_away: int | None = None
    # What the last import said of it. Only imports read this; see imports/versions.py.
    imported: str | None = None
    # What its captains have reported, while it has no result; see reports/rules.py.
    reports: str | None = None

    # The rest are only for a fixture in a stage.
    stage: str | None = None
    group: str | None = None
    # The competition's own number for the match.
    number: int | None = None
    # On a second leg: the id of the first. The two share their sides, reversed.
    first_leg: int | None = None
    # Where a side comes from. A recorded team wins over it.
    home_slot: Slot | None = None
    away_slot: Slot | None = None
    # Whether the team is recorded only because it played, and so goes when the result does.
    home_by_result: bool = False
    away_by_result: bool = False
    # The whole score after 120 minutes.
    extra_time: Score | None = None
    penalties: Score | None = None
    # Who goes through, where results leave the tie level.
    through: Side | None = None

    def __hash__(self) -> int:
        return hash(self.uid)

    def team(self, side: Side) -> int:
        return self.home if side == "home" else self.away

    def slot(self, side: Side) -> Slot | None:
        return self.home_slot if side == "home" else self.away_slot

    def by_result(self, side: Side) -> bool:
        return self.home_by_result if side == "home" else self.away_by_result

    def with_team(self, side: Side, team: int, *, by_result: bool = False) -> "Fixture":
        """It remembers the teams that it was made with."""
        if (team, by_result) == (self.team(side), self.by_result(side)):
            return self
        first_home, first_away = self.first_teams
        made = replace(self, first_home=first_home, first_away=first_away)
        if side == "home":
            return replace(made, home=team, home_by_result=by_result)
        return replace(made, away=team, away_by_result=by_result)

    @property
    def teams_known(self) -> bool:
        return self.home != NOBODY and self.away != NOBODY

    @property
    def first_teams(self) -> tuple[int, int]:
        if self.first_home is None or self.first_away is None:
            return self.home, self.away
        return self.first_home, self.first_away

    @property
    def pairing(self) -> tuple[str, bool]:
        """Names the two teams whichever is at home, and says if they are swapped. Picks need it."""
        if self.teams_known and {self.home, self.away} == set(self.first_teams):
            return "", self.home != self.first_teams[0]
        return f"{min(self.home, self.away)}-{max(self.home, self.away)}", self.home > self.away

    @property
    def kickoff_time_known(self) -> bool:
        return isinstance(self.kickoff, datetime)

    @property
    def has_result(self) -> bool:
        return self.status in ("finished", "awarded")

    @property
    def is_to_play(self) -> bool:
        return self.status in ("scheduled", "postponed")

    @property
    def score(self) -> Score | None:
        home, away = self.home_score, self.away_score
        return None if home is None or away is None else (home, away)

    @property
    def real_round(self) -> int | None:
        return None if self.round_inferred else self.round

    def starts_at(self, clock: ZoneInfo) -> datetime | None:
        """In UTC. A kickoff known only by its date is the start of that day."""
        if self.kickoff is None:
            return None
        if isinstance(self.kickoff, datetime):
            return self.kickoff.astimezone(UTC)
        return datetime.combine(self.kickoff, time(), clock).astimezone(UTC)

    def day(self, clock: ZoneInfo) -> date | None:
        if isinstance(self.kickoff, datetime):
            return self.kickoff.astimezone(clock).date()
        return self.kickoff


@dataclass(frozen=True, slots=True)
class Adjustment:
    id: int
    team: int
    points: int
    reason: str
    day: date | None = None

    def counts_on(self, day: date) -> bool:
        """One without a date counts from the start."""
        return self.day is None or self.day <= day


def points_by_team(adjustments: Iterable[Adjustment]) -> Counter[int]:
    totals: Counter[int] = Counter()
    for adjustment in adjustments:
        totals[adjustment.team] += adjustment.points
    return totals


@dataclass(frozen=True)
class Outline:
    """A season without its fixtures, as read in one atomic step. Dicts are by id, in id order."""

    season: Season
    # Changes with any change to the season. Empty for a season that is not stored yet.
    version: str = ""
    # Changes with each commit, but not with a result, so that results hold up no other change.
    revision: str = ""
    teams: dict[int, Team] = field(default_factory=dict)
    adjustments: dict[int, Adjustment] = field(default_factory=dict)
    next_team_id: int = 1
    next_fixture_id: int = 1
    next_adjustment_id: int = 1
    # By fixture id. Not all of them hold; see in_play.py.
    live: dict[int, StoredLive] = field(default_factory=dict)

    @property
    def is_new(self) -> bool:
        return not self.version

    def ground_of(self, team: int) -> str | None:
        return self.teams[team].ground if team in self.teams else None

    def venue_of(self, fixture: Fixture) -> str | None:
        return fixture.venue or self.ground_of(fixture.home)

    def find_team(self, name: str) -> Team | None:
        """By its name or an alias, in any case or spacing."""
        return self._teams_by_key.get(name_key(name))

    def team_named(self, name: str, field: str) -> Team:
        """The team that a request names in `field`, spelt as loosely as an import may spell it."""
        if team := self.find_team(name):
            return team
        key = team_key(name)
        alike = [t for t in self.teams.values() if key in map(team_key, (t.name, *t.aliases))]
        if len(alike) == 1:
            return alike[0]
        raise InvalidInput.at(field, "team.unknown", season=self.season.name, name=name)

    @cached_property
    def _teams_by_key(self) -> dict[str, Team]:
        teams = self.teams.values()
        return {name_key(name): team for team in teams for name in (team.name, *team.aliases)}


@dataclass(frozen=True)
class Records(Outline):
    """A whole season, as read in one atomic step."""

    fixtures: dict[int, Fixture] = field(default_factory=dict)


def fixtures_of(outline: Outline) -> dict[int, Fixture]:
    return outline.fixtures if isinstance(outline, Records) else {}
