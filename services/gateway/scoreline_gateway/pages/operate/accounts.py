"""Make an account for someone, give a reset link, open or close sign-up, and test the mail."""

import secrets
from typing import Any

from flask import Response, render_template

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.origins import public_url
from scoreline_gateway.pages.base.forms import Form, blaming
from scoreline_gateway.pages.base.notices import done
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.operate.access import OPERATOR
from scoreline_gateway.pages.operate.mail import mail_status

pages = Pages()


@pages.page("/operate/accounts", OPERATOR)
def accounts() -> str:
    return _draw(None)


@accounts.form("reset")
def give_reset_link(form: Form) -> str | Response:
    """Not a redirect: the link is a secret, so it goes in no cookie or address."""
    with blaming({"": "name"}):
        return _draw(Visitor().post("/password-resets", {"name": form.text("name")}))


@accounts.form("create")
def create_account(form: Form) -> str | Response:
    """Nobody learns this password. The link lets the account's owner choose one."""
    with blaming({"": "name"}):
        body = {"name": form.text("name"), "password": secrets.token_urlsafe()}
        Visitor().post("/accounts", body)
    return give_reset_link(form)


@accounts.form("sign-up")
def set_sign_up(form: Form) -> Response:
    is_open = Visitor().put("/sign-up", {"open": form.checked("open")})["open"]
    return done("Anyone can now make an account." if is_open else "An account now needs an invite.")


@accounts.form("test-mail")
def send_test_mail(form: Form) -> Response:
    Visitor().post("/mail/test", {"email": form.text("email")})
    return done(f"The mail server has taken a test for {form.text('email')}.")


def _draw(reset: dict[str, Any] | None) -> str:
    is_open = Visitor().get("/sign-up")["open"]
    return render_template(
        "operate/accounts.html", is_open=is_open, reset=reset, site=public_url(), mail=mail_status()
    )
