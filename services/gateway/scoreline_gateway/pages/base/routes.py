"""Declare a page, who may open it, and the forms on it.

A view takes the arguments in its path, and returns HTML or a response. A form posts to the address
of its page. If its handler raises a Problem, the page is drawn again with the input and the errors.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from flask import Flask, Response, g, make_response, request
from werkzeug.datastructures import MultiDict

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.pages.base.edits import merge, read_fields, write_fields
from scoreline_gateway.pages.base.forms import Form, drawing_unseen, remember_refusal, standing_by
from scoreline_gateway.pages.base.headers import protect
from scoreline_gateway.pages.base.taps import submit_once
from scoreline_shared.limits import MAX_JSON_BYTES, MAX_UPLOAD_BYTES
from scoreline_shared.messages import Message
from scoreline_shared.problems import BadRequest, Changed, Conflict, Problem
from scoreline_shared.web.routes import Access

View = Callable[..., str | Response]

# A file that is being previewed comes back in the form, as base64.
_UPLOAD_FORM_BYTES = MAX_UPLOAD_BYTES * 4 // 3 + MAX_JSON_BYTES
_MAX_FORM_FIELDS = 5_000
_TRIES_WHEN_OVERTAKEN = 4


@dataclass(frozen=True)
class Handler:
    run: View
    edits: str
    together: Mapping[str, Sequence[str]]


@dataclass
class Page:
    path: str
    access: Access
    view: View
    upload: bool = False
    framed: bool = False
    handlers: dict[str, Handler] = field(default_factory=dict)

    def form(
        self, name: str, edits: str = "", together: Mapping[str, Sequence[str]] | None = None
    ) -> Callable[[View], View]:
        """Handle the form of that name. The handler takes a Form, then the path's arguments.

        `edits` is the API's path of what the form changes, such as `/seasons/{season}/teams/{key}`.
        The fields that the person left alone then hold their present values, and the handler
        writes with `form.etag`. `together` names fields that change as one: see `merge`.
        """

        def declare(handler: View) -> View:
            self.handlers[name] = Handler(handler, edits, together or {})
            return handler

        return declare

    def handle(self, **arguments: Any) -> Response:
        g.editing_forms = [name for name, handler in self.handlers.items() if handler.edits]
        if request.method == "POST":
            self._limit_form()
            answer: str | Response = submit_once(lambda: make_response(self._submit(arguments)))
        else:
            self.access.check()
            answer = self.view(**arguments)
        return protect(make_response(answer), framed=self.framed)

    def _limit_form(self) -> None:
        if self.upload:
            # Read a whole file only for someone who may send one.
            self.access.check()
        limit = _UPLOAD_FORM_BYTES if self.upload else MAX_JSON_BYTES
        request.max_content_length = request.max_form_memory_size = limit
        request.max_form_parts = _MAX_FORM_FIELDS

    def _submit(self, arguments: dict[str, Any]) -> str | Response:
        self.access.check()
        form = sent = Form(request.form)
        if form.name not in self.handlers:
            raise BadRequest("site.no-such-form")
        handler = self.handlers[form.name]
        try:
            if not handler.edits:
                return handler.run(form, **arguments)
            for _ in range(_TRIES_WHEN_OVERTAKEN):
                form, clashes = self._up_to_date(sent, handler, arguments)
                if clashes:
                    raise Conflict("form.stale").blaming({"": Message("form.stale"), **clashes})
                with suppress(Changed):
                    return handler.run(form, **arguments)
            raise Changed("request.changed")
        except Problem as problem:
            remember_refusal(form, problem)
            # The page is the answer to a wrong password too, and a 401 would need a challenge.
            status = 422 if problem.status == 401 else problem.status
            with standing_by(problem):
                return make_response(self.view(**arguments), status)

    def _up_to_date(
        self, sent: Form, handler: Handler, arguments: dict[str, Any]
    ) -> tuple[Form, dict[str, Message]]:
        """The page is drawn unseen, to learn what the form would show now."""
        # Read first, so that it is never newer than the drawing.
        etag = Visitor().etag(handler.edits.format(**arguments, key=sent.key))
        with drawing_unseen() as shown:
            self.view(**arguments)
        now = shown.get((sent.name, sent.key))
        if now is None or not sent.raw("_shown"):
            return Form(sent.values, etag), {}
        before = read_fields(sent.raw("_shown"))
        fields, clashes = merge(dict(sent.values.lists()), before, now, handler.together)
        return Form(MultiDict(fields | {"_shown": [write_fields(now.fields)]}), etag), clashes


class Pages:
    """The pages of one subject."""

    def __init__(self, prefix: str = "") -> None:
        self._prefix = prefix
        self._pages: list[Page] = []

    def page(
        self, path: str, access: Access, *, upload: bool = False, framed: bool = False
    ) -> Callable[[View], Page]:
        """With `upload` its forms may carry a file. With `framed` other sites may embed it."""

        def declare(view: View) -> Page:
            self._pages.append(Page(self._prefix + path, access, view, upload, framed))
            return self._pages[-1]

        return declare

    def __iter__(self) -> Iterator[Page]:
        return iter(self._pages)

    def add_to(self, app: Flask) -> None:
        for page in self._pages:
            name = f"page {page.path}"
            methods = ["GET", "POST"] if page.handlers else ["GET"]
            app.add_url_rule(page.path, name, page.handle, methods=methods)
            app.extensions.setdefault("pages", {})[name] = page
