"""Add, rename, withdraw and delete teams, and keep their aliases, grounds and looks."""

from flask import Response

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.pages.base.forms import Form, blaming
from scoreline_gateway.pages.base.notices import done
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.operate.access import SEASON_PAGES, SECRETARY, season_page

pages = Pages(SEASON_PAGES)
_OPTIONAL = ("ground", "withdrawn", "reason", "short_name", "code", "colour")


@pages.page("/teams", SECRETARY)
def teams(season: str) -> str:
    listed = Visitor().get(f"/seasons/{season}/teams")["teams"]
    return season_page("teams.html", season, teams=listed)


@teams.form("add")
def add_team(form: Form, season: str) -> Response:
    body = {"name": form.text("name"), "ground": form.optional("ground")}
    with blaming({"": "name"}):
        team = Visitor().post(f"/seasons/{season}/teams", body)
    return done(f"Added {team['name']}.")


@teams.form(
    "change", edits="/seasons/{season}/teams/{key}", together={"withdrawn": ("withdrawn", "reason")}
)
def change_team(form: Form, season: str) -> Response:
    api, path = Visitor(), f"/seasons/{season}/teams/{form.key}"
    body: dict[str, object] = {
        name: form.optional(name) for name in _OPTIONAL if form.changed(name)
    }
    if form.changed("name"):
        body["name"] = form.text("name")
    if form.changed("aliases"):
        # The service keeps the old name only when it is given no list.
        old = [api.get(path)["name"]] if "name" in body else []
        body["aliases"] = form.lines("aliases") + old
    team = api.matching(form.etag).patch(path, body)
    return done(f"Saved {team['name']}.")


@teams.form("delete")
def delete_team(form: Form, season: str) -> Response:
    Visitor().delete(f"/seasons/{season}/teams/{form.key}")
    return done("The team is deleted.")
