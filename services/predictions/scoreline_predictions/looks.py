"""Ask the reminders' timer to look at a pool or a player. Call it after the write that matters.

It looks a little later, so that someone who joins three pools in a row gets one message.
"""

import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

from scoreline_predictions import keys
from scoreline_shared.storage.store import STORE_ERRORS, Store

REMINDER_DELAY = timedelta(seconds=25)


def look_again_at_pools(store: Store, pools: Iterable[str]) -> None:
    _look_again(store, keys.POOLS_DUE, pools)


def look_again_at_player(store: Store, account: str) -> None:
    look_again_at_players(store, [account])


def look_again_at_players(store: Store, accounts: Iterable[str]) -> None:
    # The write is in, and must not be reported as failed for the sake of a reminder.
    with suppress(*STORE_ERRORS):
        _look_again(store, keys.PLAYERS_DUE, accounts)


def _look_again(store: Store, key: str, members: Iterable[str]) -> None:
    if due := dict.fromkeys(members, time.time() + REMINDER_DELAY.total_seconds()):
        store.redis.zadd(key, due, lt=True)
