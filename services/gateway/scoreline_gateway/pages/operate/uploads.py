"""Upload fixtures and results: preview, match unknown names, then import."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from flask import Response, make_response, render_template

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.pages.base.forms import Form, keep_input, remember_refusal
from scoreline_gateway.pages.base.notices import done
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.importing.upload import Upload
from scoreline_gateway.pages.league.parts import read_season
from scoreline_gateway.pages.limits import ROWS_PREVIEWED
from scoreline_gateway.pages.operate import fields
from scoreline_gateway.pages.operate.access import OPERATOR, SEASON_PAGES, SECRETARY
from scoreline_shared.messages import Fault
from scoreline_shared.names import clean_name
from scoreline_shared.problems import InvalidInput, Problem

pages = Pages()

PREVIEWED = ("additions", "changes", "removals", "conflicts")


@pages.page("/operate/upload", OPERATOR, upload=True)
def first_upload() -> str:
    return _draw(None)


@pages.page(f"{SEASON_PAGES}/upload", SECRETARY, upload=True)
def later_upload(season: str) -> str:
    return _draw(season)


@first_upload.form("upload")
@later_upload.form("upload")
def take_upload(form: Form, season: str | None = None) -> str | Response:
    api, upload = Visitor(), Upload.of(form)
    try:
        name = None if season else new_name(form)
        target = season or fields.new_season_id(form, name or "")
        options = options_of(form, upload)
        path = f"/seasons/{target}"
        send = partial(api.post, f"{path}/imports", upload.content, **options)
        report = send(dry_run=True)
        upload = upload.showing(report)
        # The season may have changed since the preview, and with it what the file would do.
        fingerprint = upload.fingerprint(options | {name: report[name] for name in PREVIEWED})
        confirmed = form.text("import") == fingerprint
        if confirmed:
            report = send(keep=bool(report["conflicts"]))
    except Problem as problem:
        return make_response(
            draw_refusal(partial(_draw, season), form, upload, problem), problem.status
        )
    if not confirmed:
        keep_input(form)
        again = bool(form.text("import"))
        return _draw(season, upload, report=report, fingerprint=fingerprint, again=again)
    if name:
        api.patch(path, {"name": name})
    counts = "{added} added, {changed} changed, {unchanged} unchanged, {skipped} skipped"
    removed = f", {len(report['removals'])} removed" if report["removals"] else ""
    return done(f"Imported: {counts.format(**report)}{removed}.", f"/operate{path}")


def options_of(form: Form, upload: Upload) -> dict[str, Any]:
    return {
        "filename": upload.name,
        "part": upload.part,
        "encoding": upload.encoding,
        "timezone": form.optional("timezone"),
        "rules": form.optional("rules"),
        "dates": form.optional("dates"),
        "year": form.number("year"),
        "column": list(upload.columns.options),
        "meetings": form.number("meetings"),
        "overwrite": form.checked("overwrite"),
        "alias": upload.matches.aliases,
        "add_teams": upload.matches.adds_teams,
    }


def new_name(form: Form) -> str:
    try:
        return clean_name(form.text("name"))
    except Fault as fault:
        raise InvalidInput.at("name", fault.message) from None


def draw_refusal(draw: Callable[..., str], form: Form, upload: Upload, problem: Problem) -> str:
    if "unknown" in problem.members:
        keep_input(form)
        upload = replace(upload, matches=upload.matches.with_proposals(problem))
        return draw(upload, teams=problem.members["teams"], matching=True)
    remember_refusal(form, problem)
    # A cell that cannot be read may be in a column that was taken for another.
    asking = "sheet" in problem.members and problem.message.settings() in ([], ["column"])
    parts = problem.members.get("parts", [])
    return draw(upload.showing(problem.members), parts=parts, asking=asking)


def _draw(season: str | None, upload: Upload | None = None, **state: Any) -> str:
    found = read_season(season) if season else None
    teams = found["teams"] if found else []
    return draw_form("operate/upload.html", teams, upload, season=found, **state)


def draw_form(template: str, known: list[str], upload: Upload | None, **state: Any) -> str:
    """For a season's page, or a league's. `known` are its teams."""
    teams = [*state.pop("teams", []), *known]
    empty: dict[str, Any] = {"season": None, "league": None, "report": None, "parts": []}
    return render_template(
        template,
        upload=upload,
        teams=upload.matches.options(teams, or_new=True) if upload else [],
        zones=fields.time_zones(),
        presets=fields.preset_choices(),
        most=ROWS_PREVIEWED,
        **empty | {"matching": False, "asking": False} | state,
    )
