"""Credentials that every service can check with the admin token alone."""

import hashlib
import hmac
from dataclasses import asdict, dataclass

from flask import has_request_context, request
from itsdangerous import BadData, URLSafeTimedSerializer

from scoreline_shared.problems import Forbidden, Unauthenticated
from scoreline_shared.web.context import admin_token

CLIENT_HEADER = "Scoreline-Client"
ARRIVED_HEADER = "Scoreline-Arrived"
_GRANT_SECONDS = 60


def bearer_token() -> str | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return (token.strip() or None) if scheme.lower() == "bearer" else None


def is_admin_token(token: str | None) -> bool:
    return token is not None and hmac.compare_digest(token.encode(), admin_token().encode())


@dataclass(frozen=True)
class KeyGrant:
    """A program's key to one season's scores."""

    name: str
    season_uid: str
    by_operator: bool


@dataclass(frozen=True)
class Grant:
    """The gateway's word that an account is signed in, and which seasons it is secretary of.

    The table service knows no accounts, so it gets this in place of the account's token.
    """

    name: str
    season_uids: list[str]
    # If a key was sent. `name` is then its owner's, and `season_uids` is empty.
    key: KeyGrant | None = None

    def token(self) -> str:
        return _grant_signer().dumps(asdict(self))

    @classmethod
    def read(cls, token: str | None) -> "Grant | None":
        try:
            fields = _grant_signer().loads(token or "", max_age=_GRANT_SECONDS)
        except BadData:
            return None
        key = fields.get("key")
        return cls(fields["name"], fields["season_uids"], key and KeyGrant(**key))


def _grant_signer() -> URLSafeTimedSerializer:
    return URLSafeTimedSerializer(
        admin_token(), salt="grant", signer_kwargs={"digest_method": hashlib.sha256}
    )


def require_operator() -> None:
    token = bearer_token()
    if is_admin_token(token):
        return
    if Grant.read(token):
        raise Forbidden("request.operator-only")
    raise Unauthenticated("request.needs-admin-token")


def vouch_for_client(address: str) -> str:
    """The value of CLIENT_HEADER by which the gateway tells a service who is calling."""
    return _signed("client", address)


def client_address() -> str:
    """The address that the gateway vouches for, or else that of the connection."""
    return _vouched_for("client", CLIENT_HEADER) or request.remote_addr or "unknown"


def vouch_for_arrival(moment: float) -> str:
    """The value of ARRIVED_HEADER by which the gateway tells when a request reached the site."""
    return _signed("arrival", f"{moment:.3f}")


def arrival() -> float | None:
    """That Unix time, if the gateway vouches for one."""
    moment = has_request_context() and _vouched_for("arrival", ARRIVED_HEADER)
    return float(moment) if moment else None


def _signed(purpose: str, value: str) -> str:
    proof = hmac.digest(admin_token().encode(), f"{purpose} {value}".encode(), "sha256")
    return f"{value} {proof.hex()}"


def _vouched_for(purpose: str, header: str) -> str | None:
    claim = request.headers.get(header, "")
    value = claim.partition(" ")[0]
    return value if hmac.compare_digest(claim.encode(), _signed(purpose, value).encode()) else None
