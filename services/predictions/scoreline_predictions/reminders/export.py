"""What reminders keep about a player, for their export."""

import json
from datetime import UTC, datetime

from pydantic import BaseModel

from scoreline_predictions.accounts.models import Account
from scoreline_predictions.keys import AccountKeys
from scoreline_predictions.pools.memberships import pools_of
from scoreline_predictions.reminders.calendars import calendar_path
from scoreline_shared.storage.store import Store


class Reminded(BaseModel):
    # Null once the player has left it.
    pool: str | None
    # Its number or, for matches with no round, their week.
    round: str
    first_kickoff: datetime


class RemindersExport(BaseModel):
    calendar: str | None
    reminded_of: list[Reminded]


def export_reminders(store: Store, account: Account) -> RemindersExport:
    ids = {pool.uid: pool.id for pool in pools_of(store, account)}
    stored = json.loads(store.redis.hget(AccountKeys(account.id).account, "reminded") or "{}")
    reminded = [
        Reminded(pool=ids.get(uid), round=round_, first_kickoff=datetime.fromtimestamp(at, UTC))
        for name, at in stored.items()
        for uid, round_ in [name.split()]
    ]
    return RemindersExport(calendar=calendar_path(store, account), reminded_of=reminded)
