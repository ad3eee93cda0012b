"""The API as a Python object, for pages: the same routes, sharing and checks as over HTTP."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlencode

from flask import current_app, g
from werkzeug.exceptions import HTTPException

from scoreline_gateway.api.answers import Answer
from scoreline_gateway.api.forwarding import Call, Forwarder, upstream_url
from scoreline_gateway.callers import Caller, current_caller
from scoreline_shared.problems import NotFound, TooLarge
from scoreline_shared.repeats.once import KEY_HEADER
from scoreline_shared.web.routes import API_PREFIX


class Visitor:
    """Calls the API as one caller, while a request is being handled.

    Paths come without /api/v1 and unencoded. Keyword arguments make the query: None is left out
    and a list is repeated. A refusal is raised as the Problem that the service raised.
    """

    def __init__(self, caller: Caller | None = None, if_match: str | None = None) -> None:
        """By default, whoever sent this request. `Caller.holding(token)` is someone else."""
        self.caller = caller or current_caller()
        self._headers = {"If-Match": if_match} if if_match else {}

    def matching(self, etag: str | None) -> "Visitor":
        """The same caller, whose writes are refused if their subject no longer has this ETag."""
        return Visitor(self.caller, etag)

    def etag(self, path: str) -> str | None:
        return self.send("GET", path).headers.get("ETag")

    def get(self, path: str, /, **query: Any) -> Any:
        return self.send("GET", path, query=query).json()

    def post(self, path: str, body: Any = None, /, **query: Any) -> Any:
        return self.send("POST", path, body, query).json()

    def put(self, path: str, body: Any = None, /, **query: Any) -> Any:
        return self.send("PUT", path, body, query).json()

    def patch(self, path: str, body: Any = None, /, **query: Any) -> Any:
        return self.send("PATCH", path, body, query).json()

    def delete(self, path: str, body: Any = None, /, **query: Any) -> Any:
        return self.send("DELETE", path, body, query).json()

    def send(
        self, method: str, path: str, body: Any = None, query: Mapping[str, Any] | None = None
    ) -> Answer:
        """The whole answer, for its status or its stream. A body of bytes is sent as a file."""
        path = API_PREFIX + path
        forwarder, arguments = _match(method, path)
        headers = dict(self._headers)
        if body is not None and not isinstance(body, bytes):
            body, headers["Content-Type"] = json.dumps(body).encode(), "application/json"
        if body and len(body) > forwarder.body_limit:
            raise TooLarge("request.past-size", megabytes=forwarder.body_limit // 2**20)
        given = {name: value for name, value in (query or {}).items() if value is not None}
        url = upstream_url(path, urlencode(given, doseq=True))
        # A trial run is to tell how things stand now, and work in steps is finished by a repeat.
        runs_again = given.get("dry_run") or forwarder.route.in_steps
        if method == "POST" and "keyed_posts" in g and not runs_again:
            headers[KEY_HEADER] = _next_key(url, body or b"")
        answer = forwarder.send(Call(url, arguments, self.caller, headers, body or b""))
        answer.raise_refusal()
        return answer


@contextmanager
def keying_posts(seed: str) -> Iterator[None]:
    """Give each POST meanwhile an Idempotency-Key. The same seed and calls give the same keys."""
    g.keyed_posts = seed, Counter()
    try:
        yield
    finally:
        del g.keyed_posts


def _next_key(url: str, body: bytes) -> str:
    seed, sent = g.keyed_posts
    call = url, hashlib.sha256(body).digest()
    sent[call] += 1
    return hashlib.sha256(ascii((seed, call, sent[call])).encode()).hexdigest()


def _match(method: str, path: str) -> tuple[Forwarder, Mapping[str, Any]]:
    try:
        name, arguments = current_app.url_map.bind("").match(path, method)
        return current_app.extensions["forwarders"][name], arguments
    except (HTTPException, KeyError):
        raise NotFound("request.nothing-here") from None
