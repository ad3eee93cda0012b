"""Which seasons are past: another has followed, and they are no longer being played."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from scoreline_shared.problems import NotFound, StoreDamaged
from scoreline_shared.storage.store import Store
from scoreline_table.limits import SEASONS_SUMMED_UP
from scoreline_table.records.leagues import Edition, League, leagues_in
from scoreline_table.records.season import Season
from scoreline_table.records.withdrawals import fixtures_as_shown
from scoreline_table.storage.seasons import read_all, read_records


@dataclass(frozen=True)
class _Progress:
    has_result: bool = False
    has_more_to_play: bool = True
    last_day: date = date.max
    last_result: date = date.min


@lru_cache(maxsize=SEASONS_SUMMED_UP)
def _progress_at(store: Store, season_id: str, _version: str) -> _Progress:
    records = read_records(store, season_id)
    fixtures, clock = fixtures_as_shown(records), records.season.clock
    days = {
        each: day for each in fixtures if each.status != "cancelled" and (day := each.day(clock))
    }
    return _Progress(
        has_result=any(each.has_result for each in fixtures),
        has_more_to_play=any(each.is_to_play for each in fixtures),
        last_day=max(days.values(), default=date.max),
        last_result=max((day for each, day in days.items() if each.has_result), default=date.min),
    )


class Catalogue:
    """Every season, and the leagues that they make. No answer depends on the time."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.version, found = read_all(store)
        self.seasons = [season for season, _ in found]
        self.versions = {season.id: version for season, version in found}
        self.leagues = leagues_in(self.seasons)

    def past_ids(self) -> set[str]:
        """A league's divisions and cups become past together."""
        followers = defaultdict(list)
        for season in self.seasons:
            followers[season.previous].append(season)
        past = {s.id for s in self.seasons if not s.league and self._over([s], followers[s.link])}
        for league in self.leagues.values():
            on = self.editions_on(league)
            past |= {s.id for each in league.editions if each not in on for s in each.seasons}
        return past

    def editions_on(self, league: League) -> list[Edition]:
        """Those that are not past. The latest never is."""
        return [
            edition
            for n, edition in enumerate(league.editions, 1)
            if not self._over(
                edition.seasons, [s for it in league.editions[n:] for s in it.seasons]
            )
        ]

    def current(self, league: League) -> Edition:
        """The next edition takes over with its first result, or when the last one is over."""
        first, *later = self.editions_on(league)
        begun = [it for it in later if any(self._progress(s).has_result for s in it.seasons)]
        return begun[-1] if begun else first

    def _over(self, seasons: Iterable[Season], followers: list[Season]) -> bool:
        """Some matches are never played, so a later season's result after every date counts too."""
        return bool(followers) and all(
            not its.has_more_to_play
            or any(its.last_day < self._progress(later).last_result for later in followers)
            for its in map(self._progress, seasons)
        )

    def _progress(self, season: Season) -> _Progress:
        try:
            return _progress_at(self._store, season.id, self.versions[season.id])
        except (NotFound, StoreDamaged):
            return _Progress()
