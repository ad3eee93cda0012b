"""Settings that every service reads from SCORELINE_* variables."""

from typing import Annotated, TypeVar
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, HttpUrl, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from scoreline_shared.fields import Name, Reason
from scoreline_shared.messages import Fault

ENV_PREFIX = "SCORELINE_"

_SCHEMES = {"redis": "redis", "rediss": "rediss", "unix": "unix"}
_SCHEMES |= {"valkey": "redis", "valkeys": "rediss"}


def _redis_url(url: str) -> str:
    """The URL as redis-py takes it. Its own errors would quote part of the password."""
    scheme, _, rest = url.partition("://")
    if scheme.lower() not in _SCHEMES:
        raise Fault("store.url-scheme", schemes=[f"{each}://" for each in _SCHEMES])
    try:
        parts = urlsplit(url)
        _ = parts.port
    except ValueError:
        raise Fault("store.url-unreadable") from None
    # A / or # in a password ends the host there, and the rest would be taken for the database.
    if "@" in parts.fragment + (parts.path if parts.scheme != "unix" else ""):
        raise Fault("store.url-unreadable")
    return f"{_SCHEMES[scheme.lower()]}://{rest}"


RedisUrl = Annotated[str, AfterValidator(_redis_url)]
# Where people reach the site, without a closing slash.
PublicUrl = Annotated[str, AfterValidator(lambda url: str(HttpUrl(url)).rstrip("/"))]


class ServiceSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=ENV_PREFIX, env_ignore_empty=True)

    admin_token: SecretStr
    bind: str
    workers: int = Field(default=2, ge=1)
    # Accept a Redis that forgets everything when it restarts.
    disposable_data: bool = False
    # Not in a store, because an error page needs them while the stores are away.
    site_name: Name = "scoreline"
    contact: Reason | None = None


S = TypeVar("S", bound=ServiceSettings)


def read_settings(kind: type[S]) -> S:
    """The settings, or an exit that names each bad variable without showing its value."""
    try:
        return kind()
    except ValidationError as error:
        faults = [
            f"{ENV_PREFIX}{str(fault['loc'][0]).upper()}"
            + (" is not set" if fault["type"] == "missing" else f": {fault['msg']}")
            for fault in error.errors()
        ]
        said = "; ".join(fault.replace("Value error, ", "").rstrip(".") for fault in faults)
        raise SystemExit(f"Cannot start: {said}.") from None
