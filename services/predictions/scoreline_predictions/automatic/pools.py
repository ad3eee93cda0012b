"""Bring a season's pools in line with its expected goals.

A pool notes the *basis* of its AI's picks in the step that saves them. So it is written only when
the picks would differ, and any number of workers can go through the same pools.
"""

import logging
import math
import random
import time
from collections.abc import Iterator
from dataclasses import dataclass, field

from scoreline_predictions import keys
from scoreline_predictions.accounts.models import Caller
from scoreline_predictions.automatic.choosing import Choice, choose
from scoreline_predictions.commands import on_each_key
from scoreline_predictions.picks.store import PickWrite, write_picks
from scoreline_predictions.pools.locks import next_moment
from scoreline_predictions.pools.models import Pool
from scoreline_predictions.pools.store import parse_rules, read_pool, season_of
from scoreline_predictions.predictors.store import predictors_by_id
from scoreline_predictions.seasons.copies import copy_at
from scoreline_predictions.seasons.models import DAY_SECONDS, SEASON_VERSION_FIELD
from scoreline_predictions.tags import tag_of
from scoreline_shared.expected_goals import ExpectedGoals
from scoreline_shared.problems import Problem
from scoreline_shared.storage.store import STORE_ERRORS, Refusal, Store

log = logging.getLogger("scoreline")

_POOLS_AT_ONCE = 50
_FIELDS = ("season_uid", SEASON_VERSION_FIELD, "rules", "automatic", "automatic_basis")


@dataclass(frozen=True)
class PoolState:
    id: str
    season_uid: str
    season_version: str
    rules: str
    automatic: str | None
    basis: str | None


def pools_that_ask(store: Store, season: str) -> Iterator[PoolState]:
    """Those with an automatic AI, or that show chances. Shuffled, so that workers share them."""
    pools = list(store.redis.smembers(keys.pools_of_season(season)))
    random.shuffle(pools)
    for first in range(0, len(pools), _POOLS_AT_ONCE):
        some = pools[first : first + _POOLS_AT_ONCE]
        found = on_each_key(store, "HMGET", (keys.PoolKeys(each).pool for each in some), *_FIELDS)
        for pool, fields in zip(some, found, strict=True):
            state = PoolState(pool, *fields)
            if state.season_version and (state.automatic or parse_rules(state.rules).show_chances):
                yield state


@dataclass
class Visit:
    """One time through a season's pools. Those with one copy and the same rules share a plan."""

    store: Store
    goals: ExpectedGoals
    # The season's, which every pool's copy should have reached.
    version: str
    # When the next lock falls, in Unix seconds.
    due: float = math.inf
    _plans: dict[tuple[str, str], tuple[list[Choice], str]] = field(default_factory=dict)
    _chances_kept: bool = False

    def settle(self, state: PoolState) -> bool:
        """Whether the pool needs no other visit. One that fails holds up no other."""
        if state.season_uid != self.goals.season_uid:
            return True
        try:
            choices, basis = self._plan(state)
            if basis != state.basis:
                pool = read_pool(self.store, state.id, Caller())
                if pool is None or not _is_as_planned(pool, state):
                    return False
                self._save(pool, choices, basis)
        except Refusal:
            return False
        except (Problem, *STORE_ERRORS) as error:
            log.warning("the AI failed", extra={"fields": {"pool": state.id, "error": str(error)}})
            return False
        return state.season_version == self.version

    def _plan(self, state: PoolState) -> tuple[list[Choice], str]:
        key = state.season_version, state.rules
        if key not in self._plans:
            season = copy_at(self.store, state.id, state.season_version)
            if season.version != state.season_version:
                raise Refusal("stale")
            rules, now = parse_rules(state.rules), time.time()
            choices = choose(season, rules, self.goals, now)
            picks = [(c.fixture.uid, c.fixture.turned(c.score), c.joker) for c in choices]
            # Whether a joker can move depends on the other matches of its round.
            rounds = {each.fixture.round for each in choices if each.joker}
            rivals = [(f.uid, f.round, f.status) for f in season.fixtures if f.round in rounds]
            shown = self._keep_chances() if rules.show_chances else None
            self._plans[key] = choices, tag_of([picks, rivals, shown])
            self.due = min(self.due, next_moment(season, rules, now) or math.inf)
        return self._plans[key]

    def _keep_chances(self) -> str:
        """For the Pick screen, which must not wait for the table service. Returns their tag."""
        if not self._chances_kept:
            key = keys.expected_goals(self.goals.season_uid)
            self.store.redis.set(key, self.goals.model_dump_json(), ex=DAY_SECONDS)
            self._chances_kept = True
        return tag_of(self.goals.matches)

    def _save(self, pool: Pool, choices: list[Choice], basis: str) -> None:
        writes = []
        for ai in predictors_by_id(self.store, pool, pool.automatic):
            # The joker goes apart, so that one which has been played costs no pick.
            writes += [
                PickWrite(ai, c.fixture, c.score, None if c.joker else False) for c in choices
            ]
            writes += [PickWrite(ai, c.fixture, c.score, joker=True) for c in choices if c.joker]
        write_picks(self.store, pool, season_of(self.store, pool), writes, late=False, basis=basis)


def _is_as_planned(pool: Pool, state: PoolState) -> bool:
    planned = state.season_uid, state.season_version, parse_rules(state.rules)
    return (pool.season_uid, pool.season_version, pool.rules) == planned
