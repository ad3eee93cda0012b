"""E-mail as a channel of the outbox."""

import contextlib
import math
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial

from scoreline_predictions.accounts.fields import get_fields
from scoreline_predictions.mail.composing import Sender, compose
from scoreline_predictions.mail.server import Connection, Server
from scoreline_predictions.outbox.channel import Send, Worded
from scoreline_predictions.outbox.letters import Delivery, Letter, Link, Notice
from scoreline_predictions.outbox.queue import Queue
from scoreline_shared.problems import TooManyRequests
from scoreline_shared.storage.store import Store

MAIL = "mail"
# The channel's two targets: the account's address, whichever that is when the letter is sent; and
# the address of an Answer. Neither is an address itself, as ids are kept until their deadlines.
_SUBSCRIBER, _ASKER = "subscriber", "asker"


class Answer(Notice):
    """A link that someone has just asked for. It goes whether or not they are subscribed."""

    to: str


def post_answer(store: Store, kind: str, account: str, email: str, life: timedelta) -> None:
    """Its writer gives an Answer. It goes ahead of any reminders."""
    deadline, id_ = datetime.now(UTC) + life, secrets.token_hex(8)
    letter = Letter(id=id_, account=account, deadline=deadline, kind=kind, data={"email": email})
    Queue(store, MAIL).post([Delivery(letter=letter, target=_ASKER)], first=True)


def too_many(seconds: int) -> TooManyRequests:
    refusal = TooManyRequests("mail.too-many", hours=math.ceil(seconds / 3600))
    return refusal.adding(retry_after=seconds)


@dataclass(frozen=True, slots=True)
class _Envelope:
    to: str
    message: bytes


@dataclass(frozen=True, slots=True)
class _Subscriber:
    address: str
    # The path that stops their mail.
    stop: str


def _subscribers(store: Store, accounts: Sequence[str]) -> list[_Subscriber | None]:
    found = get_fields(store, accounts, "email", "unsubscribed", "unsubscribe")
    return [
        _Subscriber(email, f"/unsubscribe/{code}") if email and not stopped else None
        for email, stopped, code in found
    ]


class Mail:
    name = MAIL
    senders = 4

    def __init__(self, server: Server, sender: Sender, site: str) -> None:
        self.server, self.sender, self.site = server, sender, site

    def targets(self, store: Store, accounts: Sequence[str]) -> list[list[str]]:
        return [[_SUBSCRIBER] if found else [] for found in _subscribers(store, accounts)]

    def prepare(self, store: Store, worded: Sequence[Worded]) -> list[_Envelope | None]:
        """To compose a batch in one go takes a third of the time that it does between sends."""
        found = _subscribers(store, [delivery.letter.account for delivery, _ in worded])
        return [
            self._envelope(delivery.letter, notice, reader)
            for (delivery, notice), reader in zip(worded, found, strict=True)
        ]

    @contextlib.contextmanager
    def connected(self, store: Store) -> Iterator[Send]:
        with self._connection() as connection:
            yield partial(self._send, connection)

    def send_test(self, to: str) -> None:
        notice = Notice(
            title=f"A test from {self.sender.name}",
            lines=["Mail is working. Check that the link below opens your site."],
            links=[Link(label="Open the site", path="/")],
        )
        id_ = secrets.token_hex(8)
        message = compose(notice, id_=id_, sender=self.sender, to=to, site=self.site)
        with self._connection() as connection:
            connection.send(self.sender.address, to, message)

    @contextlib.contextmanager
    def _connection(self) -> Iterator[Connection]:
        own_name = self.sender.address.partition("@")[2]
        with contextlib.closing(Connection(self.server, own_name)) as connection:
            connection.open()
            yield connection

    def _envelope(
        self, letter: Letter, notice: Notice, reader: _Subscriber | None
    ) -> _Envelope | None:
        if isinstance(notice, Answer):
            to, stop = notice.to, None
        elif reader:
            to, stop = reader.address, reader.stop
        else:
            return None
        id_ = f"{letter.id} {letter.account} {letter.deadline}"
        message = compose(
            notice, id_=id_, sender=self.sender, to=to, site=self.site, unsubscribe=stop
        )
        return _Envelope(to, message)

    def _send(self, link: Connection, mail: _Envelope, letter: Letter, notice: Notice) -> None:
        link.send(self.sender.address, mail.to, mail.message, notice.deadline or letter.deadline)
