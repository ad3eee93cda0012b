"""What a member chooses within one pool, above all whether the organiser may enter their picks."""

from pydantic import BaseModel, Field

from scoreline_predictions.pools.models import Pool, Predictor
from scoreline_predictions.pools.store import retry_if_stale, write_args
from scoreline_predictions.predictors.models import Cursor, PredictorAnswer, PredictorList
from scoreline_predictions.predictors.store import no_such_predictor, predictors_by_id
from scoreline_shared.fields import Body
from scoreline_shared.problems import Forbidden, InvalidInput
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import Store

_CHOOSE = Script("scoreline_predictions/predictors/choose.lua")


class MembershipChange(Body):
    """Only the fields that are given count."""

    organiser_may_pick: bool | None = None
    staying: bool = Field(False, description="True ends the pool's `carried_over` notice.")


class Membership(BaseModel):
    organiser_may_pick: bool


def choose(store: Store, pool: Pool, change: MembershipChange) -> Membership:
    def attempt(pool: Pool) -> Membership:
        if pool.me is None:
            raise Forbidden("pick.operator-has-none") if pool.manages else no_such_predictor()
        if change.organiser_may_pick and pool.manages:
            raise InvalidInput.at("organiser_may_pick", "consent.is-organiser")
        keys = pool.keys.named("pool", "predictors", "consents", "log")
        args = write_args(pool) | {"consent": change.organiser_may_pick, "staying": change.staying}
        return Membership(
            organiser_may_pick=store.run(_CHOOSE, keys, args, {"gone": no_such_predictor()})
        )

    return retry_if_stale(store, pool, attempt)


def has_consented(store: Store, pool: Pool, member: Predictor) -> bool:
    return bool(store.redis.hexists(pool.keys.consents, str(member.id)))


def consenting(store: Store, pool: Pool, cursor: Cursor) -> PredictorList:
    """All of them for the organiser. For a member, at most their own row."""
    if pool.manages:
        ids = list(map(int, store.redis.hkeys(pool.keys.consents)))
    else:
        ids = [pool.me.id] if pool.me and has_consented(store, pool, pool.me) else []
    later = sorted(each for each in ids if each > cursor.after)
    page = later[: cursor.limit]
    return PredictorList(
        predictors=[PredictorAnswer.of(each) for each in predictors_by_id(store, pool, page)],
        next=page[-1] if len(later) > len(page) else None,
    )
