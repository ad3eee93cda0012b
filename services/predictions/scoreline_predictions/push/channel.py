"""The outbox's channel for web push: encrypt a notice, and hand it to the browser's service."""

import hashlib
import json
import ssl
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import cached_property, partial

import urllib3
from urllib3.exceptions import HTTPError
from urllib3.exceptions import TimeoutError as NoAnswer

from scoreline_predictions.commands import on_each_key
from scoreline_predictions.keys import AccountKeys
from scoreline_predictions.outbox.channel import Refused, Send, TryLater, Unwanted, Worded
from scoreline_predictions.outbox.letters import Letter, Notice
from scoreline_predictions.push import vapid
from scoreline_predictions.push.hosts import allowed_host
from scoreline_predictions.push.models import Subscription
from scoreline_predictions.push.subscriptions import subscriptions_by_id, unsubscribe
from scoreline_shared.messages import Message
from scoreline_shared.storage.store import Store

_TIMEOUT_SECONDS = 5
# A host that did not answer is left alone for this long, so that it cannot tie up every sender.
_REST_SECONDS = 30
_LONGEST_TTL = timedelta(weeks=4)
# A message holds 3,993 bytes, and a character takes up to 4.
_TITLE_LENGTH, _BODY_LENGTH = 150, 600


class Push:
    name = "push"
    senders = 8

    def __init__(self, hosts: Sequence[str], public_url: str | None) -> None:
        self.hosts = hosts
        self._public_url = public_url if (public_url or "").startswith("https://") else None
        self._resting_until: dict[str, float] = {}

    def targets(self, store: Store, accounts: Sequence[str]) -> list[list[str]]:
        return on_each_key(store, "HKEYS", (AccountKeys(account).push for account in accounts))

    def prepare(self, store: Store, worded: Sequence[Worded]) -> list[Subscription | None]:
        return subscriptions_by_id(store, [(one.letter.account, one.target) for one, _ in worded])

    @contextmanager
    def connected(self, store: Store) -> Iterator[Send]:
        yield partial(self.send, store)

    def send(self, store: Store, to: Subscription, letter: Letter, notice: Notice) -> None:
        # The list may have changed since it subscribed, or it may have come in a backup.
        host = allowed_host(to.endpoint, self.hosts)
        if host is None:
            raise Refused(Message("push.unknown-host"))
        deadline = min(letter.deadline, notice.deadline or letter.deadline)
        ttl = min(deadline - datetime.now(UTC), _LONGEST_TTL) // timedelta(seconds=1)
        if ttl < 1:
            raise Unwanted
        sender = self._public_url or to.site or "https://localhost"
        headers = {
            "Authorization": vapid.authorization(store, host, sender),
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(ttl),
            # A sleeping phone may hold anything less urgent until after the lock.
            "Urgency": "high",
        }
        status = self._post(host, to.endpoint, headers, _encrypted(to, _payload(letter, notice)))
        if status in (404, 410):
            unsubscribe(store, letter.account, to)
            raise Unwanted
        if status >= 300:
            passing = status >= 500 or status in (408, 429)
            why = Message("push.refused", host=host, status=status)
            raise TryLater(why) if passing else Refused(why)

    def _post(self, host: str, url: str, headers: dict[str, str], body: bytes) -> int:
        silent = TryLater(Message("push.no-answer", host=host))
        if time.monotonic() < self._resting_until.get(host, 0):
            raise silent
        try:
            return self._http.request("POST", url, body, headers=headers, redirect=False).status
        except NoAnswer:
            now = time.monotonic()
            resting = {each: end for each, end in self._resting_until.items() if end > now}
            self._resting_until = resting | {host: now + _REST_SECONDS}
            raise silent from None
        except HTTPError as error:
            why = Message("push.no-connection", host=host, cause=type(error).__name__)
            raise TryLater(why) from None

    @cached_property
    def _http(self) -> urllib3.PoolManager:
        """Unlike requests, it reads no proxy variable and no .netrc, and keeps no cookie."""
        return urllib3.PoolManager(
            maxsize=self.senders,
            timeout=_TIMEOUT_SECONDS,
            retries=False,
            ssl_context=ssl.create_default_context(),
        )


def _payload(letter: Letter, notice: Notice) -> bytes:
    """What the gateway's service-worker.js shows. A worker of an older release may get it."""
    shown = {
        "title": _shortened(notice.title, _TITLE_LENGTH),
        "body": _shortened("\n".join(notice.lines), _BODY_LENGTH),
        "path": notice.links[0].path if notice.links else "/",
        "tag": hashlib.sha256(letter.id.encode()).hexdigest()[:16],
    }
    return json.dumps(shown, ensure_ascii=False).encode()


def _shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "\N{HORIZONTAL ELLIPSIS}"


def _encrypted(to: Subscription, payload: bytes) -> bytes:
    # Late, because it loads aiohttp, which a worker that never sends a push need not pay for.
    from pywebpush import WebPusher

    body: bytes = WebPusher({"endpoint": to.endpoint, "keys": to.keys}).encode(payload)["body"]
    return body
