"""Tokens and reset codes: ACCOUNT.SECRET, random, and stored only as a hash."""

import re
import secrets
import time
from collections.abc import Sequence
from itertools import compress

from scoreline_predictions.accounts.models import Account
from scoreline_predictions.keys import AccountKeys
from scoreline_predictions.limits import FRESH_TOKEN_AGE, TOKEN_LIFE
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import ScriptCall, Store
from scoreline_shared.web.limited_tokens import digest

_IDENTIFY = Script("scoreline_predictions/accounts/identify.lua")
_CHECK_TOKENS = Script("scoreline_predictions/accounts/check_tokens.lua")
_SIGN_OUT = Script("scoreline_predictions/accounts/sign_out.lua")

_CODE = re.compile(r"([0-9a-f]{16})\.[\w-]{43}", re.ASCII)


def new_account_id() -> str:
    return secrets.token_hex(8)


def new_code(account: str) -> str:
    return f"{account}.{secrets.token_urlsafe(32)}"


def account_in(code: str | None) -> str | None:
    parts = _CODE.fullmatch(code or "")
    return parts[1] if parts else None


def identify(store: Store, token: str | None) -> Account | None:
    if not token or not (account := account_in(token)):
        return None
    call = identify_call(account, token)
    name = store.run(call.script, call.keys, call.args)
    return Account(account, name) if name else None


def live_accounts(store: Store, tokens: Sequence[str | None]) -> list[str | None]:
    """For each token that is live, the id of its account. One call checks them all."""
    claimed = {token: account for token in tokens if token and (account := account_in(token))}
    if not claimed:
        return [None] * len(tokens)
    named = {"tokens": [AccountKeys(account).tokens for account in claimed.values()]}
    live = store.run(_CHECK_TOKENS, named, {"tokens": list(map(digest, claimed))})
    accounts: dict[str | None, str] = dict(compress(claimed.items(), live))
    return list(map(accounts.get, tokens))


def is_fresh(store: Store, account: Account, token: str) -> bool:
    """Every token is given for a password or a reset link, and none has its life extended."""
    expires_ms = store.redis.zscore(AccountKeys(account.id).tokens, digest(token)) or 0
    return expires_ms / 1000 - time.time() > (TOKEN_LIFE - FRESH_TOKEN_AGE).total_seconds()


def sign_out(store: Store, account: Account, token: str) -> None:
    own = AccountKeys(account.id)
    store.run(_SIGN_OUT, {"tokens": own.tokens, **own.subscriptions()}, {"token": digest(token)})


def identify_call(account: str, token: str) -> ScriptCall:
    keys = AccountKeys(account)
    named = {"account": keys.account, "tokens": keys.tokens}
    return ScriptCall(_IDENTIFY, named, {"token": digest(token)})
