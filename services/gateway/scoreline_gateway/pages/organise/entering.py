"""Enter other people's picks: a round pasted as text, or a whole sheet."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from flask import Response, make_response, request

from scoreline_gateway.pages.base.forms import Form, keep_input, remember_refusal
from scoreline_gateway.pages.base.notices import done
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.base.wording import counted
from scoreline_gateway.pages.importing.matches import Matches
from scoreline_gateway.pages.importing.upload import Upload
from scoreline_gateway.pages.organise.access import ORGANISER, managed_pool
from scoreline_gateway.pages.organise.columns import Columns
from scoreline_gateway.pages.play.visit import Answer, round_choices, round_numbers
from scoreline_shared.limits import MAX_PAGE_ROWS
from scoreline_shared.messages import Message
from scoreline_shared.problems import InvalidInput, NotFound, Problem

pages = Pages("/pools/<slug:pool>/organise")


@dataclass
class Attempt:
    """An import's report or its refusal, with what its form needs to try again."""

    matches: Matches = field(default_factory=Matches)
    # That a name can be matched with.
    teams: list[str] = field(default_factory=list)
    report: Answer | None = None
    status: int = 200
    # The names that the refusal is about: that above a column, or e-mail addresses.
    names: list[str] = field(default_factory=list)
    # The report, or the refusal's members.
    answer: Answer = field(default_factory=dict)
    # The fields that could mend the refusal.
    settings: list[str] = field(default_factory=list)


@pages.page("/picks", ORGANISER, upload=True)
def entering_page(pool: str) -> str:
    return _draw_forms(Attempt())


@entering_page.form("paste")
def paste(form: Form, pool: str) -> Response:
    chosen, guest = form.optional("predictor"), form.optional("guest")
    if chosen and guest:
        raise InvalidInput.at("guest", "form.two-predictors")
    if not (chosen or guest):
        raise InvalidInput.at("guest", "form.no-predictor")
    if not form.text("lines"):
        raise InvalidInput.at("lines", "form.no-lines")
    whose = {"predictor": chosen or guest, "kind": "guest" if guest else None}
    options = {"round": form.text("round"), "late": form.checked("late"), **whose}
    attempt = _import(form, form.raw("lines").encode(), Matches.of(form), "lines", **options)
    return make_response(_draw_forms(attempt, whose["predictor"]), attempt.status)


@entering_page.form("upload")
def take_upload(form: Form, pool: str) -> Response:
    upload, late = Upload.of(form), form.checked("late")
    if not upload.content:
        raise InvalidInput.at("file", "form.empty-file")
    columns = Columns.of(form) if upload.same_names else Columns()
    options = {name: form.optional(name) for name in ("round", "dates", "timezone")} | {
        "late": late,
        "encoding": upload.encoding,
        "column": list(upload.columns.options),
        **columns.query,
    }
    fingerprint = upload.fingerprint({"alias": upload.matches.aliases, **options})
    confirmed = form.text("import") == fingerprint
    keep_input(form)
    attempt = _import(form, upload.content, upload.matches, "", dry_run=not confirmed, **options)
    if attempt.report and confirmed:
        added, changed = counted(attempt.report["added"], "pick"), attempt.report["changed"]
        skipped = f", {count:,} skipped" if (count := attempt.report["skipped"]) else ""
        return done(f"Imported: {added} added, {changed:,} changed{skipped}.")
    if attempt.report:
        columns = columns.with_report(attempt.report)
    else:
        columns = columns.with_names(attempt.names)
    visit = managed_pool()
    rows = visit.get("/predictors", limit=MAX_PAGE_ROWS)["predictors"] if columns.choices else []
    page = visit.render(
        "organise/preview.html",
        attempt=attempt,
        upload=upload.showing(attempt.answer),
        asking=not (attempt.report or attempt.names) and attempt.settings in ([], ["column"]),
        fingerprint=fingerprint,
        columns=columns,
        players=columns.options(row["name"] for row in rows),
    )
    return make_response(page, attempt.status)


@entering_page.form("forget-team")
@entering_page.form("forget-player")
def forget(form: Form, pool: str) -> Response:
    visit = managed_pool()
    # Someone else may have forgotten it first.
    with suppress(NotFound):
        visit.api.delete(
            f"{visit.path}/aliases", of=form.name.removeprefix("forget-"), name=form.key
        )
    return done(f"“{form.key}” is forgotten. Picks that were imported under it stay.")


def _import(
    form: Form, content: bytes, matches: Matches, blamed: str = "", **options: Any
) -> Attempt:
    """A refusal is kept for the page to show, beside the field `blamed` if it names no other."""
    visit, attempt = managed_pool(), Attempt(matches)
    path = f"{visit.path}/imports"
    try:
        attempt.report = visit.api.post(path, content, alias=matches.aliases, **options)
        attempt.answer = attempt.report
    except Problem as problem:
        attempt.status, message = problem.status, problem.message
        attempt.answer, attempt.settings = problem.members, message.settings()
        player = problem.members.get("player")
        attempt.names = [player] if player else problem.members.get("addresses", [])
        if "unknown" in problem.members:
            attempt.matches = matches.with_proposals(problem)
            attempt.teams = problem.members["teams"]
            blamed, message = "", Message("form.unknown-teams")
        remember_refusal(form, InvalidInput.at(next(iter(message.settings()), blamed), message))
    if matches.choices and not attempt.teams:
        # A pool goes on while its season is away.
        with suppress(Problem):
            attempt.teams = visit.api.get(f"/seasons/{visit.pool['season']}")["teams"]
    return attempt


def _draw_forms(attempt: Attempt, whose: str | None = None) -> str:
    visit = managed_pool()
    rounds = visit.get("/rounds")
    return visit.render(
        "organise/entering.html",
        attempt=attempt,
        whose=whose,
        aliases=visit.get("/aliases"),
        consenting=visit.get("/consents", after=request.args.get("after")),
        entered=visit.get("/predictors", entered=True, limit=MAX_PAGE_ROWS)["predictors"],
        rounds=round_choices(rounds, round_numbers(rounds)),
        current=rounds["current"],
    )
