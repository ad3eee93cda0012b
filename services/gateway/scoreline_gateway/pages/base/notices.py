"""After a form: go on to a page, and confirm there what was done."""

import re
from urllib.parse import quote, unquote, urlencode

from flask import Response, after_this_request, request

from scoreline_gateway.pages.base.session import cookie_flags

_COOKIE = "scoreline_notice"
_LIFE_SECONDS = 60
# A cookie holds 4,096 bytes, and an encoded character takes up to 12.
_MAX_LENGTH = 300
# Signing in does not lead back to these. Some have a secret in their address.
_DOORWAYS = (
    "sign-in",
    "sign-up",
    "sign-out",
    "reset",
    "report",
    "forgot",
    "confirm",
    "unsubscribe",
)


def done(notice: str = "", to: str | None = None) -> Response:
    """Redirect to `to`, or else back to the form's page."""
    response = Response(status=303, headers={"Location": to or request.full_path.rstrip("?")})
    if notice:
        text = quote(notice[:_MAX_LENGTH])
        response.set_cookie(_COOKIE, text, max_age=_LIFE_SECONDS, **cookie_flags())
    return response


def next_address(default: str = "/") -> str:
    """The `next` of the query, if it is on this site."""
    wanted = request.args.get("next", "")
    return wanted if re.fullmatch(r"/(?!/)[!-\[\]-~]*", wanted) else default


def sign_in_address() -> str:
    """Signing in leads back to this page, or to where this page was itself leading."""
    is_doorway = request.path.split("/")[1] in _DOORWAYS
    back = next_address("/" if is_doorway else request.full_path.rstrip("?"))
    return "/sign-in" if back == "/" else f"/sign-in?{urlencode({'next': back})}"


def take_notice() -> str:
    # A live region that reads its page again would use up the notice unseen, and so may a form.
    if _COOKIE not in request.cookies or "v" in request.args or request.method == "POST":
        return ""

    @after_this_request
    def forget(response: Response) -> Response:
        response.delete_cookie(_COOKIE, **cookie_flags())
        return response

    return unquote(request.cookies[_COOKIE])
