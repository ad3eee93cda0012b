"""A league's divisions and cups, and its secretaries."""

from contextlib import suppress

from flask import Response

from scoreline_gateway.admin import league_secretaries
from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.pages.base.forms import Form, blaming
from scoreline_gateway.pages.base.notices import done
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.base.session import current_viewer
from scoreline_gateway.pages.base.wording import counted
from scoreline_gateway.pages.league.divisions import read_league
from scoreline_gateway.pages.league.parts import read_season
from scoreline_gateway.pages.operate.access import OPERATOR
from scoreline_gateway.pages.operate.captains import waiting_counts
from scoreline_gateway.pages.operate.leagues.access import (
    LEAGUE_PAGES,
    SECRETARY,
    about_secretaries,
    league_page,
)
from scoreline_shared.names import slug_of
from scoreline_shared.problems import Unavailable

pages = Pages(LEAGUE_PAGES)


@pages.page("", SECRETARY)
def overview(league: str) -> str:
    secretaries = None
    if current_viewer().operator:
        with suppress(Unavailable):
            secretaries = league_secretaries.secretaries_of(league).secretaries
    seasons = [read_season(each["season"]) for each in read_league(league)[1]["seasons"]]
    return league_page(
        "overview.html",
        league,
        secretaries=secretaries,
        with_fixtures={each["id"] for each in seasons if _has_fixtures(each["id"])},
        is_rolled_over=any(each["previous"] for each in seasons),
        reported=waiting_counts(seasons),
    )


def _has_fixtures(season: str) -> bool:
    return bool(Visitor().get(f"/seasons/{season}/fixtures")["fixtures"])


@overview.form("cup")
@overview.form("division")
def add_season(form: Form, league: str) -> Response:
    is_cup = form.name == "cup"
    body = {
        "name": form.text("name"),
        "edition": read_league(league)[1]["edition"],
        "tier": None if is_cup else form.required_number("tier"),
        "teams": None if is_cup else form.lines("teams"),
    }
    with blaming({"": "name"}):
        made = Visitor().post(f"/leagues/{league}/seasons", body)
    step, page = ("make its draw", "tournament") if is_cup else ("give it fixtures", "fixtures")
    notice = f"{made['name']} is made, with {counted(len(made['teams']), 'team')}. Now {step}."
    return done(notice + about_secretaries(made), f"/operate/seasons/{made['season']}/{page}")


@overview.form("appoint")
def appoint(form: Form, league: str) -> Response:
    OPERATOR.check()
    with blaming({"": "name"}):
        league_secretaries.appoint(league, form.text("name"))
    return done(f"{form.text('name')} is now a secretary of the whole league.")


@overview.form("dismiss")
def dismiss(form: Form, league: str) -> Response:
    OPERATOR.check()
    league_secretaries.dismiss_league_secretary(league, slug_of(form.key))
    return done("The secretary is removed from every season of the league. Their account stays.")
