"""A round robin's list: see it, skip dates in it, and save just what was seen.

Its settings are in the page's address, so it can be reloaded and gone back to.
"""

from typing import Any
from urllib.parse import urlencode

from flask import Response, render_template, request
from werkzeug.datastructures import MultiDict

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.pages.base.forms import Form, blaming
from scoreline_gateway.pages.base.notices import done
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.base.wording import counted
from scoreline_gateway.pages.league.parts import read_season
from scoreline_gateway.pages.league.rounds import by_round
from scoreline_gateway.pages.operate import fields
from scoreline_gateway.pages.operate.access import SEASON_PAGES, SECRETARY
from scoreline_shared.problems import Conflict

pages = Pages(SEASON_PAGES)
_SETTINGS = ("meetings", "interval_days", "date", "time")


@pages.page("/round-robin", SECRETARY)
def listing(season: str) -> str:
    asked = _asked()
    skipped = set(asked.all("skip"))
    try:
        shown = _generate(asked, season, dry_run=True)
    except Conflict:  # It has fixtures by now.
        shown = None
    return render_template(
        "operate/round_robin.html",
        season=read_season(season),
        shown=shown,
        rounds=shown and by_round(shown["fixtures"]),
        asked=asked,
        skipped=sorted(skipped),
        toggling=lambda day: _address(asked, season, skipped ^ {day}),
    )


@listing.form("save")
def save(form: Form, season: str) -> Response:
    made = _generate(_asked(), season, draw=form.text("draw"))
    added = f"Added {counted(len(made['fixtures']), 'fixture')}."
    return done(
        f"{added} If that was a mistake, undo it under Fixtures.", f"/operate/seasons/{season}"
    )


@listing.form("change")
def change(form: Form, season: str) -> Response:
    skipped = set(request.args.getlist("skip")) if form.text("date") else set()
    return done("The list is changed, but not saved yet.", checked_address(form, season, skipped))


def _asked() -> Form:
    return Form(MultiDict({"meetings": "2", "interval_days": "7"} | request.args.to_dict(False)))


def checked_address(form: Form, season: str, skipped: set[str] | None = None) -> str:
    """Of the list that the form asks for. Settings that give none are refused here."""
    with blaming({"start": "date"}):
        _generate(form, season, dry_run=True)
    return _address(form, season, skipped or set())


def _address(form: Form, season: str, skipped: set[str]) -> str:
    query = {name: form.text(name) for name in _SETTINGS} | {"skip": sorted(skipped)}
    return f"/operate/seasons/{season}/round-robin?{urlencode(query, doseq=True)}"


def _generate(form: Form, season: str, draw: str | None = None, **query: bool) -> Any:
    body = fields.read_round_robin(form, read_season(season)["timezone"])
    body |= {"skip_dates": form.all("skip"), "draw": draw}
    return Visitor().post(f"/seasons/{season}/round-robin", body, **query)
