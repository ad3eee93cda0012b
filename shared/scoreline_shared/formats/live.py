"""Upgrade a live store, before this release makes any other use of it.

The store's format is raised last, so a killed upgrade is simply run again. A lease keeps a second
copy of the service from doing the same work. Nothing else depends on it, as a record is replaced
only if it is still as it was read.
"""

import contextlib
import time
from collections.abc import Iterator, Sequence
from contextvars import Context
from copy import copy
from typing import Any

from scoreline_shared.formats.steps import Upgrade, latest_format, upgraded
from scoreline_shared.problems import Unavailable
from scoreline_shared.storage.connection import UnfitStore, refusal_behind
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import STORE_ERRORS, Refusal, Store, hash_pages

_LEASE = Script("scoreline_shared/formats/lease.lua")
_REPLACE = Script("scoreline_shared/formats/replace.lua")

_LEASE_SECONDS = 5
_POLL_SECONDS = 0.2
_KEYS_IN_SCAN = 1000


class Upgrading(Unavailable):
    """Another copy of the service holds the lease."""


class UpgradedStore(Store):
    """A store that has the latest format by the time that it gives out its client."""

    def __init__(
        self, service: str, url: str, upgrades: Sequence[Upgrade], *, disposable: bool = False
    ) -> None:
        super().__init__(service, url, disposable=disposable)
        self.upgrades = upgrades

    def connect(self) -> Any:
        plain = Store(self.service, self.url, disposable=self.disposable)
        # The request that happens to come first must not set the upgrade's deadline.
        Context().run(_bring_up_to_date, plain, self.upgrades)
        return plain.redis

    def prepare_or_exit(self) -> None:
        """For start-up. A Redis that is away now is checked and upgraded when it first answers."""
        while True:
            try:
                self.connect().close()
            except Upgrading:
                time.sleep(_POLL_SECONDS)
                continue
            except (Unavailable, *STORE_ERRORS) as error:
                if refusal := refusal_behind(error):
                    raise SystemExit(f"Cannot start: {refusal.detail}") from None
            return


def _bring_up_to_date(store: Store, upgrades: Sequence[Upgrade]) -> None:
    key, lease = f"{store.service}:format", f"{store.service}:upgrading"
    latest = latest_format(upgrades)
    if not store.redis.exists(key):
        store.redis.set(key, latest, nx=True)
    while (found := store.redis.get(key)) != str(latest):
        if not found.isdecimal() or int(found) > latest:
            raise UnfitStore("store.newer-format", service=store.service, found=found, known=latest)
        if not store.run(_LEASE, {"lease": lease}, {"seconds": _LEASE_SECONDS}):
            raise Upgrading("store.upgrading", service=store.service)
        renewed = time.monotonic()
        for _ in _rewrite_records(store, upgrades, int(found)):
            if time.monotonic() > renewed + 1:
                store.redis.expire(lease, _LEASE_SECONDS)
                renewed = time.monotonic()
        with contextlib.suppress(Refusal):
            _replace(store, "string", key, found, str(latest))


def _rewrite_records(store: Store, upgrades: Sequence[Upgrade], found: int) -> Iterator[None]:
    """Yields often, so that the lease can be renewed."""
    due = [step for step in upgrades if step.to > found and step.records]
    for key in store.redis.scan_iter(count=_KEYS_IN_SCAN) if due else ():
        yield
        while any(step.covers(key) for step in due):
            # A copy of the last release may still be writing: then read the key again.
            with contextlib.suppress(Refusal):
                for kind, old in _read(store, key):
                    new = upgraded(due, found, key, copy(old))
                    if new != old:
                        _replace(store, kind, key, old, new)
                    yield
                break


def _read(store: Store, key: str) -> Iterator[tuple[str, Any]]:
    kind = store.redis.type(key)
    if kind == "hash":
        yield from ((kind, page) for page in hash_pages(store, key))
    elif kind != "none":
        value = store.redis.lrange(key, 0, -1) if kind == "list" else store.redis.get(key)
        if value:  # Or it has just been deleted.
            yield kind, value


def _replace(store: Store, kind: str, key: str, old: Any, new: Any) -> None:
    store.run(_REPLACE, {"key": key}, {"type": kind, "old": old, "new": new})
