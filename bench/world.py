"""A running stack, and seasons and pools in it whose right answers are known."""

import itertools
import random
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import requests

from bench.report import require
from scoreline_predictions.accounts.models import Caller
from scoreline_predictions.accounts.tokens import new_account_id, new_code
from scoreline_predictions.keys import BUCKET_SIZE, AccountKeys, PoolKeys
from scoreline_predictions.picks.store import PICKS_IN_CALL, PickWrite, write_picks
from scoreline_predictions.pools.models import Predictor
from scoreline_predictions.pools.store import read_pool, season_of
from scoreline_predictions.predictors.changes import add_records
from scoreline_predictions.predictors.models import new_record
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import Store
from scoreline_shared.web.limited_tokens import digest
from tests.harness.stack import Stack

Score = tuple[int, int]

# People's picks crowd on a few scorelines. Of these 20, half back the home side and 3 say 2-1.
_USUAL_PICKS = (
    *[(2, 1)] * 3, *[(1, 0)] * 3, *[(2, 0)] * 2, (3, 1), (3, 0),
    *[(1, 1)] * 3, (0, 0), (2, 2), *[(0, 1)] * 2, *[(1, 2)] * 2, (0, 2),
)  # fmt: skip
HOME_WIN = (2, 1)
_FAR_OFF_MS = 10**13

_PAST_RESULTS = Script("bench/past_results.lua")


def pick_of(player: int, fixture: int) -> Score:
    """Scattered, so that those who gain points are no neighbours on the leaderboard."""
    return _USUAL_PICKS[hash((player, fixture)) // 7 % len(_USUAL_PICKS)]


def points_for(pick: Score, result: Score) -> int:
    def outcome(score: Score) -> int:
        return (score[0] > score[1]) - (score[0] < score[1])

    return 40 if pick == result else 10 if outcome(pick) == outcome(result) else 0


@cache
def past_of(player: int, matches: int) -> tuple[int, int, int]:
    """Points, correct scores and correct results, if a tenth of picks are exact and a third more
    have the right result. After 370 matches the counts are 37 ± 6 and 126 ± 9."""
    rng = random.Random(player * 1_000 + matches)
    scores, results = (
        max(0, round(rng.gauss(matches * share, (matches * share * (1 - share)) ** 0.5)))
        for share in (0.1, 0.34)
    )
    return 40 * scores + 10 * results, scores, results


def _total(player: int, results: Iterable[tuple[int, Score]], past: int) -> int:
    earned = sum(points_for(pick_of(player, fixture), result) for fixture, result in results)
    return earned + (past_of(player, past)[0] if past else 0)


@cache
def _totals(players: int, results: tuple[tuple[int, Score], ...], past: int) -> Counter[int]:
    return Counter(_total(player, results, past) for player in range(1, players + 1))


class World:
    def __init__(self, stack: Any) -> None:
        self.stack = stack
        self.api_url = f"{stack.gateway.url}/api/v1"
        self.redis = stack.predictions_redis.client
        self._store = Store("predictions", stack.predictions_redis.url)
        self._http = requests.Session()
        self._http.trust_env = False
        self._http.headers["Authorization"] = f"Bearer {stack.token}"

    def call(self, method: str, path: str, body: Any = None, **options: Any) -> Any:
        response = self._http.request(method, self.api_url + path, json=body, **options)
        require(response.ok, f"{method} {path} succeeds ({response.text})")
        return response.json() if response.content else None

    def add_season(self, season: str) -> None:
        """20 teams, 380 fixtures, all to come. Fixtures 1 to 10 are round 1, and so on."""
        teams = [f"Football Club {number}" for number in range(20)]
        self.call("POST", "/seasons", {"id": season, "teams": teams, "timezone": "UTC"})
        self.call("POST", f"/seasons/{season}/round-robin", {"start": "2090-08-12T15:00"})

    def add_pool(self, pool: str, season: str, players: int) -> None:
        self.call("POST", "/pools", {"id": pool, "season": season, "visibility": "public"})
        found = read_pool(self._store, pool, Caller())
        assert found
        for first in range(1, players + 1, BUCKET_SIZE):
            numbers = range(first, min(first + BUCKET_SIZE, players + 1))
            add_records(self._store, found, [new_record(f"Player {n}", "user") for n in numbers])

    def add_private_pool(self, pool: str, season: str, members: int) -> list[str]:
        """Returns the members' tokens. Their accounts have no password, which is slow to hash."""
        self.call("POST", "/pools", {"id": pool, "season": season})
        found = read_pool(self._store, pool, Caller())
        assert found
        tokens = []
        for first in range(1, members + 1, BUCKET_SIZE):
            pipeline, records = self.redis.pipeline(transaction=False), []
            for number in range(first, min(first + BUCKET_SIZE, members + 1)):
                account, name = new_account_id(), f"Member {number}"
                keys, token = AccountKeys(account), new_code(account)
                pipeline.hset(keys.account, "name", name).sadd(keys.pools, pool)
                pipeline.zadd(keys.tokens, {digest(token): _FAR_OFF_MS})
                records.append(new_record(name, "user", account))
                tokens.append(token)
            pipeline.execute()
            add_records(self._store, found, records)
        return tokens

    def page(self, path: str, token: str) -> requests.Response:
        headers = {"Authorization": None, "Cookie": f"scoreline_token={token}"}
        url = self.stack.gateway.url + path
        return self._http.get(url, headers=headers, allow_redirects=False)

    def add_picks(self, pool: str, fixtures: Iterable[int]) -> None:
        """Everybody picks. This runs the service's own script, without a request for each."""
        found = read_pool(self._store, pool, Caller())
        assert found
        season = season_of(self._store, found)
        chosen = [season.by_id[fixture] for fixture in fixtures]
        players = (Predictor(id=n, name="", kind="user") for n in range(1, found.size + 1))
        writes = (PickWrite(p, f, pick_of(p.id, f.id)) for p in players for f in chosen)
        while some := list(itertools.islice(writes, PICKS_IN_CALL)):
            write_picks(self._store, found, season, some, late=False)

    def add_past(self, pool: str, players: int, matches: int, in_round: int) -> None:
        """Spread the totals out as that many matches do, some of which were in round 1."""
        keys = PoolKeys(pool)
        named = keys.standings() | {
            "round_totals": keys.round_totals(1),
            "round_leaderboard": keys.round_leaderboard(1),
        }
        for first in range(0, players + 1, BUCKET_SIZE):
            ids = range(first, first + BUCKET_SIZE)
            past = {
                "season": [past_of(player, matches) for player in ids],
                "round": [past_of(player, in_round) for player in ids],
            }
            self._store.run(_PAST_RESULTS, named, past | {"bucket": first // BUCKET_SIZE})

    def enter(self, season: str, fixture: int, result: Score | None, *pools: str) -> None:
        """Enter or clear a result, and return once these pools are scored."""
        url = f"{self.api_url}/seasons/{season}/fixtures/{fixture}/result"
        body = result and {"home_score": result[0], "away_score": result[1]}
        response = self._http.request("PUT" if result else "DELETE", url, json=body)
        require(response.ok, f"a result is stored ({response.text})")
        if response.status_code == 202:
            for pool in pools:
                self.wait_for_jobs(pool)

    def score_goal(self, season: str, fixture: int, score: Score) -> None:
        body = {"home_score": score[0], "away_score": score[1]}
        self.call("PUT", f"/seasons/{season}/fixtures/{fixture}/live", body)

    def wait_for_jobs(self, pool: str) -> None:
        while self.redis.exists(PoolKeys(pool).backlog):
            time.sleep(0.02)

    def check_leaderboard(
        self, pool: str, players: int, results: dict[int, Score], past: int = 0, live: bool = False
    ) -> None:
        """Compare the rows on both sides of every change of points with a plain calculation."""
        totals, offset = _totals(players, tuple(results.items()), past), 0
        for points, count in sorted(totals.items(), reverse=True):
            for place in (offset, offset + count - 1):
                query = {"limit": 1, "offset": place, "live": live}
                page = self.call("GET", f"/pools/{pool}/leaderboard", params=query)
                [row] = page["rows"]
                own = _total(row["id"], results.items(), past)
                correct = row["points"] == points == own and page["total"] == players
                require(
                    correct and not page["scoring"], f"row {place} of {pool} has {points} points"
                )
            offset += count


@contextmanager
def running(folder: Path) -> Iterator[World]:
    """One worker for each service, and a Redis for each store with fsync on every write."""
    with Stack(folder) as stack:
        yield World(stack)
