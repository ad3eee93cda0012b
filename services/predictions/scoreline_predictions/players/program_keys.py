"""What a key may be made for, and whether it still works."""

from datetime import UTC, datetime
from typing import Self

from pydantic import BaseModel, Field, model_validator

from scoreline_predictions.accounts.models import Caller
from scoreline_predictions.accounts.program_keys import Scope, StoredKey, keys_of, owner_id
from scoreline_predictions.accounts.secretaries import seasons_of
from scoreline_predictions.pools.store import pool_of_key, read_pool
from scoreline_predictions.seasons.table import current_table
from scoreline_shared.fields import Body, Name, Slug
from scoreline_shared.messages import Fault
from scoreline_shared.problems import Forbidden, Unavailable
from scoreline_shared.storage.store import Store


class NewKey(Body):
    name: Name
    pool: Slug | None = Field(default=None, description="To make your own picks in this pool.")
    season: Slug | None = Field(default=None, description="To enter its results and live scores.")

    @model_validator(mode="after")
    def _for_one_thing(self) -> Self:
        if (self.pool is None) == (self.season is None):
            raise Fault("key.one-thing")
        return self


class ProgramKey(BaseModel):
    id: str
    name: str
    pool: str | None
    season: str | None
    made_at: datetime
    last_used_at: datetime | None = Field(description="To within a minute.")
    works: bool = Field(description="False once its pool or season, or your place in it, has gone.")

    @classmethod
    def of(cls, key: StoredKey, /, *, works: bool, **more: str) -> Self:
        return cls(
            **key.model_dump(include={"name", "pool", "season"}),
            id=key.id,
            made_at=datetime.fromtimestamp(key.made_at, UTC),
            last_used_at=datetime.fromtimestamp(key.used_at, UTC) if key.used_at else None,
            works=works,
            **more,
        )


class MadeKey(ProgramKey):
    key: str = Field(description="Send it as a bearer token. It is never shown again.")


class ProgramKeys(BaseModel):
    keys: list[ProgramKey]


def scope_for(store: Store, caller: Caller, new: NewKey) -> Scope:
    if new.pool:
        pool = read_pool(store, new.pool, caller)
        if pool is None or pool.me is None:
            raise Forbidden.at("pool", "key.not-member")
        return Scope(uid=pool.uid, pool=pool.id, predictor=pool.me.id)
    season = current_table().season_in_path(new.season or "")
    if caller.account and season.uid not in seasons_of(store, caller.account):
        raise Forbidden.at("season", "key.not-secretary")
    return Scope(uid=season.uid, season=season.id)


def list_keys(store: Store, caller: Caller) -> list[ProgramKey]:
    keys = keys_of(store, owner_id(caller))
    seasons = _living_seasons({key.uid for key in keys if key.season})
    return [
        ProgramKey.of(key, works=key.uid in seasons or pool_of_key(store, key) is not None)
        for key in keys
    ]


def _living_seasons(uids: set[str]) -> set[str]:
    """Keys can be listed, and so revoked, while the table service is away."""
    try:
        return uids and uids & {season.uid for season in current_table().versions().seasons}
    except Unavailable:
        return uids
