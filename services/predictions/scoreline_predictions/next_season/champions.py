"""The roll of champions. It is read from the earlier pools, and from what deleted ones left."""

from typing import Literal

from pydantic import BaseModel, Field

from scoreline_predictions.accounts.models import Caller
from scoreline_predictions.accounts.store import account_by_id
from scoreline_predictions.leaderboard.titles import Holder, State, kept_title, title_of
from scoreline_predictions.pools.models import Pool
from scoreline_predictions.pools.succession import past_pools, tie_to, tied_pool
from scoreline_predictions.scoring.points import Points
from scoreline_shared.storage.store import Store


class Champion(BaseModel):
    predictor: str | None = Field(description="Null once their account, or entered row, is gone.")
    points: Points


class PastSeason(BaseModel):
    season_name: str
    # While it is `unfinished`, the champions only lead. A `private` one names nobody.
    state: Literal[State, "private"]
    pool: str | None = Field(None, description="Null if it is deleted, or you may not read it.")
    champions: list[Champion] = []
    more: bool = Field(False, description="Whether still more share the title.")


class RollOfChampions(BaseModel):
    seasons: list[PastSeason]


def read_roll(store: Store, pool: Pool, caller: Caller) -> RollOfChampions:
    seasons, heir = [], pool
    for past in past_pools(pool):
        old = tied_pool(store, tie_to(past.id, past.uid), caller)
        title = title_of(store, old) if old else kept_title(heir, past.uid)
        heir = old or heir
        link = old.id if old and old.readable else None
        if title and (pool.me or pool.manages or link or title.public):
            season = PastSeason(
                season_name=title.season_name or past.season_name,
                state=title.state,
                pool=link,
                champions=[_champion(store, each) for each in title.holders],
                more=title.more,
            )
        else:
            season = PastSeason(season_name=past.season_name, state="private")
        seasons.append(season)
    return RollOfChampions(seasons=seasons)


def _champion(store: Store, holder: Holder) -> Champion:
    account = account_by_id(store, holder.account)
    return Champion(predictor=account.name if account else holder.name, points=holder.points)
