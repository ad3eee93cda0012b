"""Bring last season's predictors into the new pool, a bucket a call, and tell the members."""

from datetime import UTC, datetime, timedelta
from typing import Any

from scoreline_predictions.accounts.models import Account, Caller
from scoreline_predictions.keys import BUCKET_SIZE, AccountKeys
from scoreline_predictions.limits import MAX_POOLS_OF_ACCOUNT
from scoreline_predictions.looks import look_again_at_players
from scoreline_predictions.outbox.letters import Letter, Link, Notice
from scoreline_predictions.outbox.posting import Outbox
from scoreline_predictions.pools.inventory import Inventory
from scoreline_predictions.pools.memberships import add_membership
from scoreline_predictions.pools.models import Pool, Predictor
from scoreline_predictions.pools.store import season_of, write_args
from scoreline_predictions.pools.succession import past_pools, tie_to, tied_pool
from scoreline_predictions.predictors.models import new_record
from scoreline_predictions.predictors.store import predictors_by_id
from scoreline_shared.limits import MAX_PREDICTORS
from scoreline_shared.problems import LimitExceeded
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import Refusal, Store

_LIST_POOL = Script("scoreline_predictions/next_season/list_pool.lua")
_COPY_PREDICTORS = Script("scoreline_predictions/next_season/copy_predictors.lua")

_LETTER_LIFE = timedelta(days=3)


def copy_some(store: Store, outbox: Outbox, pool: Pool) -> bool:
    """False if another worker got there first. All but the last write can safely be repeated."""
    last, first = past_pools(pool)[0], (pool.copied or 0) + 1
    old, ids = (
        tied_pool(store, tie_to(last.id, last.uid), Caller()),
        range(first, first + BUCKET_SIZE),
    )
    host = pool.organiser and pool.organiser.account
    found = predictors_by_id(store, old, ids) if old else []
    found = [each for each in found if not host or each.account != host]
    members = [Account(each.account, each.name) for each in found if each.account]
    accounts = _enlist(store, pool, members)
    coming = [each for each in found if each.account is None or each.account in accounts]
    season = season_of(store, pool)
    outbox.post(_letters(pool, season.details.name or pool.season, accounts))
    inventory = Inventory(pool.keys, [], list(season.by_round))
    args = write_args(pool) | {
        "rounds": inventory.rounds,
        "most": MAX_PREDICTORS,
        "predictors": [_carried(each) for each in coming],
        "left_out": len(found) - len(coming),
        "after": pool.copied,
        "up_to": ids[-1] if old and ids[-1] < old.last_predictor else None,
    }
    try:
        store.run(_COPY_PREDICTORS, inventory.round_keys(), args)
    except Refusal as refusal:
        if refusal.code not in ("stale", "copied"):
            raise
        return refusal.code == "stale"
    if outbox.channels:
        look_again_at_players(store, accounts)
    return True


def _enlist(store: Store, pool: Pool, accounts: list[Account]) -> list[str]:
    """Put the pool on these accounts' lists. Returns the ids of those that had room for it."""
    own = [AccountKeys(account.id) for account in accounts]
    named = {"accounts": [each.account for each in own], "lists": [each.pools for each in own]}
    args = {"pool": pool.id, "most": MAX_POOLS_OF_ACCOUNT}
    outcomes = store.run(_LIST_POOL, dict(named), args) if accounts else []
    return [
        account.id
        for account, outcome in zip(accounts, outcomes, strict=True)
        if outcome == "listed" or (outcome == "crowded" and _has_room(store, pool, account))
    ]


def _has_room(store: Store, pool: Pool, account: Account) -> bool:
    try:
        add_membership(store, account, pool.id)
    except LimitExceeded:
        return False
    return True


def _carried(predictor: Predictor) -> dict[str, Any]:
    marks = {"carried_over": predictor.account is not None, "automatic": predictor.automatic}
    record = new_record(predictor.name, predictor.kind, predictor.account)
    return record | {mark: True for mark, is_set in marks.items() if is_set}


def _letters(pool: Pool, season: str, accounts: list[str]) -> list[Letter]:
    notice = Notice(
        title=f"A new season in {pool.name}",
        lines=[
            f"Your pool goes on with {season}, and you are in it. Everyone starts on no points.",
            "If you would rather not play, open the pool and choose Leave.",
        ],
        links=[Link(label="Open the pool", path=f"/pools/{pool.id}")],
    )
    deadline = datetime.now(UTC) + _LETTER_LIFE
    return [
        Letter(id=f"next-season:{pool.uid}:{each}", account=each, deadline=deadline, notice=notice)
        for each in accounts
    ]
