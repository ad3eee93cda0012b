"""Ask the reminders' timer to look at a pool or a player. Call it after the write that matters."""

import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import timedelta

from scoreline_predictions import keys
from scoreline_shared.storage.store import STORE_ERRORS, Store

# Time to join the next pool, to pick, or to correct a kickoff, before a round's one reminder goes.
REMINDER_DELAY = timedelta(seconds=25)
_ONCE_REACHABLE_SECONDS = 2


def look_again_at_pools(store: Store, pools: Iterable[str]) -> None:
    if due := dict.fromkeys(pools, _after_delay()):
        store.redis.zadd(keys.POOLS_DUE, due, lt=True)


def look_again_at_player(store: Store, account: str) -> None:
    look_again_at_players(store, [account])


def look_again_at_players(store: Store, accounts: Iterable[str]) -> None:
    """They have more to pick. Each such change starts the delay again."""
    # The write is in, and must not be reported as failed for the sake of a reminder.
    with suppress(*STORE_ERRORS):
        if due := dict.fromkeys(accounts, _after_delay()):
            store.redis.zadd(keys.PLAYERS_DUE, due)


def look_at_reachable_player(store: Store, account: str) -> None:
    """They have turned a way to be reminded on. One message can already cover all their pools."""
    with suppress(*STORE_ERRORS):
        call_on_players(store, {account: time.time() + _ONCE_REACHABLE_SECONDS})


def call_on_players(store: Store, times: Mapping[str, float]) -> None:
    """One who is already waiting may still be joining pools, and waits for the delay at most."""
    if store.redis.zadd(keys.PLAYERS_DUE, times, nx=True) < len(times):
        store.redis.zadd(keys.PLAYERS_DUE, dict.fromkeys(times, _after_delay()), lt=True)


def _after_delay() -> float:
    return time.time() + REMINDER_DELAY.total_seconds()
