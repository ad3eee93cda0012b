"""Check or rebuild every pool, or those of one season."""

import contextlib
from collections.abc import Iterator

from scoreline_predictions.accounts.models import Caller
from scoreline_predictions.following.changes import Changes
from scoreline_predictions.following.follow import follow_calls
from scoreline_predictions.following.pending import pending_work
from scoreline_predictions.mail.lookup import check_lookup
from scoreline_predictions.pools.models import Pool
from scoreline_predictions.pools.store import read_pool
from scoreline_predictions.repair.lists import check_lists
from scoreline_predictions.repair.pool_check import PoolCheck
from scoreline_predictions.seasons import copies
from scoreline_predictions.seasons.copies import copy_of
from scoreline_predictions.seasons.models import SeasonCopy
from scoreline_predictions.seasons.table import TableService
from scoreline_shared.problems import NotFound, Unavailable
from scoreline_shared.repair.reports import Drift, Step
from scoreline_shared.storage.store import Store


def replay(
    table: TableService, store: Store, season: str | None, *, repair: bool
) -> Iterator[Step]:
    ids, drift = check_lists(store, season, repair=repair)
    yield Step(done=0, total=len(ids), drift=drift)
    for drift in () if season else check_lookup(store, repair=repair):
        yield Step(done=0, total=len(ids), drift=drift)
    seasons: dict[str, SeasonCopy | None] = {}
    for done, pool_id in enumerate(ids):
        replayed = 0
        # A pool may be deleted at any point of its check.
        with contextlib.suppress(NotFound):
            if pool := read_pool(store, pool_id, Caller(operator=True)):
                if pool.season not in seasons:
                    seasons[pool.season] = _published(table, pool.season)
                check = PoolCheck(store, pool, repair=repair)
                for drift in check.steps():
                    yield Step(done=done, total=len(ids), drift=drift)
                copy = check.stored_copy(pool)
                drift = _check_copy(store, pool, copy, seasons[pool.season], repair=repair)
                yield Step(done=done, total=len(ids), drift=drift)
                replayed = check.replayed
                if repair:
                    # This also finishes any scoring that damage has held up.
                    with pending_work(store, pool_id):
                        check.remake_views()
        yield Step(done=done + 1, total=len(ids), replayed=replayed)


def _published(table: TableService, season: str) -> SeasonCopy | None:
    """None if it cannot be had: pools are checked from their own records all the same."""
    with contextlib.suppress(Unavailable):
        if snapshot := table.snapshot(season):
            return copy_of(snapshot)
    return None


def _check_copy(
    store: Store, pool: Pool, copy: SeasonCopy, published: SeasonCopy | None, *, repair: bool
) -> list[Drift]:
    """Following trusts a copy whose version is current, so only this finds one that was edited."""
    if published is None or copy.version != published.version:
        return []
    changes = Changes(copy, published)
    drift = [
        Drift(
            service="predictions",
            season=pool.season,
            pool=pool.id,
            fixture=fixture.id,
            field=f"{name} in the pool's copy",
            stored=getattr(was, name, None),
            expected=expected,
        )
        for was, fixture in changes.fixtures
        for name, expected in vars(fixture).items()
        # A copy from format 1 learns the length of a day only when its fixture next changes.
        if getattr(was, name, None) != expected and name != "day_seconds"
    ]
    if pool.questions and changes.outcomes_differ:
        stored, expected = (_decided(each) for each in (copy, published))
        where = {"season": pool.season, "pool": pool.id, "field": "outcomes in the pool's copy"}
        drift.append(Drift(service="predictions", **where, stored=stored, expected=expected))
    if drift and repair:
        copies.remember(published)
        with pending_work(store, pool.id):
            store.run_all(follow_calls(store, [pool.id], copy.version, changes))
    return drift


def _decided(copy: SeasonCopy) -> str:
    outcomes = copy.details.outcomes.items()
    return "; ".join(
        f"{name}: {', '.join(sorted(set(teams.values())))}" for name, teams in outcomes
    )
