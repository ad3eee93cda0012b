"""Make a season from a list of teams, or from the one before it."""

from typing import Any

from flask import Response, render_template

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.pages.base.forms import Form, blaming
from scoreline_gateway.pages.base.notices import done
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.base.wording import counted, listed
from scoreline_gateway.pages.league.parts import read_season
from scoreline_gateway.pages.operate import doubts, fields, round_robin
from scoreline_gateway.pages.operate.access import OPERATOR, SEASON_PAGES, season_page
from scoreline_shared.messages import Message
from scoreline_shared.problems import Problem

pages = Pages()


@pages.page("/operate/new", OPERATOR)
def new_season() -> str:
    return render_template(
        "operate/new.html", zones=fields.time_zones(), presets=fields.preset_choices()
    )


@new_season.form("create")
def create(form: Form) -> Response:
    api, zone = Visitor(), form.optional("timezone")
    season = fields.new_season_id(form, form.text("name"))
    schedule = None if form.checked("cup") else fields.read_round_robin(form, zone)
    body = {
        "id": season,
        "name": form.text("name"),
        "teams": form.lines("teams"),
        "timezone": zone,
        "rules": form.optional("rules"),
        "relegation": form.number("relegation"),
    }
    preset = fields.preset_rules(form.text("rules") or "default")
    rules, teams = doubts.with_relegation(preset, form.number("relegation")), form.lines("teams")
    doubts.ask_about(form, doubts.about_rules(rules, len(teams)))
    with blaming({"": "teams"}):
        api.post("/seasons", body)
    to = f"/operate/seasons/{season}"
    if schedule is None:
        return done("The season is made. Now make its draw.", f"{to}/tournament")
    if not schedule["meetings"]:
        return done("The season is made. Now give it fixtures.", f"{to}/fixtures")
    try:
        with blaming({"": "teams"}):
            to = round_robin.checked_address(form, season)
    except Problem:
        # So that the corrected form can be sent again.
        api.delete(f"/seasons/{season}")
        raise
    return done("The season is made. Check its fixtures, then save them.", to)


@pages.page(f"{SEASON_PAGES}/roll-over", OPERATOR)
def next_season(season: str) -> str:
    return season_page("roll_over.html", season, rows=_rows(season))


@next_season.form("roll-over")
def roll_over(form: Form, season: str) -> Response:
    body = {
        "id": fields.new_season_id(form, form.text("name")),
        "name": form.text("name"),
        "relegated": form.all("leaving"),
        "newcomers": form.lines("newcomers"),
    }
    last = read_season(season)
    rules = doubts.with_relegation(last["rules"], last["relegation"])
    staying = [row for row in _rows(season) if row["team"] not in form.all("leaving")]
    teams = len(staying) + len(form.lines("newcomers"))
    too_few = [Message("doubt.too-few-teams", teams=teams)] if teams < 2 else []
    settled = doubts.about_rules(rules, len(last["teams"]))
    doubts.ask_about(form, too_few or doubts.about_rules(rules, teams), settled)
    with blaming({"": "newcomers"}):
        made = Visitor().post(f"/seasons/{season}/roll-over", body)
    notice = f"The season is made, with {counted(len(made['teams']), 'team')}."
    if made.get("secretaries") is None:
        notice += " Its secretaries could not be carried over: appoint them under Settings."
    elif made["secretaries"]:
        notice += f" {listed(made['secretaries'])} can manage it too."
    return done(f"{notice} Now give it fixtures.", f"/operate/seasons/{made['id']}/fixtures")


def _rows(season: str) -> list[dict[str, Any]]:
    """Every team still in the season. Only a league's own table gives them a place and a zone."""
    table = Visitor().get(f"/seasons/{season}/table")
    if table["rows"] and not table["stage"]:
        return [row for row in table["rows"] if not row["withdrawn"]]
    teams = Visitor().get(f"/seasons/{season}/teams")["teams"]
    names = sorted(team["name"] for team in teams if not team["withdrawn"])
    return [{"team": name, "position": None, "played": 0} for name in names]
