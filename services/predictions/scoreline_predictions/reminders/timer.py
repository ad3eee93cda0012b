"""Two sorted sets of due times: pools, whose members it calls on, and players, whom it reminds.

Every worker watches both, and takes from them under a lease. Each look can safely be repeated.
"""

import logging
import threading
import time
from collections.abc import Callable, Mapping
from functools import partial

from scoreline_predictions import keys
from scoreline_predictions.looks import REMINDER_DELAY, look_again_at_pools
from scoreline_predictions.outbox.posting import Outbox
from scoreline_predictions.reminders.players import remind
from scoreline_predictions.reminders.pools import look_at_pool
from scoreline_predictions.reminders.unpicked import skipping_damage
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import Store
from scoreline_shared.web.errors import as_problem

log = logging.getLogger("scoreline")

_CLAIM_DUE = Script("scoreline_predictions/reminders/claim_due.lua")
_SETTLE_DUE = Script("scoreline_predictions/reminders/settle_due.lua")

_EVERY_SECONDS = 1.0
# Longer than the delay, so that a request to look again during a look is not lost in its lease.
_LEASE_MS = int(REMINDER_DELAY.total_seconds() + 15) * 1000
# This also makes up for a request that was lost.
_POOL_LEFT_FOR_SECONDS = 60 * 60
_POOLS_AT_ONCE = 20
_PLAYERS_AT_ONCE = 500

Look = Callable[[list[str]], Mapping[str, float | None]]


class ReminderTimer:
    def __init__(self, store: Store, outbox: Outbox) -> None:
        self._store, self._outbox = store, outbox
        self._knows_all_pools = False

    def start(self) -> None:
        if self._outbox.channels:
            threading.Thread(target=self._run, name="reminders", daemon=True).start()

    def _run(self) -> None:
        while True:
            try:
                if self._pass():
                    self._outbox.pace.give_way()
                    continue
            except Exception as error:
                fields = {"error": as_problem(error).detail}
                log.warning("reminders failed", extra={"fields": fields})
            time.sleep(_EVERY_SECONDS)

    def _pass(self) -> bool:
        """Whether there was anything to do."""
        if not self._knows_all_pools:
            # An earlier release gave its pools no due time.
            look_again_at_pools(self._store, self._store.redis.smembers(keys.ALL_POOLS))
            self._knows_all_pools = True
        pools = self._take(keys.POOLS_DUE, _POOLS_AT_ONCE, self._look_at_pools)
        look_at_players = partial(remind, self._store, self._outbox)
        return self._take(keys.PLAYERS_DUE, _PLAYERS_AT_ONCE, look_at_players) or pools

    def _take(self, key: str, most: int, look: Look) -> bool:
        # Asked first, so that an idle service runs no script.
        if not self._store.redis.zcount(key, "-inf", time.time()):
            return False
        lease, due = self._store.run(
            _CLAIM_DUE, {"due": key}, {"most": most, "lease_ms": _LEASE_MS}
        )
        if due:
            times = look(due)
            settled = {member: times.get(member) or False for member in due}
            self._store.run(_SETTLE_DUE, {"due": key}, {"lease": lease, "next": settled})
        return bool(due)

    def _look_at_pools(self, pools: list[str]) -> dict[str, float | None]:
        latest = time.time() + _POOL_LEFT_FOR_SECONDS
        times: dict[str, float | None] = dict.fromkeys(pools, latest)
        for pool in pools:
            with skipping_damage(pool):
                again = look_at_pool(self._store, self._outbox, pool)
                times[pool] = again and min(again, latest)
        return times
