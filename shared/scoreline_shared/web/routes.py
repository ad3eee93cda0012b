"""Declare routes: who may call each, and the models that check it and describe it.

A view names what it needs, beside the arguments in its path:

    store    the service's Store
    caller   whatever the route's access check returned
    body     the JSON body, checked by the model that it is annotated with
    query    the query string, likewise
    upload   the raw body, as bytes

It returns a model, None (204), a Flask response, or a `tuple[Model, Literal[200, 202]]` of an
answer and its status. Its name, its docstring and its models' names appear in generated clients.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, get_type_hints

from flask import Flask, Response, has_request_context, request
from pydantic import BaseModel

from scoreline_shared.limits import MAX_JSON_BYTES
from scoreline_shared.problems import Changed
from scoreline_shared.repeats.once import KEY_HEADER
from scoreline_shared.web.context import current_store
from scoreline_shared.web.credentials import require_operator
from scoreline_shared.web.idempotency import answer_once
from scoreline_shared.web.inputs import read_body, read_bytes, read_query, read_upload

API_PREFIX = "/api/v1"
INTERNAL_PREFIX = "/internal"

View = TypeVar("View", bound=Callable[..., Any])


@dataclass(frozen=True)
class Access:
    """Who may call a route. `check` raises a Problem for anyone else, before the body is read."""

    name: str
    check: Callable[[], object]
    # The view's parameter that gets what `check` returned. It may replace one from the path.
    gives: str = "caller"


ANYONE = Access("anyone", lambda: None)
OPERATOR = Access("operator", require_operator)


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    access: Access
    view: Callable[..., Any]
    inputs: dict[str, Any]
    # The view's return type. One that returns a response gives its model, or a file's media type.
    answer: Any
    status: int = 200
    # It answers 304 to its own ETag. A GET of a model with a `version` need not say so.
    conditional: bool = False
    # A write that honours If-Match, by `require_match`.
    if_match: bool = False

    def handle(self, **arguments: Any) -> Response:
        caller = self.access.check()
        if self.method != "POST" or KEY_HEADER not in request.headers:
            return self._answer(caller, arguments)
        body = read_upload() if "upload" in self.inputs else read_bytes(MAX_JSON_BYTES)
        return answer_once(body, lambda: self._answer(caller, arguments))

    def _answer(self, caller: object, arguments: dict[str, Any]) -> Response:
        for name, model in self.inputs.items():
            if name == self.access.gives:
                arguments[name] = caller
            elif name == "store":
                arguments[name] = current_store()
            elif name == "query":
                arguments[name] = read_query(model)
            elif name == "body":
                arguments[name] = read_body(model)
            elif name == "upload":
                arguments[name] = read_upload()
        answer = self.view(**arguments)
        if isinstance(answer, Response):
            return answer
        if answer is None:
            return Response(status=204)
        return (
            json_response(*answer) if type(answer) is tuple else json_response(answer, self.status)
        )


class Routes:
    """The routes of one subject."""

    def __init__(self, prefix: str = API_PREFIX) -> None:
        self._prefix = prefix
        self._routes: list[Route] = []

    def route(
        self, method: str, path: str, access: Access, **options: Any
    ) -> Callable[[View], View]:
        """The options are a Route's `answer`, `status`, `conditional` and `if_match`."""

        def declare(view: View) -> View:
            hints = get_type_hints(view)
            inputs = {name: hints[name] for name in inspect.signature(view).parameters}
            described = {"answer": hints["return"]} | options
            route = Route(method, self._prefix + path, access, view, inputs, **described)
            self._routes.append(route)
            return view

        return declare

    def get(self, path: str, access: Access, **options: Any) -> Callable[[View], View]:
        return self.route("GET", path, access, **options)

    def post(self, path: str, access: Access, **options: Any) -> Callable[[View], View]:
        return self.route("POST", path, access, **options)

    def put(self, path: str, access: Access, **options: Any) -> Callable[[View], View]:
        return self.route("PUT", path, access, **options)

    def patch(self, path: str, access: Access, **options: Any) -> Callable[[View], View]:
        return self.route("PATCH", path, access, **options)

    def delete(self, path: str, access: Access, **options: Any) -> Callable[[View], View]:
        return self.route("DELETE", path, access, **options)

    def add_to(self, app: Flask) -> None:
        for route in self._routes:
            name = f"{route.method} {route.path}"
            app.add_url_rule(route.path, name, route.handle, methods=[route.method])
        app.extensions.setdefault("routes", []).extend(self._routes)


def json_response(model: BaseModel, status: int = 200) -> Response:
    return Response(model.model_dump_json(), status, content_type="application/json")


def require_match(version: str) -> None:
    """Refuse if the request has an If-Match that does not name this version.

    Call it on the very reading that the write is checked against. A proxy that compresses makes
    an ETag weak, so a weak one counts. Work in the background has no request.
    """
    if not has_request_context():
        return
    if request.headers.get("If-Match") and not request.if_match.contains_weak(version):
        raise Changed("request.changed")


def versioned(current_version: Callable[[], str | None], read: Callable[[], Any]) -> Response:
    """Answer a conditional GET. `read` gives a model or response, with its data's `version`."""
    known = request.headers.get("If-None-Match")
    if known and (version := current_version()) and request.if_none_match.contains_weak(version):
        response = Response(status=304)
    else:
        answer = read()
        version = answer.version
        response = answer if isinstance(answer, Response) else json_response(answer)
    response.headers["ETag"] = f'"{version}"'
    response.headers["Cache-Control"] = "no-cache"
    return response
