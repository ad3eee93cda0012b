"""Give captains their links, and settle what they have reported."""

from contextlib import suppress
from typing import Any

from flask import Response

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.origins import is_local, public_url
from scoreline_gateway.pages.base.forms import Form
from scoreline_gateway.pages.base.notices import done
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.limits import SEASONS_ASKED_FOR_REPORTS
from scoreline_gateway.pages.operate import ties
from scoreline_gateway.pages.operate.access import SEASON_PAGES, SECRETARY, season_page
from scoreline_shared.messages import Message
from scoreline_shared.problems import Changed, Conflict, Duplicate, Forbidden, NotFound

pages = Pages(SEASON_PAGES)

_SCORE = ("home_score", "away_score", "extra_time", "penalties")


@pages.page("/captains", SECRETARY)
def captains(season: str) -> str:
    return _draw(season, [])


@captains.form("make-all")
def make_missing_links(_form: Form, season: str) -> str:
    made = []
    for team in _teams(season):
        if not (team["link_made_at"] or team.get("division_link")):
            with suppress(Duplicate):
                made.append(Visitor().post(_link(season, team["team_id"])))
    if not made:
        raise Conflict("captain.all-linked")
    return _draw(season, made)


@captains.form("make")
def make_link(form: Form, season: str) -> str:
    """The answer is the page itself, as a link is stored nowhere that a redirect could read."""
    known = [t for t in _teams(season) if str(t["team_id"]) == form.key and t["link_made_at"]]
    for team in known:
        form.ask(Message("captain.ask-replace", team=team["team"]), "Yes, replace it")
    return _draw(season, [Visitor().post(_link(season, form.key), replace=bool(known))])


@captains.form("remove")
def remove_link(form: Form, season: str) -> Response:
    for team in (each for each in _teams(season) if str(each["team_id"]) == form.key):
        form.ask(Message("captain.ask-remove", team=team["team"]), "Yes, remove it")
    Visitor().delete(_link(season, form.key))
    return done("That link no longer works.")


def waiting_counts(seasons: list[dict[str, Any]]) -> dict[str, int]:
    """By the id of each season that is not past, how many matches have a report that waits."""
    counts, seasons = {}, [each for each in seasons if not each.get("past")]
    for season in seasons if len(seasons) <= SEASONS_ASKED_FOR_REPORTS else []:
        # It may have been deleted, or made again under the id that this secretary had.
        with suppress(NotFound, Forbidden):
            waiting = Visitor().get(f"/seasons/{season['id']}/reports")
            counts[season["id"]] = len(waiting["matches"])
    return counts


def report_key(match: dict[str, Any], report: dict[str, Any]) -> str:
    """Changes with all that its button says, so a tap accepts only what was shown."""
    fixture = match["fixture"]
    return ascii([fixture["uid"], fixture["home"], fixture["away"], *map(report.get, _SCORE)])


def accept_report(form: Form, season: str) -> Response:
    """For the Results page."""
    waiting = Visitor().get(f"/seasons/{season}/reports")
    api = Visitor().matching(f'"{waiting["version"]}"')
    for match in waiting["matches"]:
        for report in match["reports"]:
            if report_key(match, report) == form.text("report"):
                path = f"/seasons/{season}/fixtures/{match['fixture']['id']}/result"
                with suppress(Changed):
                    saved = api.put(path, {name: report[name] for name in _SCORE})
                    return done(f"Saved the result of {ties.title(saved)}.{ties.sequel([saved])}")
    raise Conflict("report.gone")


def _link(season: str, team: object) -> str:
    return f"/seasons/{season}/teams/{team}/captain-link"


def _teams(season: str) -> list[dict[str, Any]]:
    teams = Visitor().get(f"/seasons/{season}/captains")["captains"]
    return sorted(teams, key=lambda team: team["team"].casefold())


def _draw(season: str, made: list[dict[str, str]]) -> str:
    links = {each["team"]: f"{public_url()}/report/{season}/{each['token']}" for each in made}
    local = is_local(public_url())
    return season_page("captains.html", season, teams=_teams(season), links=links, is_local=local)
