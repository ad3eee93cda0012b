"""What a stack does when nobody asks it anything."""

import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from bench.report import Row
from bench.world import HOME_WIN, World, running
from scoreline_predictions.looks import REMINDER_DELAY

_POOLS = 1_000
_SECONDS = 20


def measure(folder: Path) -> Iterator[Row]:
    with running(folder) as world:
        world.add_season("league")
        world.add_pool("first", "league", 20)
        few_commands, _ = _idle(world)
        for number in range(1, _POOLS):
            world.add_pool(f"office-{number}", "league", 20)
        world.enter("league", 1, HOME_WIN)
        commands, processor = _idle(world)
    work = f"Idle with {_POOLS:,} pools"
    yield Row(
        f"{work}: Redis commands, against one pool", "/s", commands, few_commands, at_most=1.5
    )
    yield Row(f"{work}: all processes' use of one core", "%", processor, at_most=2)


def _idle(world: World) -> tuple[float, float]:
    stores = (world.stack.table_redis.client, world.redis)

    def counters() -> tuple[int, float]:
        commands = sum(store.info("stats")["total_commands_processed"] for store in stores)
        return commands, sum(sum(process.cpu_times()[:2]) for process in processes)

    # The last change leads to one look at each pool, for reminders.
    time.sleep(REMINDER_DELAY.total_seconds() + 5)
    # A rewrite of the append-only file is left over from filling the store.
    while any(store.info("persistence")["aof_rewrite_in_progress"] for store in stores):
        time.sleep(1)
    processes = psutil.Process().children(recursive=True)
    before = counters()
    time.sleep(_SECONDS)
    after = counters()
    return (after[0] - before[0]) / _SECONDS, (after[1] - before[1]) / _SECONDS * 100
