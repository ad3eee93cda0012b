"""Pass one call of a listed route on to its service. HTTP clients and pages both come this way."""

import time
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import quote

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


class Forwarder:
    def __init__(self, services: Services, service: str, route: Route) -> None:
        self.route = route
        self.body_limit = MAX_UPLOAD_BYTES if route.upload else MAX_JSON_BYTES
        self._services = services
        self._service = services.by_name[service]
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
        headers[ARRIVED_HEADER] = vouch_for_arrival(arrived_at())
        try:
            answer = Answer.of(service.write(route.method, call.url, headers, call.body, seconds))
        except Unavailable as lost:
            if route.in_steps and "dry_run=true" not in call.url.lower():
                raise Unavailable("picks-file.part-done", cause=lost.message) from None
            raise
        if route.makes_seasons and answer.status < 300:
            made = answer.json()
            for part in [] if made.get("dry_run") else made.get("parts", []):
                self._services.follow(part["season"])
            return with_secretaries(self._services, answer, call.arguments.get("season"))
        if service is self._services.table and answer.status < 300 and "season" in call.arguments:
            followed = self._services.follow(call.arguments["season"])
            if route.scored and not followed and answer.status == 200:
                return replace(answer, status=202)
        return answer

    def _token(self, caller: Caller) -> str | None:
        token, access = caller.token, self.route.access
        is_key = holder_of("key", token) is not None and not caller.is_operator
        if is_key and access not in _OPEN_TO_KEYS:
            raise Unauthenticated("key.not-here")
        if token is None or caller.is_operator or self._service is not self._services.table:
            return token
        if access == "captain":
            return token if holder_of("captain", token) else None
        if is_key and access == "scorer":
            return self._services.identify_key(token).token()
        # The table service knows no accounts, and its open routes must work without predictions.
        return None if access == "anyone" else self._services.identify(caller).token()
