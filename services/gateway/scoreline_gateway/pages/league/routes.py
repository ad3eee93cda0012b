from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from flask import Response, render_template, request
from markupsafe import Markup

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.callers import Caller
from scoreline_gateway.origins import public_url
from scoreline_gateway.pages.base.fragments import shared_fragment
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.league import parts, rounds
from scoreline_gateway.pages.league.parts import PARTS, VIEW_OPTIONS, Options, read_season
from scoreline_gateway.pages.league.shape import Season, Shape
from scoreline_gateway.pages.limits import AWAIT_CHANCES_SECONDS, POOLS_TO_EMBED
from scoreline_gateway.pages.play.directory import read_directory
from scoreline_shared.problems import NotFound, StoreDamaged, Unavailable
from scoreline_shared.web.routes import ANYONE

pages = Pages("/seasons/<slug:season>")


@pages.page("", ANYONE)
def opening_page(season: str) -> str:
    found, shape = _read(season)
    on_bracket = shape.opens_on_bracket and not _options(VIEW_OPTIONS)
    return _bracket_page(found, shape) if on_bracket else _table_page(found, shape)


@pages.page("/table", ANYONE)
def table_page(season: str) -> str:
    return _table_page(*_read(season))


@pages.page("/bracket", ANYONE)
def bracket_page(season: str) -> str:
    return _bracket_page(*_read(season))


@pages.page("/fixtures", ANYONE)
def fixtures_page(season: str) -> str:
    found, shape = _read(season)
    # Named, so that the page stays on this round when its last result makes another current.
    chosen = rounds.chosen_round(request.args.get("round"), found)
    return render_template(
        "league/fixtures_page.html",
        season=found,
        shape=shape,
        site=public_url(),
        region=parts.region("round", found, {"round": str(chosen)}),
        table=None if chosen in shape.knockout_rounds else parts.brief_table(found),
    )


@pages.page("/fixtures/list", ANYONE)
def list_page(season: str) -> str:
    return _overview(season, "list")


@pages.page("/fixtures/grid", ANYONE)
def grid_page(season: str) -> str:
    return _overview(season, "results-grid")


def _overview(season: str, part: str) -> str:
    found, shape = _read(season)
    region = parts.region(part, found, {})
    return render_template("league/overview_page.html", season=found, shape=shape, region=region)


@pages.page("/teams/<int:team>", ANYONE)
def team_page(season: str, team: int) -> str:
    found = read_season(season)
    return render_template(
        "league/team_page.html",
        season=found,
        team=parts.find_team(found, str(team)),
        site=public_url(),
        region=parts.region("record", found, {"team": str(team)}),
    )


@pages.page("/forecast", ANYONE)
def forecast_page(season: str) -> str:
    found, shape = _read(season)
    return render_template(
        "league/forecast_page.html",
        season=found,
        shape=shape,
        odds=parts.draw_region("odds", found, {}),
        race=parts.draw_region("race", found, {}, patience=AWAIT_CHANCES_SECONDS),
    )


@pages.page("/pools", ANYONE)
def pools_page(season: str) -> str:
    (found, shape), pools = _read(season), None
    with suppress(Unavailable, StoreDamaged):
        pools = read_directory(season)
    return render_template("league/pools_page.html", season=found, shape=shape, pools=pools)


@pages.page("/share", ANYONE)
def share_page(season: str) -> str:
    (found, shape), pools = _read(season), []
    with suppress(Unavailable, StoreDamaged):
        # A stranger is told only of the public ones.
        listed = Visitor(Caller.holding(None)).get("/pools", season=season, limit=POOLS_TO_EMBED)
        pools = listed["pools"]
    return render_template(
        "league/share_page.html", season=found, shape=shape, pools=pools, site=public_url()
    )


@pages.page("/embed", ANYONE, framed=True)
def embedded_table(season: str) -> str:
    (found, shape), view = _read(season), _options(VIEW_OPTIONS)
    if not shape.tables:
        return _embed(found, parts.region("bracket", found, {}))
    grouped = shape.table(view.get("stage")).grouped
    return _embed(found, _table(found, shape, view), view=view, bleeds=not grouped)


@pages.page("/embed/bracket", ANYONE, framed=True)
def embedded_bracket(season: str) -> str:
    found = read_season(season)
    return _embed(found, parts.region("bracket", found, {}))


@pages.page("/embed/fixtures", ANYONE, framed=True)
def embedded_fixtures(season: str) -> str:
    """The round asked for, or else the latest. A season may have no rounds at all."""
    found, asked = read_season(season), _options(["round"])
    part = "latest" if found["current_round"] and not asked else "round"
    return _embed(found, parts.region(part, found, asked))


@pages.page("/parts/<slug:part>", ANYONE)
def live_part(season: str, part: str) -> Response:
    if part not in PARTS:
        raise NotFound("request.nothing-here")
    options = _options(PARTS[part][1])
    return shared_fragment(
        (season, part, *options.items()),
        lambda: read_season(season)["version"],
        lambda: parts.draw_region(part, read_season(season), options),
    )


def _read(season: str) -> tuple[Season, Shape]:
    found = read_season(season)
    return found, parts.read_shape(found)


def _table_page(season: Season, shape: Shape) -> str:
    if not shape.tables:
        return _bracket_page(season, shape)
    view = _options(VIEW_OPTIONS)
    shown = shape.table(view.get("stage"))
    return render_template(
        "league/table_page.html",
        season=season,
        shape=shape,
        shown=shown,
        view=view,
        table=_table(season, shape, view),
        latest=None if shown.grouped else parts.region("latest", season, {}),
    )


def _bracket_page(season: Season, shape: Shape) -> str:
    region = parts.region("bracket", season, {})
    return render_template("league/bracket_page.html", season=season, shape=shape, region=region)


def _embed(season: Season, content: Markup, **more: Any) -> str:
    usual = {"view": {}, "bleeds": False}
    return render_template("league/embed_page.html", season=season, content=content, **usual | more)


def _options(names: Iterable[str]) -> Options:
    return {name: value for name in names if (value := request.args.get(name))}


def _table(season: Season, shape: Shape, view: Options) -> Markup:
    if not view and parts.draws_itself(season):
        return parts.standing_table(season)
    # Named, so that the page stays on this stage when the next one begins.
    stage = view.get("stage") or shape.table().stage
    return parts.region("view", season, view | ({"stage": stage} if stage else {}))
