"""Make accounts, sign them in, and change their passwords."""

from datetime import UTC, datetime, timedelta
from typing import Any

from scoreline_predictions import keys, limits
from scoreline_predictions.accounts import guesses, mailed_links, passwords, tokens
from scoreline_predictions.accounts.models import Account, Reset, SignedIn
from scoreline_predictions.commands import run_command
from scoreline_predictions.keys import AccountKeys
from scoreline_shared.names import name_key
from scoreline_shared.problems import Duplicate, Forbidden, InvalidInput, Problem, Unauthenticated
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import Store
from scoreline_shared.web.limited_tokens import digest

_CREATE_ACCOUNT = Script("scoreline_predictions/accounts/create_account.lua")
_SIGN_IN = Script("scoreline_predictions/accounts/sign_in.lua")
_SET_PASSWORD = Script("scoreline_predictions/accounts/set_password.lua")
_ISSUE_RESET = Script("scoreline_predictions/accounts/issue_reset.lua")
_DELETE_ACCOUNT = Script("scoreline_predictions/accounts/delete_account.lua")

_MILLISECOND = timedelta(milliseconds=1)


def sign_up_is_open(store: Store) -> bool:
    return bool(store.redis.get(keys.OPEN_SIGN_UP) == "1")


def set_sign_up(store: Store, *, is_open: bool) -> None:
    run_command(store, "SET", keys.OPEN_SIGN_UP, int(is_open))


def find_account(store: Store, name: str) -> Account | None:
    return account_by_id(store, store.redis.hget(keys.ACCOUNT_NAMES, name_key(name)))


def account_by_id(store: Store, account: str | None) -> Account | None:
    name = account and store.redis.hget(AccountKeys(account).account, "name")
    return Account(account, name) if account and name else None


def named_account(store: Store, name: str) -> Account:
    account = find_account(store, name)
    if account is None:
        raise no_account(name)
    return account


def no_account(name: str) -> InvalidInput:
    return InvalidInput.at("name", "account.no-such-name", name=name)


def create_account(store: Store, name: str, password: str) -> tuple[Account, SignedIn]:
    taken = Duplicate.at("name", "account.name-taken", name=name)
    if find_account(store, name):
        raise taken
    account = Account(tokens.new_account_id(), name)
    args = {
        "id": account.id,
        "name": name,
        "key": name_key(name),
        "password": passwords.hash_password(password),
    }
    return account, _with_new_token(store, _CREATE_ACCOUNT, account, args, {"taken": taken})


def sign_in(store: Store, name: str, password: str, device: str | None) -> SignedIn:
    wrong = Unauthenticated("account.wrong-name-or-password")
    account = find_account(store, name)
    hashed = _password_of(store, account) if account else None
    with guesses.limited(store, guesses.of_password(store, name, hashed, device)):
        if not passwords.is_right(password, hashed) or account is None:
            raise wrong
    return _with_new_token(store, _SIGN_IN, account, {"checked": hashed}, {"wrong": wrong})


def confirm_password(store: Store, account: Account, password: str) -> str | None:
    """Returns the hash that it matched."""
    hashed = _password_of(store, account)
    with guesses.limited(store, guesses.of_own_password(hashed or account.id)):
        if not passwords.is_right(password, hashed):
            raise _wrong_password()
    return hashed


def change_password(store: Store, account: Account, old: str, new: str) -> SignedIn:
    checked = confirm_password(store, account, old)
    args = {"checked": checked, "password": passwords.hash_password(new)}
    return _with_new_token(store, _SET_PASSWORD, account, args, {"wrong": _wrong_password()})


def issue_reset(store: Store, account: Account) -> Reset:
    code = tokens.new_code(account.id)
    args = {"reset": digest(code), "reset_ms": limits.RESET_LIFE // _MILLISECOND}
    named = {"account": AccountKeys(account.id).account}
    expires = store.run(_ISSUE_RESET, named, args, {"gone": no_account(account.name)})
    return Reset(name=account.name, reset=code, expires_at=_moment(expires))


def account_to_reset(store: Store, code: str) -> tuple[Account, dict[str, str]]:
    """The account, and the proof that set_password.lua needs.

    A live code is never refused for others' wrong ones: it is too long to have been guessed.
    """
    mailed = mailed_links.check_code(store, code, "reset_seed")
    if mailed and (account := account_by_id(store, mailed[0])):
        return account, {"reset_seed": mailed[1]}
    if account := account_by_id(store, tokens.account_in(code)):
        reset, until = store.redis.hmget(AccountKeys(account.id).account, "reset", "reset_until")
        if reset == digest(code) and datetime.now(UTC) < _moment(int(until)):
            return account, {"reset": reset}
    with guesses.limited(store, guesses.of_reset()):
        raise Forbidden("account.dead-reset")


def reset_password(store: Store, code: str, password: str) -> SignedIn:
    account, proof = account_to_reset(store, code)
    used = Forbidden("account.dead-reset")
    args = proof | {"password": passwords.hash_password(password)}
    return _with_new_token(store, _SET_PASSWORD, account, args, {"wrong": used})


def delete_account(store: Store, account: Account) -> list[str]:
    """Returns the ids of the pools that were on its list."""
    own = AccountKeys(account.id)
    secretaries = [keys.secretaries(uid) for uid in store.redis.hkeys(own.seasons)]
    lookups = {"names": keys.ACCOUNT_NAMES, "emails": keys.ACCOUNT_EMAILS}
    named = vars(own) | lookups | {"secretaries": secretaries}
    return list(store.run(_DELETE_ACCOUNT, named | own.subscriptions(), {"id": account.id}))


def _with_new_token(
    store: Store,
    script: Script,
    account: Account,
    args: dict[str, Any],
    refusals: dict[str, Problem],
) -> SignedIn:
    token, own = tokens.new_code(account.id), AccountKeys(account.id)
    named = {"names": keys.ACCOUNT_NAMES, "account": own.account, "tokens": own.tokens}
    named["program_keys"] = own.program_keys
    named |= own.subscriptions()
    token_args = {
        "token": digest(token),
        "token_ms": limits.TOKEN_LIFE // _MILLISECOND,
        "most_tokens": limits.MAX_TOKENS_OF_ACCOUNT,
    }
    expires = store.run(script, named, args | token_args, refusals)
    device = guesses.welcome(store, args.get("password") or args["checked"])
    return SignedIn(name=account.name, token=token, expires_at=_moment(expires), device=device)


def _password_of(store: Store, account: Account) -> str | None:
    hashed: str | None = store.redis.hget(AccountKeys(account.id).account, "password")
    return hashed


def _wrong_password() -> Forbidden:
    return Forbidden.at("password", "account.wrong-password")


def _moment(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds // 1000, UTC)
