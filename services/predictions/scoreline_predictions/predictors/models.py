from typing import Annotated, Any

from pydantic import BaseModel, Field

from scoreline_predictions.limits import MAX_STARTING_POINTS
from scoreline_predictions.names import PersonName
from scoreline_predictions.pools.models import Kind, Predictor
from scoreline_shared import limits
from scoreline_shared.fields import Body
from scoreline_shared.names import name_key

# Among predictors without an account, pundits, AIs and guests sort before this, and users after it.
USERS_FROM = 10**9
# Imports still know a row by the name that it had before it was claimed or renamed. No name
# holds a tab, so behind one the former name stays free for another account.
FORMER_NAME_PREFIX = "\t"

StartingPoints = Annotated[int, Field(ge=0, le=MAX_STARTING_POINTS)]


def new_record(name: str, kind: Kind, account: str | None = None) -> dict[str, Any]:
    """For rows.lua, which gives it its id."""
    record = {"name": name, "key": name_key(name), "kind": kind}
    return record | {"account": account} if account else record


class NewPredictor(Body):
    name: PersonName
    kind: Kind = "user"
    automatic: bool = Field(default=False, description="An `ai` then picks by itself.")


class PredictorChange(Body):
    """Only the fields that are given count. A member's name and kind cannot be changed."""

    name: PersonName | None = None
    kind: Kind | None = None
    starting_points: StartingPoints | None = None
    automatic: bool | None = None


class Release(Body):
    # For the row, if the name that it had before is taken.
    name: PersonName | None = None


class Invitation(Body):
    invite: Annotated[str, Field(max_length=200)]


class Cursor(BaseModel):
    """The query of a list in order of id. `after` is the `next` of the page before."""

    after: int = Field(default=0, ge=0, le=10**12)
    limit: int = Field(default=limits.DEFAULT_PAGE_ROWS, ge=1, le=limits.MAX_PAGE_ROWS)


class PredictorQuery(Cursor):
    # Only those without an account: pundits, AIs and guests first.
    entered: bool = False


class PredictorAnswer(BaseModel):
    id: int
    name: str
    kind: Kind
    has_account: bool
    automatic: bool
    starting_points: int
    # The row's name before its account claimed it, if that claim can be released.
    claimed_from: str | None

    @classmethod
    def of(cls, predictor: Predictor) -> "PredictorAnswer":
        return cls(**vars(predictor), has_account=predictor.account is not None)


class PredictorList(BaseModel):
    predictors: list[PredictorAnswer]
    next: int | None


class NewInvite(BaseModel):
    invite: str


class PersonalInvite(NewInvite):
    predictor: int
    name: str


class PersonalInvites(BaseModel):
    invites: list[PersonalInvite]
    next: int | None


class InviteAnswer(BaseModel):
    """What an invite leads to. `predictor` is the row that a personal invite hands over."""

    pool: str
    pool_name: str
    season: str
    predictor: str | None
