"""Make a cup, groups and a knock-out, or play-offs: choose, see the draw, save it, or undo it."""

from typing import Any

from flask import Response, g, render_template, request

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.pages.base.forms import Form, blaming, keep_input
from scoreline_gateway.pages.base.notices import done
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.base.wording import counted
from scoreline_gateway.pages.league.parts import read_season
from scoreline_gateway.pages.league.rounds import Fixture, has_result
from scoreline_gateway.pages.operate import fields
from scoreline_gateway.pages.operate.access import SEASON_PAGES, SECRETARY
from scoreline_shared.messages import Message
from scoreline_shared.problems import InvalidInput

pages = Pages(SEASON_PAGES)

_NUMBERS = {
    "groups": ("groups", "advance", "meetings"),
    "play_offs": ("first_place", "last_place"),
}
# What the form that shows a draw carries on from the form that asked for it.
_SETTINGS = (
    *("format", "teams", "order", "fill_bracket", "two_legs", "away_goals", "third_place"),
    *("date", "time", "interval_days", *_NUMBERS["groups"], *_NUMBERS["play_offs"]),
)


@pages.page("/tournament", SECRETARY)
def tournament(season: str) -> str:
    api, found = Visitor(), read_season(season)
    fixtures = api.get(f"/seasons/{season}/fixtures")["fixtures"]
    if staged := _staged(fixtures):
        return render_template("operate/stages.html", season=found, fixtures=staged)
    if draw := g.get("draw"):
        return render_template(
            "operate/draw.html",
            season=found,
            draw=draw,
            settings={name: request.form[name] for name in _SETTINGS if name in request.form},
            kickoffs=[fields.kickoff_fields(each, found["timezone"]) for each in draw["rounds"]],
        )
    in_groups = request.args.get("format") == "groups"
    teams = api.get(f"/seasons/{season}/teams")["teams"]
    return render_template(
        "operate/tournament.html",
        season=found,
        format="play_offs" if fixtures else "groups" if in_groups else "cup",
        teams=[team["name"] for team in teams if not team["withdrawn"]],
    )


@tournament.form("tournament")
def make(form: Form, season: str) -> str | Response:
    """Its buttons set `step`. Only a draw that the page has shown is saved."""
    step = form.text("step") or ("save" if form.checked("_sure") else "")
    if step != "show":
        keep_input(form)
    if step == "back":
        return tournament.view(season)
    path, zone = f"/seasons/{season}/tournament", read_season(season)["timezone"]
    body = _read_settings(form) | {"draw": None if step == "again" else form.optional("draw")}
    start = fields.read_kickoff(form, zone)
    spacing = {"start": start, "interval_days": form.required_number("interval_days")}
    with blaming({"start": "date"}):
        g.draw = Visitor().post(path, body | spacing, dry_run=True)
    if step != "save" or not body["draw"]:
        return tournament.view(season)
    rounds = range(len(g.draw["rounds"]))
    kickoffs = [fields.read_kickoff(form, zone, f"-{n}") for n in rounds]
    with blaming({f"kickoffs.{n}": f"date-{n}" for n in rounds}):
        body["kickoffs"] = kickoffs
        g.draw = Visitor().post(path, body, dry_run=True)
        if clashes := [Message.read(each) for each in g.draw["warnings"]]:
            form.ask(Message("schedule.ask-draw", clashes=clashes), "Yes, save the draw")
        made = Visitor().post(path, body)["rounds"]
    matches = counted(sum(len(each["matches"]) for each in made), "match", "matches")
    to = f"/operate/seasons/{season}?round={made[0]['round']}"
    return done(f"Saved {matches}. If that was a mistake, undo it under Fixtures.", to)


@tournament.form("undo")
def undo(form: Form, season: str) -> Response:
    staged = _staged(Visitor().get(f"/seasons/{season}/fixtures")["fixtures"])
    if played := sum(map(has_result, staged)):
        form.ask(Message("ask.undo-results", count=played), "Yes, delete the results too")
    with fields.unless_changed(form) as api:
        api.delete(f"/seasons/{season}/tournament", with_results=bool(played))
    return done(f"Deleted {counted(len(staged), 'match', 'matches')}. You can start again.")


def _read_settings(form: Form) -> dict[str, Any]:
    kind = form.text("format")
    body: dict[str, Any] = {"format": kind, "two_legs": form.text("two_legs")}
    body |= {name: form.checked(name) for name in ("away_goals", "third_place")}
    body |= {name: form.required_number(name) for name in _NUMBERS.get(kind, ())}
    if body["away_goals"] and body["two_legs"] == "never":
        raise InvalidInput.at("away_goals", "stage.away-goals-one-leg")
    if kind != "play_offs":
        body |= {"teams": form.lines("teams"), "order": form.text("order")}
    if kind == "groups":
        body["fill_bracket"] = form.checked("fill_bracket")
    return body


def _staged(fixtures: list[Fixture]) -> list[Fixture]:
    return [fixture for fixture in fixtures if fixture["stage"]]
