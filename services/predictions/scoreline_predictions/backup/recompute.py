"""Make all that a backup leaves out: indexes, points and boards. Nobody else is writing."""

import hashlib
import json
import secrets
import time
from collections.abc import Iterator
from itertools import chain

from scoreline_predictions import keys
from scoreline_predictions.accounts.models import Caller
from scoreline_predictions.backup.export import pool_ids
from scoreline_predictions.following.follow import SCORING_WAIT_SECONDS
from scoreline_predictions.following.pending import catch_up
from scoreline_predictions.keys import BUCKET_SIZE, AccountKeys, PoolKeys, bucket_of, short_id_of
from scoreline_predictions.mail.lookup import check_lookup
from scoreline_predictions.pools.inventory import Inventory
from scoreline_predictions.pools.models import GUESTS_ID
from scoreline_predictions.pools.store import read_pool
from scoreline_predictions.pools.succession import tie_to
from scoreline_predictions.reminders.pools import take_as_recapped
from scoreline_predictions.repair.pool_check import PoolCheck
from scoreline_shared.backup.entries import Write, write_all
from scoreline_shared.problems import Unavailable
from scoreline_shared.repair.reports import Step
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import Store

_ADOPT_POOL = Script("scoreline_predictions/backup/adopt_pool.lua")


def recompute(store: Store) -> Iterator[Step]:
    pools, salt = pool_ids(store), secrets.token_hex(8)
    for _ in check_lookup(store, repair=True):
        yield Step(done=0, total=len(pools))
    for done, pool in enumerate(pools):
        for _ in chain(_adopt(store, pool, salt), _score(store, pool)):
            yield Step(done=done, total=len(pools))
        take_as_recapped(store, pool)
        yield Step(done=done + 1, total=len(pools))


def _adopt(store: Store, pool_id: str, salt: str) -> Iterator[object]:
    """Make the pool's lookups and tallies as a rebuild does, and queue its scoring."""
    pool = read_pool(store, pool_id, Caller())
    if pool is None:
        return
    rebuild, inventory = PoolCheck(store, pool, repair=True), Inventory.read(store, pool_id)
    for first in range(0, pool.last_predictor + 1, BUCKET_SIZE):
        ids = range(first, min(first + BUCKET_SIZE, pool.last_predictor + 1))
        write_all(store, _agree_with_accounts(store, pool_id, inventory, ids))
        yield rebuild.check_lookups(bucket_of(first))
    write_all(store, _removed_accounts(store, pool_id))
    yield from rebuild.check_tallies()
    # New, so that no copy kept by a worker and no snapshot fetched before the restore fits it.
    # Pools that shared a version still do, and so are followed together.
    version = hashlib.sha256(f"{salt} {pool.season_version}".encode()).hexdigest()[:16]
    named = pool.keys.named("pool", "members", "consents", "backlog", "version")
    store.run(_ADOPT_POOL, named, {"season_version": version})
    if pool.copied is not None:
        store.redis.zadd(keys.ROLLING_POOLS, {tie_to(pool.id, pool.uid): 0})


def _score(store: Store, pool: str) -> Iterator[None]:
    while True:
        began = time.monotonic()
        if catch_up(store, pool, None):
            return
        if time.monotonic() - began < SCORING_WAIT_SECONDS:
            raise Unavailable("pool.not-scored", pool=pool)
        yield


def _agree_with_accounts(
    store: Store, pool: str, inventory: Inventory, ids: range
) -> Iterator[Write]:
    """Add the pool to its members' lists, and remove what is left of those who have gone."""
    own = inventory.keys
    rows = [json.loads(text) for text in store.redis.hmget(own.predictors, list(ids)) if text]
    owners = store.redis.hmget(keys.ACCOUNT_NAMES, [row["key"] for row in rows]) if rows else []
    rows = [r for r, owner in zip(rows, owners, strict=True) if r.get("account") in (None, owner)]
    for account in filter(None, (row.get("account") for row in rows)):
        yield Write("SADD", AccountKeys(account).pools, [pool])

    gone = list(set(ids) - {row["id"] for row in rows} - {GUESTS_ID})
    short_ids, bucket = [short_id_of(predictor) for predictor in gone], bucket_of(ids[0])
    yield Write("HDEL", own.predictors, gone)
    yield Write("HDEL", own.claims, gone)
    yield Write("HDEL", own.consents, gone)
    yield Write("HDEL", own.answers(bucket), short_ids)
    yield Write("HDEL", own.guest_answers, gone)
    for fixture in inventory.fixtures:
        yield Write("HDEL", own.picks(fixture, bucket), short_ids)
        yield Write("HDEL", own.guest_picks(fixture), gone)
    for round_ in inventory.rounds:
        yield Write("HDEL", own.jokers(round_, bucket), short_ids)


def _removed_accounts(store: Store, pool: str) -> Iterator[Write]:
    """An account finds the pools that keep it out through its own list."""
    removed = PoolKeys(pool).removed
    for account in store.redis.hkeys(removed):
        own = AccountKeys(account)
        exists = store.redis.exists(own.account)
        yield Write("SADD", own.pools, [pool]) if exists else Write("HDEL", removed, [account])
