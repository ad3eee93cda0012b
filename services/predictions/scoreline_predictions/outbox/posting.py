"""The outbox, as the rest of the service uses it."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence

from flask import current_app
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from scoreline_predictions.outbox.channel import Channel
from scoreline_predictions.outbox.courier import Courier
from scoreline_predictions.outbox.letters import Delivery, Letter, Writer
from scoreline_predictions.outbox.pace import Pace
from scoreline_predictions.outbox.queue import Queue
from scoreline_shared.problems import Problem
from scoreline_shared.storage.store import STORE_ERRORS, Store


class Outbox:
    def __init__(self, store: Store, channels: Sequence[Channel]) -> None:
        """`channels` are those that are set up."""
        self._store, self.channels = store, channels
        self.pace = Pace()

    def start(self, writers: Mapping[str, Writer]) -> None:
        """`writers` word the letters of each kind."""
        for channel in self.channels:
            Courier(self._store, channel, writers, self.pace).start()

    def post(self, letters: Sequence[Letter]) -> int:
        """Queue each wherever its account can be reached. Returns how many deliveries are new."""
        accounts, new = [letter.account for letter in letters], 0
        for channel in self.channels if letters else ():
            found = zip(letters, channel.targets(self._store, accounts), strict=True)
            deliveries = [Delivery(letter=one, target=to) for one, all_ in found for to in all_]
            new += Queue(self._store, channel.name).post(deliveries)
        return new

    def reached(self, accounts: Sequence[str]) -> list[str]:
        """Those that some channel can reach."""
        found = [channel.targets(self._store, accounts) for channel in self.channels]
        return [account for account, *targets in zip(accounts, *found, strict=True) if any(targets)]

    def collect(self) -> Iterator[Metric]:
        """For /metrics. It is read from the store, so every copy gives the same."""
        waiting = GaugeMetricFamily(
            "scoreline_outbox_waiting", "Messages that are yet to be sent.", labels=["channel"]
        )
        tries = CounterMetricFamily(
            "scoreline_outbox_tries", "Tries at sending.", labels=["channel", "outcome"]
        )
        # The other metrics matter most while the store is away.
        with contextlib.suppress(Problem, *STORE_ERRORS):
            for channel in self.channels:
                status = Queue(self._store, channel.name).status()
                waiting.add_metric([channel.name], status.waiting)
                for outcome, count in status.outcomes.items():
                    tries.add_metric([channel.name, outcome], count)
        yield from (waiting, tries)


def current_outbox() -> Outbox:
    outbox: Outbox = current_app.extensions["outbox"]
    return outbox
