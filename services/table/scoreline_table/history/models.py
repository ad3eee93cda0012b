"""A season's log, and the changes to results in it, as clients get them."""

import datetime as dt
import json
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field

from scoreline_shared.fields import Page
from scoreline_shared.snapshot import Score, Status
from scoreline_table.records.season import Side, Source, Walkover, Withdrawal


def _read_score(stored: str | Score | None) -> Score | None:
    if not isinstance(stored, str):
        return stored
    home, away = json.loads(stored)
    return Score(home_score=home, away_score=away)


_StoredScore = Annotated[Score | None, BeforeValidator(_read_score)]


class Signed(BaseModel):
    at: dt.datetime
    by: str
    role: Literal["operator", "secretary", "captain"]
    key: str | None = Field(
        default=None,
        description="Its name, if their program sent a key.",
        exclude_if=lambda key: key is None,
    )


class Outcome(BaseModel):
    status: Status
    home_score: int | None = None
    away_score: int | None = None
    walkover: Walkover | None = None
    extra_time: _StoredScore = None
    penalties: _StoredScore = None
    through: Side | None = None


class ResultChange(Signed):
    fixture: int
    home: str
    away: str
    source: Source
    old: Outcome
    new: Outcome


class History(BaseModel):
    total: int
    changes: list[ResultChange]


class LoggedFixture(Outcome):
    kickoff: str | None = Field(default=None, description="A time in UTC, or a date.")
    round: int | None = None
    venue: str | None = Field(default=None, description="Its own.")
    reason: str | None = None


class FixtureEntry(ResultChange):
    kind: Literal["fixture"]
    old: LoggedFixture
    new: LoggedFixture
    teams_before: list[str] | None = Field(default=None, description="If this changed its teams.")


class DeletionEntry(Signed):
    kind: Literal["deletion"]
    home: str
    away: str
    old: Outcome


class LoggedWithdrawal(BaseModel):
    withdrawn: Withdrawal | None
    reason: str | None


class WithdrawalEntry(Signed):
    kind: Literal["withdrawal"]
    team: str
    old: LoggedWithdrawal
    new: LoggedWithdrawal


class LoggedAdjustment(BaseModel):
    team: str
    points: int
    reason: str
    date: dt.date | None


class AdjustmentEntry(Signed):
    kind: Literal["adjustment"]
    old: LoggedAdjustment | None
    new: LoggedAdjustment | None


class ReportedScore(Score):
    extra_time: _StoredScore = None
    penalties: _StoredScore = None


class ReportEntry(Signed):
    kind: Literal["report"]
    fixture: int
    home: str
    away: str
    team: str
    score: ReportedScore | None = Field(default=None, description="Null if it was taken back.")


class CaptainEntry(Signed):
    kind: Literal["captain"]
    team: str
    link: Literal["made", "replaced", "removed"]


class LogQuery(Page):
    fixture: int | None = Field(default=None, description="Only the changes to this fixture.")


class SeasonLog(BaseModel):
    total: int
    entries: list[
        FixtureEntry
        | DeletionEntry
        | WithdrawalEntry
        | AdjustmentEntry
        | ReportEntry
        | CaptainEntry
    ]
