"""Upload a file of several divisions: the season's upload page, with a preview for each."""

from functools import partial
from typing import Any

from flask import Response, make_response

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.pages.base.forms import Form, keep_input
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
from scoreline_shared.problems import InvalidInput, Problem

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
    try:
        options = uploads.options_of(form, upload)
        target, named = (league, _edition_of(league)) if league else _new_league(form)
        division = [f"{part}={place}" for part, place in places.items() if place]
        path = f"/leagues/{target}/imports"
        send = partial(Visitor().post, path, upload.content, division=division, **options, **named)
        report = send(dry_run=True)
        upload = upload.showing(report["parts"][0]["report"])
        fingerprint = upload.fingerprint(options | {"parts": _previewed(report)})
        confirmed = form.text("import") == fingerprint
        if confirmed:
            report = send(keep=any(part["report"]["conflicts"] for part in report["parts"]))
    except Problem as problem:
        draw = partial(_draw, league, places=problem.members.get("divisions", places))
        return make_response(uploads.draw_refusal(draw, form, upload, problem), problem.status)
    if not confirmed:
        keep_input(form)
        state = {"fingerprint": fingerprint, "again": bool(form.text("import"))}
        return _draw(league, upload, report=report, places=_places(report), **state)
    counts = (
        f"{sum(part['report'][kind] for part in report['parts'])} {kind}"
        for kind in ("added", "changed", "unchanged")
    )
    return done(f"Imported: {', '.join(counts)}.{about_secretaries(report)}", address_of(report))


def _edition_of(league: str) -> dict[str, Any]:
    return {"edition": read_league(league)[1]["edition"]}


def _new_league(form: Form) -> tuple[str, dict[str, Any]]:
    name = uploads.new_name(form)
    if any(each["id"] == league_id(name) for each in Visitor().get("/leagues")["leagues"]):
        raise InvalidInput.at("name", "league.exists", name=name)
    return league_id(name), {"name": name, "edition": form.optional("edition")}


def _previewed(report: dict[str, Any]) -> list[Any]:
    return [
        (part["season"], part["tier"], [part["report"][name] for name in uploads.PREVIEWED])
        for part in report["parts"]
    ]


def _places(report: dict[str, Any]) -> dict[str, str]:
    """Where each named part goes, as the option `division` spells it."""
    return {
        part["part"]: str(part["tier"] or "cup") if part["report"]["new_season"] else part["season"]
        for part in report["parts"]
        if part["part"]
    } | dict.fromkeys(report["left_out"], "skip")


def _draw(league: str | None, upload: Upload | None = None, **state: Any) -> str:
    found, edition = read_league(league) if league else (None, None)
    seasons = edition["seasons"] if edition else []
    teams = [team for each in seasons for team in read_season(each["season"])["teams"]]
    state = {"places": {}, "league": found, "edition": edition, "seasons": seasons} | state
    return uploads.draw_form("operate/leagues/upload.html", teams, upload, **state)
