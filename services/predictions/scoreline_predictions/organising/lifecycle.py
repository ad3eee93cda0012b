"""Make, change and delete a pool."""

import secrets
from typing import Any

from scoreline_predictions.accounts.models import Caller
from scoreline_predictions.following.changes import Changes
from scoreline_predictions.following.pending import pending_work
from scoreline_predictions.keys import PoolKeys
from scoreline_predictions.leaderboard.titles import fields_to_bequeath
from scoreline_predictions.organising.etags import require_settings_match
from scoreline_predictions.organising.models import NewPool, PoolChange
from scoreline_predictions.pools.inventory import Inventory
from scoreline_predictions.pools.memberships import add_membership
from scoreline_predictions.pools.models import Pool
from scoreline_predictions.pools.rules import RULES_THAT_SCORE, Rules
from scoreline_predictions.pools.store import no_such_pool, read_pool, retry_if_stale, write_args
from scoreline_predictions.pools.succession import next_pool, previous_pool, tie_to
from scoreline_predictions.predictors.models import new_record
from scoreline_predictions.predictors.secrecy import require_no_former_players_secrets
from scoreline_predictions.predictors.store import named_predictor
from scoreline_predictions.seasons.copies import copy_of
from scoreline_predictions.seasons.models import NO_COPY
from scoreline_predictions.seasons.table import TableService
from scoreline_shared.problems import Conflict, Duplicate, InvalidInput
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import Store

_CREATE_POOL = Script("scoreline_predictions/organising/create_pool.lua")
_CHANGE_POOL = Script("scoreline_predictions/organising/change_pool.lua")
_DELETE_POOL = Script("scoreline_predictions/organising/delete_pool.lua")


def create_pool(
    store: Store,
    table: TableService,
    new: NewPool,
    caller: Caller,
    more_fields: dict[str, str] | None = None,
) -> Pool:
    snapshot = table.named_season(new.season)
    copy, account = copy_of(snapshot), caller.account
    fields = {
        "uid": secrets.token_hex(8),
        "name": new.name or new.id,
        "season": snapshot.id,
        "season_uid": snapshot.uid,
        "visibility": new.visibility,
        "open_to_join": int(new.open_to_join),
        "invite": _new_invite(new.id),
        "rules": _rules_from(Rules(), new).model_dump_json(),
        "organiser": account.id if account else "",
        **(more_fields or {}),
    }
    inventory = Inventory(PoolKeys(new.id), [], list(copy.by_round))
    args = Changes(NO_COPY, copy).args(now=0) | {
        "fields": fields,
        "organiser": account and new_record(account.name, "user", account.id),
        "rounds": inventory.rounds,
    }
    taken = Duplicate("pool.exists", pool=new.id)
    if account:
        add_membership(store, account, new.id)
    with pending_work(store, new.id, table):
        store.run(_CREATE_POOL, inventory.round_keys(), args, {"taken": taken})
    pool = read_pool(store, new.id, caller)
    if pool is None:
        raise no_such_pool(new.id)
    return pool


def change_pool(store: Store, pool: Pool, change: PoolChange) -> None:
    def attempt(pool: Pool) -> None:
        rules = _rules_from(pool.rules, change)
        differences = pool.rules.differences(rules)
        if rules.show_public_picks and not pool.rules.show_public_picks:
            require_no_former_players_secrets(store, pool)
        fields: dict[str, Any] = {
            "rules": rules.model_dump_json(),
            "name": change.name or pool.name,
        }
        events: list[dict[str, Any]] = []
        if differences:
            events.append({"event": "rules_changed", "changes": differences})
        if "visibility" in change.model_fields_set:
            fields["visibility"] = change.visibility
        if "open_to_join" in change.model_fields_set:
            fields["open_to_join"] = int(change.open_to_join)
        if change.organiser:
            successor = named_predictor(store, pool, change.organiser, field="organiser")
            if successor.account is None:
                raise InvalidInput.at("organiser", "predictor.no-account", name=successor.name)
            fields["organiser"] = successor.account
            events.append({"event": "handed_over", "predictor": successor.id})
        _write(store, pool, fields, events, recount=not RULES_THAT_SCORE.isdisjoint(differences))

    with pending_work(store, pool.id):
        retry_if_stale(store, pool, attempt)


def replace_invite(store: Store, pool: Pool) -> str:
    invite = _new_invite(pool.id)
    retry_if_stale(store, pool, lambda pool: _write(store, pool, {"invite": invite}, []))
    return invite


def delete_pool(store: Store, pool: Pool) -> None:
    def attempt(pool: Pool) -> None:
        require_settings_match(pool)
        if successor := next_pool(store, pool):
            _make_way_for(store, pool, successor)
        mark_deleted(store, pool)

    with pending_work(store, pool.id):
        retry_if_stale(store, pool, attempt)


def _make_way_for(store: Store, pool: Pool, successor: Pool) -> None:
    """Leave its titles to the next pool, and tie the one before to that. Both can be repeated."""
    if successor.copied is not None:
        raise Conflict("next-season.still-copying")
    _set_fields(store, successor, fields_to_bequeath(store, pool), [])
    if before := previous_pool(store, pool):
        _set_fields(store, before, {"next": tie_to(successor.id, successor.uid)}, [])


def mark_deleted(store: Store, pool: Pool) -> None:
    """Call it as `pending_work`, which clears the pool away. May be refused as stale."""
    store.run(_DELETE_POOL, pool.keys.named("pool", "backlog"), write_args(pool))


def _write(
    store: Store, pool: Pool, fields: dict[str, Any], events: list[Any], *, recount: bool = False
) -> None:
    require_settings_match(pool)
    _set_fields(store, pool, fields, events, recount=recount)


def _set_fields(
    store: Store, pool: Pool, fields: dict[str, Any], events: list[Any], *, recount: bool = False
) -> None:
    keys = pool.keys.named("pool", "members", "consents", "log", "backlog", "version")
    args = {"fields": fields, "events": events, "successor": fields.get("organiser")}
    store.run(_CHANGE_POOL, keys, write_args(pool) | args | {"recount": recount})


def _rules_from(rules: Rules, given: Rules) -> Rules:
    named = given.model_fields_set & Rules.model_fields.keys()
    return rules.model_copy(update={name: getattr(given, name) for name in named})


def _new_invite(pool: str) -> str:
    """It names its pool, so that no list of all invites is needed."""
    return f"{pool}.{secrets.token_hex(12)}"
