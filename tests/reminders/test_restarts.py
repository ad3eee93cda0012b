"""Two copies, a restart and a restore repeat no reminder, and pools from before get theirs."""

import json

import pytest

from scoreline_predictions import keys
from scoreline_shared.storage.store import Store
from tests.cli.running import Scoreline
from tests.harness.mail import Mailbox
from tests.harness.stack import Stack
from tests.harness.waiting import eventually
from tests.predictions.game import Season, from_now
from tests.reminders.clock import Clock


@pytest.mark.slow
def test_nobody_is_reminded_twice(tmp_path):
    with Mailbox() as mailbox, Stack(tmp_path, twice=["predictions"], mailbox=mailbox) as stack:
        store = Store("predictions", stack.predictions_redis.url, disposable=True)
        clock, season, redis = Clock(stack, store), Season(stack.operator), store.redis
        scoreline = Scoreline(
            tmp_path, SCORELINE_URL=stack.operator.url, SCORELINE_ADMIN_TOKEN=stack.token
        )
        pool = clock.watch(season.pool())
        players = [clock.player(pool) for _ in range(3)]
        clock.hurry()
        season.fixture(kickoff=from_now(hours=3))
        scoreline("backup", "before.backup")

        def restart_as_an_upgrade():
            redis.delete(keys.POOLS_DUE, keys.ANNOUNCED)
            stack.predictions.stop()
            stack.predictions.start()
            eventually(lambda: redis.zscore(keys.POOLS_DUE, pool.id))
            clock.hurry()

        record = keys.PoolKeys(pool.id).pool
        rules = json.loads(redis.hget(record, "rules"))
        del rules["remind_hours"]
        redis.hset(record, "rules", json.dumps(rules))
        restart_as_an_upgrade()
        for player in players:
            mailbox.wait_for(player.address)
        # Without the outbox's own memory, only the accounts' stands in the way of a repeat.
        redis.delete(keys.OutboxKeys("mail").deadlines)
        restart_as_an_upgrade()
        assert not any(map(clock.posted, players))

        scoreline("restore", "before.backup", "--replace")
        clock.hurry()
        assert not any(map(clock.posted, players))
        assert mailbox.mails == []
        newcomer = clock.player(pool)
        clock.hurry()
        mailbox.wait_for(newcomer.address)
        redis.close()
