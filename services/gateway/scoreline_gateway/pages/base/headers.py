"""What a browser is told that a page may do."""

from flask import Response

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "font-src 'self'; connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'"
)


def protect(response: Response, *, framed: bool = False) -> Response:
    headers = response.headers
    headers["Content-Security-Policy"] = _POLICY if framed else f"{_POLICY}; frame-ancestors 'none'"
    if not framed:
        headers["X-Frame-Options"] = "DENY"
    headers["X-Content-Type-Options"] = "nosniff"
    # Invites and reset codes are in addresses. With no-referrer, forms would send `Origin: null`.
    headers["Referrer-Policy"] = "same-origin"
    headers.setdefault("Cache-Control", "private, no-store")
    return response
