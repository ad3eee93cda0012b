"""How a pool is tied to those of other seasons. A tie holds a uid, as an id can be used again."""

from pydantic import BaseModel, TypeAdapter

from scoreline_predictions.accounts.models import Caller
from scoreline_predictions.pools.models import Pool
from scoreline_predictions.pools.store import read_pool
from scoreline_shared.storage.store import Store


class PastPool(BaseModel):
    id: str
    uid: str
    season_name: str


PAST_POOLS = TypeAdapter(list[PastPool])


def tie_to(pool: str, uid: str) -> str:
    return f"{pool} {uid}"


def tied_pool(store: Store, tie: str, caller: Caller) -> Pool | None:
    """None if it has been deleted. The caller may not be allowed to read it."""
    pool_id, _, uid = tie.partition(" ")
    pool = read_pool(store, pool_id, caller) if tie else None
    return pool if pool and pool.uid == uid else None


def next_pool(store: Store, pool: Pool) -> Pool | None:
    return tied_pool(store, pool.next, Caller(pool.my_account, pool.for_operator))


def previous_pool(store: Store, pool: Pool) -> Pool | None:
    """The latest of its past pools that has not been deleted."""
    found = (tied_pool(store, tie_to(each.id, each.uid), Caller()) for each in past_pools(pool))
    return next(filter(None, found), None)


def past_pools(pool: Pool) -> list[PastPool]:
    """The latest first."""
    return PAST_POOLS.validate_json(pool.past or "[]")
