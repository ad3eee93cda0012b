"""What the outbox needs of a way to reach players."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any, Protocol

from scoreline_predictions.outbox.letters import Delivery, Letter, Notice
from scoreline_shared.messages import Message
from scoreline_shared.storage.store import Store

Worded = tuple[Delivery, Notice]
# It is given what `prepare` made. It returns once the letter is sent, or raises one of the
# exceptions below, and must have a timeout.
Send = Callable[[Any, Letter, Notice], None]


class Channel(Protocol):
    name: str
    # The most threads that send at once in one worker.
    senders: int

    def targets(self, store: Store, accounts: Sequence[str]) -> list[list[str]]:
        """For each account, the ids of the places where it can be reached."""

    def prepare(self, store: Store, worded: Sequence[Worded]) -> Sequence[object | None]:
        """What it takes to send each, or None if its target has gone or has opted out."""

    def connected(self, store: Store) -> AbstractContextManager[Send]:
        """One thread keeps it for as long as there is work."""


class Unwanted(Exception):
    """The target turns out to have gone. That is no failure."""


class Failure(Exception):
    """The message is logged and shown to the operator, so it holds no address and no secret."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class Refused(Failure):
    """This delivery will never be taken."""


class TryLater(Failure):
    """This delivery may be taken later, and others now."""


class Unreachable(Failure):
    """Nothing will be taken for now."""
