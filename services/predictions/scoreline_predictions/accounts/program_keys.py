"""Keys for programs, as they are stored. Each lends one right of its owner."""

import time
from contextlib import suppress

from pydantic import BaseModel
from redis.exceptions import OutOfMemoryError

from scoreline_predictions.accounts.models import Caller
from scoreline_predictions.commands import run_command
from scoreline_predictions.keys import AccountKeys
from scoreline_predictions.limits import KEY_USE_PRECISION, MAX_KEYS_OF_OWNER
from scoreline_shared.problems import Duplicate, Forbidden, LimitExceeded, NotFound, Unauthenticated
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import Store
from scoreline_shared.web.credentials import bearer_token
from scoreline_shared.web.limited_tokens import digest, holder_of, new_token

# The owner of the operator's keys, in place of an account's id.
OPERATOR_ID = "operator"

_ADD = Script("scoreline_predictions/accounts/add_key.lua")
_NOTE_USE = Script("scoreline_predictions/accounts/note_key_use.lua")


class Scope(BaseModel):
    """A pool or a season, bound by its uid so that a later one of the same id is not meant."""

    uid: str
    season: str | None = None
    pool: str | None = None
    # The owner's row in the pool. Whoever leaves and joins again gets another.
    predictor: int | None = None


class StoredKey(Scope):
    name: str
    owner: str
    digest: str
    # In Unix seconds.
    made_at: int
    used_at: int | None = None

    @property
    def id(self) -> str:
        return self.digest[:12]


def owner_id(caller: Caller) -> str:
    return caller.account.id if caller.account else OPERATOR_ID


def keys_of(store: Store, owner: str) -> list[StoredKey]:
    stored = store.redis.hvals(AccountKeys(owner).program_keys)
    return sorted(map(StoredKey.model_validate_json, stored), key=lambda k: (k.made_at, k.name))


def add_key(store: Store, owner: str, name: str, scope: Scope) -> tuple[StoredKey, str]:
    """The record, and the key itself."""
    token, own = new_token("key", owner), AccountKeys(owner)
    key = StoredKey(
        **dict(scope), name=name, owner=owner, digest=digest(token), made_at=int(time.time())
    )
    args = {
        "record": key.model_dump_json(exclude_none=True),
        "token": None if owner == OPERATOR_ID else digest(bearer_token() or ""),
        "most": MAX_KEYS_OF_OWNER,
    }
    refusals = {
        "signed-out": Unauthenticated("account.sign-in"),
        "dismissed": Forbidden.at("season", "key.not-secretary"),
        "name-taken": Duplicate.at("name", "key.name-taken", name=name),
        "full": LimitExceeded("key.too-many", limit=MAX_KEYS_OF_OWNER),
    }
    named = {"program_keys": own.program_keys, "tokens": own.tokens, "seasons": own.seasons}
    store.run(_ADD, named, args, refusals)
    return key, token


def revoke_key(store: Store, owner: str, key_id: str) -> None:
    key = next((each for each in keys_of(store, owner) if each.id == key_id), None)
    if key is None:
        raise NotFound("key.missing")
    run_command(store, "HDEL", AccountKeys(owner).program_keys, key.digest)


def find_key(store: Store, token: str) -> StoredKey | None:
    owner = holder_of("key", token)
    stored = owner and store.redis.hget(AccountKeys(owner).program_keys, digest(token))
    return StoredKey.model_validate_json(stored) if stored else None


def note_use(store: Store, key: StoredKey) -> None:
    """Seldom, as a write costs an fsync. A full store must not stop what the key came to do."""
    now = int(time.time())
    if now - (key.used_at or 0) >= KEY_USE_PRECISION.total_seconds():
        named = {"program_keys": AccountKeys(key.owner).program_keys}
        with suppress(OutOfMemoryError):
            store.run(_NOTE_USE, named, {"digest": key.digest, "now": now})
