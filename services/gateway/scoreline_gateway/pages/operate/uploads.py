"""Upload fixtures and results: preview, match unknown names, then import."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from flask import Response, make_response, render_template

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.pages.base.forms import Form, keep_input, remember_refusal, standing_by
from scoreline_gateway.pages.base.notices import done
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.importing.upload import Upload
from scoreline_gateway.pages.league.parts import read_season
from scoreline_gateway.pages.limits import ROWS_PREVIEWED
from scoreline_gateway.pages.operate import fields
from scoreline_gateway.pages.operate.access import OPERATOR, SEASON_PAGES, SECRETARY
from scoreline_shared.messages import Fault, Message
from scoreline_shared.names import clean_name
from scoreline_shared.problems import InvalidInput, Problem

pages = Pages()

Report = dict[str, Any]

_PREVIEWED = ("additions", "changes", "removals", "conflicts")


@pages.page("/operate/upload", OPERATOR, upload=True)
def first_upload() -> str:
    return _draw(None)


@pages.page(f"{SEASON_PAGES}/upload", SECRETARY, upload=True)
def later_upload(season: str) -> str:
    return _draw(season)


@first_upload.form("upload")
@later_upload.form("upload")
def take_upload(form: Form, season: str | None = None) -> str | Response:
    def target() -> tuple[str, dict[str, Any]]:
        return f"/seasons/{season or fields.new_season_id(form, new_name(form))}/imports", {}

    def finish(report: Report) -> Response:
        path = f"/seasons/{report['season']}"
        if not season:
            Visitor().patch(path, {"name": new_name(form)})
        return done(imported([report]), f"/operate{path}")

    return preview_or_import(form, Upload.of(form), target, partial(_draw, season), finish)


def preview_or_import(
    form: Form,
    upload: Upload,
    target: Callable[[], tuple[str, dict[str, Any]]],
    draw: Callable[..., str],
    finish: Callable[[Report], Response],
) -> str | Response:
    """Import the file if the person has confirmed just what it would do now, or else show that.

    `target` gives the API's path and its own options, or refuses the form's fields.
    """
    try:
        path, own = target()
        options = _options_of(form, upload)
        send = partial(Visitor().post, path, upload.content, **options, **own)
        report = send(dry_run=True)
        parts = report.get("parts") or [{"report": report}]
        upload = upload.showing(parts[0]["report"])
        # The season may have changed since the preview, and with it what the file would do.
        previewed = [part | {"report": [part["report"][n] for n in _PREVIEWED]} for part in parts]
        fingerprint = upload.fingerprint(options | {"parts": previewed})
        confirmed = form.text("import") == fingerprint
        if confirmed:
            report = send(keep=any(part["report"]["conflicts"] for part in parts))
    except Problem as problem:
        with standing_by(problem):
            return make_response(_draw_refusal(draw, form, upload, problem), problem.status)
    if confirmed:
        return finish(report)
    keep_input(form)
    return draw(upload, report=report, fingerprint=fingerprint, again=bool(form.text("import")))


def imported(reports: list[Report]) -> str:
    kinds = ("added", "changed", "unchanged", "skipped")
    counts = [f"{sum(report[kind] for report in reports)} {kind}" for kind in kinds]
    if removed := sum(len(report["removals"]) for report in reports):
        counts.append(f"{removed} removed")
    return f"Imported: {', '.join(counts)}."


def _options_of(form: Form, upload: Upload) -> dict[str, Any]:
    return {
        "filename": upload.name,
        "part": upload.part,
        "encoding": upload.encoding,
        "timezone": form.optional("timezone"),
        "rules": form.optional("rules"),
        "dates": form.optional("dates"),
        "year": form.number("year"),
        "column": list(upload.columns.options),
        "skip_bad_rows": upload.skips_bad_rows,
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


def _draw_refusal(draw: Callable[..., str], form: Form, upload: Upload, problem: Problem) -> str:
    if "divisions" in problem.members:
        draw = partial(draw, places=problem.members["divisions"])
    if "unknown" in problem.members:
        keep_input(form)
        upload = replace(upload, matches=upload.matches.with_proposals(problem))
        marks = problem.members.get("may_be_marks", False)
        return draw(upload, teams=problem.members["teams"], matching=True, marks=marks)
    if rows := problem.members.get("bad_rows"):
        keep_input(form)
        named = [(row["text"], Message.read(row).text("page")) for row in rows]
        count = problem.members["bad_row_count"]
        return draw(upload.showing(problem.members), bad_rows=named, bad_count=count)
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
        **empty | {"matching": False, "marks": False, "asking": False, "bad_rows": []} | state,
    )
