"""End the live scores that nobody has ended.

This is a write, and not a look at the clock in each read, so that versions and open pages move
with it. Every worker does it. The script acts once, so they need no lease.
"""

import time
from functools import partial

from scoreline_shared.background import run_every
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import Store
from scoreline_table.keys import SEASONS_IN_PLAY, SeasonKeys

_EXPIRE = Script("scoreline_table/in_play/expire.lua")
_EVERY_SECONDS = 2
# A season stays on the list for longer than it need, in case this clock is ahead of the store's.
_SPARE_SECONDS = 3600


def start_expiry(store: Store) -> None:
    work = partial(_expire, store)
    run_every(_EVERY_SECONDS, work, name="live-expiry", failure="live scores not checked")


def _expire(store: Store) -> None:
    long_over = time.time() - _SPARE_SECONDS
    seasons = store.redis.zrange(SEASONS_IN_PLAY, 0, -1, withscores=True)
    for season_id, _ in seasons:
        store.run(_EXPIRE, SeasonKeys(season_id).for_scripts(), {"season": season_id})
    if seasons and seasons[0][1] <= long_over:
        store.redis.zremrangebyscore(SEASONS_IN_PLAY, "-inf", long_over)
