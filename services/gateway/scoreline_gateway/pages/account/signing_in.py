"""The ways to a signed-in browser that need no invite."""

from contextlib import suppress
from typing import Any

from flask import Response, make_response, render_template

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.callers import Caller
from scoreline_gateway.pages.account.mail import sends_mail
from scoreline_gateway.pages.base import session
from scoreline_gateway.pages.base.forms import Form
from scoreline_gateway.pages.base.notices import done, next_address
from scoreline_gateway.pages.base.routes import Pages
from scoreline_shared.problems import Forbidden, InvalidInput, Problem, TooManyRequests
from scoreline_shared.web.routes import ANYONE

pages = Pages()


def as_stranger() -> Visitor:
    """Whatever token the browser still holds has no part in getting a new one."""
    return Visitor(Caller.holding(None))


def credentials(form: Form) -> dict[str, str]:
    return {"name": form.text("name"), "password": form.raw("password")}


def check_password(form: Form) -> Any:
    return as_stranger().post("/tokens", credentials(form) | session.known_device())


@pages.page("/sign-in", ANYONE)
def sign_in_page() -> str:
    is_open = by_mail = False
    # The form is still worth drawing, with what was typed, while the service is away.
    with suppress(Problem):
        is_open = as_stranger().get("/sign-up")["open"]
        by_mail = sends_mail()
    return render_template(
        "account/sign_in.html", is_open=is_open, by_mail=by_mail, next=next_address()
    )


@sign_in_page.form("sign-in")
def sign_in(form: Form) -> Response:
    return session.sign_in(done(to=next_address()), check_password(form))


@pages.page("/sign-up", ANYONE)
def sign_up_page() -> str:
    is_open = as_stranger().get("/sign-up")["open"]
    return render_template("account/sign_up.html", is_open=is_open, next=next_address())


@sign_up_page.form("sign-up")
def sign_up(form: Form) -> Response:
    account = as_stranger().post("/accounts", credentials(form))
    return session.sign_in(done("Your account is ready.", next_address()), account)


@pages.page("/reset/<code>", ANYONE)
def reset_page(code: str) -> str | Response:
    try:
        name = as_stranger().post("/password-resets/check", {"reset": code})["name"]
    # Only a dead code is refused for too many tries.
    except (Forbidden, InvalidInput, TooManyRequests) as problem:
        page = render_template("account/dead_reset.html", by_mail=sends_mail())
        return make_response(page, problem.status)
    return render_template("account/reset.html", name=name)


@reset_page.form("reset")
def reset(form: Form, code: str) -> Response:
    account = as_stranger().post("/passwords", {"reset": code, "password": form.raw("password")})
    notice = f"Your password is changed, and you are signed in as {account['name']}."
    return session.sign_in(done(notice, "/"), account)
