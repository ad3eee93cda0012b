"""What clients send to start a season."""

import datetime as dt
from typing import Literal, Self

from pydantic import BaseModel, Field, model_validator

from scoreline_shared.fields import Body, Name, Slug
from scoreline_shared.limits import MAX_ROUND, MAX_TEAMS
from scoreline_shared.messages import Fault, MessageDocument
from scoreline_table.fixtures.models import FixtureList
from scoreline_table.limits import MAX_MEETINGS, MAX_SKIPPED_DATES
from scoreline_table.records.stages import Stage
from scoreline_table.seasons.models import SeasonDetail
from scoreline_table.times import Day, Kickoff


class Spacing(Body):
    start: Kickoff | None = Field(default=None, description="The date or time of the first round.")
    interval_days: int = Field(default=7, ge=1, le=365)
    skip_dates: list[Day] = Field(
        default_factory=list,
        max_length=MAX_SKIPPED_DATES,
        description="A round that would fall on one of these moves on by the interval.",
    )


class RoundRobin(Spacing):
    meetings: int | None = Field(
        default=None, ge=1, le=MAX_MEETINGS, description="By default, as the season's rules say."
    )
    draw: str | None = Field(
        default=None,
        pattern=r"^[0-9a-f]{16}$",
        description="From a dry run. Exactly that list is saved, or nothing is.",
    )


# The fields that only some formats take.
_FORMAT_FIELDS = {
    "cup": {"teams", "order"},
    "groups": {"teams", "order", "groups", "meetings", "advance", "fill_bracket"},
    "play_offs": {"first_place", "last_place"},
}


class NewTournament(Spacing):
    format: Literal["cup", "groups", "play_offs"] = "cup"
    teams: list[Name] | None = Field(
        default=None, max_length=MAX_TEAMS, description="By default, all that have not withdrawn."
    )
    order: Literal["drawn", "seeded", "listed"] = Field(
        default="drawn", description="By lot; with `teams` best first; or just as they are listed."
    )
    groups: int | None = Field(
        default=None, ge=2, le=MAX_TEAMS, description="By default, groups of about four."
    )
    meetings: int = Field(default=1, ge=1, le=MAX_MEETINGS, description="Of each pair in a group.")
    advance: int = Field(default=2, ge=1, le=MAX_TEAMS, description="From each group.")
    fill_bracket: bool = Field(
        default=True, description="With the best next-placed teams, where that avoids byes."
    )
    first_place: int = Field(default=3, ge=1, le=MAX_TEAMS, description="In the league.")
    last_place: int = Field(default=6, ge=1, le=MAX_TEAMS)
    two_legs: Literal["never", "semi_finals", "before_final", "always"] = "never"
    away_goals: bool = False
    third_place: bool = False
    kickoffs: list[Kickoff | None] | None = Field(
        default=None, max_length=MAX_ROUND, description="One for each round, in place of `start`."
    )
    draw: str | None = Field(
        default=None,
        pattern=r"^[0-9a-f]{16}-[0-9a-f]{16}$",
        description="From a dry run. Exactly that draw is saved, or nothing is.",
    )

    @model_validator(mode="after")
    def _check_fields(self) -> Self:
        others = set[str]().union(*_FORMAT_FIELDS.values()) - _FORMAT_FIELDS[self.format]
        if wrong := others & self.model_fields_set:
            raise Fault("tournament.not-for-format", format=self.format, field=min(wrong))
        if self.away_goals and self.two_legs == "never":
            raise Fault("stage.away-goals-one-leg")
        if self.start and self.kickoffs is not None:
            raise Fault("tournament.start-and-kickoffs")
        return self


class Schedule(FixtureList):
    dry_run: bool
    draw: str = Field(description="Send it back to save this very list.")
    warnings: list[MessageDocument]


class Undoing(BaseModel):
    with_results: bool = Field(default=False, description="Delete matches that have a result too.")


class DrawnGroup(BaseModel):
    name: str
    teams: list[str]


class DrawnMatch(BaseModel):
    id: int
    number: int
    group: str | None
    home: str = Field(description="A team, or where it will come from.")
    away: str


class DrawnRound(BaseModel):
    round: int
    name: str
    kickoff: dt.datetime | None
    kickoff_time_known: bool
    date: dt.date | None
    matches: list[DrawnMatch]


class Draw(BaseModel):
    dry_run: bool
    draw: str = Field(description="Send it back to save this very draw.")
    stages: list[Stage]
    groups: list[DrawnGroup]
    byes: list[str] = Field(description="The sides that skip the first knock-out round.")
    rounds: list[DrawnRound]
    notes: list[MessageDocument]
    warnings: list[MessageDocument] = Field(description="Of teams and pitches booked twice.")


class RollOver(Body):
    id: Slug
    name: Name | None = None
    relegated: list[Name] | None = Field(
        default=None, description="By default, the teams in the relegation zone."
    )
    promoted: list[Name] = Field(default_factory=list, description="Others that leave.")
    newcomers: list[Name] = Field(default_factory=list)


class NextSeason(SeasonDetail):
    # This service knows no accounts, so the gateway appoints them and fills this in.
    secretaries: list[str] | None = Field(
        default=None, description="Those carried over, or null if accounts could not be reached."
    )
