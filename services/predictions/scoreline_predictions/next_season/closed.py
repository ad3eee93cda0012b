"""The rows of accounts that closed just as a roll-over was copying them.

An account and a pool share no Cluster slot, so each side looks for the other after its own write.
The drift check looks too, in case that side was killed in between.
"""

from collections.abc import Iterator
from contextlib import suppress

from scoreline_predictions.accounts.fields import get_fields
from scoreline_predictions.accounts.models import Account
from scoreline_predictions.organising.leaving import leave_pools
from scoreline_predictions.picks.store import unpicked_by
from scoreline_predictions.pools.models import Pool
from scoreline_predictions.pools.store import season_of
from scoreline_predictions.predictors.store import predictors_by_id
from scoreline_shared.problems import Conflict, NotFound
from scoreline_shared.storage.store import Store, hash_pages


def closed_rows(store: Store, pool: Pool, *, remove: bool) -> Iterator[list[int]]:
    """Their ids, a page of members at a time.

    Such a row has no picks. One that has is left alone, in case its account was lost to damage.
    """
    for members in hash_pages(store, pool.keys.members):
        names = get_fields(store, list(members), "name")
        ids = [id_ for id_, (name,) in zip(members.values(), names, strict=True) if name is None]
        rows = [row for row in predictors_by_id(store, pool, ids) if row.carried_over]
        rows = [row for row in rows if not _has_picks(store, pool, row.id)]
        for row in rows if remove else ():
            # Another worker may be at it too, or the pool may have been handed to this row.
            with suppress(NotFound, Conflict):
                leave_pools(store, Account(row.account or "", row.name), [pool.id])
        yield [row.id for row in rows]


def _has_picks(store: Store, pool: Pool, row: int) -> bool:
    fixtures = season_of(store, pool).fixtures
    return len(unpicked_by(store, pool, [row], fixtures).get(row, [])) < len(fixtures)
