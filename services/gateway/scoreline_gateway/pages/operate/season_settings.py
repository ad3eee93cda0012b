"""A season's name, time zone and secretaries, and deleting it."""

from contextlib import suppress

from flask import Response

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.pages.base.forms import Form, blaming
from scoreline_gateway.pages.base.notices import done
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.base.session import current_viewer
from scoreline_gateway.pages.operate.access import SEASON_PAGES, SECRETARY, season_page
from scoreline_gateway.pages.operate.fields import time_zones
from scoreline_shared.problems import InvalidInput, Unavailable

pages = Pages(SEASON_PAGES)


@pages.page("/settings", SECRETARY)
def settings(season: str) -> str:
    secretaries = None
    if current_viewer().operator:
        with suppress(Unavailable):
            secretaries = Visitor().get(f"/seasons/{season}/secretaries")["secretaries"]
    listed = Visitor().get("/seasons")["seasons"]
    years = {each["id"]: (each.get("league") or each["id"], each.get("edition")) for each in listed}
    others = [(it["id"], it["name"]) for it in listed if years[it["id"]] != years.get(season)]
    return season_page(
        "settings.html", season, zones=time_zones(), secretaries=secretaries, others=others
    )


@settings.form("details", edits="/seasons/{season}")
def save_details(form: Form, season: str) -> Response:
    body = {"name": form.text("name"), "timezone": form.optional("timezone")}
    Visitor().matching(form.etag).patch(f"/seasons/{season}", body)
    return done("Saved.")


@settings.form("previous", edits="/seasons/{season}")
def save_previous(form: Form, season: str) -> Response:
    body = {"previous": form.optional("previous")}
    Visitor().matching(form.etag).patch(f"/seasons/{season}", body)
    return done("Saved.")


@settings.form("league", edits="/seasons/{season}")
def save_league(form: Form, season: str) -> Response:
    body: dict[str, str | int | None] = {"league": form.optional("league")}
    if body["league"]:
        body |= {"edition": form.optional("edition"), "tier": form.number("tier")}
    saved = Visitor().matching(form.etag).patch(f"/seasons/{season}", body)
    return done(
        f"It is part of {saved['league']} {saved['edition']}." if body["league"] else "Saved."
    )


@settings.form("appoint")
def appoint(form: Form, season: str) -> Response:
    with blaming({"": "name"}):
        Visitor().post(f"/seasons/{season}/secretaries", {"name": form.text("name")})
    return done(f"{form.text('name')} is now a secretary of this season.")


@settings.form("dismiss")
def dismiss(form: Form, season: str) -> Response:
    Visitor().delete(f"/seasons/{season}/secretaries/{form.key}")
    return done("The secretary is removed. Their account stays.")


@settings.form("delete")
def delete_season(form: Form, season: str) -> Response:
    if form.text("confirm") != season:
        raise InvalidInput.at("confirm", "form.wrong-season-id", season=season)
    Visitor().delete(f"/seasons/{season}")
    return done("The season is deleted.", "/operate")
