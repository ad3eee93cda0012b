"""What a player has chosen for their account. It is part of the account's record."""

from collections.abc import Sequence
from typing import Literal

from scoreline_predictions.accounts.fields import get_fields, set_fields
from scoreline_predictions.accounts.models import Account
from scoreline_predictions.keys import AccountKeys
from scoreline_predictions.looks import look_at_reachable_player
from scoreline_shared.fields import Body
from scoreline_shared.storage.store import Store


class Preferences(Body):
    """As a change, only the fields that are given count."""

    # Whether the Pick page also saves in the player's other pools on a season.
    all_pools: bool = False
    reminders: bool = True
    recaps: bool = False


def read_preferences(store: Store, account: Account) -> Preferences:
    names = list(Preferences.model_fields)
    stored = zip(names, store.redis.hmget(AccountKeys(account.id).account, names), strict=True)
    return Preferences(**{name: value == "1" for name, value in stored if value})


def set_preferences(store: Store, account: Account, change: Preferences) -> None:
    given = change.model_dump(exclude_unset=True)
    set_fields(store, {account.id: {name: str(int(on)) for name, on in given.items()}})
    if given.get("reminders"):
        look_at_reachable_player(store, account.id)


def who_wants(
    store: Store, accounts: Sequence[str], what: Literal["reminders", "recaps"]
) -> list[str]:
    chosen = get_fields(store, accounts, what)
    yes = ("1", None) if getattr(Preferences(), what) else ("1",)
    return [account for account, (choice,) in zip(accounts, chosen, strict=True) if choice in yes]
