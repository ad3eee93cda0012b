"""Skip the delay between a change and the timer's look at it."""

import time

from scoreline_predictions import keys
from scoreline_predictions.looks import REMINDER_DELAY
from scoreline_predictions.mail.channel import Mail
from scoreline_predictions.outbox.posting import Outbox
from scoreline_predictions.push.channel import Push
from scoreline_predictions.reminders.timer import ReminderTimer
from tests.harness.waiting import eventually

_DELAY = REMINDER_DELAY.total_seconds()


class Clock:
    def __init__(self, stack, store):
        self._redis, self.mailbox = store.redis, stack.mailbox
        # It works beside the service's own, as a second copy would. Only the service sends.
        self._timer = ReminderTimer(store, Outbox(store, [Mail(None, None, ""), Push([], None)]))
        self._timer._knows_all_pools = True
        self._pools, self._accounts = [], []

    def watch(self, pool):
        self._pools.append(pool.id)
        return pool

    def player(self, pool, *, confirmed=True):
        player = pool.sign_up()
        player.account = player.token.partition(".")[0]
        player.address = self.mailbox.confirm(player) if confirmed else None
        self._accounts.append(player.account)
        return player

    def hurry(self):
        """Only looks that have been asked for are brought forward, so a missing request shows."""
        for key, members in ((keys.POOLS_DUE, self._pools), (keys.PLAYERS_DUE, self._accounts)):
            for member in self._within(key, members, _DELAY):
                self._redis.zadd(key, {member: 0}, xx=True)
            eventually(lambda: self._is_done(key, members))  # noqa: B023

    def _is_done(self, key, members):
        self._timer._pass()
        return not self._within(key, members, 2 * _DELAY)

    def _within(self, key, members, seconds):
        due = zip(members, self._redis.zmscore(key, members), strict=True)
        return [member for member, at in due if at is not None and at <= time.time() + seconds]

    def posted(self, player, kind="reminder"):
        """How many letters the outbox has ever had for them."""
        ids = self._redis.zscan_iter(
            keys.OutboxKeys("mail").deadlines, f"{kind}:{player.account}:*"
        )
        return len(set(ids))

    def wait_for_outbox(self, player):
        waiting = keys.OutboxKeys("mail").due
        eventually(lambda: not list(self._redis.zscan_iter(waiting, f"*:{player.account}:*")))
