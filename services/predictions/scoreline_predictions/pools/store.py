"""Read pools, and write to one only as it was read."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar

from scoreline_predictions.accounts.models import Account, Caller
from scoreline_predictions.accounts.program_keys import StoredKey
from scoreline_predictions.accounts.tokens import account_in, identify_call
from scoreline_predictions.keys import PoolKeys
from scoreline_predictions.pools.models import TITLE_FIELD, Pool, Predictor
from scoreline_predictions.pools.rules import Rules
from scoreline_predictions.seasons.copies import copy_at
from scoreline_predictions.seasons.models import SEASON_VERSION_FIELD, SeasonCopy
from scoreline_shared.problems import Forbidden, NotFound, Unavailable
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import Refusal, ScriptCall, Store
from scoreline_shared.web.credentials import is_admin_token

T = TypeVar("T")

_READ_POOL = Script("scoreline_predictions/pools/read_pool.lua")
_ATTEMPTS = 20

parse_rules = lru_cache(maxsize=256)(Rules.model_validate_json)


def no_such_pool(pool: str) -> NotFound:
    return NotFound("pool.missing", pool=pool)


def read_pool(store: Store, pool: str, caller: Caller) -> Pool | None:
    call = _read_call(pool, caller.account.id if caller.account else None)
    return _pool_from(pool, store.run(call.script, call.keys, call.args), caller.operator)


def read_with_token(store: Store, pool: str, token: str | None) -> tuple[Pool | None, Caller]:
    """The pool, and who holds the token. It names its account, so one round trip asks for both."""
    if token and (account := account_in(token)):
        name, reply = store.run_all([identify_call(account, token), _read_call(pool, account)])
        if isinstance(name, Exception):
            raise name
        if name:
            return _pool_from(pool, reply, operator=False), Caller(Account(account, name))
    caller = Caller(operator=is_admin_token(token))
    return read_pool(store, pool, caller), caller


def pool_of_key(store: Store, key: StoredKey) -> Pool | None:
    """None unless it is for a pool that is still there, and its owner still has the same row."""
    if key.pool is None:
        return None
    call = _read_call(key.pool, key.owner)
    pool = _pool_from(key.pool, store.run(call.script, call.keys, call.args), operator=False)
    holds = pool and pool.me and (pool.uid, pool.me.id) == (key.uid, key.predictor)
    return replace(pool, by_key=True) if pool and holds else None


def read_pools(store: Store, ids: Iterable[str], caller: Caller) -> list[Pool]:
    """Those that exist, in order of id."""
    ordered = sorted(ids)
    account = caller.account.id if caller.account else None
    replies = store.run_all([_read_call(pool, account) for pool in ordered])
    found = (_pool_from(*each, caller.operator) for each in zip(ordered, replies, strict=True))
    return [pool for pool in found if pool]


def season_of(store: Store, pool: Pool) -> SeasonCopy:
    return copy_at(store, pool.id, pool.season_version)


def read_again(store: Store, pool: Pool) -> Pool:
    """The same pool as it is now, for a caller who has already been let in."""
    fresh = read_pool(store, pool.id, Caller(pool.my_account, pool.for_operator))
    if fresh is None or fresh.uid != pool.uid:
        raise no_such_pool(pool.id)
    return replace(fresh, by_key=pool.by_key)


def retry_if_stale(store: Store, pool: Pool, attempt: Callable[[Pool], T]) -> T:
    """Rules are checked here against the pool as read; the script refuses if it has changed."""
    for _ in range(_ATTEMPTS):
        try:
            return attempt(pool)
        except Refusal as refusal:
            if refusal.code != "stale":
                raise
        managed, pool = pool.manages, read_again(store, pool)
        if managed and not pool.manages:
            raise Forbidden("pool.handed-over")
    raise Unavailable("pool.busy")


def write_args(pool: Pool) -> dict[str, Any]:
    """The arguments that pool.lua reads."""
    return {"pool": pool.id, "revision": pool.revision, "by": pool.me.id if pool.me else None}


def _read_call(pool: str, account: str | None) -> ScriptCall:
    keys = PoolKeys(pool).named("pool", "members", "predictors", "version")
    return ScriptCall(_READ_POOL, keys, {"account": account})


def _pool_from(pool: str, reply: Any, operator: bool) -> Pool | None:
    if isinstance(reply, Exception):
        raise reply
    if reply is None:
        return None
    flat, now_ms, version, size, organiser, me = reply
    fields = dict(zip(flat[::2], flat[1::2], strict=True))
    return Pool(
        id=pool,
        uid=fields["uid"],
        name=fields["name"],
        season=fields["season"],
        season_uid=fields["season_uid"],
        visibility=fields["visibility"],
        open_to_join=fields["open_to_join"] == "1",
        invite=fields["invite"],
        rules=parse_rules(fields["rules"]),
        organiser=organiser and Predictor.model_validate_json(organiser),
        size=size,
        last_predictor=int(fields["last_predictor"]),
        season_version=fields[SEASON_VERSION_FIELD],
        teams_replaced="teams_replaced" in fields,
        unfinished_import="unfinished_import" in fields,
        moves=int(fields.get("moves", 0)),
        questions=int(fields.get("questions", 0)),
        crowd=int(fields["crowd"]) if "crowd" in fields else None,
        automatic=tuple(map(int, fields.get("automatic", "").split())),
        past=fields.get("past", ""),
        next=fields.get("next", ""),
        titles=tuple(each for each in fields.items() if each[0].startswith(TITLE_FIELD)),
        copied=int(fields["copied"]) if "copied" in fields else None,
        revision=fields["revision"],
        version=version,
        now=now_ms / 1000,
        me=me and Predictor.model_validate_json(me),
        for_operator=operator,
    )
