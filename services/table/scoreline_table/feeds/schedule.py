"""When each feed is due, and who is reading it. All of this can be made again from the seasons."""

import contextlib
import secrets
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from scoreline_shared.background import renewing
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import Store
from scoreline_table.feeds.store import all_feeds
from scoreline_table.keys import FEED_LEASES, FEEDS_DUE

_LEASE = Script("scoreline_table/feeds/lease.lua")

# How long a feed waits for a copy that was killed while reading it.
_LEASE_SECONDS = 10


def make_due(store: Store, season: str) -> None:
    """Also ends a wait for the turn of the address that the feed had before."""
    store.redis.zadd(FEEDS_DUE, {season: _now_ms()})
    lease = Lease(store, season)
    if lease.take(only_if_due=False):
        lease.release()


def add_missing(store: Store) -> None:
    """After a restore, or a crash between storing a feed and making it due."""
    if seasons := [each.season for each in all_feeds(store)]:
        store.redis.zadd(FEEDS_DUE, dict.fromkeys(seasons, _now_ms()), nx=True)


def due_now(store: Store) -> list[str]:
    """The one that has waited longest is first."""
    return list(store.redis.zrangebyscore(FEEDS_DUE, "-inf", _now_ms()))


def due_at(store: Store, season: str) -> datetime | None:
    due = store.redis.zscore(FEEDS_DUE, season)
    return datetime.fromtimestamp(due // 1000, UTC) if due else None


def _now_ms() -> int:
    return int(time.time() * 1000)


class Lease:
    """The sole right to read one season's feed."""

    def __init__(self, store: Store, season: str) -> None:
        self._store, self.season, self._holder = store, season, secrets.token_hex(8)
        self._was_due: int | None = None
        self._release: dict[str, int] = {"hold_ms": 0}

    def take(self, *, only_if_due: bool) -> bool:
        self._was_due = self._run("take-if-due" if only_if_due else "take")
        return self._was_due is not None

    def renew(self) -> bool:
        return self._run("renew") is not None

    def due_again_in(self, seconds: float | None) -> None:
        """None is never. Like `stand_back`, it takes effect when the lease is given up."""
        self._release["next_ms"] = -1 if seconds is None else int(seconds * 1000)

    def stand_back(self, seconds: float) -> None:
        """The feed stays due, and so keeps its place in the queue."""
        self._release["hold_ms"] = int(seconds * 1000)

    @contextlib.contextmanager
    def held(self) -> Iterator[None]:
        try:
            with renewing(self.renew, _LEASE_SECONDS):
                yield
        finally:
            self.release()

    def release(self) -> None:
        self._run("release", was_due=self._was_due, **self._release)

    def _run(self, step: str, **args: Any) -> Any:
        own = {"season": self.season, "holder": self._holder, "hold_ms": _LEASE_SECONDS * 1000}
        keys = {"due": FEEDS_DUE, "leases": FEED_LEASES}
        return self._store.run(_LEASE, keys, own | args | {"step": step})
