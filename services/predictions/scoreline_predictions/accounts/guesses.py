"""Limit wrong guesses at passwords, invites and reset links.

A stranger's guesses count against their own address. A colleague has the player's address, so a
device that has signed in before is counted apart. Guessing at one account from many addresses only
leaves each of them fewer tries. Counts belong to one password, so a new one starts afresh.
"""

import contextlib
import hashlib
import hmac
import math
import secrets
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import timedelta

from scoreline_predictions import keys, limits
from scoreline_shared.names import name_key
from scoreline_shared.networks import network_of
from scoreline_shared.problems import Forbidden, TooManyRequests, Unauthenticated
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import STORE_ERRORS, Store
from scoreline_shared.web.credentials import client_address

_COUNT_GUESS = Script("scoreline_predictions/accounts/count_guess.lua")
_FORGIVE_GUESS = Script("scoreline_predictions/accounts/forgive_guess.lua")


@dataclass(frozen=True)
class Guess:
    """The limit for each counter, and the counter of the account guessed at."""

    counters: dict[str, int]
    target: str | None = None


def of_password(store: Store, name: str, hashed: str | None, device: str | None) -> Guess:
    """`hashed` is the account's password, if there is such an account."""
    if hashed and device and _is_known(device, hashed):
        return of_own_password(hashed, device)
    address, secret = network(), hashed or name_key(name)
    counters = {_key("password", address, secret): limits.WRONG_PASSWORDS_FOR_NAME}
    # What others get wrong about other names is not held against someone who belongs here.
    if not store.redis.exists(_key("signed-in", address, secret)):
        counters[_key("password", address)] = limits.WRONG_GUESSES_OF_ADDRESS
    return Guess(counters, target=_key("account", secret))


def of_own_password(hashed: str, device: str = "") -> Guess:
    """By someone who is signed in, or on a device that has been."""
    return Guess({_key("own", hashed, device): limits.WRONG_PASSWORDS_FOR_NAME})


def welcome(store: Store, hashed: str) -> str:
    """Note that this address knows the password. Returns the same proof for the device to keep."""
    # The sign-in has succeeded by now, and stands without this.
    with contextlib.suppress(*STORE_ERRORS):
        store.redis.set(_key("signed-in", network(), hashed), 1, ex=limits.KNOWN_ADDRESS_LIFE)
    return _device(secrets.token_hex(8), hashed)


def _device(serial: str, hashed: str) -> str:
    """Signed with the salted hash, so nothing is stored and a new password disowns it."""
    return f"{serial}.{hmac.digest(hashed.encode(), serial.encode(), 'sha256').hex()}"


def _is_known(device: str, hashed: str) -> bool:
    return hmac.compare_digest(device.encode(), _device(device.partition(".")[0], hashed).encode())


def of_invite(pool: str) -> Guess:
    address = network()
    return Guess(
        {
            _key("invite", address, pool): limits.WRONG_CODES,
            _key("invite", address): limits.WRONG_GUESSES_OF_ADDRESS,
        }
    )


def of_reset() -> Guess:
    return Guess({_key("reset", network()): limits.WRONG_CODES})


@contextlib.contextmanager
def limited(store: Store, guess: Guess) -> Iterator[None]:
    """Wrap the check of a guess. It counts as wrong if the check raises a 401 or a 403."""
    target = {"target": guess.target} if guess.target else {}
    args = {
        "limits": list(guess.counters.values()),
        "seconds": int(limits.GUESS_WINDOW.total_seconds()),
        "under_attack": limits.WRONG_PASSWORDS_BEFORE_CAUTION,
        "cautious_limit": limits.WRONG_PASSWORDS_WITH_CAUTION,
    }
    if wait := store.run(_COUNT_GUESS, {"counters": list(guess.counters), **target}, args):
        refusal = TooManyRequests("account.too-many-tries", minutes=math.ceil(wait / 60))
        raise refusal.adding(retry_after=wait)
    wrong = False
    try:
        yield
    except (Unauthenticated, Forbidden):
        wrong = True
        raise
    finally:
        if not wrong:
            store.run(_FORGIVE_GUESS, {"counters": [*guess.counters, *target.values()]})


def count(store: Store, allowed: Mapping[tuple[str, ...], int], window: timedelta) -> int:
    """Count a request that is limited whether or not it is right, under each of these names.

    Returns 0, or the seconds to wait, in which case nothing was counted.
    """
    args = {"limits": list(allowed.values()), "seconds": int(window.total_seconds())}
    return int(store.run(_COUNT_GUESS, {"counters": [_key(*name) for name in allowed]}, args))


def network() -> str:
    return network_of(client_address())


def _key(*parts: str) -> str:
    """Hashed, so that neither addresses nor passwords typed as names are stored."""
    return keys.wrong_guesses(hashlib.sha256("\n".join(parts).encode()).hexdigest()[:32])
