from contextlib import suppress
from typing import Any

from flask import Response, render_template
from markupsafe import Markup

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.callers import current_caller
from scoreline_gateway.pages.base.notices import done
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.base.session import know_viewer
from scoreline_gateway.pages.league import parts
from scoreline_gateway.pages.league.divisions import League, leagues_of
from scoreline_gateway.pages.league.tables import draw_table
from scoreline_gateway.pages.limits import LEAGUES_GLIMPSED, ROWS_GLIMPSED, SEASONS_GLIMPSED
from scoreline_gateway.pages.play.directory import Directory, read_directory
from scoreline_shared.problems import NotFound, Problem, StoreDamaged, Unavailable
from scoreline_shared.web.routes import ANYONE

pages = Pages()


@pages.page("/", ANYONE)
def front_page() -> str:
    """Either service may be away, and the other's half is still shown."""
    away, overview = [], _overview()
    try:
        pools = read_directory()
    except (Unavailable, StoreDamaged):
        pools = Directory()
        away.append("Pools")
    try:
        seasons = Visitor().get("/seasons")["seasons"]
        seasons.sort(key=lambda season: all(pool["season"] != season["id"] for pool in pools.mine))
        lone = [season for season in seasons if not (season.get("past") or season.get("league"))]
        glimpses = {season["id"]: _glimpse(season) for season in lone[:SEASONS_GLIMPSED]}
        leagues = leagues_of(seasons)
        leaders = _leaders(leagues[:LEAGUES_GLIMPSED])
    except (Unavailable, StoreDamaged):
        seasons, lone, glimpses, leagues, leaders = [], [], {}, [], {}
        away.append("Tables")
    return render_template(
        "front/front.html",
        seasons=seasons,
        lone=lone,
        glimpses=glimpses,
        leagues=leagues,
        leaders=leaders,
        pools=pools,
        overview=overview,
        away=away,
    )


@pages.page("/play", ANYONE)
def start_page() -> Response:
    """Where the installed app opens. The overview has the most pressing pool first."""
    due = [pool["id"] for pool in _overview() if pool["next_lock"]]
    return done(to=f"/pools/{due[0]}/picks" if due else "/")


@pages.page("/past-seasons", ANYONE)
def past_seasons() -> str:
    past = [season for season in Visitor().get("/seasons")["seasons"] if season.get("past")]
    lone = [season for season in past if not season["league"]]
    lone.sort(key=lambda season: season["name"], reverse=True)
    return render_template("front/past.html", seasons=lone, leagues=leagues_of(past))


def _leaders(leagues: list[League]) -> dict[str, list[dict[str, Any]]]:
    """The top rows of each division that is being played, by its season's id."""
    leaders = {}
    for league in leagues:
        [current] = (each for each in league["editions"] if each["edition"] == league["current"])
        for season in (each["season"] for each in current["seasons"] if each["tier"]):
            with suppress(NotFound):
                rows = Visitor().get(f"/seasons/{season}/table")["rows"]
                leaders[season] = [row for row in rows if row["position"] == 1 and row["played"]]
    return leaders


def _overview() -> list[dict[str, Any]]:
    """It comes with the call that says who the viewer is, so it costs none of its own."""
    caller = current_caller()
    if caller.token is None or caller.is_operator:
        return []
    try:
        me = Visitor().get("/me", overview=True)
    except Problem:
        return []
    know_viewer(me)
    return list(me.get("overview", []))


def _glimpse(season: dict[str, Any]) -> Markup | None:
    try:
        if season["stages"]:
            return parts.region("glimpse", parts.read_season(season["id"]), {})
        table = Visitor().get(f"/seasons/{season['id']}/table")
    except NotFound:
        return None
    return draw_table(season, table, limit=ROWS_GLIMPSED) if table["rows"] else None
