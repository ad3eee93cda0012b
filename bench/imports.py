"""Import and rebuild, at the usual size and at ten times that."""

import itertools
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import psutil

from bench.report import Row, alternate, milliseconds, require
from bench.world import HOME_WIN, pick_of, running

# Teams, and players who pick every fixture of a 20-team season. 62 teams play 3,782 fixtures.
_USUAL, _TENFOLD = (20, 20), (62, 200)

Figures = dict[tuple[str, str], float]


def measure(folder: Path) -> Iterator[Row]:
    folders = (folder / str(number) for number in itertools.count())
    large, usual = alternate(
        3, lambda: _one_run(next(folders), *_TENFOLD), lambda: _one_run(next(folders), *_USUAL)
    )
    for work, unit in usual[0]:
        ours, baseline = (median(run[work, unit] for run in runs) for runs in (large, usual))
        yield Row(f"{work}, at ten times the size", unit, ours, baseline, at_most=12)


def _one_run(folder: Path, teams: int, players: int) -> Figures:
    """In a new stack, so that no earlier run has left its processes memory to reuse."""
    figures: Figures = {}
    with running(folder) as world:

        def take(work: str, service: Any, step: Callable[[], object]) -> None:
            [worker] = psutil.Process(service.process.pid).children()
            Path(f"/proc/{worker.pid}/clear_refs").write_text("5")  # Forgets its peak so far.
            figures[f"{work}: time", "ms"] = milliseconds(step)
            peak = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{worker.pid}/status").read_text())
            assert peak
            figures[f"{work}: the service's peak memory", "MB"] = int(peak[1]) / 1000

        def upload(path: str, sheet: bytes) -> None:
            added = world.call("POST", path, data=sheet)["added"]
            require(added == sheet.count(b"\n"), f"{path} adds every row")

        def rebuild(service: str, season: str, fixtures: int) -> None:
            answer = world.call("POST", "/admin/rebuild", {"service": service, "season": season})
            report = answer["services"][service]
            require((report["replayed"], report["changed"]) == (fixtures, 0), "all is replayed")

        table, predictions = world.stack.table, world.stack.predictions
        upload("/seasons/picked/imports", _fixtures_sheet(20))
        take(
            "Import fixtures", table, partial(upload, "/seasons/s/imports", _fixtures_sheet(teams))
        )
        take("Rebuild a table", table, partial(rebuild, "table", "s", teams * (teams - 1)))
        path = "/pools/pool/imports?season=picked&late=true"
        take("Import picks", predictions, partial(upload, path, _picks_sheet(players)))
        world.wait_for_jobs("pool")
        take("Rebuild a pool", predictions, partial(rebuild, "predictions", "picked", 380))
        world.check_leaderboard("pool", players, dict.fromkeys(range(1, 381), HOME_WIN))
    return figures


def _pairs(teams: int) -> Iterator[tuple[int, str]]:
    for step in range(1, teams):
        for home in range(teams):
            yield step, f"Club {home:02} Athletic,Club {(home + step) % teams:02} Athletic"


def _fixtures_sheet(teams: int) -> bytes:
    rows = (f"{round_},{pair},{HOME_WIN[0]},{HOME_WIN[1]}" for round_, pair in _pairs(teams))
    return "\n".join(["round,home,away,home_score,away_score", *rows]).encode()


def _picks_sheet(players: int) -> bytes:
    rows = (
        "Player {},{},{},{}".format(player, pair, *pick_of(player, fixture))
        for player in range(1, players + 1)
        for fixture, (_, pair) in enumerate(_pairs(20), 1)
    )
    return "\n".join(["predictor,home,away,home_score,away_score", *rows]).encode()
