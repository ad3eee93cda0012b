"""Forecasts as clients get them. A chance is exactly 0 or 1 only where it is certain."""

import datetime as dt

from pydantic import BaseModel, Field

from scoreline_shared.messages import MessageDocument
from scoreline_table.times import Day

_INFORMED = "False if there are too few results for the chances to be more than a guess."


class ForecastQuery(BaseModel):
    date: Day | None = Field(default=None, description="Know nothing after the end of this day.")


class FixtureChances(BaseModel):
    """After 90 minutes."""

    id: int
    home: str
    away: str
    home_win: float
    draw: float
    away_win: float
    home_goals: float = Field(description="Expected.")
    away_goals: float
    informed: bool = Field(description=_INFORMED)


class TeamChances(BaseModel):
    team: str
    team_id: int
    group: str | None = None
    positions: list[float] = Field(default=[], description="Of each place in its table, in order.")
    expected_points: float | None = None
    zones: dict[str, float] = {}
    stages: dict[str, float] = Field(
        default={}, description="Of playing in each later stage, if the season says who could."
    )
    title: float | None = Field(default=None, description="Null if no fixture leads to one.")


class FixtureForecast(BaseModel):
    version: str
    fixtures: list[FixtureChances] = Field(description="Those to play whose teams are known.")


class Forecast(FixtureForecast):
    date: dt.date | None
    informed: bool = Field(description=_INFORMED)
    results: int = Field(description="How many the model learnt from, in earlier seasons too.")
    runs: int = Field(
        description="How many times the rest of the season was played. If 0, `notes` says why."
    )
    stage: str | None = Field(description="The table that `positions` are of, as in `/table`.")
    teams: list[TeamChances] = Field(description="Group by group, the best prospects first.")
    notes: list[str] = Field(description="What was assumed or simplified.")
    messages: list[MessageDocument]


class TeamInRace(BaseModel):
    team: str
    team_id: int
    chances: list[float] = Field(description="Of the title, after each of the rounds.")


class TitleRace(BaseModel):
    version: str
    rounds: list[int]
    teams: list[TeamInRace]
