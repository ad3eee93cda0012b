"""The live parts of a season's pages. Each is the same for every reader."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlencode

from flask import render_template
from markupsafe import Markup

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.pages.base.flags.nations import national_flags
from scoreline_gateway.pages.base.fragments import shared_fragment
from scoreline_gateway.pages.base.patience import given_up_after
from scoreline_gateway.pages.league import forecast, grids, rounds, tree
from scoreline_gateway.pages.league.shape import Season, Shape, league_shape, staged_shape
from scoreline_gateway.pages.league.tables import draw_groups, draw_table
from scoreline_gateway.pages.limits import MATCHES_GLIMPSED, ROWS_GLIMPSED
from scoreline_shared.limits import MAX_TEAMS
from scoreline_shared.problems import NotFound

Options = dict[str, str]

VIEW_OPTIONS = ("venue", "round", "date", "stage", "group", "confirmed")


def read_season(season: str) -> Season:
    found: Season = Visitor().get(f"/seasons/{season}")
    return found


def read_shape(season: Season) -> Shape:
    return staged_shape(season, _fixtures(season)) if season["stages"] else league_shape(season)


def draws_itself(season: Season) -> bool:
    """Whether table.js can draw its table, which knows nothing of groups or flags."""
    return not season["stages"] or (read_shape(season).is_league and not national_flags(season))


def region(part: str, season: Season, options: Options) -> Markup:
    """Groups and a bracket take long to draw, so whole pages share them as updates do."""
    if not season["stages"]:
        return draw_region(part, season, options)
    shared = shared_fragment(
        (season["id"], part, *options.items()),
        lambda: season["version"],
        lambda: draw_region(part, season, options),
    )
    return Markup(shared.get_data(as_text=True))


def draw_region(
    part: str, season: Season, options: Options, patience: float | None = None
) -> Markup:
    """A part, inside the element that fetches it again when the season changes.

    If it takes longer than `patience`, it is left empty and without a version, so it is fetched.
    """
    draw, _ = PARTS[part]
    source = f"/seasons/{season['id']}/parts/{part}?{urlencode(options)}"
    # The front page, and a league's, have one of these for each season.
    name = f"{part}-{season['id']}" if part in ("glimpse", "week") else part
    content, version = Markup(), None
    with given_up_after(patience):
        content, version = Markup(draw(season, options)), season["version"]
    values = {"part": name, "source": source, "content": content, "version": version}
    return Markup(render_template("league/region.html", season=season, **values))


def standing_table(season: Season, limit: int | None = None) -> Markup:
    """The table as it stands, for a season that `draws_itself`."""
    return draw_table(season, _get(season, "table", live="true"), limit=limit, topic="live-table")


def brief_table(season: Season) -> Markup:
    """Every row and no notes, to stand beside a round's matches. A cup has none."""
    if draws_itself(season):
        return standing_table(season, limit=MAX_TEAMS)
    return region("brief", season, {}) if read_shape(season).tables else Markup()


def brief_stage(season: Season, _options: Options) -> str:
    table = _get(season, "table", live="true")
    if table["groups"]:
        return draw_groups(season, table, brief=True)
    return draw_table(season, table, limit=MAX_TEAMS, live=False)


def view_of_table(season: Season, options: Options) -> str:
    """As it stands, unless the view is of the past or asks for results alone."""
    query = {name: value for name, value in options.items() if name != "confirmed"}
    live = None if options.keys() & {"confirmed", "round", "date"} else "true"
    table = _get(season, "table", **query, live=live)
    if table["groups"]:
        return draw_groups(season, table, view=options)
    return draw_table(season, table, live=False, view=options)


def bracket(season: Season, _options: Options) -> str:
    found = _get(season, "bracket")
    return render_template(
        "league/bracket.html",
        season=season,
        bracket=found,
        columns=tree.columns(found["stages"], byes=not read_shape(season).tables),
        awaited=tree.awaited(found["stages"]),
        team_ids={team["name"]: team["id"] for team in _get(season, "teams")["teams"]},
    )


def glimpse(season: Season, _options: Options) -> str:
    """A tournament in brief: the top of its one table, or else the matches nearest to now."""
    fixtures = _fixtures(season)
    shape = staged_shape(season, fixtures)
    if not shape.opens_on_bracket and not shape.table().grouped:
        table = draw_table(
            season, _get(season, "table", live="true"), limit=ROWS_GLIMPSED, live=False
        )
        return Markup('<div class="bleed">{}</div>').format(table)
    return render_template(
        "league/glimpse.html",
        season=season,
        winner=_get(season, "bracket")["champion"],
        fixtures=rounds.nearest(fixtures, MATCHES_GLIMPSED),
    )


def latest_rounds(season: Season, _options: Options) -> str:
    """The current round and, until that has begun, the one before it. Other live matches lead."""
    fixtures, current = _fixtures(season), season["current_round"]
    shown = [(current, rounds.of_round(fixtures, current))] if current else []
    earlier = [number for number in season["rounds"] if current and number < current]
    if earlier and not any(rounds.has_result(f) or f["live"] for f in shown[0][1]):
        shown.insert(0, (earlier[-1], rounds.of_round(fixtures, earlier[-1])))
    others = [f for f in fixtures if f["live"] and not any(f["round"] == n for n, _ in shown)]
    return render_template("league/latest.html", season=season, shown=shown, others=others)


def one_round(season: Season, options: Options) -> str:
    listed, chosen = _get(season, "fixtures"), rounds.chosen_round(options.get("round"), season)
    fixtures = listed["fixtures"]
    shown = rounds.of_round(fixtures, chosen)
    return render_template(
        "league/round.html",
        season=season,
        chosen=chosen,
        fixtures=shown,
        odds=forecast.match_chances(season, shown),
        rests=listed["resting"].get(str(chosen)),
        others=rounds.other_choices(fixtures),
    )


def every_round(season: Season, _options: Options) -> str:
    listed, teams = _get(season, "fixtures"), _get(season, "teams")["teams"]
    return render_template(
        "league/every_round.html",
        season=season,
        rounds=rounds.by_round(listed["fixtures"]),
        rests=listed["resting"],
        teams=teams,
    )


def results_grid(season: Season, _options: Options) -> str:
    found = grids.grids_of(_fixtures(season), _get(season, "teams")["teams"])
    return render_template("league/results_grid.html", season=season, grids=found)


def one_week(season: Season, options: Options) -> str:
    fixtures = rounds.of_week(_fixtures(season), options.get("week"), season["current_round"])
    return render_template("league/week.html", season=season, fixtures=fixtures)


def team_record(season: Season, options: Options) -> str:
    team = find_team(season, options.get("team", ""))
    fixtures = rounds.in_order(
        [f for f in _fixtures(season) if team["name"] in (f["home"], f["away"])]
    )
    # Its figures are those of the last table that it plays in.
    last = next((f for f in reversed(fixtures) if not f["knockout"]), {})
    which = {"stage": last.get("stage"), "group": last.get("group")}
    table, positions = _get(season, "table", **which), _get(season, "positions", **which)
    lines = {line["team_id"]: line["positions"] for line in positions["teams"]}
    return render_template(
        "league/record.html",
        season=season,
        team=team,
        winner=_get(season, "bracket")["champion"] if season["stages"] else None,
        row=next((row for row in table["rows"] if row["team_id"] == team["id"]), None),
        stage=table["stage"],
        group=draw_groups(season, table, brief=True) if which["group"] else None,
        places=len(table["rows"]),
        rounds=positions["rounds"],
        positions=lines.get(team["id"]),
        adjustments=[a for a in table["adjustments"] if a["team"] == team["name"]],
        next=rounds.next_match(fixtures, datetime.now(UTC)),
        played=[f for f in reversed(fixtures) if rounds.has_result(f)],
        to_play=[f for f in fixtures if not rounds.has_result(f)],
    )


def find_team(season: Season, team_id: str) -> dict[str, Any]:
    teams: list[dict[str, Any]] = _get(season, "teams")["teams"]
    for team in teams:
        if str(team["id"]) == team_id:
            return team
    raise NotFound("site.no-such-team")


def _fixtures(season: Season) -> list[rounds.Fixture]:
    return list(_get(season, "fixtures")["fixtures"])


def _get(season: Season, what: str, /, **query: str | None) -> Any:
    return Visitor().get(f"/seasons/{season['id']}/{what}", **query)


# Each part, and the options of the query that it depends on.
PARTS: dict[str, tuple[Callable[[Season, Options], str], tuple[str, ...]]] = {
    "view": (view_of_table, VIEW_OPTIONS),
    "brief": (brief_stage, ()),
    "bracket": (bracket, ()),
    "glimpse": (glimpse, ()),
    "latest": (latest_rounds, ()),
    "round": (one_round, ("round",)),
    "list": (every_round, ()),
    "results-grid": (results_grid, ()),
    "week": (one_week, ("week",)),
    "odds": (forecast.draw_odds, ()),
    "race": (forecast.draw_race, ()),
    "record": (team_record, ("team",)),
}
