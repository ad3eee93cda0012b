"""Who is calling, by bearer token or by cookie."""

import re
from dataclasses import dataclass, replace

from flask import g, request

from scoreline_gateway.operator_sessions import SESSION_PREFIX, operator_sessions
from scoreline_gateway.origins import has_foreign_origin
from scoreline_shared.problems import Unavailable
from scoreline_shared.web.context import admin_token
from scoreline_shared.web.credentials import bearer_token, is_admin_token
from scoreline_shared.web.limited_tokens import is_limited

TOKEN_COOKIE = "scoreline_token"
_FIT_FOR_A_HEADER = re.compile(r"[ -~]{1,512}")


@dataclass(frozen=True, slots=True)
class Caller:
    """A token is only a claim until a service has checked it, unless it is the operator's."""

    token: str | None
    address: str
    is_operator: bool
    # The operator's session, if that is what was sent. While it is live, `token` is the admin's.
    session: str | None = None
    # Why the session could not be checked. What is open to a stranger goes on without it.
    failure: Unavailable | None = None

    @classmethod
    def holding(cls, token: str | None) -> "Caller":
        """The client of this request, with that token."""
        if token and not _FIT_FOR_A_HEADER.fullmatch(token):
            token = None
        caller = cls(token or None, request.remote_addr or "unknown", is_admin_token(token))
        if caller.is_operator or not (token and token.startswith(SESSION_PREFIX)):
            return caller
        stranger = replace(caller, token=None, session=token)
        try:
            live = operator_sessions().is_live(token)
        except Unavailable as failure:
            return replace(stranger, failure=failure)
        return replace(stranger, token=admin_token(), is_operator=True) if live else stranger


def current_caller() -> Caller:
    if "caller" not in g:
        g.caller = Caller.holding(sent_token())
    caller: Caller = g.caller
    return caller


def sent_token() -> str | None:
    return bearer_token() or _cookie_token()


def _cookie_token() -> str | None:
    """A browser may add the cookie to what another site's page sends, so there it is ignored."""
    token = request.cookies.get(TOKEN_COOKIE)
    return None if token is None or is_limited(token) or has_foreign_origin() else token
