"""What forecasts cost: their own time and memory, and what they take from results and reads."""

import itertools
import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path

import psutil
import requests

from bench.report import Row, medians, milliseconds, require
from bench.world import World, running

_START = date(2020, 1, 4)


def measure(folder: Path) -> Iterator[Row]:
    with running(folder) as world:
        _import(world, "before", teams=20, played=380)
        _import(world, "league", teams=20, played=10)
        world.call("PATCH", "/seasons/league", {"previous": "before"})
        goals = itertools.count()

        def result() -> float:
            score = {"home_score": next(goals) % 5, "away_score": 1}
            return milliseconds(
                lambda: world.call("PUT", "/seasons/league/fixtures/1/result", score)
            )

        def forecast(season: str = "league") -> float:
            result()
            return milliseconds(lambda: world.call("GET", f"/seasons/{season}/forecast"))

        def table() -> float:
            result()
            return milliseconds(lambda: world.call("GET", "/seasons/league/table"))

        yield Row("The first forecast, which starts its process", "ms", forecast(), at_most=1000)
        yield Row(
            "A forecast of 20 teams after round 1", "ms", medians(7, forecast)[0], at_most=1000
        )
        usual = medians(50, result, table)
        with _asking_for_dates(world):
            busy = medians(50, result, table)
        for work, during, alone in zip(("A result", "A new table"), busy, usual, strict=True):
            yield Row(
                f"{work} while 4 callers ask for past dates", "ms", during, alone, at_most=1.3
            )

        _import(world, "largest", teams=200, played=1_000)
        yield Row("A forecast of 200 teams and 10,000 fixtures", "s", forecast("largest") / 1000)
        children = psutil.Process(world.stack.table.workers()[0]).children()
        memory = max(child.memory_info().rss for child in children)
        yield Row("The forecasting process's memory after that", "MB", memory / 2**20)


def _import(world: World, season: str, teams: int, played: int) -> None:
    """Each team meets the next few round a circle, at home and away."""
    chance, rows = random.Random(0), ["Date,Home,Away,Score"]
    for number, step in enumerate(range(1, min(teams, 51))):
        for home in range(teams):
            score = f"{chance.randrange(4)}-{chance.randrange(3)}" if len(rows) <= played else ""
            day = _START + timedelta(7 * number + 3 * (home // step % 2) + home // (teams - 1))
            rows.append(f"{day},Team {home},Team {(home + step) % teams},{score}")
    world.call("POST", f"/seasons/{season}/imports?timezone=UTC", data="\n".join(rows))


@contextmanager
def _asking_for_dates(world: World) -> Iterator[None]:
    over, days, answered = threading.Event(), itertools.count(), []

    def ask() -> None:
        while not over.is_set():
            day = _START + timedelta(next(days))
            answered.append(requests.get(f"{world.api_url}/seasons/league/forecast?date={day}").ok)

    callers = [threading.Thread(target=ask) for _ in range(4)]
    for caller in callers:
        caller.start()
    try:
        yield
    finally:
        over.set()
        for caller in callers:
            caller.join()
    require(all(answered), "each past forecast is answered")
