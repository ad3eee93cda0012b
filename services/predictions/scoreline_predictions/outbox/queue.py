"""One channel's deliveries in Redis."""

import json
import time
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, Literal, get_args

from pydantic import BaseModel

from scoreline_predictions.keys import OutboxKeys
from scoreline_predictions.outbox.letters import Delivery
from scoreline_shared.messages import Message, MessageDocument
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import PAGE, Store

_POST = Script("scoreline_predictions/outbox/post.lua")
_CLAIM = Script("scoreline_predictions/outbox/claim.lua")
_HOLD = Script("scoreline_predictions/outbox/hold.lua")
_SETTLE = Script("scoreline_predictions/outbox/settle.lua")
_EXPIRE = Script("scoreline_predictions/outbox/expire.lua")

# How long deliveries wait for a copy that was killed while it held them.
LEASE_SECONDS = 15
_WAITS = {"first_wait_ms": 5_000, "longest_wait_ms": 300_000}

# All but "failed" end a delivery.
Outcome = Literal["sent", "unwanted", "refused", "expired", "failed"]


class FailedTry(BaseModel):
    at: datetime
    message: MessageDocument


class QueueStatus(BaseModel):
    waiting: int
    # How many tries have ended in each way.
    outcomes: dict[str, int]
    last_sent: datetime | None
    last_failure: FailedTry | None
    # Whether nothing has been sent since.
    failing: bool


class Queue:
    def __init__(self, store: Store, channel: str) -> None:
        self._store, self._keys = store, OutboxKeys(channel)

    def post(self, deliveries: Sequence[Delivery], *, first: bool = False) -> int:
        """Returns how many were new. `first` is for what someone is waiting to read."""
        entries = [
            {
                "id": each.id,
                "json": each.model_dump_json(exclude_defaults=True),
                "deadline": int(each.letter.deadline.timestamp() * 1000),
            }
            for each in deliveries
        ]
        return sum(
            self._run(_POST, deliveries=entries[start : start + PAGE], first=first)
            for start in range(0, len(entries), PAGE)
        )

    def count_due(self) -> int:
        return int(self._store.redis.zcount(self._keys.due, "-inf", time.time() * 1000))

    def expire(self) -> None:
        if self._store.redis.zcount(self._keys.deadlines, "-inf", time.time() * 1000):
            self._run(_EXPIRE, most=PAGE)

    def claim(self, holder: str, most: int) -> list[Delivery]:
        taken = self._run(_CLAIM, holder=holder, most=most, lease_ms=LEASE_SECONDS * 1000)
        return [Delivery.model_validate_json(each) for each in taken]

    def renew(self, holder: str, deliveries: Sequence[Delivery]) -> list[Delivery]:
        """Returns those that are still the holder's."""
        ids = [each.id for each in deliveries]
        held = self._run(_HOLD, holder=holder, ids=ids, lease_ms=LEASE_SECONDS * 1000)
        return [each for each in deliveries if each.id in held]

    def give_up(self, holder: str, deliveries: Sequence[Delivery]) -> None:
        self._run(_HOLD, holder=holder, ids=[each.id for each in deliveries])

    def note_sent(self, delivery: Delivery) -> None:
        """One plain command, as a script for each would cost more than the sending.

        It may safely land late. Whoever next claims or gives up the delivery does the rest.
        """
        self._store.redis.hdel(self._keys.deliveries, delivery.id)

    def settle(
        self,
        outcome: Outcome,
        deliveries: Sequence[Delivery] = (),
        failure: Message | None = None,
        holder: str = "",
    ) -> None:
        ids, said = [each.id for each in deliveries], failure and json.dumps(failure.document())
        self._run(_SETTLE, outcome=outcome, ids=ids, holder=holder, failure=said, **_WAITS)

    def status(self) -> QueueStatus:
        fields = self._store.redis.hgetall(self._keys.status)
        failure = fields.get("failure")
        return QueueStatus(
            waiting=self._store.redis.zcard(self._keys.due),
            outcomes={outcome: fields.get(outcome, 0) for outcome in get_args(Outcome)},
            last_sent=_moment(fields["last_sent"]) if "last_sent" in fields else None,
            last_failure=failure
            and FailedTry(at=_moment(fields["failed_at"]), message=json.loads(failure)),
            failing=int(fields.get("failed_at", 0)) > int(fields.get("last_sent", 0)),
        )

    def _run(self, script: Script, **args: Any) -> Any:
        return self._store.run(script, vars(self._keys), args)


def _moment(milliseconds: str) -> datetime:
    return datetime.fromtimestamp(int(milliseconds) // 1000, UTC)
