"""Reminders to a large pool through a local SMTP sink, while other players save picks."""

import os
import statistics
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bench import picks
from bench.baselines.sink import running_sink
from bench.report import Row, require
from bench.world import World
from bench.wrk import load
from scoreline_predictions.accounts.tokens import account_in, new_code
from scoreline_predictions.keys import AccountKeys, OutboxKeys
from scoreline_predictions.looks import REMINDER_DELAY
from tests.harness.stack import Stack

_PLAYERS = int(os.environ.get("BENCH_PLAYERS", 100_000))
_PICKERS = 64
_TURNS = 3
_GIVE_UP_SECONDS = 900


def measure(folder: Path) -> Iterator[Row]:
    with running_sink() as sink, Stack(folder, **sink.variables) as stack:
        world = World(stack)
        world.add_season("league")
        world.add_season("other")
        _give_addresses(world, world.add_private_pool("readers", "league", _PLAYERS))
        tokens = world.add_private_pool("office", "other", _PICKERS)

        def save() -> float:
            path = "/api/v1/pools/office/picks"
            return load(picks.SCRIPT, stack.gateway.url, "--", path, *tokens).rate

        # The service has heard of the kickoff well before it makes round 1 due.
        due = int(time.time() + REMINDER_DELAY.total_seconds()) + 2
        kickoff = datetime.fromtimestamp(due, UTC) + timedelta(hours=24)
        for fixture in range(1, 11):
            change = {"kickoff": kickoff.isoformat()}
            world.call("PATCH", f"/seasons/league/fixtures/{fixture}", change)
        save()
        usual = statistics.median(save() for _ in range(_TURNS))
        require(time.time() > due or not sink.received(), "none is sent before it is due")
        while not sink.received():
            require(time.time() < due + 60, "the first is sent within a minute")
            time.sleep(0.05)
        first, meanwhile = time.time() - due, [save()]
        while len(meanwhile) < _TURNS and sink.received() < _PLAYERS * 0.8:
            meanwhile.append(save())
        while sink.received() < _PLAYERS:
            require(time.time() < due + _GIVE_UP_SECONDS, "all are sent")
            time.sleep(0.2)
        last = time.time() - due
        while world.redis.exists(OutboxKeys("mail").due):
            time.sleep(0.2)
        require(sink.received() == sink.recipients() == _PLAYERS, "each gets exactly one")
    work = f"{_PLAYERS:,} reminders"
    yield Row(f"{work}: the first, after they are due", "s", first, at_most=60)
    yield Row(f"{work}: the last", "s", last, at_most=60)
    during = statistics.median(meanwhile)
    yield Row("Save picks meanwhile, against the usual", "/s", during, usual, at_least=0.8)


def _give_addresses(world: World, tokens: list[str]) -> None:
    pipeline = world.redis.pipeline(transaction=False)
    for account in filter(None, map(account_in, tokens)):
        fields = {"email": f"{account}@players.example", "unsubscribe": new_code(account)}
        pipeline.hset(AccountKeys(account).account, mapping=fields)
        if len(pipeline) >= 1_000:
            pipeline.execute()
    pipeline.execute()
