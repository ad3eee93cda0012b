"""Hands out finished forecasts, and has each missing one worked out once, off every request's path.

A forecast is kept in Redis under the versions of the seasons that it read. The work is done by a
child process at a low priority, so it holds neither a request's thread nor the interpreter's lock.
"""

import threading
import time
from dataclasses import dataclass
from typing import NamedTuple

from scoreline_shared.background import surviving
from scoreline_shared.problems import TooManyRequests, Unavailable
from scoreline_shared.storage.store import Store
from scoreline_table import limits
from scoreline_table.forecasts.child import Child
from scoreline_table.keys import FORECAST_KINDS, SeasonKeys
from scoreline_table.storage.previous import earlier_seasons
from scoreline_table.storage.seasons import fixtures_changed, read_outline

_KEEP_SECONDS, _KEEP_DATED_SECONDS, _KEEP_FAILURE_SECONDS = 7 * 24 * 3600, 120, 10
_LEASE_SECONDS = 5
_CHILD_IDLE_SECONDS = 900


@dataclass(frozen=True)
class Wanted:
    season: str
    # One of FORECAST_KINDS, or the ISO date of a past forecast.
    kind: str

    @property
    def is_dated(self) -> bool:
        return self.kind not in FORECAST_KINDS

    @property
    def key(self) -> str:
        return SeasonKeys(self.season).forecast(self.kind)

    @property
    def lease(self) -> str:
        return f"{self.key}:lease"


class Kept(NamedTuple):
    # Of the seasons, when it was worked out.
    version: str
    # JSON, or nothing if it failed.
    answer: str


class Forecaster:
    def __init__(self, store: Store) -> None:
        self._store, self._child = store, Child(store.past_gate())
        # In order of arrival. One that is being worked out stays until it is done.
        self._waiting: dict[Wanted, None] = {}
        self._changed = threading.Condition()
        # Past dates may use only a share of the time, which they can save up a little.
        self._dated_from = 0.0

    def start(self) -> None:
        threading.Thread(target=self._run, name="forecasts", daemon=True).start()

    def _sources(self, season_id: str) -> tuple[list[str], str]:
        """The ids of the seasons that a forecast reads, oldest first, and their joint version."""
        earlier = earlier_seasons(self._store, read_outline(self._store, season_id).season)
        ids = [*(each.id for each in reversed(earlier[: limits.EARLIER_SEASONS_READ])), season_id]
        return ids, "-".join(self._store.redis.get(SeasonKeys(n).version) or "" for n in ids)

    def ask(self, wanted: Wanted) -> Kept | None:
        """None while it is being worked out."""
        kept = self._kept(wanted, *self._sources(wanted.season))
        if kept and not kept.answer:
            raise Unavailable("forecast.failed").adding(retry_after=_KEEP_FAILURE_SECONDS)
        if kept is None:
            # This changes nothing, but a full store refuses it, as it would the answer.
            self._store.redis.set(wanted.lease, "", xx=True, keepttl=True)
            with self._changed:
                dates = [each for each in self._waiting if each.is_dated and each != wanted]
                if wanted.is_dated and len(dates) >= limits.DATED_FORECASTS_WAITING:
                    raise TooManyRequests("forecast.too-many-dates").adding(retry_after=5)
                self._waiting[wanted] = None
                self._changed.notify()
        return kept

    def _kept(self, wanted: Wanted, seasons: list[str], version: str) -> Kept | None:
        """One outlasts live scores, which it does not read. They can come faster than forecasts."""
        kept_version, _, answer = (self._store.redis.get(wanted.key) or "").partition(" ")
        then, now = kept_version.split("-"), version.split("-")
        holds = (
            kept_version
            and len(then) == len(now)
            and all(map(self._is_unchanged, seasons, then, now))
        )
        return Kept(kept_version, answer) if holds else None

    def _is_unchanged(self, season_id: str, then: str, now: str) -> bool:
        if then == now:
            return True
        change = fixtures_changed(self._store, season_id, then, live=False)
        return change is not None and not change[1]

    def _run(self) -> None:
        while True:
            wanted, began = self._next(), time.monotonic()
            with surviving("forecast not kept"):
                self._work_out(wanted)
            with self._changed:
                del self._waiting[wanted]
            if wanted.is_dated:
                saved_up_from = began - limits.DATED_BURST_SECONDS / limits.DATED_SHARE
                spent = (time.monotonic() - began) / limits.DATED_SHARE
                self._dated_from = max(self._dated_from, saved_up_from) + spent

    def _next(self) -> Wanted:
        """Today's forecasts go first."""
        with self._changed:
            while True:
                first = min(self._waiting, key=lambda each: each.is_dated, default=None)
                rest = self._dated_from - time.monotonic()
                if first and not (first.is_dated and rest > 0):
                    return first
                if not self._changed.wait(rest if first else _CHILD_IDLE_SECONDS) and not first:
                    self._child.stop()

    def _work_out(self, wanted: Wanted) -> None:
        redis, lease = self._store.redis, wanted.lease
        if not redis.set(lease, "", nx=True, ex=_LEASE_SECONDS):
            return
        try:
            seasons, version = self._sources(wanted.season)
            if self._kept(wanted, seasons, version) is None:
                # If the season moves on meanwhile, nobody will ask for this version again.
                job = {"seasons": seasons, "kind": wanted.kind, "version": version}
                answer = self._child.answer(job, lambda: redis.expire(lease, _LEASE_SECONDS))
                seconds = _KEEP_DATED_SECONDS if wanted.is_dated else _KEEP_SECONDS
                seconds = seconds if answer else _KEEP_FAILURE_SECONDS
                redis.set(wanted.key, f"{version} {answer}", ex=seconds)
        finally:
            redis.delete(lease)
