"""Choose reminders and an address, change the password, take the data away, or delete it all."""

from typing import Any

from flask import Response, render_template

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.origins import public_url
from scoreline_gateway.pages.account.mail import sends_mail
from scoreline_gateway.pages.base import session
from scoreline_gateway.pages.base.forms import Form
from scoreline_gateway.pages.base.notices import done
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.base.session import SIGNED_IN
from scoreline_shared.problems import InvalidInput

pages = Pages("/account")


@pages.page("", SIGNED_IN)
def account_page() -> str | Response:
    if session.current_viewer().operator:
        return done("The operator has the admin token in place of an account.", "/operate")
    calendar = Visitor().get("/me/calendar")["path"]
    return render_template(
        "account/account.html",
        own_email=Visitor().get("/me/email"),
        sends_mail=sends_mail(),
        settings=Visitor().get("/me/settings"),
        calendar=calendar and public_url() + calendar,
    )


@account_page.form("switches")
def choose_messages(form: Form) -> Response:
    Visitor().put("/me/settings", {name: form.checked(name) for name in ("reminders", "recaps")})
    return done("Your choices are saved.")


@account_page.form("calendar")
def make_calendar(_form: Form) -> Response:
    # An old tab must not replace an address that is in use.
    if not Visitor().get("/me/calendar")["path"]:
        Visitor().post("/me/calendar")
    return done("Your calendar's address is ready.", "/account#calendar")


@account_page.form("replace-calendar")
def replace_calendar(form: Form) -> Response:
    (Visitor().delete if form.checked("end") else Visitor().post)("/me/calendar")
    return done("The old address no longer works.", "/account#calendar")


@account_page.form("password")
def change_password(form: Form) -> Response:
    change = {name: form.raw(name) for name in ("password", "new_password")}
    account = Visitor().put("/me/password", change)
    notice = "Your password is changed. Every other device is signed out, and any key is revoked."
    return session.sign_in(done(notice), account)


@account_page.form("email")
def set_email(form: Form) -> Response:
    """Even a first address needs the password here, or a borrowed phone would give the account."""
    if not form.raw("password"):
        raise InvalidInput.at("password", "value.missing")
    change = {"email": form.text("email"), "password": form.raw("password")}
    return _waiting(Visitor().put("/me/email", change))


@account_page.form("email-again")
def repeat_or_cancel_email(form: Form) -> Response:
    own = Visitor().get("/me/email")
    if own["pending"] and not form.checked("cancel"):
        return _waiting(Visitor().put("/me/email", {"email": own["pending"]}))
    if own["email"]:
        return _waiting(Visitor().put("/me/email", {"email": own["email"]}))
    Visitor().delete("/me/email", {})
    return done("Your account has no address.")


def _waiting(own: dict[str, Any]) -> Response:
    if own["pending"]:
        return done(f"A link is on its way to {own['pending']}. Open it to confirm the address.")
    return done(f"Your address is {own['email']}.")


@account_page.form("subscription")
def set_subscription(form: Form) -> Response:
    own = Visitor().patch("/me/email", {"subscribed": form.text("subscribed") == "yes"})
    return done(f"Reminders and news are {'now' if own['subscribed'] else 'no longer'} e-mailed.")


@account_page.form("remove-email")
def remove_email(form: Form) -> Response:
    Visitor().delete("/me/email", {"password": form.raw("password")})
    return done("Your address is removed.")


@account_page.form("delete")
def delete_account(form: Form) -> Response:
    Visitor().delete("/me", {"password": form.raw("password")})
    return session.sign_out(done("Your account and its picks are deleted.", "/"))


@pages.page("/export", SIGNED_IN)
def export() -> Response:
    download = {"Content-Disposition": 'attachment; filename="scoreline-account.json"'}
    body = Visitor().send("GET", "/me/export").body
    return Response(body, headers=download, mimetype="application/json")
