"""Who is looking at the page, and the cookie that says so."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from flask import Response, g, request

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.callers import TOKEN_COOKIE, current_caller
from scoreline_gateway.operator_sessions import operator_sessions
from scoreline_gateway.origins import public_url
from scoreline_shared.problems import Problem, Unauthenticated, Unavailable
from scoreline_shared.web.routes import Access

# As long as an account's token lasts.
_COOKIE_LIFE = timedelta(days=90)
# It outlasts signing out, and is as long-lived as browsers allow.
_DEVICE_COOKIE = "scoreline_device"
_DEVICE_LIFE = timedelta(days=400)


@dataclass(frozen=True)
class Viewer:
    """`name` is None for a stranger and for the operator."""

    name: str | None = None
    operator: bool = False
    secretary_of: tuple[str, ...] = ()
    pools: tuple[str, ...] = ()
    # Why a token could not be checked. Open pages go on as for a stranger.
    failure: Problem | None = None

    @property
    def signed_in(self) -> bool:
        return self.operator or self.name is not None

    def manages(self, season: str) -> bool:
        return self.operator or season in self.secretary_of

    def manages_all(self, edition: dict[str, Any]) -> bool:
        """Every division of one year of a league."""
        seasons = [each for each in edition["seasons"] if each["tier"]] or edition["seasons"]
        return all(self.manages(each["season"]) for each in seasons)


def current_viewer() -> Viewer:
    if "viewer" not in g:
        g.viewer = _identify()
    viewer: Viewer = g.viewer
    return viewer


def _identify() -> Viewer:
    caller = current_caller()
    if caller.token is None or caller.is_operator:
        return Viewer(operator=caller.is_operator, failure=caller.failure)
    try:
        me = Visitor(caller).get("/me")
    except Unauthenticated:
        return Viewer()
    except Problem as problem:
        return Viewer(failure=problem)
    return _viewer_from(me)


def know_viewer(me: dict[str, Any] | None) -> None:
    """For a page that has learnt on its way what GET /me would answer. None is a stranger."""
    g.viewer = _viewer_from(me) if me else Viewer()


def _viewer_from(me: dict[str, Any]) -> Viewer:
    return Viewer(me["name"], me["operator"], tuple(me["secretary_of"]), tuple(me["pools"]))


def require_signed_in() -> Viewer:
    viewer = current_viewer()
    if not viewer.signed_in:
        raise viewer.failure or Unauthenticated("site.sign-in")
    return viewer


# An account or the operator.
SIGNED_IN = Access("signed in", require_signed_in)
# The same, for a page that has the token checked by its own first read.
HAS_TOKEN = Access("signed in", lambda: current_caller().token or require_signed_in())


def cookie_flags() -> dict[str, Any]:
    # A proxy that was not named hides that the browser came by HTTPS, but the browser tells.
    public = urlsplit(public_url())
    by_https = (
        request.is_secure
        or request.headers.get("Origin", "").startswith("https://")
        or (public.scheme, public.netloc) == ("https", request.host)
    )
    # Strict would sign out whoever follows a link to their pool from a chat.
    return {"httponly": True, "samesite": "Lax", "secure": by_https}


def sign_in(response: Response, account: dict[str, Any]) -> Response:
    """`account` is the API's answer that holds a new token."""
    if device := account.get("device"):
        response.set_cookie(_DEVICE_COOKIE, device, max_age=_DEVICE_LIFE, **cookie_flags())
    return keep_token(response, account["token"], _COOKIE_LIFE)


def keep_token(response: Response, token: str, life: timedelta) -> Response:
    """The operator's session does not outlive the cookie that held it."""
    with suppress(Unavailable):
        end_operator_session()
    response.set_cookie(TOKEN_COOKIE, token, max_age=life, **cookie_flags())
    return response


def end_operator_session() -> None:
    if session := current_caller().session:
        operator_sessions().end(session)


def known_device() -> dict[str, str]:
    """What to add to a name and password, so that others' wrong guesses do not count here."""
    device = request.cookies.get(_DEVICE_COOKIE, "")
    return {"device": device} if re.fullmatch(r"[0-9a-f.]{1,200}", device) else {}


def sign_out(response: Response) -> Response:
    response.delete_cookie(TOKEN_COOKIE, **cookie_flags())
    # This also ends the browser's push subscription, even if the service could not be told.
    response.headers["Clear-Site-Data"] = '"storage"'
    return response
