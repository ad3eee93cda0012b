"""Set single fields of accounts' records."""

from collections.abc import Mapping

from scoreline_predictions.keys import AccountKeys
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import Store

_SET_FIELDS = Script("scoreline_predictions/accounts/set_fields.lua")


def set_fields(store: Store, fields: Mapping[str, Mapping[str, str]]) -> None:
    """By account id. An empty value removes its field, and a deleted account stays deleted."""
    if fields:
        named = {"accounts": [AccountKeys(account).account for account in fields]}
        store.run(_SET_FIELDS, named, {"fields": list(fields.values())})
