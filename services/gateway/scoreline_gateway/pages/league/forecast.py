"""A season's odds, as pages show them."""

from contextlib import suppress
from statistics import fmean
from typing import Any

from flask import render_template

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.pages.base.charts import Line
from scoreline_gateway.pages.base.patience import given_up_after
from scoreline_gateway.pages.base.wording import chance
from scoreline_gateway.pages.league.rounds import Fixture
from scoreline_gateway.pages.league.shape import Season
from scoreline_gateway.pages.limits import AWAIT_CHANCES_SECONDS, LINES_OF_RACE, PLACES_MAPPED
from scoreline_shared.problems import NotFound, Unavailable


def draw_odds(season: Season, _options: object) -> str:
    found = Visitor().get(f"/seasons/{season['id']}/forecast")
    groups: dict[str | None, list[dict[str, Any]]] = {}
    for row in found["teams"]:
        if 0 < len(row["positions"]) <= PLACES_MAPPED:
            groups.setdefault(row["group"], []).append(row)
    columns = _columns(found["teams"], season)
    is_tournament = any(row["group"] for row in found["teams"]) or not groups
    rows = found["teams"]
    if is_tournament:
        rows = sorted(rows, key=lambda row: [-its.get(row["team"], 0) for its in columns.values()])
    return render_template(
        "league/forecast.html",
        season=season,
        forecast=found,
        rows=rows,
        columns=columns,
        groups=groups,
        with_points=not is_tournament,
    )


def draw_race(season: Season, _options: object) -> str:
    """The lines of the teams that have had the best chances. Today's favourites lead."""
    race = Visitor().get(f"/seasons/{season['id']}/forecast/title-race")
    if len(race["rounds"]) < 2:
        return ""
    by_chances = sorted(race["teams"], key=lambda t: -t["chances"][-1] - fmean(t["chances"]))
    lines = [
        Line(
            team["team"],
            [100 * each for each in team["chances"]],
            words=[*map(chance, team["chances"])],
        )
        for team in sorted(by_chances[:LINES_OF_RACE], key=lambda team: -team["chances"][-1])
        if max(team["chances"]) >= 0.03
    ]
    return render_template("league/race.html", season=season, rounds=race["rounds"], lines=lines)


def match_chances(season: Season, fixtures: list[Fixture]) -> dict[int, dict[str, Any]]:
    """By fixture id. A list of matches does without them rather than wait long, or fail."""
    wanted = {each["id"] for each in fixtures if each["status"] == "scheduled" and not each["live"]}
    if wanted:
        with suppress(Unavailable, NotFound), given_up_after(AWAIT_CHANCES_SECONDS):
            found = Visitor().get(f"/seasons/{season['id']}/forecast/fixtures")["fixtures"]
            return {each["id"]: each for each in found if each["informed"] and each["id"] in wanted}
    return {}


def _columns(rows: list[dict[str, Any]], season: Season) -> dict[str, dict[str, float]]:
    """The title, the stages from the last back, and the zones; each with its chances by team."""
    stages = [each["name"] for each in season["stages"] if each["decides"] != "third_place"]
    columns: dict[str, dict[str, float]] = {}
    for row in rows:
        title = {} if row["title"] is None else {"title": row["title"]}
        reached = {name: row["stages"][name] for name in reversed(stages) if name in row["stages"]}
        zones = {} if row["group"] and reached else row["zones"]
        for name, its in (title | reached | zones | title).items():
            columns.setdefault(name[0].upper() + name[1:], {})[row["team"]] = its
    return columns
