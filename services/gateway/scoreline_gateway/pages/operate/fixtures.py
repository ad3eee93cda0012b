"""Add fixtures, and move, postpone, award or delete one."""

from typing import Any

from flask import Response, render_template

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.pages.base.forms import Form, blaming
from scoreline_gateway.pages.base.notices import done
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.league.parts import read_season
from scoreline_gateway.pages.league.rounds import NO_ROUND
from scoreline_gateway.pages.operate import doubts, fields, match_form, round_robin, ties
from scoreline_gateway.pages.operate.access import SEASON_PAGES, SECRETARY, season_page

pages = Pages(f"{SEASON_PAGES}/fixtures")


@pages.page("", SECRETARY)
def adding(season: str) -> str:
    fixtures = Visitor().get(f"/seasons/{season}/fixtures")["fixtures"]
    return season_page("fixtures.html", season, fixtures=fixtures)


@adding.form("add")
def add_fixture(form: Form, season: str) -> Response:
    found, number = read_season(season), form.number("round")
    body = {
        **{name: form.optional(name) for name in ("home", "away", "stage", "group", "venue")},
        "round": number,
        "kickoff": fields.read_kickoff(form, found["timezone"]),
    }
    doubts.ask_about_round(form, number, found["rounds"])
    api, path = Visitor(), f"/seasons/{season}/fixtures"
    doubts.ask_about_repeat(form, body | {"date": form.optional("date")}, api.get(path)["fixtures"])
    with blaming({"kickoff": "date"}):
        doubts.ask_about_clashes(form, api.post(path, body, dry_run=True))
        added = api.post(path, body)
    return done(f"Added {ties.title(added)}.")


@adding.form("round-robin")
def add_round_robin(form: Form, season: str) -> Response:
    return done("Nothing is saved yet.", round_robin.checked_address(form, season))


@adding.form("clear")
def delete_all(form: Form, season: str) -> Response:
    with fields.unless_changed(form) as api:
        api.delete(f"/seasons/{season}/round-robin")
    return done("The fixtures are deleted. You can start again.")


@pages.page("/<int:fixture>", SECRETARY)
def match(season: str, fixture: int) -> str:
    api, found, path = Visitor(), read_season(season), _path(season, fixture)
    shown = api.get(path)
    return render_template(
        "operate/match.html",
        season=found,
        fixture=shown,
        kickoff=fields.kickoff_fields(shown, found["timezone"]),
        changes=api.get(f"/seasons/{season}/log", fixture=fixture)["entries"],
        ties=ties,
        decider=_decider(found, shown),
        back=_its_round(season, shown),
    )


@match.form("match", edits="/seasons/{season}/fixtures/{fixture}", together=match_form.TOGETHER)
def save_match(form: Form, season: str, fixture: int) -> Response:
    api, path, found = Visitor(), _path(season, fixture), read_season(season)
    before, zone = api.get(path), found["timezone"]
    change = match_form.read_change(form, before, _decider(found, before), zone)
    if not change:
        return done("Nothing had changed.", _its_round(season, before))
    doubts.ask_about_round(form, change.get("round"), found["rounds"])
    after = match_form.moved(before, change, zone)
    if change.get("status") in ("finished", "awarded"):
        doubts.ask_about_results(form, [after], zone)
    else:
        doubts.ask_about_move(form, before, after, zone)
    with blaming({"kickoff": "date", "status": "outcome"}):
        doubts.ask_about_clashes(form, api.patch(path, change, dry_run=True))
        saved = api.matching(form.etag).patch(path, change)
    notice = f"Saved {ties.title(saved)}."
    if change.get("kickoff") and saved["status"] == "postponed":
        notice += " It has its new date, and stays postponed until you choose “Not played yet”."
    elif before["status"] == "postponed" and saved["status"] == "scheduled":
        notice += " It is no longer postponed."
    return done(notice + ties.sequel([saved]), _its_round(season, saved))


@match.form("sides", edits="/seasons/{season}/fixtures/{fixture}")
def save_sides(form: Form, season: str, fixture: int) -> Response:
    change = {side: form.optional(side) for side in ("home", "away") if form.changed(side)}
    if not change:
        return done("Nothing had changed.")
    return _set_sides(form, season, fixture, change)


@match.form("swap")
def swap_sides(form: Form, season: str, fixture: int) -> Response:
    home, away = form.text("was_home"), form.text("was_away")
    return _set_sides(form, season, fixture, {"home": away, "away": home, "between": [home, away]})


def _set_sides(form: Form, season: str, fixture: int, change: dict[str, Any]) -> Response:
    api, path = Visitor(), _path(season, fixture)
    doubts.ask_about_clashes(form, api.patch(path, change, dry_run=True))
    saved = api.matching(form.etag).patch(path, change)
    where = f", at {saved['venue']}" if saved["venue"] else ""
    return done(f"The match is now {ties.title(saved)}{where}.", _its_round(season, saved))


@match.form("delete")
def delete(form: Form, season: str, fixture: int) -> Response:
    path = _path(season, fixture)
    gone = Visitor().get(path)
    with fields.unless_changed(form) as api:
        api.delete(path)
    return done(f"Deleted {ties.title(gone)}.", _its_round(season, gone))


def _path(season: str, fixture: int) -> str:
    return f"/seasons/{season}/fixtures/{fixture}"


def _decider(season: dict[str, Any], fixture: dict[str, Any]) -> ties.Decider | None:
    first = (
        [Visitor().get(_path(season["id"], fixture["first_leg"]))] if fixture["first_leg"] else []
    )
    return ties.deciders(season, [*first, fixture]).get(fixture["id"])


def _its_round(season: str, fixture: dict[str, Any]) -> str:
    return f"/operate/seasons/{season}?round={fixture['round'] or NO_ROUND}"
