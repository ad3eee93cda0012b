"""The outbox on a real Redis, with channels that do as each test says."""

import contextlib
import secrets
import threading
from datetime import UTC, datetime, timedelta

import pytest

from scoreline_predictions.keys import OutboxKeys
from scoreline_predictions.outbox import courier, pace, queue
from scoreline_predictions.outbox.channel import Refused, TryLater, Unreachable
from scoreline_predictions.outbox.letters import Delivery, Letter, Notice
from scoreline_predictions.outbox.pace import Pace
from scoreline_predictions.outbox.posting import Outbox
from scoreline_shared.messages import Message
from tests.harness.waiting import eventually

WHY = Message("mail.hung-up")


class Channel:
    senders = 3

    def __init__(self, store):
        self.name = secrets.token_hex(4)
        self.queue = queue.Queue(store, self.name)
        self.sent, self.failures, self.faults = [], {}, []
        self.open = threading.Event()
        self.open.set()

    def targets(self, _store, accounts):
        return [["device"] for _ in accounts]

    def prepare(self, _store, worded):
        if self.faults:
            raise self.faults.pop()
        return [delivery.target for delivery, _ in worded]

    @contextlib.contextmanager
    def connected(self, _store):
        yield self._send

    def _send(self, _to, letter, notice):
        self.open.wait()
        if failures := self.failures.get(letter.id):
            raise failures.pop()
        self.sent.append(notice.title)

    def outcomes(self):
        """Once nothing is waiting."""
        eventually(lambda: self.queue.status().waiting == 0)
        return {name: count for name, count in self.queue.status().outcomes.items() if count}


def letter(id_, seconds=60, kind=""):
    deadline = datetime.now(UTC) + timedelta(seconds=seconds)
    notice = None if kind else Notice(title=id_, lines=[])
    return Letter(id=id_, account="a", deadline=deadline, notice=notice, kind=kind)


@pytest.fixture
def channel(store):
    return Channel(store)


@pytest.fixture
def run(store, monkeypatch):
    monkeypatch.setattr(courier, "_TICK_SECONDS", 0.02)
    monkeypatch.setitem(queue._WAITS, "first_wait_ms", 20)
    with contextlib.ExitStack() as running:

        def start(channel, **writers):
            each = courier.Courier(store, channel, writers, Pace())
            each.start()
            running.callback(each.stop)
            running.callback(channel.open.set)

        yield start


def test_many_couriers_send_each_letter_once_and_its_id_is_remembered(store, channel, run):
    letters = [letter(str(number)) for number in range(300)]
    assert Outbox(store, [channel]).post(letters + letters[:5]) == 300
    for _ in range(3):
        run(channel)
    assert channel.outcomes() == {"sent": 300}
    assert sorted(channel.sent, key=int) == [each.id for each in letters]
    assert Outbox(store, [channel]).post(letters) == 0


def test_only_what_may_yet_be_taken_is_tried_again(store, channel, run):
    channel.failures = {
        "busy": [TryLater(WHY)] * 2,
        "away": [Unreachable(WHY)],
        "bug": [KeyError()],
        "never": [Refused(WHY)],
    }
    channel.faults = [ValueError()]
    Outbox(store, [channel]).post([letter(id_) for id_ in (*channel.failures, "plain")])
    run(channel)
    assert channel.outcomes() == {"sent": 4, "failed": 5, "refused": 1}
    assert sorted(channel.sent) == ["away", "bug", "busy", "plain"]


def test_a_letter_is_worded_on_each_try_and_may_be_unwanted_by_then(store, channel, run):
    passed = Notice(title="late", lines=[], deadline=datetime.now(UTC))
    pick, rest = Notice(title="pick", lines=[]), Notice(title="the rest", lines=[])
    words = {"picked": [None, pick], "partly locked": [rest, passed]}
    channel.failures = {"picked": [TryLater(WHY)]}
    Outbox(store, [channel]).post([letter(id_, kind="k") for id_ in words])
    run(channel, k=lambda _, letters: [words[each.id].pop() for each in letters])
    assert channel.outcomes() == {"failed": 2, "unwanted": 1, "sent": 1}
    assert channel.sent == ["the rest"]


def test_a_channel_that_hangs_holds_up_no_other_and_sends_nothing_late(store, channel, run):
    other = Channel(store)
    channel.open.clear()
    Outbox(store, [channel, other]).post([letter("first")])
    run(channel)
    run(other)
    assert other.outcomes() == {"sent": 1}
    stuck = Channel(store)
    stuck.senders = 0
    Outbox(store, [stuck]).post([letter("soon", seconds=1)])
    run(stuck)
    assert stuck.outcomes() == {"expired": 1}
    kept = vars(OutboxKeys(stuck.name))
    assert [name for name, key in kept.items() if store.redis.exists(key)] == ["status"]


def test_after_a_kill_in_a_rush_only_the_one_in_flight_is_sent_again(store, channel):
    def die_with_the_thirtieth(_to, _letter, notice):
        channel.sent.append(notice.title)
        if len(channel.sent) == 30:
            raise SystemExit

    ids, channel._send = [str(number) for number in range(1_000)], die_with_the_thirtieth
    Outbox(store, [channel]).post([letter(id_, seconds=600) for id_ in ids])
    killed = courier.Courier(store, channel, {}, Pace())
    killed._batch = courier._BATCH_IN_RUSH
    # It tidies nothing up, and its lease then runs out.
    killed._holding = lambda *_: contextlib.nullcontext()
    with pytest.raises(SystemExit):
        killed._work()
    own = OutboxKeys(channel.name)
    store.redis.zadd(own.due, dict.fromkeys(store.redis.hkeys(own.holders), 0))
    courier.Courier(store, channel, {}, Pace())._work()
    assert channel.outcomes() == {"sent": 1_000}
    assert sorted(channel.sent) == sorted([*ids, channel.sent[29]])
    assert not store.redis.exists(own.holders, own.deliveries)
    store.redis.delete(*vars(own).values())


def test_senders_rest_only_while_requests_keep_coming(monkeypatch):
    class Time:
        now, used, busy = 100.0, 0.0, False

        def sleep(self, seconds):
            self.now += seconds + 1e-9
            if self.busy:
                paced.note_request()

        def monotonic(self):
            return self.now

        def thread_time(self):
            return self.used

    def rest_after(work):
        began, clock.used = clock.now, clock.used + work
        paced.give_way()
        return round(clock.now - began, 2)

    clock, paced = Time(), Pace()
    monkeypatch.setattr(pace, "time", clock)
    assert rest_after(0.1) == 0
    paced.note_request()
    assert rest_after(0.1) == pace._LULL_SECONDS
    clock.busy = True
    paced.note_request()
    assert rest_after(0.1) == 2.9
    assert rest_after(60) == 4


def test_a_lease_passes_on_when_it_is_not_renewed(channel, monkeypatch):
    slow, urgent = (Delivery(letter=letter(id_), target="t") for id_ in ("slow", "urgent"))
    channel.queue.post([slow])
    channel.queue.post([urgent], first=True)
    assert channel.queue.claim("alive", 1) == [urgent]
    with monkeypatch.context() as patched:
        patched.setattr(queue, "LEASE_SECONDS", 0)
        assert channel.queue.claim("killed", 5) == [slow]
    assert channel.queue.claim("next", 5) == [slow]
    assert channel.queue.renew("killed", [slow]) == []
    channel.queue.give_up("killed", [slow])
    assert channel.queue.claim("other", 5) == []
