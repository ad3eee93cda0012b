"""The loop in each worker that reads the feeds which are due."""

import contextlib
import logging
import threading

from scoreline_shared.background import run_every, surviving
from scoreline_table.feeds import schedule
from scoreline_table.feeds.pace import NotYet
from scoreline_table.feeds.reading import Reader
from scoreline_table.feeds.store import find_feed

_TICK_SECONDS = 0.5
_TICKS_BETWEEN_SEARCHES = 120
# Each has a thread, so that a slow server holds up no other feed.
_READINGS_AT_ONCE = 8
_AFTER_A_FAULT_SECONDS = 5
_FAILURE = "feeds not checked"


class Timer:
    def __init__(self, reader: Reader) -> None:
        self._reader, self._store = reader, reader.store
        self._room = threading.Semaphore(_READINGS_AT_ONCE)
        self._ticks = 0

    def start(self) -> None:
        # Its warning about a malformed reply quotes the address and the reply.
        logging.getLogger("urllib3").setLevel(logging.ERROR)
        run_every(_TICK_SECONDS, self._tick, name="feeds", failure=_FAILURE)

    def _tick(self) -> None:
        for season in schedule.due_now(self._store):
            self._begin(schedule.Lease(self._store, season))
        self._ticks += 1
        if self._ticks % _TICKS_BETWEEN_SEARCHES == 1:
            schedule.add_missing(self._store)

    def _begin(self, lease: schedule.Lease) -> None:
        if not self._room.acquire(blocking=False):
            return
        with contextlib.ExitStack() as unused:
            unused.callback(self._room.release)
            if lease.take(only_if_due=True):
                threading.Thread(target=self._read, args=[lease], name="feed", daemon=True).start()
                unused.pop_all()

    def _read(self, lease: schedule.Lease) -> None:
        with surviving(_FAILURE), contextlib.ExitStack() as held:
            held.callback(self._room.release)
            held.enter_context(lease.held())
            try:
                if feed := find_feed(self._store, lease.season):
                    self._reader.read(feed, lease)
                else:
                    lease.due_again_in(None)
            except NotYet as refusal:
                lease.stand_back(refusal.pause)
            except Exception:
                lease.stand_back(_AFTER_A_FAULT_SECONDS)
                raise
