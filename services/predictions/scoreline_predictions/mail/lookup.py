"""Find accounts by address, in a sorted set of "address id" that is in the order of its text."""

from collections.abc import Iterator
from itertools import islice

from scoreline_predictions import keys
from scoreline_predictions.commands import on_each_key
from scoreline_shared.repair.reports import Drift
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import PAGE, Store, hash_pages

_CHECK_LOOKUP = Script("scoreline_predictions/mail/check_lookup.lua")


def accounts_with(store: Store, email: str) -> list[str]:
    # "!" is the character after the space.
    found = store.redis.zrangebylex(keys.ACCOUNT_EMAILS, f"[{email.lower()} ", f"({email.lower()}!")
    return [entry.rpartition(" ")[2] for entry in found]


def check_lookup(store: Store, *, repair: bool) -> Iterator[list[Drift]]:
    """Hold the lookup to the accounts. A drift names the account, and never the address."""
    if (kind := store.redis.type(keys.ACCOUNT_EMAILS)) not in ("zset", "none"):
        yield [_drift(f"type of {keys.ACCOUNT_EMAILS}", kind, "zset")]
        if not repair:
            return
        store.redis.unlink(keys.ACCOUNT_EMAILS)
    listed = (entry for entry, _ in store.redis.zscan_iter(keys.ACCOUNT_EMAILS, count=PAGE))
    while entries := list(islice(listed, PAGE)):
        yield _check(store, entries, repair=repair)
    for names in hash_pages(store, keys.ACCOUNT_NAMES):
        ids = list(names.values())
        emails = on_each_key(store, "HGET", [keys.AccountKeys(id_).account for id_ in ids], "email")
        entries = [f"{to.lower()} {id_}" for id_, to in zip(ids, emails, strict=True) if to]
        yield _check(store, entries, repair=repair)


def _check(store: Store, entries: list[str], *, repair: bool) -> list[Drift]:
    ids = [entry.rpartition(" ")[2] for entry in entries]
    accounts = [keys.AccountKeys(id_).account for id_ in ids]
    named = {"emails": keys.ACCOUNT_EMAILS, "accounts": accounts}
    wrong = store.run(_CHECK_LOOKUP, named, {"entries": entries, "ids": ids, "repair": repair})
    return [
        _drift(f"place in {keys.ACCOUNT_EMAILS}", *((id_, None) if is_listed else (None, id_)))
        for id_, is_listed in wrong
    ]


def _drift(field: str, stored: str | None, expected: str | None) -> Drift:
    return Drift(service="predictions", season=None, field=field, stored=stored, expected=expected)
