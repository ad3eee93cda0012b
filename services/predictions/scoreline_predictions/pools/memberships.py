"""The pools of one account."""

from collections.abc import Sequence

from scoreline_predictions.accounts.models import Account, Caller
from scoreline_predictions.commands import run_command
from scoreline_predictions.keys import AccountKeys
from scoreline_predictions.limits import MAX_POOLS_OF_ACCOUNT
from scoreline_predictions.pools.models import Pool
from scoreline_predictions.pools.store import read_pools
from scoreline_shared.problems import Forbidden, LimitExceeded
from scoreline_shared.storage.store import Store


def pools_of(store: Store, account: Account) -> list[Pool]:
    joined = store.redis.smembers(AccountKeys(account.id).pools)
    return [pool for pool in read_pools(store, joined, Caller(account)) if pool.me]


def rows_of(store: Store, pool: Pool, accounts: Sequence[str | None]) -> list[int | None]:
    """The id of each account's row, if it is a member."""
    rows = store.redis.hmget(pool.keys.members, [a or "" for a in accounts]) if accounts else []
    return [int(row) if row else None for row in rows]


def other_pools_on_season(store: Store, pool: Pool) -> list[Pool]:
    """Those in which the caller plays."""
    if pool.by_key:
        raise Forbidden("key.one-pool")
    mine = pools_of(store, pool.my_account) if pool.my_account else []
    return [other for other in mine if other.id != pool.id and other.season_uid == pool.season_uid]


def add_membership(store: Store, account: Account, pool: str) -> None:
    """Call before joining, so that no membership is ever missing from the account's list."""
    key = AccountKeys(account.id).pools
    crowded = store.redis.scard(key) >= MAX_POOLS_OF_ACCOUNT
    if crowded and len(pools_of(store, account)) >= MAX_POOLS_OF_ACCOUNT:
        raise LimitExceeded("account.max-pools", limit=MAX_POOLS_OF_ACCOUNT)
    run_command(store, "SADD", key, pool)
