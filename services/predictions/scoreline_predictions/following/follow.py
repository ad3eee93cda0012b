"""Bring pools in line with their season, then score what changed."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from scoreline_predictions import keys
from scoreline_predictions.commands import on_each_key
from scoreline_predictions.following.changes import Changes
from scoreline_predictions.following.crowd import crowds_behind, fix_crowd
from scoreline_predictions.following.questions import question_events
from scoreline_predictions.looks import look_again_at_pools
from scoreline_predictions.scoring.jobs import FixtureJob, next_job_call, run_jobs
from scoreline_predictions.seasons import copies
from scoreline_predictions.seasons.copies import copy_of
from scoreline_predictions.seasons.models import SEASON_VERSION_FIELD
from scoreline_predictions.seasons.table import TableService
from scoreline_shared.snapshot import Snapshot
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import Refusal, ScriptCall, Store

_FOLLOW_SEASON = Script("scoreline_predictions/following/follow_season.lua")

# How long a request waits for scoring. The sweep does the rest.
SCORING_WAIT_SECONDS = 2.0


def follow_season(
    store: Store, table: TableService, season: str, hand_over: Callable[[], None] | None = None
) -> bool:
    """Whether every pool of the season is now scored. Until then the sweep sees it as behind.

    A request gives `hand_over`, which is called if jobs that can wait are left to the sweep.
    """
    pools = sorted(store.redis.smembers(keys.pools_of_season(season)))
    left: list[str] | None = [] if hand_over else None
    done, snapshot = follow_pools(store, table, season, pools, left)
    if hand_over and (left or not done):
        hand_over()
    elif done and snapshot:
        store.redis.hset(keys.FOLLOWED_VERSIONS, season, snapshot.version)
    return done


def follow_pools(
    store: Store,
    table: TableService,
    season: str,
    pools: Sequence[str],
    left: list[str] | None = None,
) -> tuple[bool, Snapshot | None]:
    """Whether all are scored, and the snapshot that all of them have reached or passed.

    The version of each pool's copy is read before the snapshot is fetched, and the pool is written
    only if that has not moved. So an older snapshot never overwrites a newer one, although
    versions have no order, and a table service that was restored from a backup is followed too.
    """
    until = time.monotonic() + SCORING_WAIT_SECONDS
    jobs: dict[str, Any] = {}
    with_crowd: set[str] = set()
    reached, all_pools = None, pools
    while pools:
        hashes = [keys.PoolKeys(pool).pool for pool in pools]
        found = on_each_key(store, "HMGET", hashes, "crowd", "season_uid", SEASON_VERSION_FIELD)
        states = {pool: state for pool, (_, *state) in zip(pools, found, strict=True)}
        with_crowd |= {pool for pool, (crowd, *_) in zip(pools, found, strict=True) if crowd}
        versions = {version for _, version in states.values() if version}
        snapshot = table.snapshot(season, since=versions.pop() if len(versions) == 1 else None)
        reached = reached or snapshot
        calls = dict(_calls(store, states, snapshot))
        jobs.update(zip(calls, store.run_all(list(calls.values())), strict=True))
        pools = [pool for pool in pools if isinstance(jobs[pool], Refusal)]
        if pools and time.monotonic() > until:
            return False, reached
    look_again_at_pools(store, all_pools)
    crowds = crowds_behind(store, sorted(with_crowd))
    fixed = [time.monotonic() < until and fix_crowd(store, pool, until) for pool in crowds]
    jobs.update(zip(crowds, store.run_all([next_job_call(pool) for pool in crowds]), strict=True))
    return run_jobs(store, jobs.items(), until, left) and all(fixed), reached


def _calls(
    store: Store, states: dict[str, list[str | None]], snapshot: Snapshot | None
) -> Iterator[tuple[str, ScriptCall]]:
    """A pool whose season is missing, or was made again under the same id, is left as it is."""
    behind: dict[str, list[str]] = defaultdict(list)
    for pool, (season_uid, version) in states.items():
        if snapshot and season_uid == snapshot.uid and version and version != snapshot.version:
            behind[version].append(pool)
        else:
            yield pool, next_job_call(pool)
    if snapshot is None:
        return
    new = None
    for version, pools in behind.items():
        old = copies.copy_at(store, pools[0], version)
        # If the pool has moved on, what changed since `version` says nothing of its copy.
        if new is None and old.version == version:
            new = copies.remember(copy_of(snapshot, old))
        calls = follow_calls(store, pools, version, Changes(old, new or old))
        yield from zip(pools, calls, strict=True)


def follow_calls(
    store: Store, pools: Sequence[str], version: str, changes: Changes
) -> list[ScriptCall]:
    # If the copy has moved on since `version` was read, the changes fit no pool: refuse them all.
    expected = version if changes.old.version == version else ""
    args: dict[str, Any] = changes.args(time.time()) | {"expected": expected}
    of_questions = question_events(store, pools, changes, time.time())
    played = next((f for _, f in changes.fixtures if f.status == "finished"), None)

    def call(pool: str) -> ScriptCall:
        named = keys.PoolKeys(pool).named(
            "pool", "season", "fixtures", "rounds", "log", "backlog", "version", "live"
        )
        own = {"pool": pool, "events": args["events"] + of_questions.get(pool, [])}
        if played is None:
            return ScriptCall(_FOLLOW_SEASON, named, args | own)
        step = FixtureJob(played.uid, played.round).call(pool)
        return ScriptCall(_FOLLOW_SEASON, {**named, **step.keys}, {**args, **own, **step.args})

    return [call(pool) for pool in pools]
