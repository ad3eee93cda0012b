"""Two copies, a restart and a restore lose no reminder, and repeat none that is known of."""

import json

import pytest

from scoreline_predictions import keys
from scoreline_shared.storage.store import Store
from tests.cli.running import Scoreline
from tests.harness.mail import Mailbox, new_address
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
        season.fixture(kickoff=from_now(hours=3))
        pool = clock.watch(season.pool())
        players = [clock.player(pool, confirmed=False) for _ in range(3)]
        clock.hurry()
        # Behind the timer's back, so that the backup is from before the reminders.
        for player in players:
            player.address = new_address()
            redis.hset(keys.AccountKeys(player.account).account, "email", player.address)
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
        scoreline("backup", "after.backup")

        # This backup does not know of the reminders, but the outbox does.
        scoreline("restore", "before.backup", "--replace", "--no-backup")
        clock.hurry()
        for player in players:
            assert redis.hexists(keys.AccountKeys(player.account).account, "reminded")
            clock.wait_for_outbox(player)
        assert mailbox.mails == []

        # Without the outbox's own memory, only the accounts' stands in the way of a repeat.
        redis.delete(keys.OutboxKeys("mail").deadlines)
        restart_as_an_upgrade()
        scoreline("restore", "after.backup", "--replace", "--no-backup")
        clock.hurry()
        assert not any(map(clock.posted, players))

        # With neither, as for a round that fell due while the data was lost, it is sent.
        scoreline("restore", "before.backup", "--replace", "--no-backup")
        clock.hurry()
        for player in players:
            mailbox.wait_for(player.address)
        redis.close()
