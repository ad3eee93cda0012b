"""What clients send and get about seasons."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, Field, PlainValidator

from scoreline_shared.fields import Body, Name, Slug
from scoreline_shared.limits import MAX_TEAMS
from scoreline_shared.messages import Fault
from scoreline_shared.names import league_id
from scoreline_shared.snapshot import TeamLook
from scoreline_table.bracket.filling import fill
from scoreline_table.limits import MAX_SEASONS_OF_EDITION
from scoreline_table.patches import Patch
from scoreline_table.records.looks import looks_of
from scoreline_table.records.presets import preset
from scoreline_table.records.rounds import current_round, round_names
from scoreline_table.records.rules import RELEGATION, Rules
from scoreline_table.records.season import Records, Season
from scoreline_table.records.stages import Stage
from scoreline_table.records.withdrawals import fixtures_as_shown
from scoreline_table.times import TimeZone


def _read_rules(given: Any) -> Rules:
    if isinstance(given, str):
        return preset(given)
    if not isinstance(given, dict):
        raise Fault("season-rules.not-rules")
    base = preset(given["preset"]) if isinstance(given.get("preset"), str) else Rules()
    return Rules.model_validate(base.model_dump() | given)


ChosenRules = Annotated[Rules, PlainValidator(_read_rules, json_schema_input_type=str | Rules)]
Places = Annotated[int, Field(ge=0, le=MAX_TEAMS)]
Tier = Annotated[int, Field(ge=1, le=MAX_SEASONS_OF_EDITION)]


class ChosenStage(Stage):
    rules: ChosenRules | None = Field(default=None, description="Null takes the season's.")
    was: Name | None = Field(default=None, description="Its name until now, to rename it.")

    def record(self) -> Stage:
        return Stage(**{name: value for name, value in self if name != "was"})


class _InLeague(Body):
    league: Name | None = Field(default=None, description="The name of a league of divisions.")
    edition: Name | None = Field(default=None, description="Its year. By default the latest.")
    tier: Tier | None = Field(default=None, description="1 is the top division. A cup has none.")


class NewSeason(_InLeague):
    id: Slug
    name: Name | None = None
    teams: list[Name] = Field(default_factory=list)
    timezone: TimeZone | None = None
    relegation: Places | None = None
    rules: ChosenRules | None = None
    stages: list[ChosenStage] = Field(default_factory=list)
    previous: Slug | None = None


class SeasonPatch(Patch, _InLeague):
    required = ("name", "rules", "stages")

    name: Name | None = None
    timezone: TimeZone | None = None
    relegation: Places | None = None
    rules: ChosenRules | None = None
    stages: list[ChosenStage] | None = Field(default=None, description="All of them, in order.")
    previous: Slug | None = None


class SeasonSummary(BaseModel):
    id: str
    uid: str
    version: str
    name: str
    timezone: str | None
    relegation: int
    rules: Rules
    stages: list[Stage]
    league: str | None
    league_id: str | None
    edition: str | None
    tier: int | None
    previous: str | None = Field(description="The season before, which forecasts learn from.")

    @classmethod
    def of(cls, season: Season, version: str, **more: Any) -> Self:
        return cls(
            id=season.id,
            uid=season.uid,
            version=version,
            name=season.name,
            timezone=season.timezone,
            relegation=sum(z.last - z.first + 1 for z in season.zones if z.name == RELEGATION),
            rules=season.rules,
            stages=list(season.stages),
            league=season.league,
            league_id=season.league and league_id(season.league),
            edition=season.edition,
            tier=season.tier,
            previous=season.previous.id if season.previous else None,
            **more,
        )


class SeasonDetail(SeasonSummary):
    teams: list[str]
    looks: dict[str, TeamLook] = Field(description="By the name of the team.")
    rounds: list[int]
    round_names: dict[int, str]
    current_round: int | None


def season_detail(records: Records) -> SeasonDetail:
    fixtures = fixtures_as_shown(fill(records).records)
    return SeasonDetail.of(
        records.season,
        records.version,
        teams=[team.name for team in records.teams.values()],
        looks={records.teams[team].name: look for team, look in looks_of(records).items()},
        rounds=sorted({fixture.round for fixture in fixtures if fixture.round}),
        round_names=round_names(records.season, fixtures),
        current_round=current_round(fixtures, records.season.clock),
    )


class ListedSeason(SeasonSummary):
    past: bool = Field(description="Another has followed it, and it is no longer being played.")


class SeasonList(BaseModel):
    version: str
    seasons: list[ListedSeason]


class PresetList(BaseModel):
    presets: list[Rules]
