"""Work that a write leaves behind in one pool: scoring, indexing, or clearing it away.

The writer flags the pool before it writes, and takes the flag away once the work is done. If it
dies between the two, the sweep finds the flag. The sweep keeps a flag until the write can no longer
land, or it might clear one just ahead of its write.
"""

import contextlib
import secrets
import time
from collections.abc import Iterator

from scoreline_predictions import keys
from scoreline_predictions.commands import run_command
from scoreline_predictions.following.crowd import fix_crowd
from scoreline_predictions.following.follow import SCORING_WAIT_SECONDS, follow_pools
from scoreline_predictions.looks import look_again_at_pools
from scoreline_predictions.pools import index
from scoreline_predictions.pools.purge import purge
from scoreline_predictions.pools.store import parse_rules
from scoreline_predictions.scoring.jobs import finish_scoring
from scoreline_predictions.seasons.table import TableService
from scoreline_shared import call
from scoreline_shared.problems import Unavailable
from scoreline_shared.storage.store import STORE_ERRORS, Store

_FLAG_KEPT_SECONDS = 30


@contextlib.contextmanager
def pending_work(store: Store, pool: str, table: TableService | None = None) -> Iterator[None]:
    """Wrap a write that leaves work behind. Give `table` if the pool's copy may be out of date."""
    flag = f"{pool} {secrets.token_hex(8)}"
    last_landing = max(time.time(), (call.deadline.get() or 0) / 1000)
    run_command(store, "ZADD", keys.PENDING_POOLS, last_landing + _FLAG_KEPT_SECONDS, flag)
    # Such a write may change picks that have locked, so the Crowd counts them first.
    fix_crowd(store, pool, time.monotonic() + SCORING_WAIT_SECONDS)
    yield
    # The write is in. What follows is safe at any time, so it has no deadline to miss.
    deadline = call.deadline.set(None)
    try:
        # Nor is a failure here the write's: the flag stays, and the sweep takes over.
        with contextlib.suppress(*STORE_ERRORS):
            if catch_up(store, pool, table):
                store.redis.zrem(keys.PENDING_POOLS, flag)
    finally:
        call.deadline.reset(deadline)


def catch_up(store: Store, pool: str, table: TableService | None) -> bool:
    """Whether the pool now has nothing left to do."""
    until = time.monotonic() + SCORING_WAIT_SECONDS
    fields = ("season", "visibility", "deleted", "automatic", "rules")
    found = store.redis.hmget(keys.PoolKeys(pool).pool, *fields)
    season, visibility, deleted, automatic, rules = found
    if season is None:
        return True
    look_again_at_pools(store, [pool])
    if deleted:
        index.remove(store, pool, season)
        # Look again: had the id been taken anew meanwhile, that removal was of the new pool.
        return purge(store, pool, until) and catch_up(store, pool, table)
    index.add(store, pool, season, public=visibility == "public")
    if visibility != "public" and index.withdraw(store, pool):
        # Look again: it may have been made public anew meanwhile.
        return catch_up(store, pool, table)
    if automatic or parse_rules(rules).show_chances:
        run_command(store, "HSET", keys.POOLS_CHANGED, season, secrets.token_hex(8))
    fixed = fix_crowd(store, pool, until)
    if table:
        with contextlib.suppress(Unavailable):
            return follow_pools(store, table, season, [pool])[0] and fixed
    return finish_scoring(store, [pool], until) and fixed and table is None


def catch_up_all(store: Store, table: TableService | None) -> bool:
    """Whether all are scored. With the table service away, pass None: their flags then stay."""
    began = time.time()
    done: dict[str, bool] = {}
    for flag, kept_until in store.redis.zrange(keys.PENDING_POOLS, 0, -1, withscores=True):
        pool = flag.split()[0]
        if pool not in done:
            done[pool] = catch_up(store, pool, table)
        if table and done[pool] and kept_until < began:
            store.redis.zrem(keys.PENDING_POOLS, flag)
    return all(done.values())
