"""Finished forecasts in Redis. Each is kept under the versions that it was worked out from."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from scoreline_shared.storage.store import Store
from scoreline_table.keys import SeasonKeys
from scoreline_table.limits import EARLIER_SEASONS_READ
from scoreline_table.storage.previous import earlier_seasons
from scoreline_table.storage.seasons import read_outline

_KEEP_SECONDS = 24 * 3600
# Anyone can ask for any number of dates.
_KEEP_DATED_SECONDS = 120
_KEEP_FAILURE_SECONDS = 30


@dataclass(frozen=True)
class Wanted:
    season: str
    # One of FORECAST_KINDS, or a date in ISO form.
    kind: str

    @property
    def day(self) -> date | None:
        return None if self.kind in FORECAST_KINDS else date.fromisoformat(self.kind)

    @property
    def key(self) -> str:
        return SeasonKeys(self.season).forecast(self.kind)


def sources(store: Store, season_id: str) -> list[str]:
    """The ids of the seasons that a forecast reads, oldest first."""
    earlier = earlier_seasons(store, read_outline(store, season_id).season)
    return [*(each.id for each in reversed(earlier[:EARLIER_SEASONS_READ])), season_id]


def joined(versions: Sequence[str]) -> str:
    return "-".join(versions)


def present_version(store: Store, season_id: str) -> str:
    versions = (store.redis.get(SeasonKeys(each).version) for each in sources(store, season_id))
    return joined([version or "" for version in versions])


def read(store: Store, wanted: Wanted, version: str) -> str | None:
    """The answer as JSON. It is empty if working it out failed."""
    kept_version, answer = store.redis.hmget(wanted.key, "version", "answer")
    return answer if kept_version == version else None


def keep(store: Store, wanted: Wanted, version: str, answer: str) -> None:
    seconds = _KEEP_DATED_SECONDS if wanted.day else _KEEP_SECONDS
    ...
