from pydantic import BaseModel

from scoreline_predictions.accounts.access import caller_or_stranger
from scoreline_predictions.next_season.champions import RollOfChampions, read_roll
from scoreline_predictions.next_season.rolling import PoolRollOver, roll_over
from scoreline_predictions.organising.models import PoolAnswer
from scoreline_predictions.outbox.posting import current_outbox
from scoreline_predictions.pools.access import ORGANISER, READER
from scoreline_predictions.pools.models import Pool
from scoreline_predictions.pools.succession import tied_pool
from scoreline_predictions.seasons.table import current_table
from scoreline_shared.storage.store import Store
from scoreline_shared.web.routes import Routes

routes = Routes()


class NextPool(BaseModel):
    pool: PoolAnswer | None


@routes.post("/pools/<slug:pool>/roll-over", ORGANISER, status=201)
def roll_pool_over(store: Store, pool: Pool, body: PoolRollOver) -> PoolAnswer:
    """Makes a pool with the same rules and predictors on another season, and tells the members."""
    return PoolAnswer.of(roll_over(store, current_table(), current_outbox(), pool, body))


@routes.get("/pools/<slug:pool>/next", READER)
def read_next_pool(store: Store, pool: Pool) -> NextPool:
    """The pool that this one was rolled over to, if the caller may read it."""
    found = tied_pool(store, pool.next, caller_or_stranger())
    return NextPool(pool=PoolAnswer.of(found) if found and found.readable else None)


@routes.get("/pools/<slug:pool>/champions", READER)
def list_champions(store: Store, pool: Pool) -> RollOfChampions:
    """Who won each season that this pool was rolled over from, the latest first."""
    return read_roll(store, pool, caller_or_stranger())
