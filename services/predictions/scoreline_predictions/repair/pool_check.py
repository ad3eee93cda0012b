"""Check one pool against its records, in steps that are each atomic and short."""

import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import Any

from scoreline_predictions.keys import BUCKETS_IN_TALLY, bucket_of
from scoreline_predictions.next_season.closed import closed_rows
from scoreline_predictions.pools.inventory import Inventory
from scoreline_predictions.pools.models import Pool
from scoreline_predictions.pools.store import retry_if_stale, write_args
from scoreline_predictions.repair.lists import check_memberships
from scoreline_predictions.seasons.copies import read_copy
from scoreline_predictions.seasons.in_play import live_plan
from scoreline_predictions.seasons.models import SeasonCopy
from scoreline_predictions.seasons.rounds import round_states
from scoreline_shared.repair.reports import Drift
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import Keys, Store


@cache
def _script(name: str, repair: bool) -> Script:
    return Script(f"scoreline_predictions/repair/{name}.lua", None if repair else "no-writes")


class PoolCheck:
    def __init__(self, store: Store, pool: Pool, *, repair: bool) -> None:
        self._store, self._pool, self._repair = store, pool, repair
        self._buckets = range(bucket_of(pool.last_predictor) + 1)
        # Fixtures with a result that were replayed.
        self.replayed = 0
        self._copies: dict[str, SeasonCopy] = {}

    def stored_copy(self, pool: Pool) -> SeasonCopy:
        """Read once for each revision. The one that the worker remembers would hide an edit."""
        if pool.revision not in self._copies:
            self._copies = {pool.revision: read_copy(self._store, pool.id)}
        return self._copies[pool.revision]

    @cached_property
    def _inventory(self) -> Inventory:
        """Not read until the rounds are known to be sound."""
        return Inventory.read(self._store, self._pool.id)

    def steps(self) -> Iterator[list[Drift]]:
        """What each step found. A check stops at damage that the later steps would trip over."""
        # The version is mended first, as mending the rounds announces a change.
        wrong_rounds = self._check_types([], [])
        if self._repair or not wrong_rounds:
            wrong_rounds += self._check_rounds()
        yield wrong_rounds
        if wrong_rounds and not self._repair:
            return
        keys, (hashes, sorted_sets) = self._pool.keys, self._board_keys()
        wrong_types = self._check_types(
            [*hashes, keys.winners, keys.names], [*sorted_sets, keys.backlog, keys.entered]
        )
        yield wrong_types
        if wrong_types and not self._repair:
            return
        yield from self._check_strays()
        for bucket in self._buckets:
            yield self._drift(self.check_lookups(bucket))
            yield self._check_bucket(bucket)
        yield self._drift(self._run("check_winners", Inventory.round_keys))
        yield from self.check_tallies()
        yield from self._check_carried_rows()
        yield from check_memberships(self._store, self._pool, repair=self._repair)

    def remake_views(self) -> None:
        def attempt(pool: Pool) -> None:
            copy, inventory = self.stored_copy(pool), Inventory.read(self._store, pool.id)
            args = {"live_plan": live_plan(copy), "latest_round": [0, *copy.played_rounds][-1]}
            script = _script("remake_views", repair=True)
            self._store.run(script, inventory.round_keys(), write_args(pool) | args)

        retry_if_stale(self._store, self._pool, attempt)

    def _check_carried_rows(self) -> Iterator[list[Drift]]:
        pool, field = self._pool, "row of a deleted account"
        where = {"service": "predictions", "season": pool.season, "pool": pool.id}
        for ids in closed_rows(self._store, pool, remove=self._repair):
            yield [Drift(**where, field=field, stored=id_, expected=None) for id_ in ids]

    def _check_rounds(self) -> list[Drift]:
        def attempt(pool: Pool) -> Any:
            states = round_states(self.stored_copy(pool))
            args = write_args(pool) | {"repair": self._repair, "states": states}
            keys = pool.keys.named("pool", "rounds", "version")
            return self._store.run(_script("check_rounds", self._repair), keys, args)

        return self._drift(retry_if_stale(self._store, self._pool, attempt))

    def _board_keys(self) -> tuple[list[str], list[str]]:
        """The hashes, then the sorted sets."""
        keys, rounds = self._inventory.keys, self._inventory.rounds
        return (
            [keys.totals, keys.correct_counts, *map(keys.round_totals, rounds)],
            [keys.leaderboard, keys.roster, *map(keys.round_leaderboard, rounds)],
        )

    def _check_types(self, hashes: list[str], sorted_sets: list[str]) -> list[Drift]:
        keys = self._pool.keys.named("pool", "version")
        keys |= {"hashes": hashes, "sorted_sets": sorted_sets}
        return self._drift(self._run("check_types", keys))

    def _check_strays(self) -> Iterator[list[Drift]]:
        keys = self._pool.keys
        hashes, sorted_sets = self._board_keys()
        for key in hashes + sorted_sets:
            named = keys.named("pool", "predictors", "version") | {"scanned": key}
            cursor = None
            while cursor != "0":
                args = {"cursor": cursor or "0", "sorted_set": key in sorted_sets}
                cursor, findings = self._run("check_strays", named, **args)
                yield self._drift(findings)

    def check_lookups(self, bucket: int) -> Any:
        keys = self._pool.keys.named("pool", "predictors", "names", "members", "entered")
        keys |= self._pool.keys.named("invites", "claims", "removed", "consents")
        return self._run("check_lookups", keys, bucket=bucket)

    def _check_bucket(self, bucket: int) -> list[Drift]:
        points = [self._pool.keys.points(fixture, bucket) for fixture in self._inventory.fixtures]
        wrong_types = self._check_types([*points, self._pool.keys.bonus_points(bucket)], [])
        if wrong_types and not self._repair:
            return wrong_types
        replayed, findings = self._run(
            "check_bucket", lambda inventory: inventory.bucket_keys(bucket), bucket=bucket
        )
        self.replayed = max(self.replayed, replayed)
        return wrong_types + self._drift(findings)

    def check_tallies(self) -> Iterator[list[Drift]]:
        keys = self._pool.keys
        for number, first in enumerate(self._buckets[1::BUCKETS_IN_TALLY]):
            # All of its buckets, also those that may fill while the check runs.
            buckets = range(first, first + BUCKETS_IN_TALLY)
            for fixture in self._inventory.fixtures:
                named = keys.named("pool", "fixtures") | {
                    "tally": keys.tally(fixture, number),
                    "picks": [keys.picks(fixture, bucket) for bucket in buckets],
                }
                yield self._drift(self._run("check_tally", named, fixture=fixture))

    def _run(self, script: str, keys: Keys | Callable[[Inventory], Keys], **args: Any) -> Any:
        """Keys that depend on the inventory are given as a function of it, as it can grow."""

        def attempt(pool: Pool) -> Any:
            if pool.revision != self._pool.revision:
                self._pool = pool
                vars(self).pop("_inventory", None)
            named = keys(self._inventory) if callable(keys) else keys
            common = write_args(pool) | {"repair": self._repair}
            inventory = self._inventory.args() if callable(keys) else {}
            return self._store.run(_script(script, self._repair), named, common | inventory | args)

        return retry_if_stale(self._store, self._pool, attempt)

    def _drift(self, findings: list[list[Any]]) -> list[Drift]:
        return [
            Drift(
                service="predictions",
                season=self._pool.season,
                pool=self._pool.id,
                predictor=predictor,
                fixture=fixture,
                field=field,
                stored=_as_number(stored) if "winner" not in field else stored,
                expected=_as_number(expected) if "winner" not in field else expected,
            )
            for predictor, fixture, field, stored, expected in findings
        ]


def _as_number(value: str | int | None) -> str | int | float | None:
    """Lua can return a fraction only as text."""
    if isinstance(value, str) and re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", value):
        return float(value) if "." in value else int(value)
    return value
