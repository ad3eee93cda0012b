"""Read and set single fields of accounts' records."""

import json
from collections.abc import Mapping, Sequence

from scoreline_predictions.keys import AccountKeys
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import Store

_GET_FIELDS = Script("scoreline_predictions/accounts/get_fields.lua")
_SET_FIELDS = Script("scoreline_predictions/accounts/set_fields.lua")


def get_fields(store: Store, accounts: Sequence[str], *names: str) -> list[list[str | None]]:
    """For each account, of a page at most, its values in the order of `names`."""
    named = {"accounts": [AccountKeys(account).account for account in accounts]}
    return json.loads(store.run(_GET_FIELDS, named, {"names": names})) if accounts else []


def set_fields(store: Store, fields: Mapping[str, Mapping[str, str]]) -> None:
    """By account id. An empty value removes its field, and a deleted account stays deleted."""
    if fields:
        named = {"accounts": [AccountKeys(account).account for account in fields]}
        store.run(_SET_FIELDS, named, {"fields": list(fields.values())})
