"""What secretaries and captains send and get."""

from datetime import datetime

from pydantic import BaseModel, Field

from scoreline_shared.fields import Name
from scoreline_shared.snapshot import Score
from scoreline_table.fixtures.answers import score_of
from scoreline_table.fixtures.models import FixtureAnswer, NewScore
from scoreline_table.records.live import Live
from scoreline_table.records.season import Records
from scoreline_table.reports.rules import Report


class Captaincy(BaseModel):
    team_id: int
    team: str
    link_made_at: datetime | None = Field(description="Null if the team has no link of its own.")
    division_link: bool = Field(description="In a cup: whether its link in its division counts.")


class Captains(BaseModel):
    captains: list[Captaincy]


class LinkOptions(BaseModel):
    replace: bool = Field(default=False, description="End the team's link, if it has one.")


class CaptainLink(BaseModel):
    team: str
    token: str = Field(description="The link is /report/SEASON/TOKEN. It is never shown again.")


class NewReport(NewScore):
    extra_time: NewScore | None = Field(default=None, description="The whole score at 120 minutes.")
    penalties: NewScore | None = None
    between: list[Name] | None = Field(
        default=None,
        min_length=2,
        max_length=2,
        description="Home and away as you saw them. If the teams are others by now, 409.",
    )

    def to_store(self) -> Live:
        extra_time, penalties = (
            (s.home_score, s.away_score) if s else None for s in (self.extra_time, self.penalties)
        )
        return Live(self.home_score, self.away_score, extra_time=extra_time, penalties=penalties)


class ReportAnswer(Score):
    team: str
    extra_time: Score | None
    penalties: Score | None
    at: datetime

    @classmethod
    def of(cls, report: Report, records: Records) -> "ReportAnswer":
        return cls(
            team=records.teams[report.by].name,
            home_score=report.score.home_score,
            away_score=report.score.away_score,
            extra_time=score_of(report.score.extra_time),
            penalties=score_of(report.score.penalties),
            at=report.at,
        )


class ReportedMatch(BaseModel):
    fixture: FixtureAnswer
    reports: list[ReportAnswer] = Field(description="One, or two that disagree.")


class ReportedMatches(BaseModel):
    version: str
    has_captains: bool
    matches: list[ReportedMatch]


class CaptainsMatch(BaseModel):
    fixture: FixtureAnswer
    can_report: bool
    own: ReportAnswer | None
    other: ReportAnswer | None = Field(description="The other captain's, once you have reported.")


class CaptainsSeason(BaseModel):
    season: str
    name: str


class CaptainsMatches(BaseModel):
    team: str
    seasons: list[CaptainsSeason] = Field(description="All in which this link counts.")
    matches: list[CaptainsMatch]
