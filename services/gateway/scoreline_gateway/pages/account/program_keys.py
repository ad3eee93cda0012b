"""Make and revoke keys for programs."""

from contextlib import suppress

from flask import Response, render_template, request

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.origins import public_url
from scoreline_gateway.pages.base.forms import Form, blaming
from scoreline_gateway.pages.base.notices import done
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.base.session import SIGNED_IN, current_viewer
from scoreline_gateway.pages.league.divisions import as_offered
from scoreline_shared.problems import NotFound, Unavailable

pages = Pages("/account")


@pages.page("/keys", SIGNED_IN)
def keys_page() -> str:
    return _draw(made=None)


@keys_page.form("make")
def make_key(form: Form) -> str:
    """The answer is the page itself, as the key is stored nowhere that a redirect could read."""
    kind, _, thing = form.text("for").partition(":")
    body = {"name": form.text("name"), "season" if kind == "season" else "pool": thing}
    with blaming({"pool": "for", "season": "for"}):
        return _draw(made=Visitor().post("/keys", body))


@keys_page.form("revoke")
def revoke_key(form: Form) -> Response:
    with suppress(NotFound):
        Visitor().delete(f"/keys/{form.key}")
    return done("The key is revoked.")


def _draw(made: dict[str, str] | None) -> str:
    api, viewer = Visitor(), current_viewer()
    pools = {pool["id"]: pool["name"] for pool in api.get("/me", overview=True).get("overview", [])}
    seasons = {}
    if viewer.operator or viewer.secretary_of:
        with suppress(Unavailable):
            listed = as_offered(api.get("/seasons")["seasons"])
            seasons = {each["id"]: each["name"] for each in listed if viewer.manages(each["id"])}
    return render_template(
        "account/keys.html",
        keys=api.get("/keys")["keys"],
        made=made,
        pools=pools,
        seasons=seasons,
        wanted=request.args.get("for", ""),
        api_url=f"{public_url()}/api/v1",
    )
