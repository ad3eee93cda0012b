"""The loop that looks for seasons whose AIs may have picks to make.

It has a thread of its own, so that a model which fails or hangs holds up nothing else. While
nothing changes, a turn costs one Redis command however many pools there are.
"""

import logging
import time
from collections import defaultdict
from dataclasses import dataclass

from scoreline_predictions import keys
from scoreline_predictions.automatic.pools import Visit, pools_that_ask
from scoreline_predictions.seasons.table import TableService
from scoreline_shared.background import run_every
from scoreline_shared.expected_goals import ExpectedGoals
from scoreline_shared.snapshot import SeasonVersion, SeasonVersions
from scoreline_shared.storage.store import Store
from scoreline_shared.web.errors import as_problem

log = logging.getLogger("scoreline")

_EVERY_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS = 30
# With nothing written, matches still come within reach.
_VISIT_EVERY_SECONDS = 600


@dataclass
class _Watch:
    """What this worker knows of one season. Times are Unix seconds."""

    # The season's entry in POOLS_CHANGED, and whether any pool then asked for expected goals.
    token: str | None = None
    is_wanted: bool = False
    # What the pools were last visited with.
    goals: ExpectedGoals | None = None
    version: str = ""
    # The version of the list of seasons then, as expected goals depend on other seasons too.
    listed: str = ""
    due: float = 0
    # Turns in a row that left something to do.
    tries: int = 0
    not_before: float = 0


class Picker:
    def __init__(self, store: Store, table: TableService) -> None:
        self._store, self._table = store, table
        self._watches: dict[str, _Watch] = defaultdict(_Watch)

    def start(self) -> None:
        run_every(_EVERY_SECONDS, self.turn, name="picker", failure="AI picks not checked")

    def turn(self) -> None:
        tokens, listed = self._store.redis.hgetall(keys.POOLS_CHANGED), self._table.last_versions
        for season in listed.seasons:
            watch, token = self._watches[season.uid], tokens.get(season.id)
            if token != watch.token:
                watch.token, watch.due, watch.not_before, watch.tries = token, 0, 0, 0
            is_due = time.time() >= watch.due or (
                watch.is_wanted and watch.listed != listed.version
            )
            if is_due and time.time() >= watch.not_before:
                self._try(season, watch, listed)
        for uid in self._watches.keys() - {season.uid for season in listed.seasons}:
            del self._watches[uid]

    def _try(self, season: SeasonVersion, watch: _Watch, listed: SeasonVersions) -> None:
        try:
            settled = self._settle(season, watch)
        except Exception as error:
            settled, fields = False, {"season": season.id, "error": as_problem(error).detail}
            log.warning("the AI could not pick", extra={"fields": fields})
        if settled:
            watch.listed, watch.tries = listed.version, 0
        else:
            watch.due, watch.tries = 0, watch.tries + 1
            # The first tries are quick, as a forecast or a copy is usually only a moment away.
            watch.not_before = time.time() + min(watch.tries**2 / 20, _LONGEST_PAUSE_SECONDS)

    def _settle(self, season: SeasonVersion, watch: _Watch) -> bool:
        now = time.time()
        if now >= watch.due:
            watch.is_wanted = any(pools_that_ask(self._store, season.id))
        if not watch.is_wanted:
            watch.goals, watch.due = None, now + _VISIT_EVERY_SECONDS
            return True
        known = watch.goals
        goals = self._table.expected_goals(season.id, known)
        if goals is None:
            return False
        if goals is known and season.version == watch.version and now < watch.due:
            return True
        watch.goals, watch.version = goals, season.version
        visit = Visit(self._store, goals, season.version)
        settled = [visit.settle(each) for each in pools_that_ask(self._store, season.id)]
        watch.due = min(visit.due, now + _VISIT_EVERY_SECONDS)
        return all(settled)
