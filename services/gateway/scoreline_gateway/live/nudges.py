"""Listen to one service's nudges, for as long as the worker lives."""

import logging
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from redis import RedisError

from scoreline_shared.storage.connection import (
    UnfitStore,
    connect_node,
    node_urls,
    nudge_channel,
    refusal_behind,
)

log = logging.getLogger("scoreline")

_QUIET_SECONDS = 5
_FIRST_RETRY_SECONDS = 0.1
_SLOWEST_RETRY_SECONDS = 2.0


class Nudges:
    def __init__(self, service: str, url: str, nudge: Callable[[str, str | None], None]) -> None:
        """`nudge` gets the service and an id, or None for the id if any may have been missed."""
        self.service = service
        self.subscribed = False
        # Why Redis last turned it away, if it said.
        self.refusal: UnfitStore | None = None
        # Every node of a Cluster hears every nudge, so any that is up will do.
        self._urls = deque([url])
        self._channel = nudge_channel(service, url)
        self._nudge = nudge

    def listen(self) -> None:
        pause = _FIRST_RETRY_SECONDS
        while True:
            try:
                node: Any = connect_node(self._urls[0])
                with node, node.pubsub() as subscription:
                    self._urls.extend(node_urls(node, self._urls[0]) - set(self._urls))
                    self._receive(subscription)
            except (RedisError, OSError, ValueError, UnfitStore) as error:
                self.refusal = refusal_behind(error)
                if self.subscribed:
                    fields = {"store": self.service, "error": type(error).__name__}
                    log.warning("nudges lost", extra={"fields": fields})
                    pause = _FIRST_RETRY_SECONDS
            self.subscribed = False
            self._urls.rotate()
            time.sleep(pause)
            pause = min(2 * pause, _SLOWEST_RETRY_SECONDS)
            # The service may reach its store although the gateway cannot. Poll meanwhile.
            self._nudge(self.service, None)

    def _receive(self, subscription: Any) -> None:
        subscription.subscribe(self._channel)
        pinged = False
        while True:
            message = subscription.get_message(timeout=_QUIET_SECONDS)
            if message is None:
                # A connection that was cut without a word looks the same as a quiet one.
                if pinged:
                    raise TimeoutError
                subscription.ping()
            elif message["type"] == "subscribe":  # Also after redis-py reconnects by itself.
                self.subscribed = True
                self._nudge(self.service, None)
            elif message["type"] == "message":
                self._nudge(self.service, message["data"])
            pinged = message is None
