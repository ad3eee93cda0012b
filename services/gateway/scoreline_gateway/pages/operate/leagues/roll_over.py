"""Start every division's next season: see who would go up and down, change it, and confirm."""

from collections.abc import Iterator
from typing import Any

from flask import Response

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.pages.base.forms import Form, blaming
from scoreline_gateway.pages.base.notices import done
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.league.divisions import read_league
from scoreline_gateway.pages.operate.leagues.access import (
    LEAGUE_PAGES,
    SECRETARY,
    about_secretaries,
    address_of,
    league_page,
)
from scoreline_shared.messages import Message
from scoreline_shared.problems import Conflict, InvalidInput

Plan = dict[str, Any]

pages = Pages(LEAGUE_PAGES)


@pages.page("/roll-over", SECRETARY)
def next_season(league: str) -> str:
    """After a roll-over the form shows what it made, so that one mistake can be put right."""
    body = {"after": read_league(league)[1]["edition"]}
    try:
        plan = Visitor().post(f"/leagues/{league}/roll-over", body, dry_run=True)
    except (Conflict, InvalidInput) as why:
        return league_page("roll_over.html", league, plan=None, why=why.message.text("page"))
    return league_page("roll_over.html", league, plan=plan)


@next_season.form("roll-over")
def roll_over(form: Form, league: str) -> Response:
    path, (_, edition) = f"/leagues/{league}/roll-over", read_league(league)
    rows = [name.removeprefix("to ") for name in form.values if name.startswith("to ")]
    body = {
        "after": edition["edition"],
        "edition": form.text("edition"),
        "moves": [
            {"division": division, "team": team, "to": form.optional(f"to {division} {team}")}
            for division, _, team in (row.partition(" ") for row in rows)
        ],
        "newcomers": [
            {"team": team, "to": each["season"]}
            for each in edition["seasons"]
            for team in form.lines(f"new-{each['season']}")
        ],
    }
    with blaming({"moves": "", "newcomers": ""}):
        plan = now = Visitor().post(path, body, dry_run=True)
        if plan["replaces"]:
            now = Visitor().post(path, {"after": body["after"]}, dry_run=True)
        if plan["replaces"] or not plan["made_before"]:
            lines = [Message("ask.line", text=each) for each in _in_words(plan, now, form)]
            form.ask(Message("ask.roll-over", plan=lines), f"Yes, make {plan['edition']}")
        made = Visitor().post(path, body | {"checked": True, "redo": bool(plan["replaces"])})
    notice = f"{made['edition']} is made. Now give each division its fixtures, or upload them."
    return done(notice + about_secretaries(made), address_of(made))


def _in_words(plan: Plan, now: Plan, form: Form) -> Iterator[Message]:
    """`now` is what an earlier roll-over made, perhaps another secretary's."""
    teams = [(each["season"], team) for each in plan["divisions"] for team in each["teams"]]
    # The tab may have been open since before a result was corrected.
    if changed := [
        each["team"]
        for season, each in teams
        if form.optional(f"proposed {season} {each['team']}") != each["proposed"]
    ]:
        yield Message("ask.tables-changed", teams=changed)
    if plan["replaces"]:
        yield Message("ask.redo", edition=plan["edition"])
    kept = {team for each in plan["divisions"] for team in each["next_teams"]}
    if lost := [team for it in now["divisions"] for team in it["newcomers"] if team not in kept]:
        yield Message("ask.newcomers-lost", teams=lost)
    for each in plan["divisions"]:
        staying = {team["team"] for team in each["teams"] if team["to"] == each["season"]}
        coming = [team for team in each["next_teams"] if team not in staying]
        changes = [Message("ask.coming", teams=coming)] if coming else []
        if count := len(each["next_teams"]):
            yield Message("ask.next-division", division=each["name"], count=count, changes=changes)
        else:
            yield Message("ask.folds", division=each["name"])
    if leaving := [team["team"] for _, team in teams if not team["to"]]:
        yield Message("ask.leaving", teams=leaving)
    yield from map(Message.read, plan["doubts"])
