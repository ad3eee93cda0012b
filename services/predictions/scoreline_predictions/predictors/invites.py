"""Joining a pool. Its invite is POOL.SECRET; a personal one, for one row, is POOL.ID.SECRET."""

import hmac
import re
import secrets
from dataclasses import dataclass

from scoreline_predictions.accounts import guesses
from scoreline_predictions.accounts.models import Account, Caller
from scoreline_predictions.commands import run_command
from scoreline_predictions.looks import look_again_at_player
from scoreline_predictions.pools.memberships import add_membership
from scoreline_predictions.pools.models import Pool, Predictor
from scoreline_predictions.pools.store import read_pool, retry_if_stale, write_args
from scoreline_predictions.predictors.changes import add_records
from scoreline_predictions.predictors.claims import claim_row, name_taken, wrong_invite
from scoreline_predictions.predictors.models import (
    Cursor,
    PersonalInvite,
    PersonalInvites,
    new_record,
)
from scoreline_predictions.predictors.store import (
    no_such_predictor,
    predictor_by_id,
    predictors_by_id,
    predictors_by_name,
)
from scoreline_shared.names import SLUG_PATTERN
from scoreline_shared.problems import Conflict, InvalidInput
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import Store

_SET_INVITE = Script("scoreline_predictions/predictors/set_invite.lua")

_INVITE = re.compile(rf"(?P<pool>{SLUG_PATTERN})\.(?:(?P<row>[0-9]{{1,9}})\.)?\w+", re.ASCII)


@dataclass(frozen=True)
class CheckedInvite:
    """An invite that was found good. `row` is the one that a personal invite hands over."""

    code: str
    pool: Pool
    row: Predictor | None


def check_invite(
    store: Store, invite: str, caller: Caller, only_for: str | None = None
) -> CheckedInvite:
    invite = invite.strip()
    parts = _INVITE.fullmatch(invite)
    pool_id = only_for or (parts["pool"] if parts else "")
    with guesses.limited(store, guesses.of_invite(pool_id)):
        pool = read_pool(store, pool_id, caller) if parts else None
        if parts is None or pool is None:
            raise wrong_invite()
        right = store.redis.hget(pool.keys.invites, parts["row"]) if parts["row"] else pool.invite
        if not hmac.compare_digest(invite, right or ""):
            raise wrong_invite()
    row = predictor_by_id(store, pool, int(parts["row"])) if parts["row"] else None
    return CheckedInvite(invite, pool, row)


def require_name_free(store: Store, invite: CheckedInvite, name: str) -> None:
    """For a sign-up, so that no account is made that then cannot join."""
    for namesake in predictors_by_name(store, invite.pool, [name]).values():
        if namesake != invite.row and namesake.account is None:
            raise name_taken(name)


def join(store: Store, invite: CheckedInvite, account: Account) -> Predictor:
    """Joining twice is the same as joining once."""
    if invite.pool.me is None:
        add_membership(store, account, invite.pool.id)
    if invite.row:
        predictor = claim_row(store, invite.pool, invite.row.id, invite.code, account)
    else:
        record = new_record(account.name, "user", account.id)
        [(_, predictor)] = add_records(store, invite.pool, [record])
        if predictor.account != account.id:
            raise name_taken(account.name)
    look_again_at_player(store, account.id)
    return predictor


def issue_personal_invite(store: Store, pool: Pool, predictor: Predictor) -> str:
    """The one that the row has, or else a new one."""
    invite = f"{pool.id}.{predictor.id}.{secrets.token_hex(12)}"
    keys = pool.keys.named("pool", "predictors", "invites")
    refusals = {
        "gone": no_such_predictor(),
        "not-user": InvalidInput("invite.not-for-user"),
        "has-account": Conflict("invite.row-has-account", name=predictor.name),
    }

    def attempt(pool: Pool) -> str:
        args = write_args(pool) | {"predictor": predictor.id, "invite": invite}
        return str(store.run(_SET_INVITE, keys, args, refusals))

    return retry_if_stale(store, pool, attempt)


def end_personal_invite(store: Store, pool: Pool, predictor: Predictor) -> None:
    run_command(store, "HDEL", pool.keys.invites, predictor.id)


def personal_invites(store: Store, pool: Pool, cursor: Cursor) -> PersonalInvites:
    """Those that have been neither used nor ended, in order of their rows' ids."""
    codes = {int(row): code for row, code in store.redis.hgetall(pool.keys.invites).items()}
    rows = sorted(row for row in codes if row > cursor.after)
    page = rows[: cursor.limit]
    found = [
        PersonalInvite(predictor=each.id, name=each.name, invite=codes[each.id])
        for each in predictors_by_id(store, pool, page)
    ]
    return PersonalInvites(invites=found, next=page[-1] if len(rows) > len(page) else None)
