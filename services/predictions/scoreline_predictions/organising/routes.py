from flask import Response

from scoreline_predictions.accounts.access import ANY_CALLER, SIGNED_IN
from scoreline_predictions.accounts.models import Caller
from scoreline_predictions.organising import leaving, lifecycle, listing
from scoreline_predictions.organising.etags import etag_of
from scoreline_predictions.organising.listing import PoolList, PoolQuery
from scoreline_predictions.organising.log import Log, read_log
from scoreline_predictions.organising.models import NewPool, PoolAnswer, PoolChange
from scoreline_predictions.pools.access import MEMBER, ORGANISER, READER
from scoreline_predictions.pools.models import Pool
from scoreline_predictions.pools.store import read_again
from scoreline_predictions.predictors.models import NewInvite
from scoreline_predictions.seasons.table import current_table
from scoreline_predictions.tags import tagged
from scoreline_shared.fields import Page
from scoreline_shared.storage.store import Store
from scoreline_shared.web.routes import Routes

routes = Routes()


@routes.post("/pools", SIGNED_IN, status=201)
def create_pool(store: Store, caller: Caller, body: NewPool) -> PoolAnswer:
    """An account that makes a pool is its organiser and first member."""
    return PoolAnswer.of(lifecycle.create_pool(store, current_table(), body, caller))


@routes.get("/pools", ANY_CALLER)
def list_pools(store: Store, caller: Caller, query: PoolQuery) -> PoolList:
    """The pools that the caller may read, in order of id."""
    return listing.list_pools(store, caller, query)


@routes.get("/pools/<slug:pool>", READER, answer=PoolAnswer, conditional=True)
def read_pool(pool: Pool) -> Response:
    return tagged(PoolAnswer.of(pool), etag_of(pool))


@routes.patch("/pools/<slug:pool>", ORGANISER, if_match=True)
def change_pool(store: Store, pool: Pool, body: PoolChange) -> PoolAnswer:
    """Changing the rules scores the whole pool again."""
    lifecycle.change_pool(store, pool, body)
    return PoolAnswer.of(read_again(store, pool))


@routes.delete("/pools/<slug:pool>", ORGANISER, if_match=True)
def delete_pool(store: Store, pool: Pool) -> None:
    lifecycle.delete_pool(store, pool)


@routes.delete("/pools/<slug:pool>/predictors/<int:predictor>", MEMBER, if_match=True)
def remove_predictor(store: Store, pool: Pool, predictor: int) -> None:
    """Removes the row with all its picks. Members may remove only themselves."""
    leaving.remove_predictor(store, pool, predictor)


@routes.post("/pools/<slug:pool>/invite", ORGANISER, if_match=True)
def replace_invite(store: Store, pool: Pool) -> NewInvite:
    """The old invite stops working. Members stay."""
    return NewInvite(invite=lifecycle.replace_invite(store, pool))


@routes.get("/pools/<slug:pool>/log", READER)
def read_pool_log(store: Store, pool: Pool, query: Page) -> Log:
    """What could change the outcome, newest first."""
    return read_log(store, pool, query)
