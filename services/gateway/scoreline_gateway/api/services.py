"""The two services, and what the gateway asks of them on its own account."""

from collections.abc import Callable, Iterable
from contextvars import copy_context
from typing import TypeVar

import gevent
from flask import current_app

from scoreline_gateway.api.answers import Answer
from scoreline_gateway.api.downloads import Downloads
from scoreline_gateway.api.password_queue import PasswordQueue
from scoreline_gateway.api.sharing import SharedReads
from scoreline_gateway.api.upstream import Upstream
from scoreline_gateway.callers import Caller
from scoreline_gateway.limits import FOLLOW_SECONDS, READ_SECONDS
from scoreline_gateway.operator_sessions import OperatorSessions
from scoreline_gateway.settings import Settings
from scoreline_shared.problems import Forbidden, NotFound, Problem, Unauthenticated, Unavailable
from scoreline_shared.web.credentials import Grant, KeyGrant
from scoreline_shared.web.errors import as_problem

T = TypeVar("T")

_TOKENS_A_CALL = 1_000


class Services:
    def __init__(self, settings: Settings) -> None:
        token = settings.admin_token.get_secret_value()
        self.as_operator = {"Authorization": f"Bearer {token}"}
        self.table = Upstream("table", settings.table_url, token)
        self.predictions = Upstream("predictions", settings.predictions_url, token)
        self.by_name = {service.name: service for service in (self.table, self.predictions)}
        self.shared = {name: SharedReads(service) for name, service in self.by_name.items()}
        self.downloads = Downloads()
        self.passwords = PasswordQueue()
        self.sessions = OperatorSessions(settings)

    def named(self, name: str) -> Upstream:
        if name not in self.by_name:
            raise NotFound("service.unknown", services=list(self.by_name))
        return self.by_name[name]

    def follow(self, season: str) -> bool:
        """Have predictions catch up with a season. True once every pool of it is scored."""
        try:
            response = self.predictions.send_internal(
                "POST", "/follow", json={"season": season}, timeout=FOLLOW_SECONDS
            )
        except Unavailable:
            return False
        return response.status_code == 200

    def identify(self, caller: Caller) -> Grant:
        """The account that holds the caller's token."""
        if caller.token is None:
            raise caller.failure or Unauthenticated("request.needs-token")
        try:
            account = self._ask_predictions("/identify", {"token": caller.token}).json()
        except NotFound:
            raise Unauthenticated("request.wrong-token") from None
        return Grant(account["name"], account["season_uids"])

    def identify_key(self, token: str) -> Grant:
        key = self._ask_predictions("/identify-key", {"token": token}).json()
        granted = KeyGrant(key["name"], key["season_uid"], by_operator=key["owner"] is None)
        return Grant(key["owner"] or "operator", [], granted)

    def require_operator(self, caller: Caller) -> None:
        if not caller.is_operator:
            self.identify(caller)
            raise Forbidden("request.operator-only")

    def readers(self, pool: str, tokens: list[str | None]) -> set[str | None]:
        """Those of the tokens that may read the pool now. None stands for a stranger."""
        readers: set[str | None] = set()
        for start in range(0, len(tokens), _TOKENS_A_CALL):
            batch = tokens[start : start + _TOKENS_A_CALL]
            answer = self._ask_predictions(f"/pools/{pool}/readers", {"tokens": batch}).json()
            readers.update(
                t for t, allowed in zip(batch, answer["allowed"], strict=True) if allowed
            )
        return readers

    def ask_each(
        self, ask: Callable[[Upstream], T], names: Iterable[str] | None = None
    ) -> dict[str, T | Problem]:
        """Ask the services at once. One that fails gives its Problem, and stops no other."""

        def outcome(service: Upstream) -> T | Problem:
            try:
                return ask(service)
            except Exception as error:
                return as_problem(error)

        running = {
            name: gevent.spawn(copy_context().run, outcome, self.by_name[name])
            for name in names or self.by_name
        }
        return {name: greenlet.get() for name, greenlet in running.items()}

    def ask_all(self, ask: Callable[[Upstream], T]) -> dict[str, T]:
        """Like `ask_each`, but a failure is raised."""
        answers = {}
        for name, outcome in self.ask_each(ask).items():
            if isinstance(outcome, Problem):
                raise outcome
            answers[name] = outcome
        return answers

    def _ask_predictions(self, path: str, body: object) -> Answer:
        response = self.predictions.send_internal("POST", path, json=body, timeout=READ_SECONDS)
        return Answer.of(response)


def current_services() -> Services:
    services: Services = current_app.extensions["services"]
    return services
