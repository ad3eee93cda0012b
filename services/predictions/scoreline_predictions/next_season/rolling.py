"""Make next season's pool.

Two pools share no Cluster slot, so it takes steps: make the new pool, tie the old one to it, and
copy the predictors. The new pool records how far that has got, so any worker can carry on.
"""

import logging
import secrets
import time
from contextlib import suppress
from functools import partial

from scoreline_predictions import keys
from scoreline_predictions.accounts.models import Account, Caller
from scoreline_predictions.commands import run_command
from scoreline_predictions.following.pending import pending_work
from scoreline_predictions.limits import MAX_PAST_SEASONS
from scoreline_predictions.next_season.closed import closed_rows
from scoreline_predictions.next_season.copying import copy_some
from scoreline_predictions.organising.lifecycle import create_pool, mark_deleted
from scoreline_predictions.organising.models import NewPool
from scoreline_predictions.outbox.posting import Outbox
from scoreline_predictions.pools.models import Pool
from scoreline_predictions.pools.rules import Rules
from scoreline_predictions.pools.store import no_such_pool, read_again, retry_if_stale, season_of
from scoreline_predictions.pools.succession import (
    PAST_POOLS,
    PastPool,
    next_pool,
    past_pools,
    tie_to,
    tied_pool,
)
from scoreline_predictions.seasons.copies import copy_of
from scoreline_predictions.seasons.models import SeasonCopy
from scoreline_predictions.seasons.table import TableService
from scoreline_shared.background import run_every
from scoreline_shared.fields import Body, Name, Slug
from scoreline_shared.problems import Conflict, Duplicate, InvalidInput, NotFound
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import Store
from scoreline_shared.web.errors import as_problem

log = logging.getLogger("scoreline")

_TIE_POOLS = Script("scoreline_predictions/next_season/tie_pools.lua")

_TURN_SECONDS = 2.0
# For this long, the request that set a flag may still be about to make its pool.
_FLAG_KEPT_SECONDS = 120


class PoolRollOver(Body):
    id: Slug
    season: Slug
    name: Name | None = None


def roll_over(
    store: Store, table: TableService, outbox: Outbox, old: Pool, wanted: PoolRollOver
) -> Pool:
    _require_no_next(store, old)
    snapshot, played = table.named_season(wanted.season), season_of(store, old)
    if snapshot.uid == old.season_uid:
        raise InvalidInput.at("season", "next-season.same-season")
    new = NewPool(
        **vars(carried_rules(old.rules, played, copy_of(snapshot))),
        id=wanted.id,
        season=wanted.season,
        name=wanted.name or (None if old.name == old.id else old.name),
        visibility=old.visibility,
        open_to_join=old.open_to_join,
    )
    last = PastPool(id=old.id, uid=old.uid, season_name=played.details.name or old.season)
    past = PAST_POOLS.dump_json([last, *past_pools(old)][:MAX_PAST_SEASONS]).decode()
    uid, host = secrets.token_hex(8), old.organiser
    fields = {"uid": uid, "past": past, "copied": "0", "replaces": old.next}
    organiser = Account(host.account, host.name) if host and host.account else None
    tie = tie_to(new.id, uid)
    run_command(store, "ZADD", keys.ROLLING_POOLS, time.time(), tie)
    try:
        create_pool(store, table, new, Caller(organiser), fields)
    except Duplicate:
        _require_no_next(store, read_again(store, old))
        raise
    carry_on(store, outbox, tie)
    if made := tied_pool(store, tie, Caller(old.my_account, old.for_operator)):
        return made
    _require_no_next(store, read_again(store, old))
    raise no_such_pool(new.id)


def carried_rules(rules: Rules, played: SeasonCopy, coming: SeasonCopy) -> Rules:
    """A late start belongs to one season, and a multiplier to a round of that number and name."""
    multipliers = {
        number: times
        for number, times in rules.round_multipliers.items()
        if number in coming.by_round
        and coming.details.round_names.get(number) == played.details.round_names.get(number)
    }
    return rules.model_copy(update={"first_round": 1, "round_multipliers": multipliers})


def carry_on(store: Store, outbox: Outbox, tie: str) -> None:
    """Work on one new pool for a turn, or until another worker proves to be at it too."""
    until, pool = time.monotonic() + _TURN_SECONDS, tied_pool(store, tie, Caller())
    if pool is None:
        return
    with pending_work(store, pool.id):
        if pool.copied == 0 and not _tie_old_pool(store, pool):
            with suppress(NotFound):
                retry_if_stale(store, pool, partial(mark_deleted, store))
            return
        while pool and pool.copied is not None:
            if time.monotonic() > until or not copy_some(store, outbox, pool):
                return
            pool = tied_pool(store, tie, Caller())
    # While the flag is up, so that it is done again after a crash.
    for _ in closed_rows(store, pool, remove=True) if pool else ():
        pass
    store.redis.zrem(keys.ROLLING_POOLS, tie)


def start_finishing(store: Store, outbox: Outbox) -> None:
    """A thread of its own, so that a large pool holds up no scoring."""
    work = partial(_finish_flagged, store, outbox)
    run_every(_TURN_SECONDS / 2, work, name="roll-over", failure="roll-overs not checked")


def _finish_flagged(store: Store, outbox: Outbox) -> None:
    # The first turn is the request's own.
    latest = time.time() - _TURN_SECONDS
    for tie, began in store.redis.zrangebyscore(keys.ROLLING_POOLS, 0, latest, withscores=True):
        _finish(store, outbox, tie, began)


def _finish(store: Store, outbox: Outbox, tie: str, began: float) -> None:
    try:
        carry_on(store, outbox, tie)
        if began + _FLAG_KEPT_SECONDS < time.time() and not tied_pool(store, tie, Caller()):
            store.redis.zrem(keys.ROLLING_POOLS, tie)
    except Exception as error:
        fields = {"pool": tie.split()[0], "error": as_problem(error).detail}
        log.warning("a roll-over could not go on", extra={"fields": fields})


def _tie_old_pool(store: Store, new: Pool) -> bool:
    """False if the old pool has gone, or another roll-over got there first."""
    old = past_pools(new)[0]
    replaces = store.redis.hget(new.keys.pool, "replaces")
    args = {"uid": old.uid, "next": tie_to(new.id, new.uid), "replaces": replaces}
    return bool(store.run(_TIE_POOLS, keys.PoolKeys(old.id).named("pool"), args))


def _require_no_next(store: Store, pool: Pool) -> None:
    if made := next_pool(store, pool):
        raise Conflict("next-season.exists", pool=made.id)
