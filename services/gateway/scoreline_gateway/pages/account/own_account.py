"""Change the password, take the data away, or delete it all."""

from flask import Response, render_template

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.pages.base import session
from scoreline_gateway.pages.base.forms import Form
from scoreline_gateway.pages.base.notices import done
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.base.session import SIGNED_IN

pages = Pages("/account")


@pages.page("", SIGNED_IN)
def account_page() -> str | Response:
    if session.current_viewer().operator:
        return done("The operator has the admin token in place of an account.", "/operate")
    return render_template("account/account.html")


@account_page.form("password")
def change_password(form: Form) -> Response:
    change = {name: form.raw(name) for name in ("password", "new_password")}
    account = Visitor().put("/me/password", change)
    notice = "Your password is changed. Every other device is signed out, and any key is revoked."
    return session.sign_in(done(notice), account)


@account_page.form("delete")
def delete_account(form: Form) -> Response:
    Visitor().delete("/me", {"password": form.raw("password")})
    return session.sign_out(done("Your account and its picks are deleted.", "/"))


@pages.page("/export", SIGNED_IN)
def export() -> Response:
    download = {"Content-Disposition": 'attachment; filename="scoreline-account.json"'}
    body = Visitor().send("GET", "/me/export").body
    return Response(body, headers=download, mimetype="application/json")
