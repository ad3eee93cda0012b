"""All the tables of a league on one page, beside the week's matches."""

from datetime import date, datetime, timedelta
from math import inf
from typing import Any
from zoneinfo import ZoneInfo

from flask import render_template, request

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.league import parts, rounds
from scoreline_gateway.pages.league.shape import Season
from scoreline_shared.problems import NotFound
from scoreline_shared.web.routes import ANYONE

League = dict[str, Any]
Edition = dict[str, Any]

pages = Pages()


def read_league(league: str) -> tuple[League, Edition]:
    """With the edition that the address names, or else the current one."""
    found = Visitor().get(f"/leagues/{league}")
    label = request.args.get("edition", found["current"])
    for edition in found["editions"]:
        if edition["edition"] == label:
            return found, edition
    raise NotFound("league.no-edition", edition=label)


def leagues_of(seasons: list[Season]) -> list[League]:
    """A site without leagues, or a table service from before them, is not asked."""
    ids = {season.get("league_id") for season in seasons} - {None}
    found = Visitor().get("/leagues")["leagues"] if ids else []
    return [league for league in found if league["id"] in ids]


def as_offered(seasons: list[Season]) -> list[Season]:
    """In the order for a choice: past ones last, and a league's latest year first, from the top."""
    by_tier = sorted(seasons, key=lambda it: it.get("tier") or inf)
    by_year = sorted(by_tier, key=lambda it: it.get("edition") or "", reverse=True)
    return sorted(by_year, key=lambda it: (bool(it.get("past")), it.get("league_id") or it["id"]))


@pages.page("/leagues/<slug:league>", ANYONE)
def league_page(league: str) -> str:
    found, edition = read_league(league)
    seasons = [parts.read_season(each["season"]) for each in edition["seasons"]]
    fixtures = [
        f for s in seasons for f in Visitor().get(f"/seasons/{s['id']}/fixtures")["fixtures"]
    ]
    weeks = sorted({week for fixture in fixtures if (week := rounds.week_of(fixture))})
    today = rounds.monday_of(datetime.now(ZoneInfo(seasons[0]["timezone"] or "UTC")).date())
    week = _week_to_show(weeks, today)
    shown = [
        each
        | {
            "table": parts.standing_table(season)
            if parts.draws_itself(season)
            else parts.region("glimpse", season, {}),
            "is_plain": parts.draws_itself(season),
            "matches": parts.region("week", season, {"week": str(week)} if weeks else {}),
        }
        for each, season in zip(edition["seasons"], seasons, strict=True)
    ]
    return render_template(
        "league/divisions_page.html",
        league=found,
        edition=edition,
        divisions=shown,
        week=week,
        week_name={today: "This week", today + timedelta(7): "Next week"}.get(week)
        if weeks
        else "Matches",
        earlier=max((each for each in weeks if each < week), default=None),
        later=min((each for each in weeks if each > week), default=None),
    )


def _week_to_show(weeks: list[date], this_week: date) -> date:
    """The one asked for, or else the first with matches from now on, or else the last."""
    asked = [week for week in weeks if str(week) == request.args.get("week")]
    return (asked or [week for week in weeks if week >= this_week] or weeks[-1:] or [this_week])[0]
