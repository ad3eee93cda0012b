"""What many players have yet to pick, across their pools, read a pool at a time."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from redis.exceptions import ResponseError

from scoreline_predictions.accounts.models import Caller
from scoreline_predictions.picks.store import unpicked_by
from scoreline_predictions.pools.memberships import rows_of
from scoreline_predictions.pools.models import Pool
from scoreline_predictions.pools.store import read_pool, season_of
from scoreline_predictions.reminders.sittings import Sitting, open_sittings
from scoreline_predictions.seasons.models import FixtureCopy, SeasonDetails
from scoreline_shared.storage.store import Store

log = logging.getLogger("scoreline")

# Longer than the outbox takes from wording a letter to sending it.
_SECONDS_TO_ARRIVE = 6


@dataclass(frozen=True, slots=True)
class Unpicked:
    """The open fixtures of one sitting on which one player has no pick, and their first lock."""

    pool: Pool
    season: SeasonDetails
    sitting: Sitting
    fixtures: list[FixtureCopy]
    lock: int

    @property
    def round(self) -> int | None:
        return self.sitting.round


def find_unpicked(
    store: Store, pools_of: Mapping[str, Sequence[str]], wanted: Callable[[Pool, Sitting], bool]
) -> dict[str, list[Unpicked]]:
    """Given each account's pools, what it lacks in the `wanted` sittings, in order of lock."""
    players = defaultdict(list)
    for account, pools in pools_of.items():
        for pool in pools:
            players[pool].append(account)
    found = defaultdict(list)
    for pool, accounts in sorted(players.items()):
        with skipping_damage(pool):
            for account, unpicked in _in_pool(store, pool, accounts, wanted):
                found[account].append(unpicked)
    return {account: sorted(some, key=lambda each: each.lock) for account, some in found.items()}


@contextmanager
def skipping_damage(pool: str) -> Iterator[None]:
    """Players of many pools are read together, and one bad record must not silence them all."""
    try:
        yield
    except (ResponseError, ValueError, KeyError) as error:
        fields = {"pool": pool, "error": type(error).__name__}
        log.warning("a pool is left out of reminders", extra={"fields": fields})


def _in_pool(
    store: Store, pool_id: str, accounts: list[str], wanted: Callable[[Pool, Sitting], bool]
) -> Iterator[tuple[str, Unpicked]]:
    pool = read_pool(store, pool_id, Caller())
    if pool is None or pool.rules.remind_hours is None:
        return
    season = season_of(store, pool)
    sittings = open_sittings(season, pool.rules, pool.now + _SECONDS_TO_ARRIVE)
    if not (sittings := [each for each in sittings if wanted(pool, each)]):
        return
    rows = zip(rows_of(store, pool, accounts), accounts, strict=True)
    members = {row: account for row, account in rows if row}
    for sitting in sittings:
        locks = {fixture.id: lock for lock, fixture in sitting.open}
        fixtures = [fixture for _, fixture in sitting.open]
        for row, missing in unpicked_by(store, pool, list(members), fixtures).items():
            yield (
                members[row],
                Unpicked(pool, season.details, sitting, missing, locks[missing[0].id]),
            )
