"""Pass one call of a listed route on to its service. HTTP clients and pages both come this way."""

import time
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import parse_qsl, quote, urlsplit

from pydantic import TypeAdapter, ValidationError

from scoreline_gateway import limits
from scoreline_gateway.api import predictions_routes, table_routes
from scoreline_gateway.api.answers import Answer
from scoreline_gateway.api.route import Route
from scoreline_gateway.api.secretaries import with_secretaries
from scoreline_gateway.api.services import Services
from scoreline_gateway.arrival import arrived_at
from scoreline_gateway.callers import Caller
from scoreline_shared.limits import MAX_JSON_BYTES, MAX_UPLOAD_BYTES
from scoreline_shared.problems import NotFound, Unauthenticated, Unavailable
from scoreline_shared.web.credentials import (
    ARRIVED_HEADER,
    CLIENT_HEADER,
    vouch_for_arrival,
    vouch_for_client,
)
from scoreline_shared.web.limited_tokens import holder_of

ROUTE_LISTS = {"table": table_routes.ROUTES, "predictions": predictions_routes.ROUTES}

_NOT_FOR_STRANGERS = (401, 403, 404)
# Where a key may count, if only as a stranger. The services check too, but cannot say why so well.
_OPEN_TO_KEYS = ("anyone", "reader", "picker", "scorer")
_FLAG = TypeAdapter(bool)


def upstream_url(path: str, query: str) -> str:
    """`path` is decoded, as routes match it. `query` is still encoded."""
    # requests resolves these, which would lead to a route that is not listed.
    if "/." in path and {".", ".."} & set(path.split("/")):
        raise NotFound("request.nothing-here")
    return f"{quote(path)}?{query}" if query else quote(path)


@dataclass(frozen=True)
class Call:
    url: str
    # The values in the route's path.
    arguments: Mapping[str, Any]
    caller: Caller
    headers: Mapping[str, str]
    body: bytes = b""

    @property
    def is_dry_run(self) -> bool:
        """As a service reads it: the last value that is not blank, in any spelling of yes."""
        options = dict(parse_qsl(urlsplit(self.url).query))
        try:
            return _FLAG.validate_python(options.get("dry_run", False))
        except ValidationError:
            return False


class Forwarder:
    def __init__(self, services: Services, service: str, route: Route) -> None:
        self.route = route
        self.body_limit = MAX_UPLOAD_BYTES if route.upload else MAX_JSON_BYTES
        self._services = services
        self._service = services.by_name[service]
        self._is_table = self._service is services.table
        self._shared = services.shared[service]

    def send(self, call: Call) -> Answer:
        return self.read_shared(call.url, call.caller.token is not None) or self.send_own(call)

    def read_shared(self, url: str, has_token: bool) -> Answer | None:
        """A stranger's answer, unless the route is not shared or a token may give another."""
        if not self.route.shared:
            return None
        answer = self._awaited(url) if self.route.awaited else self._shared.get(url)
        if has_token and answer.status in _NOT_FOR_STRANGERS and self.route.access != "anyone":
            return None
        return answer

    def _awaited(self, url: str) -> Answer:
        """Waiting costs nothing here, and would hold one of the service's few threads there."""
        began = time.monotonic()
        while (answer := self._shared.get(url)).status == 202:
            waited = time.monotonic() - began
            if waited > limits.SLOW_SECONDS:
                raise Unavailable("forecast.not-ready").adding(retry_after=5)
            time.sleep(min(1, 0.03 + waited / 8))
        return answer

    def send_own(self, call: Call) -> Answer:
        if call.caller.failure and self.route.access != "anyone":
            raise call.caller.failure
        if self.route.streamed and not call.caller.is_operator:
            return self._services.downloads.start(call.caller.address, lambda: self._send(call))
        with self._services.passwords.turn() if self.route.hashes else nullcontext():
            return self._send(call)

    def _send(self, call: Call) -> Answer:
        route, service = self.route, self._service
        headers = {**call.headers, CLIENT_HEADER: vouch_for_client(call.caller.address)}
        if token := self._token(call.caller):
            headers["Authorization"] = f"Bearer {token}"
        seconds: float = limits.READ_SECONDS if route.method == "GET" else limits.WRITE_SECONDS
        if route.upload or route.slow or route.streamed:
            service.require_alive()
            seconds = limits.SLOW_SECONDS + limits.UPLOAD_SECONDS_PER_MB * len(call.body) / 2**20
        if route.method == "GET":
            response = service.read(call.url, headers, seconds, stream=route.streamed)
            return Answer.of(response, public=token is None, streamed=route.streamed)
        answer = self._write(call, headers, seconds)
        return self._followed(call, answer) if self._is_table and answer.status < 300 else answer

    def _write(self, call: Call, headers: dict[str, str], seconds: float) -> Answer:
        route, service = self.route, self._service
        headers = headers | {ARRIVED_HEADER: vouch_for_arrival(arrived_at())}
        try:
            return Answer.of(service.write(route.method, call.url, headers, call.body, seconds))
        except Unavailable as lost:
            if not route.in_steps or call.is_dry_run:
                raise
            if self._is_table:
                raise Unavailable("league.maybe-done", cause=lost.message) from None
            raise Unavailable("picks-file.part-done", cause=lost.message) from None

    def _followed(self, call: Call, answer: Answer) -> Answer:
        """The table service's answer to a write, once the predictions service has heard of it."""
        season = call.arguments.get("season")
        if self.route.makes_seasons:
            made = answer.json()
            for part in [] if made.get("dry_run") else made.get("parts", []):
                self._services.follow(part["season"])
            return with_secretaries(self._services, answer, season)
        if season is None:
            return answer
        followed = self._services.follow(season)
        if self.route.scored and not followed and answer.status == 200:
            return replace(answer, status=202)
        return answer

    def _token(self, caller: Caller) -> str | None:
        token = caller.token
        if token is None or caller.is_operator:
            return token
        if holder_of("key", token) is not None and self.route.access not in _OPEN_TO_KEYS:
            raise Unauthenticated("key.not-here")
        return self._token_for_table(caller, token) if self._is_table else token

    def _token_for_table(self, caller: Caller, token: str) -> str | None:
        """The table service knows no accounts, so the gateway vouches for whoever has one."""
        match self.route.access:
            case "anyone":  # These must work without the predictions service.
                return None
            case "captain":
                return token if holder_of("captain", token) else None
            case "scorer" if holder_of("key", token) is not None:
                return self._services.identify_key(token).token()
            case _:
                return self._services.identify(caller).token()
