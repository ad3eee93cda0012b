"""Add, change and remove a pool's predictors."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import Any

from scoreline_predictions.following.pending import pending_work
from scoreline_predictions.limits import MAX_AUTOMATIC
from scoreline_predictions.pools.inventory import Inventory
from scoreline_predictions.pools.models import GUESTS_ID, Kind, Pool, Predictor
from scoreline_predictions.pools.store import retry_if_stale, season_of, write_args
from scoreline_predictions.predictors.holdings import Holder, holding_call
from scoreline_predictions.predictors.models import (
    NewPredictor,
    PredictorAnswer,
    PredictorChange,
    new_record,
)
from scoreline_predictions.predictors.removed import kept_out
from scoreline_predictions.predictors.secrecy import still_secret
from scoreline_predictions.predictors.store import no_such_predictor, predictor_by_id
from scoreline_predictions.tags import tag_of
from scoreline_shared.limits import MAX_GUESTS_ON_FIXTURE, MAX_PREDICTORS
from scoreline_shared.problems import Conflict, Duplicate, Forbidden, InvalidInput, LimitExceeded
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import Store
from scoreline_shared.web.routes import require_match

_ADD_PREDICTORS = Script("scoreline_predictions/predictors/add_predictors.lua")
_REMOVE_PREDICTOR = Script("scoreline_predictions/predictors/remove_predictor.lua")
_CHANGE_PREDICTOR = Script("scoreline_predictions/predictors/change_predictor.lua")


def pool_is_full() -> LimitExceeded:
    return LimitExceeded("pool.max-predictors", limit=MAX_PREDICTORS)


def add_records(
    store: Store, pool: Pool, records: Sequence[dict[str, Any]]
) -> list[tuple[bool, Predictor]]:
    """Add up to a bucket of records. For each: whether it was added, and who is in its place."""

    def attempt(pool: Pool) -> Any:
        for record in records:
            if record.get("automatic"):
                _require_may_be_automatic(pool, record["kind"])
        inventory = Inventory(pool.keys, [], list(season_of(store, pool).by_round))
        keys = inventory.round_keys()
        args = {"rounds": inventory.rounds, "most": MAX_PREDICTORS, "predictors": records}
        refusals = {
            "full": pool_is_full(),
            "removed": kept_out(),
            "has-crowd": Duplicate.at("kind", "crowd.exists"),
        }
        return store.run(_ADD_PREDICTORS, keys, write_args(pool) | args, refusals)

    replies = retry_if_stale(store, pool, attempt)
    return [(bool(added), Predictor.model_validate_json(record)) for added, record in replies]


def add_predictor(store: Store, pool: Pool, new: NewPredictor) -> Predictor:
    record = new_record(new.name, new.kind) | ({"automatic": True} if new.automatic else {})
    # These have picks to make at once.
    with pending_work(store, pool.id) if new.kind == "crowd" or new.automatic else nullcontext():
        [(added, predictor)] = add_records(store, pool, [record])
    if not added:
        raise Duplicate("predictor.exists", name=predictor.name)
    return predictor


def remove_row(
    store: Store, pool: Pool, predictor_id: int, fields_for: Callable[[Pool], dict[str, str]]
) -> None:
    """`fields_for` gives what the pool is to store in the same step."""
    refusals = {
        "gone": no_such_predictor(),
        "has-guests": InvalidInput("predictor.guests-row-stays"),
    }

    def attempt(pool: Pool) -> None:
        if not pool.manages and (pool.me is None or pool.me.id != predictor_id):
            raise Forbidden("predictor.not-yours-to-remove")
        predictor = _as_expected(store, pool, predictor_id)
        if pool.organiser and pool.organiser.id == predictor.id:
            raise Conflict("predictor.organiser-stays")
        keys, args = holding_call(store, pool, row=Holder(predictor.id, predictor.kind))
        args |= {"predictor": predictor.id, "fields": fields_for(pool)}
        store.run(_REMOVE_PREDICTOR, keys, args, refusals)

    with pending_work(store, pool.id):
        retry_if_stale(store, pool, attempt)


def change_predictor(
    store: Store, pool: Pool, predictor_id: int, change: PredictorChange
) -> Predictor:
    def attempt(pool: Pool) -> Predictor:
        old = _as_expected(store, pool, predictor_id)
        new = _changed(old, change)
        if new == old:
            return old
        if new.automatic:
            _require_may_be_automatic(pool, new.kind, new.id)
        roles = {"row": Holder(old.id, old.kind), "new": Holder(new.id, new.kind)}
        keys, args = holding_call(store, pool, **roles)
        args |= new_record(new.name, new.kind) | {
            "predictor": new.id,
            "points": new.starting_points,
            "automatic": new.automatic,
            "secret": still_secret(store, pool)._asdict(),
        }
        refusals = {
            "gone": no_such_predictor(),
            "name-taken": Duplicate.at("name", "predictor.exists", name=new.name),
            "reveals": Conflict.at("kind", "predictor.kind-reveals", name=old.name),
            "reveals-answer": Conflict.at("kind", "answer.kind-reveals", name=old.name),
            "guests-answered": LimitExceeded.at(
                "kind", "answer.max-guests", limit=MAX_GUESTS_ON_FIXTURE
            ),
            "guests-full": LimitExceeded.at(
                "kind", "predictor.guests-full", name=old.name, limit=MAX_GUESTS_ON_FIXTURE
            ),
        }
        store.run(_CHANGE_PREDICTOR, keys, args, refusals)
        return new

    with pending_work(store, pool.id):
        return retry_if_stale(store, pool, attempt)


def _require_may_be_automatic(pool: Pool, kind: Kind, predictor: int | None = None) -> None:
    if kind != "ai":
        raise InvalidInput.at("automatic", "automatic.only-ai")
    if len({*pool.automatic, predictor}) > MAX_AUTOMATIC:
        raise LimitExceeded.at("automatic", "automatic.too-many", limit=MAX_AUTOMATIC)


def _as_expected(store: Store, pool: Pool, predictor_id: int) -> Predictor:
    """Any change to a record moves the pool's revision, so If-Match holds until the write."""
    predictor = predictor_by_id(store, pool, predictor_id)
    require_match(tag_of(PredictorAnswer.of(predictor)))
    return predictor


def _changed(old: Predictor, change: PredictorChange) -> Predictor:
    new = old.model_copy(update=change.model_dump(exclude_none=True))
    for field in ("name", "kind"):
        if getattr(new, field) != getattr(old, field):
            if old.account:
                raise InvalidInput.at(field, "predictor.is-member", name=old.name)
            if old.id == GUESTS_ID:
                raise InvalidInput.at(field, "predictor.is-guests-row")
    if new.kind != old.kind and "crowd" in (old.kind, new.kind):
        raise InvalidInput.at("kind", "crowd.keeps-kind")
    is_one_guest = new.kind == "guest" and new.id != GUESTS_ID
    if is_one_guest and new.starting_points != old.starting_points:
        raise InvalidInput.at("starting_points", "predictor.guest-has-no-row", guests=GUESTS_ID)
    return new
