"""A season's own record: its name, rules and stages."""

from dataclasses import dataclass, field
from itertools import takewhile
from zoneinfo import ZoneInfo

from scoreline_table.records.presets import DEFAULT
from scoreline_table.records.rules import RELEGATION, Rules, Zone
from scoreline_table.records.season.fixture import Fixture, new_uid
from scoreline_table.records.stages import Stage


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
    # What imports last said of the fixtures that a person deleted. See imports/deleted.py.
    deleted: tuple[str, ...] = ()
    # The name of the league that it is part of, and which of that league's years, like "2026/27".
    league: str | None = None
    edition: str | None = None
    # A division's level, from 1 at the top. Parallel divisions share one, and a cup has none.
    tier: int | None = None
    # The season before, which forecasts learn from. See storage/previous.py.
    previous: SeasonLink | None = None
    # Whether a person set or cleared that. If not, an import may set it.
    previous_chosen: bool = False
    # The competition and year that its first import named, like "Premier League 2024-25".
    competition: str | None = None

    def is_alongside(self, other: "Season") -> bool:
        """Whether the two are played in the same year of one league."""
        return self.league is not None and (self.league, self.edition) == (
            other.league,
            other.edition,
        )

    @property
    def awaits_previous(self) -> bool:
        return self.previous is None and not self.previous_chosen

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

    def is_knockout(self, fixture: Fixture) -> bool:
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
