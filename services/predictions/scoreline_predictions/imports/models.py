"""An import's options, and its report."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from scoreline_predictions.imports.limits import MAX_ALIASES_OF_POOL
from scoreline_predictions.names import PersonName
from scoreline_predictions.picks.models import FinalScore
from scoreline_predictions.pools.models import PickingKind
from scoreline_shared.fields import Name, Round, Slug, TimeZone
from scoreline_shared.limits import MAX_NAME_LENGTH, MAX_TEAMS
from scoreline_shared.messages import MessageDocument
from scoreline_shared.sheets.dates import DateOrder
from scoreline_shared.sheets.listed import Skipped
from scoreline_shared.sheets.mapping import ColumnOptions, Sample
from scoreline_shared.sheets.text import Encoding


class PicksImportOptions(BaseModel):
    season: Slug | None = Field(
        None, description="Makes the pool on this season, if it is missing."
    )
    dry_run: bool = False
    late: bool = Field(False, description="Take picks on locked fixtures, marked as late.")
    alias: list[str] = Field([], max_length=2 * MAX_TEAMS, description="Each is THEIRS=OURS.")
    player: list[Annotated[str, Field(max_length=2 * MAX_NAME_LENGTH + 1)]] = Field(
        [],
        max_length=MAX_ALIASES_OF_POOL,
        description="Each is THEIRS=OURS: a name in the file, and the predictor that it means.",
    )
    not_player: list[Name] = Field(
        [], max_length=MAX_ALIASES_OF_POOL, description="Names in the file that are no player's."
    )
    predictor: PersonName | None = Field(None, description="Whose picks, if the file does not say.")
    kind: PickingKind | None = None
    round: Round | None = None
    column: ColumnOptions = []
    timezone: TimeZone | None = Field(None, description="Of a form's timestamps that name none.")
    dates: DateOrder | None = Field(None, description="For timestamps that fit both orders.")
    encoding: Encoding | None = None
    filename: str = Field("", max_length=1000, description="Not used: the content tells all.")


class ReportedPick(BaseModel):
    line: int
    predictor: str
    fixture: int
    home: str
    away: str
    before: FinalScore | None = Field(description="The pool's pick. Null if it is not to be told.")
    in_file: FinalScore
    gains_joker: bool
    joker_from: str | None = Field(description="The match whose pick loses the joker to this one.")


class PicksImportReport(BaseModel):
    added: int
    changed: int
    unchanged: int
    skipped: int
    late: int = Field(description="How many of the added and changed picks passed a lock.")
    notes: list[str]
    messages: list[MessageDocument] = Field(description="The notes, as codes and values.")
    dry_run: bool
    pool: str
    new_pool: bool
    format: str
    rounds: list[int]
    new_predictors: list[str]
    new_aliases: dict[str, str]
    read_as: dict[str, str] = Field(description="The team that each short name was taken for.")
    players_read_as: dict[str, str | None] = Field(
        description="The predictor that a name was said to mean, or null if it is no player's."
    )
    changes: list[ReportedPick]
    kept: list[ReportedPick] = Field(description="Skipped, as the member has their own pick.")
    coming: dict[str, int] = Field(description="Each member's picks skipped as not yet kicked off.")
    set_aside: list[str] = Field(description="The headings of columns that were not read.")
    skipped_rows: list[Skipped]
    sheet: Sample | None = Field(description="The top of the sheet, in a dry run.")


class PoolAliases(BaseModel):
    """What the pool remembers of the names in its sheets."""

    teams: dict[str, str]
    players: dict[str, str | None] = Field(description="Null for a name that is no player's.")


class AliasToForget(BaseModel):
    of: Literal["team", "player"] = "team"
    name: Name
