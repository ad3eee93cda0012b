"""Each route is about the device that calls, which its token stands for."""

import secrets
from datetime import UTC, datetime, timedelta

from flask import current_app

from scoreline_predictions.accounts.access import ACCOUNT
from scoreline_predictions.accounts.models import Account
from scoreline_predictions.keys import push_tested
from scoreline_predictions.limits import SECONDS_BETWEEN_TEST_PUSHES
from scoreline_predictions.looks import look_at_reachable_player
from scoreline_predictions.outbox.channel import Failure, Unwanted
from scoreline_predictions.outbox.letters import Letter, Link, Notice
from scoreline_predictions.push import subscriptions, vapid
from scoreline_predictions.push.channel import Push
from scoreline_predictions.push.hosts import allowed_host
from scoreline_predictions.push.models import NewSubscription, PushState, Subscription
from scoreline_shared.problems import Conflict, InvalidInput, TooManyRequests
from scoreline_shared.storage.store import Store
from scoreline_shared.web.credentials import bearer_token
from scoreline_shared.web.routes import Routes

routes = Routes()

_TEST_LIFE = timedelta(minutes=5)


@routes.get("/me/push", ACCOUNT)
def read_push(store: Store, account: Account) -> PushState:
    key = vapid.public_key(store) if _push().hosts else None
    return PushState(key=key, subscribed=_own(store, account) is not None)


@routes.put("/me/push", ACCOUNT)
def subscribe_to_push(store: Store, account: Account, body: NewSubscription) -> None:
    """A token has one subscription. Another account that had this endpoint loses it."""
    if not allowed_host(body.endpoint, _push().hosts):
        raise InvalidInput.at("endpoint", "push.unknown-host")
    subscriptions.subscribe(store, account.id, bearer_token() or "", body)
    look_at_reachable_player(store, account.id)


@routes.delete("/me/push", ACCOUNT)
def unsubscribe_from_push(store: Store, account: Account) -> None:
    if own := _own(store, account):
        subscriptions.unsubscribe(store, account.id, own)


@routes.post("/me/push/test", ACCOUNT)
def send_test_push(store: Store, account: Account) -> None:
    """Answers once the browser's push service has taken the message, or else says why not."""
    if not (own := _own(store, account)):
        raise Conflict("push.not-subscribed")
    pause = SECONDS_BETWEEN_TEST_PUSHES
    if not store.redis.set(push_tested(account.id), 1, nx=True, ex=pause):
        raise TooManyRequests("push.tested-just-now").adding(retry_after=pause)
    notice = Notice(
        title=current_app.extensions["settings"].site_name,
        lines=["Notifications work on this device."],
        links=[Link(label="Your account", path="/account")],
    )
    deadline = datetime.now(UTC) + _TEST_LIFE
    letter = Letter(id=secrets.token_hex(8), account=account.id, deadline=deadline, notice=notice)
    try:
        _push().send(store, own, letter, notice)
    except Unwanted:
        raise Conflict("push.not-subscribed") from None
    except Failure as failure:
        raise Conflict(failure.message) from None


def _own(store: Store, account: Account) -> Subscription | None:
    return subscriptions.subscription_of_token(store, account.id, bearer_token() or "")


def _push() -> Push:
    push: Push = current_app.extensions["push"]
    return push
