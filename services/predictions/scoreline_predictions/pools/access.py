"""Who may call a pool's routes. Each check gives the view the pool as that caller sees it."""

from flask import request

from scoreline_predictions.accounts.program_keys import find_key, note_use
from scoreline_predictions.pools.models import Pool
from scoreline_predictions.pools.store import no_such_pool, pool_of_key, read_with_token
from scoreline_shared.problems import Forbidden, Unauthenticated
from scoreline_shared.web.context import current_store
from scoreline_shared.web.credentials import bearer_token
from scoreline_shared.web.limited_tokens import holder_of
from scoreline_shared.web.routes import Access


def _readable_pool(*, signed_in: bool = False) -> Pool:
    pool_id = (request.view_args or {})["pool"]
    pool, caller = read_with_token(current_store(), pool_id, bearer_token())
    if pool and caller.is_stranger and (signed_in or not pool.readable):
        raise Unauthenticated("account.sign-in")
    if pool is None or not pool.readable:
        raise no_such_pool(pool_id)
    return pool


def _member() -> Pool:
    pool = _readable_pool(signed_in=True)
    if pool.me is None and not pool.manages:
        raise Forbidden("pool.members-only")
    return pool


def _member_or_key() -> Pool:
    store, token = current_store(), bearer_token() or ""
    if holder_of("key", token) is None:
        return _member()
    key = find_key(store, token)
    if key and key.pool != (request.view_args or {})["pool"]:
        raise Unauthenticated("key.not-here")
    if not (key and (pool := pool_of_key(store, key))):
        raise Unauthenticated("key.dead")
    note_use(store, key)
    return pool


def require_organiser() -> Pool:
    pool = _readable_pool(signed_in=True)
    if not pool.manages:
        raise Forbidden("pool.organiser-only")
    return pool


READER = Access("reader", _readable_pool, gives="pool")
MEMBER = Access("member", _member, gives="pool")
PICKER = Access("picker", _member_or_key, gives="pool")
ORGANISER = Access("organiser", require_organiser, gives="pool")
