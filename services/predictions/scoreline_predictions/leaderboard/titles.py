"""Who won a pool: whoever is first on its leaderboard.

That would change if a champion left, and be lost with the pool, so just before either the title is
kept in a field. A member is kept by their account's id, so that the name goes with the account.
"""

from typing import Literal

from pydantic import BaseModel

from scoreline_predictions.leaderboard.models import LeaderboardQuery
from scoreline_predictions.leaderboard.store import read_leaderboard
from scoreline_predictions.pools.models import TITLE_FIELD, Pool
from scoreline_predictions.pools.store import season_of
from scoreline_predictions.predictors.store import predictors_by_id
from scoreline_predictions.scoring.points import Points
from scoreline_shared.storage.store import Store

_NAMED_AT_MOST = 10

State = Literal["decided", "unfinished"]


class Holder(BaseModel):
    row: int
    points: Points
    account: str | None = None
    # Only of a predictor without an account, and only while it has its row.
    name: str | None = None


class Title(BaseModel):
    season_name: str | None
    public: bool
    state: State
    # How many matches had a result.
    results: int
    holders: list[Holder]
    more: bool


def kept_title(pool: Pool, uid: str) -> Title | None:
    """What `pool` has kept of the title of the pool with that uid: its own, or a deleted one's."""
    text = dict(pool.titles).get(TITLE_FIELD + uid)
    return Title.model_validate_json(text) if text else None


def title_of(store: Store, pool: Pool) -> Title:
    season = season_of(store, pool)
    statuses = [each.status for each in season.fixtures]
    results, kept = statuses.count("finished"), kept_title(pool, pool.uid)
    # A season whose fixtures come a round at a time can look over when it is not.
    if kept and results <= kept.results:
        holders, more = kept.holders, kept.more
    else:
        rows = read_leaderboard(store, pool, LeaderboardQuery(limit=_NAMED_AT_MOST + 1)).rows
        first = [Holder(row=r.id, points=r.points) for r in rows if r.position == 1 and r.points]
        holders, more = first[:_NAMED_AT_MOST], len(first) > _NAMED_AT_MOST
    present = {each.id: each for each in predictors_by_id(store, pool, (h.row for h in holders))}
    for holder in holders:
        holder.name = None
        if row := present.get(holder.row):
            holder.account, holder.name = row.account, None if row.account else row.name
    return Title(
        season_name=season.details.name,
        public=pool.visibility == "public",
        state="unfinished" if {"scheduled", "postponed"} & set(statuses) else "decided",
        results=results,
        holders=holders,
        more=more,
    )


def fields_to_keep_title(store: Store, pool: Pool, leaver: int) -> dict[str, str]:
    """What the pool must store as this row goes, so that no runner-up becomes its champion."""
    if not pool.next and any(f.status == "scheduled" for f in season_of(store, pool).fixtures):
        return {}
    title = title_of(store, pool)
    if all(each.row != leaver for each in title.holders):
        return {}
    for holder in title.holders:
        holder.name = None
    return {TITLE_FIELD + pool.uid: title.model_dump_json()}


def fields_to_bequeath(store: Store, pool: Pool) -> dict[str, str]:
    """What the next pool must store as this one goes: its title, and those that were left to it."""
    return dict(pool.titles) | {TITLE_FIELD + pool.uid: title_of(store, pool).model_dump_json()}
