"""Look at a pool: has a round fallen due, or ended, since its members were last called on?"""

from pydantic import BaseModel

from scoreline_predictions import keys
from scoreline_predictions.accounts.models import Caller
from scoreline_predictions.commands import run_command
from scoreline_predictions.leaderboard.models import LeaderboardQuery
from scoreline_predictions.leaderboard.store import read_leaderboard
from scoreline_predictions.looks import call_on_players
from scoreline_predictions.outbox.posting import Outbox
from scoreline_predictions.pools.models import Pool
from scoreline_predictions.pools.store import read_pool, season_of
from scoreline_predictions.reminders.recaps import post_recaps
from scoreline_predictions.reminders.sittings import Sitting, next_change, open_sittings
from scoreline_predictions.seasons.rounds import round_states
from scoreline_shared.storage.store import Store, hash_pages

_WAIT_FOR_SCORING_SECONDS = 5
# Members queue in order of id, so that a batch of them reads few buckets of picks.
_SECONDS_BETWEEN_IDS = 1e-6


class Announced(BaseModel):
    """What a pool's members have been called on for."""

    pool: str
    # The open fixtures of the sittings that are due.
    fixtures: list[str] = []
    # Every round that has ever been complete, so that a correction brings no second recap.
    rounds: list[int] = []


def look_at_pool(store: Store, outbox: Outbox, pool_id: str) -> float | None:
    """Returns when to look again, or None if the pool has gone."""
    pool = read_pool(store, pool_id, Caller())
    if pool is None:
        store.redis.hdel(keys.ANNOUNCED, pool_id)
        return None
    stored = store.redis.hget(keys.ANNOUNCED, pool_id)
    before = Announced.model_validate_json(stored) if stored else None
    if before is None or before.pool != pool.uid:
        before = Announced(pool=pool.uid)
    now, sittings = _as_it_is(store, pool)
    again = next_change(sittings, pool.rules, pool.now)
    if set(now.fixtures) - set(before.fixtures):
        _call_on_members(store, pool)
    if ended := set(now.rounds) - set(before.rounds):
        if read_leaderboard(store, pool, LeaderboardQuery(limit=1)).scoring:
            now.rounds, again = [], min(again, pool.now + _WAIT_FOR_SCORING_SECONDS)
        else:
            # An import can end many rounds at once.
            post_recaps(store, outbox, pool, max(ended))
    now.rounds = sorted({*now.rounds, *before.rounds})
    if now != before:
        run_command(store, "HSET", keys.ANNOUNCED, pool_id, now.model_dump_json())
    return again


def take_as_recapped(store: Store, pool_id: str) -> None:
    """After a restore. Accounts note their reminders, but nothing in a backup notes a recap."""
    if pool := read_pool(store, pool_id, Caller()):
        ended = Announced(pool=pool.uid, rounds=_as_it_is(store, pool)[0].rounds)
        run_command(store, "HSET", keys.ANNOUNCED, pool_id, ended.model_dump_json())


def _as_it_is(store: Store, pool: Pool) -> tuple[Announced, list[Sitting]]:
    season = season_of(store, pool)
    sittings = open_sittings(season, pool.rules, pool.now)
    fixtures = [
        f"{sitting.name} {fixture.uid}"
        for sitting in sittings
        if sitting.due_at(pool.rules) <= pool.now
        for _, fixture in sitting.open
    ]
    rounds = [number for number, state in round_states(season).items() if state == "complete"]
    return Announced(pool=pool.uid, fixtures=fixtures, rounds=rounds), sittings


def _call_on_members(store: Store, pool: Pool) -> None:
    for members in hash_pages(store, pool.keys.members):
        due = {each: pool.now + int(row) * _SECONDS_BETWEEN_IDS for each, row in members.items()}
        call_on_players(store, due)
