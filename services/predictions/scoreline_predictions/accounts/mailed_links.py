"""The codes in links that confirm an address or set a password: ACCOUNT.EXPIRY.SIGNATURE.

Each is signed with the admin token over a random seed in the account. So neither the outbox nor
the store holds a link, a second mail does not spoil the first, and removing the seed ends them all.
"""

import base64
import hmac
import re
import time
from datetime import datetime
from typing import Literal

from scoreline_predictions.keys import AccountKeys
from scoreline_shared.storage.store import Store
from scoreline_shared.web.context import admin_token

_CODE = re.compile(r"([0-9a-f]{16})\.(\d{10})\.[\w-]{43}", re.ASCII)


def new_code(secret: str, account: str, seed: str, until: datetime) -> str:
    return _signed(secret, f"{account}.{int(until.timestamp())}", seed)


def check_code(
    store: Store, code: str, field: Literal["confirm_seed", "reset_seed"]
) -> tuple[str, str] | None:
    """The account's id and its seed, if the code is live."""
    parts = _CODE.fullmatch(code)
    if parts is None or int(parts[2]) <= time.time():
        return None
    seed = store.redis.hget(AccountKeys(parts[1]).account, field)
    if seed and hmac.compare_digest(code, _signed(admin_token(), code.rpartition(".")[0], seed)):
        return parts[1], seed
    return None


def _signed(secret: str, claim: str, seed: str) -> str:
    signature = hmac.digest(secret.encode(), f"mailed link {claim} {seed}".encode(), "sha256")
    return f"{claim}.{base64.urlsafe_b64encode(signature).decode().rstrip('=')}"
