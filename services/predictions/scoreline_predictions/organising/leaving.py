"""Take a predictor out of a pool, at their own wish or the organiser's."""

from collections.abc import Iterable
from functools import partial

from scoreline_predictions.accounts.models import Account, Caller
from scoreline_predictions.leaderboard.titles import fields_to_keep_title
from scoreline_predictions.organising.lifecycle import delete_pool
from scoreline_predictions.pools.models import Pool
from scoreline_predictions.pools.store import read_pools
from scoreline_predictions.predictors.changes import remove_row
from scoreline_shared.storage.store import Store


def remove_predictor(store: Store, pool: Pool, predictor: int) -> None:
    remove_row(store, pool, predictor, partial(fields_to_keep_title, store, leaver=predictor))


def leave_pools(store: Store, account: Account, pools: Iterable[str]) -> None:
    """For an account that is closing. A pool that it organises for itself alone goes with it."""
    for pool in read_pools(store, pools, Caller(account)):
        if pool.manages and pool.size == 1:
            delete_pool(store, pool)
        elif pool.me:
            remove_predictor(store, pool, pool.me.id)
