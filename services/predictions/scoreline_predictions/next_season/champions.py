"""The roll of champions. It is read from the earlier pools, as the caller may see them now."""

from typing import Literal

from pydantic import BaseModel, Field

from scoreline_predictions.accounts.models import Caller
from scoreline_predictions.leaderboard.models import LeaderboardQuery, LeaderboardRow
from scoreline_predictions.leaderboard.store import read_leaderboard
from scoreline_predictions.pools.models import Pool
from scoreline_predictions.pools.store import season_of
from scoreline_predictions.pools.succession import PastPool, past_pools, tie_to, tied_pool
from scoreline_shared.storage.store import Store

_NAMED_AT_MOST = 10


class Title(BaseModel):
    season_name: str
    # While it is `unfinished`, the champions only lead. The last two have no `pool` or champions.
    state: Literal["decided", "unfinished", "private", "deleted"]
    pool: str | None = None
    champions: list[LeaderboardRow] = []
    more: bool = Field(False, description="Whether still more share the title.")


class Titles(BaseModel):
    seasons: list[Title]


def read_titles(store: Store, pool: Pool, caller: Caller) -> Titles:
    return Titles(seasons=[_title(store, each, caller) for each in past_pools(pool)])


def _title(store: Store, past: PastPool, caller: Caller) -> Title:
    pool = tied_pool(store, tie_to(past.id, past.uid), caller)
    if pool is None or not pool.readable:
        return Title(season_name=past.season_name, state="private" if pool else "deleted")
    season = season_of(store, pool)
    board = read_leaderboard(store, pool, LeaderboardQuery(limit=_NAMED_AT_MOST + 1))
    first = [row for row in board.rows if row.position == 1 and row.points]
    to_come = any(each.status in ("scheduled", "postponed") for each in season.fixtures)
    return Title(
        season_name=season.details.name or past.season_name,
        state="unfinished" if to_come or board.scoring else "decided",
        pool=pool.id,
        champions=first[:_NAMED_AT_MOST],
        more=len(first) > _NAMED_AT_MOST,
    )
