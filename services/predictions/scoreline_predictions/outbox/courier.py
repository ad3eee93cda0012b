"""The threads in each worker that send what is due on one channel."""

import atexit
import contextlib
import logging
import math
import secrets
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from functools import partial

from scoreline_predictions.outbox.channel import (
    Channel,
    Refused,
    Send,
    TryLater,
    Unreachable,
    Unwanted,
)
from scoreline_predictions.outbox.letters import Delivery, Notice, Writer
from scoreline_predictions.outbox.pace import Pace
from scoreline_predictions.outbox.queue import LEASE_SECONDS, Outcome, Queue
from scoreline_shared.background import renewing, surviving
from scoreline_shared.messages import Message
from scoreline_shared.problems import Unavailable
from scoreline_shared.storage.store import STORE_ERRORS, Store

log = logging.getLogger("scoreline")

_TICK_SECONDS = 0.5
_BATCH = 50
# Much of what a writer reads is the same for any number of letters.
_BATCH_IN_RUSH, _DUE_IN_RUSH = 200, 1_000
# What is left of a batch after this long is put back, to be worded again.
_FRESH_SECONDS = 5
_LONGEST_PAUSE_SECONDS = 30
_STOP_SECONDS = 5
_STORE_AWAY = (Unavailable, *STORE_ERRORS)


class Courier:
    def __init__(
        self, store: Store, channel: Channel, writers: Mapping[str, Writer], pace: Pace
    ) -> None:
        self._store, self._channel, self._writers, self._pace = store, channel, writers, pace
        self._queue = Queue(store, channel.name)
        self._stopping = threading.Event()
        self._senders: list[threading.Thread] = []
        self._batch = _BATCH
        self._pause, self._paused_until = 0.0, 0.0

    def start(self) -> None:
        threading.Thread(target=self._watch, name=self._channel.name, daemon=True).start()
        atexit.register(self.stop)

    def stop(self) -> None:
        """Let what is on its way be noted as sent, or the next start would send it again."""
        self._stopping.set()
        until = time.monotonic() + _STOP_SECONDS
        for sender in self._senders:
            sender.join(max(0, until - time.monotonic()))

    def _watch(self) -> None:
        while not self._stopping.wait(_TICK_SECONDS):
            with surviving("outbox not watched"):
                self._queue.expire()
                if time.monotonic() >= self._paused_until:
                    self._start_senders(self._queue.count_due())

    def _start_senders(self, due: int) -> None:
        self._batch = _BATCH_IN_RUSH if due >= _DUE_IN_RUSH else _BATCH
        self._senders = [sender for sender in self._senders if sender.is_alive()]
        for _ in range(min(math.ceil(due / _BATCH), self._channel.senders - len(self._senders))):
            sender = threading.Thread(target=self._work, name=self._channel.name, daemon=True)
            sender.start()
            self._senders.append(sender)

    def _work(self) -> None:
        """Send batches over one connection, until none is due or the channel is unreachable."""
        holder, send = secrets.token_hex(8), None
        with surviving("outbox not sent"), contextlib.ExitStack() as connection:
            while not self._stopping.is_set() and (batch := self._queue.claim(holder, self._batch)):
                with self._holding(holder, batch):
                    trying: list[Delivery] = []
                    try:
                        if send is None:
                            send = connection.enter_context(self._channel.connected(self._store))
                            # That may have taken a while.
                            batch = self._queue.renew(holder, batch)
                        for delivery, ready, notice in self._wanted(holder, batch):
                            trying = [delivery]
                            if unsent := self._try(send, delivery, ready, notice):
                                self._settle(holder, trying, *unsent)
                            else:
                                self._record(partial(self._queue.note_sent, delivery))
                    except Unreachable as failure:
                        self._pause = min(self._pause * 2 or 1, _LONGEST_PAUSE_SECONDS)
                        self._paused_until = time.monotonic() + self._pause
                        # It goes to the back, in case it is what the other end chokes on.
                        self._settle(holder, trying, "failed", failure.message)
                        return
                self._pace.give_way()

    @contextlib.contextmanager
    def _holding(self, holder: str, batch: list[Delivery]) -> Iterator[None]:
        try:
            with renewing(partial(self._queue.renew, holder, batch), LEASE_SECONDS):
                yield
        finally:
            self._queue.give_up(holder, batch)

    def _wanted(
        self, holder: str, batch: list[Delivery]
    ) -> Iterator[tuple[Delivery, object, Notice]]:
        """Each as the channel has prepared it, for as long as its words are fresh."""
        stale_at = time.monotonic() + _FRESH_SECONDS
        notices = self._worded(holder, batch)
        worded = [(each, notice) for each in batch if (notice := notices.get(each.id))]
        wanted, unwanted = [], [each for each in batch if notices.get(each.id, True) is None]
        with self._put_back_on_fault(holder, [delivery for delivery, _ in worded]):
            prepared = self._channel.prepare(self._store, worded)
            for (delivery, notice), ready in zip(worded, prepared, strict=True):
                if ready:
                    wanted.append((delivery, ready, notice))
                else:
                    unwanted.append(delivery)
        if unwanted:
            self._settle(holder, unwanted, "unwanted")
        for each in wanted:
            if self._stopping.is_set():
                return
            yield each
            # Asked afterwards, so that a slow writer still gets one sent.
            if time.monotonic() > stale_at:
                return

    def _worded(self, holder: str, batch: list[Delivery]) -> dict[str, Notice | None]:
        """By id. Those whose writer fails are put back, and left out."""
        notices: dict[str, Notice | None] = {
            each.id: each.letter.notice for each in batch if each.letter.notice
        }
        for kind in {each.letter.kind for each in batch if not each.letter.notice}:
            alike = [each for each in batch if each.letter.kind == kind]
            # Also for a kind that only a newer copy of the service knows.
            with self._put_back_on_fault(holder, alike):
                written = self._writers[kind](self._store, [each.letter for each in alike])
                notices |= zip((each.id for each in alike), written, strict=True)
        return notices

    @contextlib.contextmanager
    def _put_back_on_fault(self, holder: str, deliveries: list[Delivery]) -> Iterator[None]:
        try:
            yield
        except _STORE_AWAY:
            raise
        except Exception:
            log.exception("letters not prepared")
            self._settle(holder, deliveries, "failed", Message("outbox.fault"))

    def _try(
        self, send: Send, delivery: Delivery, ready: object, notice: Notice
    ) -> tuple[Outcome, Message | None] | None:
        """None if it was sent."""
        now = datetime.now(UTC)
        if now >= delivery.letter.deadline:
            return "expired", None
        if notice.deadline and now >= notice.deadline:
            # Its writer may still have something else to say.
            return "failed", None
        try:
            send(ready, delivery.letter, notice)
        except Unwanted:
            return "unwanted", None
        except Refused as failure:
            return "refused", failure.message
        except TryLater as failure:
            return "failed", failure.message
        except (Unreachable, *_STORE_AWAY):
            raise
        except Exception:
            log.exception("letter not sent")
            return "failed", Message("outbox.fault")
        self._pause = 0
        return None

    def _settle(
        self,
        holder: str,
        deliveries: Sequence[Delivery],
        outcome: Outcome,
        failure: Message | None = None,
    ) -> None:
        if failure:
            fields = {"channel": self._channel.name, "error": str(failure)}
            log.warning("not sent", extra={"fields": fields})
        self._record(partial(self._queue.settle, outcome, deliveries, failure, holder))

    def _record(self, write: Callable[[], None]) -> None:
        """Waits for a store that is away, as what is not noted as sent is sent again."""
        while True:
            try:
                return write()
            except _STORE_AWAY:
                if self._stopping.wait(_TICK_SECONDS / 5):
                    raise
