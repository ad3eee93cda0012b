from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, ConfigDict

from scoreline_predictions.accounts.models import Account
from scoreline_predictions.keys import PoolKeys
from scoreline_predictions.pools.rules import Rules

Visibility = Literal["private", "public"]
# Those whose picks someone makes, as the Crowd's are not.
PickingKind = Literal["user", "expert", "ai", "guest"]
Kind = Literal[PickingKind, "crowd"]

# The one row that stands for all of a pool's guests.
GUESTS_ID = 0
# With a pool's uid after it, the field in which that pool's title is kept.
TITLE_FIELD = "title:"


class Predictor(BaseModel):
    """The record. Without an account, its picks are entered by the organiser."""

    model_config = ConfigDict(frozen=True)

    id: int
    name: str
    kind: Kind
    account: str | None = None
    starting_points: int = 0
    # An AI whose picks are made for it, in automatic/.
    automatic: bool = False
    # A member who came with a roll-over, and has yet to say that they are staying.
    carried_over: bool = False
    # The row's name before its account claimed it, if that claim can be released.
    claimed_from: str | None = None
    # If it was a `user` once: the fixtures (uids) and questions on which it then had secrets.
    secret_picks: tuple[str, ...] = ()
    secret_answers: tuple[str, ...] = ()


@dataclass(frozen=True)
class Pool:
    """A pool as one caller found it at the moment `now` (Unix seconds, by the store's clock)."""

    id: str
    uid: str
    name: str
    season: str
    season_uid: str
    visibility: Visibility
    open_to_join: bool
    invite: str
    rules: Rules
    organiser: Predictor | None
    size: int
    last_predictor: int
    # The version of the season that its copy is of.
    season_version: str
    # Whether a fixture has ever had a team replaced, and so may have left picks behind.
    teams_replaced: bool
    # Whether an import of picks is being saved, or was cut short.
    unfinished_import: bool
    # How many times picks have moved from one row to another.
    moves: int
    # How many bonus questions it has.
    questions: int
    # The id of its Crowd.
    crowd: int | None
    # The ids of its automatic AIs.
    automatic: tuple[int, ...]
    # Its ties to earlier pools and to the next, which succession.py reads. Empty for none.
    past: str
    next: str
    # The fields that leaderboard/titles.py has kept here, with their values.
    titles: tuple[tuple[str, str], ...]
    # While last season's predictors are being brought in: the last of their ids that is done.
    copied: int | None
    # Changes with the copy, the rules, or who holds a row: whatever a write is checked against.
    revision: str
    # The leaderboard's.
    version: str | None
    now: float
    me: Predictor | None
    for_operator: bool
    # Whether the caller is a program with a key, which has none of an organiser's rights.
    by_key: bool = False

    @property
    def manages(self) -> bool:
        organises = self.me is not None and self.me == self.organiser and not self.by_key
        return self.for_operator or organises

    @property
    def my_account(self) -> Account | None:
        return Account(self.me.account, self.me.name) if self.me and self.me.account else None

    @property
    def keys(self) -> PoolKeys:
        return PoolKeys(self.id)

    @property
    def readable(self) -> bool:
        return self.visibility == "public" or self.manages or self.me is not None
