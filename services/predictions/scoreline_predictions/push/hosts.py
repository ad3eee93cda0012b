"""Where a push may be sent. A subscription's address comes from a user, so it could be any."""

import re
from collections.abc import Sequence
from typing import Annotated

from pydantic import BeforeValidator
from pydantic_settings import NoDecode

from scoreline_shared.messages import Fault

KNOWN_HOSTS = (
    "fcm.googleapis.com",  # Chrome, and most browsers that are built on it
    "jmt17.google.com",  # Chromium
    "updates.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
)

_HOST = r"[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63})*(?::[0-9]{1,5})?"
# Far stricter than a URL, so that no parser can find another host in it than this one does.
_ENDPOINT = re.compile(rf"https://({_HOST})/[\w./:?&=%+~-]*", re.ASCII)


def allowed_host(endpoint: str, hosts: Sequence[str]) -> str | None:
    """The address's host, with its port if it has one, provided that `hosts` lists it."""
    if not (parts := _ENDPOINT.fullmatch(endpoint)):
        return None
    host = parts[1]
    below = tuple(each[1:] for each in hosts if each.startswith("*."))
    return host if host in hosts or host.endswith(below) else None


def _read_hosts(given: object) -> object:
    if not isinstance(given, str):
        return given
    hosts = given.lower().replace(",", " ").split()
    for host in hosts:
        if not re.fullmatch(rf"(\*\.)?{_HOST}", host):
            raise Fault("push.not-a-host", host=host)
    return [] if hosts == ["none"] else hosts


PushHosts = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_read_hosts)]
