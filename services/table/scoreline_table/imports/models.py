"""An import's options, and its report."""

from datetime import date, datetime
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, Field, model_validator

from scoreline_shared.limits import FIRST_YEAR, LAST_YEAR, MAX_TEAMS
from scoreline_shared.messages import Fault, MessageDocument
from scoreline_shared.sheets.dates import DateOrder
from scoreline_shared.sheets.listed import Skipped
from scoreline_shared.sheets.mapping import ColumnOptions, Sample
from scoreline_shared.sheets.text import Encoding
from scoreline_shared.snapshot import Score, Status
from scoreline_table.imports.versions import Part
from scoreline_table.limits import MAX_MEETINGS
from scoreline_table.records.presets import preset
from scoreline_table.records.rules import Rules
from scoreline_table.records.season import Walkover
from scoreline_table.records.stages import Stage
from scoreline_table.times import TimeZone

Winner = Literal["file", "season"]


class ImportOptions(BaseModel):
    timezone: TimeZone | None = None
    dry_run: bool = False
    rules: Annotated[str, AfterValidator(lambda name: preset(name).preset)] | None = None
    alias: list[str] = Field([], max_length=2 * MAX_TEAMS, description="Each is THEIRS=OURS.")
    add_teams: bool = False
    filename: str = Field("", max_length=1000, description="It may name the zone and the league.")
    part: str | None = Field(None, max_length=400, description="One season of a file of many.")
    overwrite: bool = Field(False, description="Let the file win each conflict.")
    keep: bool = Field(False, description="Let the season win each conflict, and stop naming it.")
    dates: DateOrder | None = Field(None, description="For a file whose dates fit both orders.")
    year: int | None = Field(
        None,
        gt=FIRST_YEAR,
        lt=LAST_YEAR - 1,
        description="In which the season starts, for dates that have none.",
    )
    column: ColumnOptions = []
    skip_bad_rows: bool = Field(False, description="Leave out the rows that would refuse a sheet.")
    encoding: Encoding | None = None
    meetings: int | None = Field(None, ge=1, le=MAX_MEETINGS)

    @model_validator(mode="after")
    def _check_one_winner(self) -> Self:
        if self.overwrite and self.keep:
            raise Fault("import.two-winners")
        return self

    @property
    def winner(self) -> Winner | None:
        return "file" if self.overwrite else "season" if self.keep else None


class FixtureState(BaseModel):
    home: str = Field(description="A team or, until it is known, where it will come from.")
    away: str
    round: int | None
    kickoff: datetime | date | None = Field(description="A bare date where the time is not known.")
    status: Status
    home_score: int | None
    away_score: int | None
    walkover: Walkover | None
    venue: str | None = None
    stage: str | None = None
    group: str | None = None
    extra_time: Score | None = None
    penalties: Score | None = None


class ReportedMatch(BaseModel):
    line: int | None = Field(description="Null for a fixture that the file does not list.")
    id: int
    home: str
    away: str


class WholeFixture(ReportedMatch, FixtureState):
    pass


class Change(ReportedMatch):
    before: FixtureState
    after: FixtureState


class MovedKickoff(ReportedMatch):
    before: datetime | date
    after: datetime | date


class MergeConflict(ReportedMatch):
    part: Part
    kept: str
    in_file: str
    reason: str
    code: str = Field(description="The reason's.")


class ImportReport(BaseModel):
    added: int
    changed: int
    unchanged: int
    skipped: int
    notes: list[str]
    messages: list[MessageDocument] = Field(description="The notes, as codes and values.")
    dry_run: bool
    season: str
    new_season: bool
    format: str
    league: str | None
    rules: Rules
    timezone: str | None = Field(description="The season's.")
    stages: list[Stage] = Field(description="The season's, with any that the file adds.")
    new_teams: list[str]
    new_aliases: dict[str, str]
    additions: list[WholeFixture]
    changes: list[Change]
    moved: list[MovedKickoff]
    removals: list[WholeFixture]
    conflicts: list[MergeConflict]
    needs_answer: bool = Field(description="In a dry run: it needs `overwrite` or `keep`.")
    skipped_rows: list[Skipped]
    sheet: Sample | None = Field(description="In a dry run of a person's own sheet.")
