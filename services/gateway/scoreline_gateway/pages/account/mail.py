"""The pages that links in mail open, and the one that asks for a reset link.

Scanners open every link in a message, so opening one changes nothing.
"""

from flask import Response, render_template

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.pages.base.forms import Form
from scoreline_gateway.pages.base.notices import done
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.base.session import current_viewer
from scoreline_shared.web.routes import ANYONE

pages = Pages()


def sends_mail() -> bool:
    return bool(Visitor().get("/mail")["enabled"])


@pages.page("/forgot", ANYONE)
def forgot_page() -> str:
    return render_template("account/forgot.html", sends_mail=sends_mail())


@forgot_page.form("forgot")
def request_reset(form: Form) -> Response:
    Visitor().post("/password-resets/requests", {"email": form.text("email")})
    return done("If an account has confirmed that address, a link is on its way to it.", "/sign-in")


@pages.page("/confirm/<code>", ANYONE)
def confirm_page(code: str) -> str:
    return render_template("account/confirm.html")


@confirm_page.form("confirm")
def confirm(form: Form, code: str) -> Response:
    account = Visitor().post("/emails/confirm", {"code": code})
    to = "/account" if current_viewer().name == account["name"] else "/"
    return done(f"{account['email']} is confirmed as the address of {account['name']}.", to)


@pages.page("/unsubscribe/<code>", ANYONE)
def unsubscribe_page(code: str) -> str:
    return render_template("account/unsubscribe.html", stopped=False)


@unsubscribe_page.form("unsubscribe")
@unsubscribe_page.form("")
def unsubscribe(form: Form, code: str) -> str:
    """A mail program's one-click POST (RFC 8058) names no form, and must get no redirect."""
    Visitor().post("/emails/unsubscribe", {"code": code})
    return render_template("account/unsubscribe.html", stopped=True)
