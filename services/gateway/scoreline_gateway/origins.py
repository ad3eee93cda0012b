"""What a page on another origin may do: GET what anyone may read, and nothing else."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import current_app, request

from scoreline_shared.problems import Forbidden

READABLE_ANYWHERE = {"Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "ETag"}
PREFLIGHT = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Methods": "GET, HEAD",
    "Access-Control-Allow-Headers": "If-None-Match, X-Request-ID",
    "Access-Control-Max-Age": "86400",
}


class CrossOrigin(Forbidden):
    kind, title = "cross-origin", "From another site"


def public_url() -> str:
    """Where people reach the site, without a closing slash."""
    configured: str | None = current_app.extensions["settings"].public_url
    return configured or request.host_url.rstrip("/")


def is_local(url: str) -> bool:
    """Whether the address means "this machine", and so leads a phone to itself."""
    host = urlsplit(url).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return f".{host}".endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def has_foreign_origin() -> bool:
    """Browsers name the origin of each write, socket and cross-origin read. Programs name none."""
    origin = request.headers.get("Origin")
    if origin is None or request.headers.get("Sec-Fetch-Site") == "same-origin":
        return False
    # A proxy that was not named hides that the client came by HTTPS.
    own = (f"{request.scheme}://{request.host}", f"https://{request.host}", public_url())
    return not any(f"{url}/".lower().startswith(f"{origin}/".lower()) for url in own)


def refuse_foreign_writes_and_sockets() -> None:
    is_socket = request.url_rule and request.url_rule.websocket
    if request.method in ("GET", "HEAD", "OPTIONS") and not is_socket:
        return
    if has_foreign_origin() or request.headers.get("Sec-Fetch-Site") == "cross-site":
        raise CrossOrigin("connection.foreign-origin")
