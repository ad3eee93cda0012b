"""The threads in each worker that send what is due on one channel."""

import atexit
import contextlib
import logging
import math
import secrets
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime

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
from scoreline_shared.messages import Message
from scoreline_shared.problems import Unavailable
from scoreline_shared.storage.store import STORE_ERRORS, Store

log = logging.getLogger("scoreline")

_TICK_SECONDS = 0.5
_TICKS_BETWEEN_RENEWALS = int(LEASE_SECONDS / 4 / _TICK_SECONDS)
_BATCH = 50
# Much of what a writer reads is the same for any number of letters.
_BATCH_IN_RUSH = 200
# What is left of a batch after this long is put back, to be worded again.
_FRESH_SECONDS = 5
# A write for each delivery costs more than sending it, but a killed worker repeats those that it
# has not noted. So they are noted together only in a rush: one more for each thousand that are due.
_DUE_FOR_EACH_UNNOTED = 1_000
_MOST_NOTED_TOGETHER = 20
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
        # By holder, the batch that each sender has claimed.
        self._held: dict[str, list[Delivery]] = {}
        self._pause, self._paused_until = 0.0, 0.0
        self._unnoted: list[Delivery] = []
        self._noted_together, self._noting = 1, threading.Lock()

    def start(self) -> None:
        threading.Thread(target=self._watch, name=self._channel.name, daemon=True).start()
        atexit.register(self.stop)

    def stop(self) -> None:
        """Let what is on its way be noted as sent, or the next start would send it again."""
        self._stopping.set()
        until = time.monotonic() + _STOP_SECONDS
        for sender in self._senders:
            sender.join(max(0, until - time.monotonic()))
        with _surviving():
            self._note_sent()

    def _watch(self) -> None:
        ticks = 0
        while not self._stopping.wait(_TICK_SECONDS):
            ticks += 1
            with _surviving():
                if ticks % _TICKS_BETWEEN_RENEWALS == 0:
                    for holder, batch in self._held.copy().items():
                        self._queue.renew(holder, batch)
                self._queue.expire()
                if time.monotonic() >= self._paused_until:
                    self._start_senders(self._queue.count_due())

    def _start_senders(self, due: int) -> None:
        self._noted_together = min(1 + due // _DUE_FOR_EACH_UNNOTED, _MOST_NOTED_TOGETHER)
        self._senders = [sender for sender in self._senders if sender.is_alive()]
        for _ in range(min(math.ceil(due / _BATCH), self._channel.senders - len(self._senders))):
            sender = threading.Thread(target=self._work, name=self._channel.name, daemon=True)
            sender.start()
            self._senders.append(sender)

    def _work(self) -> None:
        """Send batches over one connection, until none is due or the channel is unreachable."""
        holder, send = secrets.token_hex(8), None
        with _surviving(), contextlib.ExitStack() as connection:
            while not self._stopping.is_set() and (batch := self._claim(holder)):
                with self._holding(holder, batch):
                    trying: list[Delivery] = []
                    try:
                        if send is None:
                            send = connection.enter_context(self._channel.connected(self._store))
                            # That may have taken a while.
                            batch = self._queue.renew(holder, batch)
                        for delivery, to, notice in self._wanted(holder, batch):
                            trying = [delivery]
                            if unsent := self._try(send, delivery, to, notice):
                                self._settle(holder, trying, *unsent)
                            else:
                                self._note_sent(delivery)
                    except Unreachable as failure:
                        self._pause = min(self._pause * 2 or 1, _LONGEST_PAUSE_SECONDS)
                        self._paused_until = time.monotonic() + self._pause
                        # It goes to the back, in case it is what the other end chokes on.
                        self._settle(holder, trying, "failed", failure.message)
                        return
                self._pace.give_way()

    def _claim(self, holder: str) -> list[Delivery]:
        return self._queue.claim(holder, _BATCH_IN_RUSH if self._noted_together > 1 else _BATCH)

    @contextlib.contextmanager
    def _holding(self, holder: str, batch: list[Delivery]) -> Iterator[None]:
        self._held[holder] = batch
        try:
            yield
        finally:
            self._note_sent()
            del self._held[holder]
            self._queue.give_up(holder, batch)

    def _wanted(
        self, holder: str, batch: list[Delivery]
    ) -> Iterator[tuple[Delivery, object, Notice]]:
        """With their places and their words, for as long as those are fresh."""
        stale_at = time.monotonic() + _FRESH_SECONDS
        notices = self._worded(holder, batch)
        batch = [each for each in batch if each.id in notices]
        wanted, unwanted = [], []
        for delivery, to in zip(batch, self._channel.locate(self._store, batch), strict=True):
            if to and (notice := notices[delivery.id]):
                wanted.append((delivery, to, notice))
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
            try:
                written = self._writers[kind](self._store, [each.letter for each in alike])
                notices |= zip((each.id for each in alike), written, strict=True)
            except _STORE_AWAY:
                raise
            except Exception:
                # Also a kind that only a newer copy of the service knows.
                log.exception("letters not worded")
                self._settle(holder, alike, "failed", Message("outbox.fault"))
        return notices

    def _try(
        self, send: Send, delivery: Delivery, to: object, notice: Notice
    ) -> tuple[Outcome, Message | None] | None:
        """None if it was sent."""
        now = datetime.now(UTC)
        if now >= delivery.letter.deadline:
            return "expired", None
        if notice.deadline and now >= notice.deadline:
            # Its writer may still have something else to say.
            return "failed", None
        try:
            send(to, delivery.letter, notice)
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

    def _note_sent(self, delivery: Delivery | None = None) -> None:
        """With none, it returns once all that have been sent are noted, by whichever thread."""
        with self._noting:
            self._unnoted += [delivery] if delivery else []
            if len(self._unnoted) >= (self._noted_together if delivery else 1):
                self._settle("", self._unnoted, "sent")
                self._unnoted = []

    def _settle(
        self,
        holder: str,
        deliveries: Sequence[Delivery],
        outcome: Outcome,
        failure: Message | None = None,
    ) -> None:
        """Waits for a store that is away, as what is not noted as sent is sent again."""
        if failure:
            fields = {"channel": self._channel.name, "error": str(failure)}
            log.warning("not sent", extra={"fields": fields})
        while True:
            try:
                self._queue.settle(outcome, deliveries, failure, holder)
                return
            except _STORE_AWAY:
                if self._stopping.wait(_TICK_SECONDS / 5):
                    raise


@contextlib.contextmanager
def _surviving() -> Iterator[None]:
    try:
        yield
    except _STORE_AWAY:
        # Requests and /readyz already report it.
        pass
    except Exception:
        log.exception("outbox not sent")
