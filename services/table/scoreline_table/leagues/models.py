"""What clients send and get about leagues."""

from pydantic import BaseModel, Field

from scoreline_shared.fields import Body, Name, Slug
from scoreline_shared.limits import MAX_TEAMS
from scoreline_shared.messages import MessageDocument
from scoreline_table.imports.models import ImportOptions, ImportReport
from scoreline_table.limits import MAX_SEASONS_OF_EDITION
from scoreline_table.seasons.models import Tier

_MOST_TEAMS = MAX_TEAMS * MAX_SEASONS_OF_EDITION


class Division(BaseModel):
    season: str
    name: str = Field(description="The season's, without the league's name and the year.")
    tier: int | None = Field(description="Null for a cup.")


class EditionAnswer(BaseModel):
    edition: str
    past: bool
    seasons: list[Division] = Field(description="Divisions from the top, and then cups.")


class LeagueAnswer(BaseModel):
    id: str
    name: str
    current: str = Field(description="The edition that is being played, or is the next to be.")
    editions: list[EditionAnswer] = Field(description="The latest first.")


class OneLeague(LeagueAnswer):
    version: str


class LeagueList(BaseModel):
    version: str
    leagues: list[LeagueAnswer]


class LeagueChange(BaseModel):
    league: str
    edition: str
    # This service knows no accounts, so the gateway appoints them and fills in `secretaries`.
    secretaries_from: dict[str, list[str]] = Field(
        default_factory=dict, description="For each new season, those whose secretaries it takes."
    )
    secretaries: list[str] | None = Field(
        default=None, description="Of the new seasons, or null if accounts could not be reached."
    )


class NewDivision(Body):
    name: Name = Field(description="Such as Division 4, or League Cup.")
    edition: Name | None = None
    tier: Tier | None = Field(default=None, description="Null makes a cup.")
    teams: list[Name] | None = Field(
        default=None, max_length=MAX_TEAMS, description="By default, a cup has every division's."
    )


class AddedDivision(LeagueChange, Division):
    teams: list[str]


class LeagueImportOptions(ImportOptions):
    name: Name | None = Field(None, description="Of the league, if it is new.")
    edition: Name | None = Field(None, description="For a new league, the file's years by default.")
    division: list[str] = Field(
        [],
        max_length=MAX_SEASONS_OF_EDITION,
        description="Each is PART=WHERE: a season's id, the tier of a new division, cup or skip.",
    )


class ImportedPart(Division):
    part: str | None = Field(description="Null if the file names no divisions.")
    report: ImportReport


class LeagueImportReport(LeagueChange):
    dry_run: bool
    parts: list[ImportedPart]
    left_out: list[str]


class Move(Body):
    team: Name
    division: Slug | None = Field(default=None, description="Its own, if two teams have the name.")
    to: Slug | None = Field(description="A division, by this year's id. Null leaves the league.")


class Newcomer(Body):
    team: Name
    to: Slug = Field(description="A division, by this year's id.")


class LeagueRollOver(Body):
    edition: Name | None = Field(default=None, description="The new one. A dry run proposes it.")
    after: Name | None = Field(default=None, description="The edition that it follows.")
    moves: list[Move] = Field(
        default_factory=list, max_length=_MOST_TEAMS, description="Changes to the proposal."
    )
    newcomers: list[Newcomer] | None = Field(
        default=None, max_length=_MOST_TEAMS, description="Null keeps an earlier roll-over's."
    )
    checked: bool = Field(default=False, description="Go ahead in spite of the doubts.")
    redo: bool = Field(default=False, description="Replace the teams of an earlier roll-over.")


class DryRun(BaseModel):
    dry_run: bool = Field(default=False, description="Show the plan, and save nothing.")


class Destination(BaseModel):
    team: str
    position: int | None
    points: int | None
    withdrawn: bool
    level: bool = Field(description="With a team that the proposal sends elsewhere.")
    proposed: str | None = Field(description="A division, by this year's id. Null leaves.")
    to: str | None


class RolledDivision(Division):
    teams: list[Destination]
    newcomers: list[str]
    next_season: str | None = Field(description="Null if no team is left in it.")
    next_teams: list[str]


class RolledLeague(LeagueChange):
    dry_run: bool
    after: str
    made_before: bool = Field(description="An earlier roll-over made some of the new seasons.")
    replaces: list[str] = Field(description="Those of them whose teams change. It takes `redo`.")
    divisions: list[RolledDivision]
    doubts: list[MessageDocument] = Field(description="If there are any, it takes `checked`.")
    notes: list[MessageDocument]
