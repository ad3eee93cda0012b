"""An account's address: asking for one, confirming it, and stopping the mail to it."""

import hmac
import secrets
from collections.abc import Sequence

from scoreline_predictions import keys, limits
from scoreline_predictions.accounts import guesses, mailed_links, tokens
from scoreline_predictions.accounts.models import Account
from scoreline_predictions.accounts.store import confirm_password
from scoreline_predictions.looks import look_at_reachable_player
from scoreline_predictions.mail.channel import Answer, post_answer, too_many
from scoreline_predictions.mail.models import Confirmed, OwnEmail
from scoreline_predictions.outbox.letters import Letter, Link
from scoreline_shared.problems import Conflict, Forbidden, Unauthenticated
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import Store

_CHANGE_ADDRESS = Script("scoreline_predictions/mail/change_address.lua")
_CONFIRM_ADDRESS = Script("scoreline_predictions/mail/confirm_address.lua")
_SUBSCRIBE = Script("scoreline_predictions/mail/subscribe.lua")

CONFIRMATION = "confirmation"


def read_address(store: Store, account: Account) -> OwnEmail:
    own = keys.AccountKeys(account.id).account
    email, pending, stopped = store.redis.hmget(own, "email", "new_email", "unsubscribed")
    return OwnEmail(email=email, pending=pending, subscribed=bool(email and not stopped))


def change_address(
    store: Store, account: Account, email: str | None, password: str | None, token: str
) -> None:
    """None removes it. An address can reset the password, so a borrowed token must not set one."""
    had = read_address(store, account)
    needs_password = Forbidden.at("password", "mail.needs-password")
    checked = confirm_password(store, account, password) if password else None
    may_add = tokens.is_fresh(store, account, token)
    is_known = email and email in (had.email, had.pending)
    # The script decides, but a refusal must not use up the day's confirming mails.
    if not (checked or is_known) and (had.email or (email and not may_add)):
        raise needs_password
    to_confirm = email if email != had.email else None
    may_send = to_confirm and _count_confirmation(store, account, to_confirm)
    seed = secrets.token_hex(16)
    args = {"id": account.id, "email": email, "seed": seed, "checked": checked, "may_add": may_add}
    refusals = {"gone": Unauthenticated("account.sign-in"), "needs-password": needs_password}
    with store.in_steps(near=keys.ACCOUNT_EMAILS):
        store.run(_CHANGE_ADDRESS, _keys(account.id), args, refusals)
        if to_confirm and may_send:
            post_answer(store, CONFIRMATION, account.id, to_confirm, limits.CONFIRMATION_LIFE)


def _count_confirmation(store: Store, account: Account, email: str) -> bool:
    """The limit that all accounts share is silent, so that nobody learns of another's asking."""
    name, _, domain = email.lower().partition("@")
    # Many providers deliver a.b+c@ to ab@.
    mailbox = f"{name.partition('+')[0].replace('.', '')}@{domain}"
    own = {
        ("confirm", account.id, mailbox): limits.CONFIRMATIONS_OF_ACCOUNT_TO_MAILBOX,
        ("confirm", account.id): limits.CONFIRMATIONS_OF_ACCOUNT,
        ("confirm", guesses.network()): limits.CONFIRMATIONS_OF_NETWORK,
    }
    if wait := guesses.count(store, own, limits.CONFIRMATION_WINDOW):
        raise too_many(wait)
    return not guesses.count(
        store,
        {("confirm", "anyone", mailbox): limits.CONFIRMATIONS_TO_MAILBOX},
        limits.CONFIRMATION_WINDOW,
    )


def write_confirmations(
    secret: str, store: Store, letters: Sequence[Letter]
) -> list[Answer | None]:
    return [_confirmation(secret, store, letter) for letter in letters]


def _confirmation(secret: str, store: Store, letter: Letter) -> Answer | None:
    own = keys.AccountKeys(letter.account).account
    name, pending, seed = store.redis.hmget(own, "name", "new_email", "confirm_seed")
    if pending != letter.data["email"]:
        return None
    code = mailed_links.new_code(secret, letter.account, seed, letter.deadline)
    return Answer(
        to=pending,
        title="Confirm your e-mail address",
        lines=[
            f"The player “{name}” has asked to use this address for reminders, and for a way back"
            " in if they forget their password. The link works for a day.",
            "If that is not you, ignore this message. The address will not be used.",
        ],
        links=[Link(label="Confirm this address", path=f"/confirm/{code}")],
    )


def confirm_address(store: Store, code: str) -> Confirmed:
    dead = Forbidden("mail.dead-confirmation")
    if not (found := mailed_links.check_code(store, code, "confirm_seed")):
        raise dead
    account, seed = found
    args = {"id": account, "seed": seed, "unsubscribe": tokens.new_code(account)}
    name, email = store.run(_CONFIRM_ADDRESS, _keys(account), args, {"dead": dead})
    look_at_reachable_player(store, account)
    return Confirmed(name=name, email=email)


def subscribe(store: Store, account: str, *, subscribed: bool) -> None:
    refusals = {"no-address": Conflict("mail.no-address")}
    store.run(_SUBSCRIBE, _keys(account), {"subscribed": subscribed}, refusals)
    if subscribed:
        look_at_reachable_player(store, account)


def unsubscribe(store: Store, code: str) -> None:
    account = tokens.account_in(code)
    right = account and store.redis.hget(keys.AccountKeys(account).account, "unsubscribe")
    if not (account and right and hmac.compare_digest(code, right)):
        raise Forbidden("mail.dead-unsubscribe")
    subscribe(store, account, subscribed=False)


def _keys(account: str) -> dict[str, str]:
    return {"account": keys.AccountKeys(account).account, "emails": keys.ACCOUNT_EMAILS}
