"""The browsers that an account has subscribed. A browser belongs to one account at a time.

A subscription outlives its token's expiry and a restore, so that reminders last a whole season.
The scripts in accounts/ end it at a sign-out, a new password and the account's deletion.
"""

import hashlib
from collections.abc import Sequence
from datetime import UTC, datetime

from scoreline_predictions.keys import PUSH_OWNERS, AccountKeys
from scoreline_predictions.limits import MAX_SUBSCRIPTIONS_OF_ACCOUNT
from scoreline_predictions.push.models import NewSubscription, Subscription, SubscriptionExport
from scoreline_shared.problems import Unauthenticated
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import Store
from scoreline_shared.web.limited_tokens import digest

_SUBSCRIBE = Script("scoreline_predictions/push/subscribe.lua")
_UNSUBSCRIBE = Script("scoreline_predictions/push/unsubscribe.lua")


def subscribe(store: Store, account: str, token: str, new: NewSubscription) -> None:
    own, id_ = AccountKeys(account), _id_of(new.endpoint)
    stored = Subscription(**new.model_dump(), token=digest(token), renewed_at=datetime.now(UTC))
    named = {"tokens": own.tokens, **own.subscriptions()}
    args = {
        "account": account,
        "token": stored.token,
        "id": id_,
        "subscription": stored.model_dump_json(),
        "most": MAX_SUBSCRIPTIONS_OF_ACCOUNT,
    }
    refusals = {"signed-out": Unauthenticated("account.sign-in")}
    while True:
        former = store.redis.hget(PUSH_OWNERS, id_) or ""
        named["former"] = AccountKeys(former or account).push
        if store.run(_SUBSCRIBE, named, args | {"former": former}, refusals):
            return


def unsubscribe(store: Store, account: str, subscription: Subscription) -> None:
    named = AccountKeys(account).subscriptions()
    store.run(_UNSUBSCRIBE, named, {"id": _id_of(subscription.endpoint)})


def subscriptions_by_id(store: Store, ids: Sequence[tuple[str, str]]) -> list[Subscription | None]:
    """Each is named by its account's id and its own."""
    pipeline = store.redis.pipeline(transaction=False)
    for account, id_ in ids:
        pipeline.hget(AccountKeys(account).push, id_)
    return [Subscription.model_validate_json(one) if one else None for one in pipeline.execute()]


def subscription_of_token(store: Store, account: str, token: str) -> Subscription | None:
    return next((each for each in _all_of(store, account) if each.token == digest(token)), None)


def export_subscriptions(store: Store, account: str) -> list[SubscriptionExport]:
    return [
        SubscriptionExport(endpoint=each.endpoint, renewed_at=each.renewed_at)
        for each in sorted(_all_of(store, account), key=lambda each: each.renewed_at)
    ]


def _all_of(store: Store, account: str) -> list[Subscription]:
    return list(map(Subscription.model_validate_json, store.redis.hvals(AccountKeys(account).push)))


def _id_of(endpoint: str) -> str:
    return hashlib.sha256(endpoint.encode()).hexdigest()[:32]
