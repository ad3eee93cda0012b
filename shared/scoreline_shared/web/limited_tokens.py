"""Tokens that are good for one job: a program's key, and a captain's link.

Each is KIND_HOLDER.SECRET, is shown once, and is stored only as a hash. No check of an account's
token knows that shape, so one opens only the routes whose access check asks for its kind.
"""

import hashlib
import re
import secrets
from typing import Literal

Kind = Literal["key", "captain"]

_TOKEN = re.compile(r"(key|captain)_([0-9a-z]{1,16})\.[\w-]{43}", re.ASCII)


def new_token(kind: Kind, holder: str) -> str:
    return f"{kind}_{holder}.{secrets.token_urlsafe(32)}"


def holder_of(kind: Kind, token: str | None) -> str | None:
    """Whose a token of that kind claims to be."""
    parts = _TOKEN.fullmatch(token or "")
    return parts[2] if parts and parts[1] == kind else None


def is_limited(token: str) -> bool:
    return _TOKEN.fullmatch(token) is not None


def digest(token: str) -> str:
    """A fast hash is enough: the secret has 256 random bits."""
    return hashlib.sha256(token.encode()).hexdigest()
