"""The site's signing key (RFC 8292). A browser's subscription works only with the key it saw."""

import time
from functools import lru_cache

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from py_vapid.utils import b64urlencode

from scoreline_predictions.commands import run_command
from scoreline_predictions.keys import PUSH_KEY
from scoreline_shared.storage.store import Store

_HOUR = 3600


def public_key(store: Store) -> str:
    key = Vapid.from_raw(_private_key(store).encode()).public_key
    return str(b64urlencode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)))


def authorization(store: Store, host: str, sender: str) -> str:
    return _signed(_private_key(store), host, sender, int(time.time()) // _HOUR)


def _private_key(store: Store) -> str:
    """Made by whichever copy first needs it, and read each time, as a restore replaces it."""
    while not (stored := store.redis.get(PUSH_KEY)):
        number = ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value
        run_command(store, "SETNX", PUSH_KEY, b64urlencode(number.to_bytes(32)))
    return str(stored)


@lru_cache(maxsize=256)
def _signed(private_key: str, host: str, sender: str, hour: int) -> str:
    """One signature serves every message to that host for an hour."""
    signer = Vapid.from_raw(private_key.encode())
    # Its own check of the sender would refuse an address with a port or a path.
    signer.conf["no-strict"] = True
    claims = {"aud": f"https://{host}", "sub": sender, "exp": (hour + 12) * _HOUR}
    return str(signer.sign(claims)["Authorization"])
