"""Upload a file of several divisions: the season's upload page, with a preview for each."""

from functools import partial
from typing import Any

from flask import Response

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.pages.base.forms import Form
from scoreline_gateway.pages.base.notices import done
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.importing.upload import Upload
from scoreline_gateway.pages.league.divisions import read_league
from scoreline_gateway.pages.league.parts import read_season
from scoreline_gateway.pages.operate import uploads
from scoreline_gateway.pages.operate.access import OPERATOR
from scoreline_gateway.pages.operate.leagues.access import (
    LEAGUE_PAGES,
    SECRETARY,
    about_secretaries,
    address_of,
)
from scoreline_shared.names import league_id
from scoreline_shared.problems import InvalidInput

pages = Pages()


@pages.page("/operate/new-league", OPERATOR, upload=True)
def first_upload() -> str:
    return _draw(None)


@pages.page(f"{LEAGUE_PAGES}/upload", SECRETARY, upload=True)
def later_upload(league: str) -> str:
    return _draw(league)


@first_upload.form("upload")
@later_upload.form("upload")
def take_upload(form: Form, league: str | None = None) -> str | Response:
    upload = Upload.of(form)
    chosen = zip(form.all("division-part"), form.all("division"), strict=False)
    places = dict(chosen) if upload.same_names else {}

    def target() -> tuple[str, dict[str, Any]]:
        id_, named = (league, _edition_of(league)) if league else _new_league(form)
        division = [f"{part}={place}" for part, place in places.items() if place]
        return f"/leagues/{id_}/imports", named | {"division": division}

    draw = partial(_draw, league, places=places)
    return uploads.preview_or_import(form, upload, target, draw, _finish)


def _finish(report: uploads.Report) -> Response:
    notice = uploads.imported([part["report"] for part in report["parts"]])
    return done(notice + about_secretaries(report), address_of(report))


def _edition_of(league: str) -> dict[str, Any]:
    return {"edition": read_league(league)[1]["edition"]}


def _new_league(form: Form) -> tuple[str, dict[str, Any]]:
    """A league whose first upload broke off has a division with no teams, and may be finished."""
    name = uploads.new_name(form)
    for found in Visitor().get("/leagues")["leagues"]:
        if found["id"] == league_id(name) and all(_teams_in(found["editions"][0])):
            raise InvalidInput.at("name", "league.exists", name=name)
    return league_id(name), {"name": name, "edition": form.optional("edition")}


def _teams_in(edition: dict[str, Any]) -> list[list[str]]:
    return [read_season(each["season"])["teams"] for each in edition["seasons"]]


def _places(report: uploads.Report, known: list[str]) -> dict[str, str]:
    """Where each named part goes, as the option `division` spells it."""
    return {
        part["part"]: part["season"] if part["season"] in known else str(part["tier"] or "cup")
        for part in report["parts"]
        if part["part"]
    } | dict.fromkeys(report["left_out"], "skip")


def _draw(league: str | None, upload: Upload | None = None, **state: Any) -> str:
    found, edition = read_league(league) if league else (None, None)
    seasons = edition["seasons"] if edition else []
    teams = [team for its in _teams_in(edition) for team in its] if edition else []
    if "report" in state:
        state["places"] = _places(state["report"], [each["season"] for each in seasons])
    state = {"places": {}, "league": found, "edition": edition, "seasons": seasons} | state
    return uploads.draw_form("operate/leagues/upload.html", teams, upload, **state)
