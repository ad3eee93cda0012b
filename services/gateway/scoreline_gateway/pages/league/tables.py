"""Draw a table, or a stage's groups."""

from collections.abc import Mapping
from typing import Any

from flask import render_template
from markupsafe import Markup

from scoreline_gateway.pages.league import notes
from scoreline_gateway.pages.league.shape import Season
from scoreline_shared.ordinals import ordinal

Table = dict[str, Any]


def draw_table(
    season: Season,
    table: Table,
    *,
    limit: int | None = None,
    live: bool = True,
    among: dict[str, Any] | None = None,
    topic: str = "table",
    view: Mapping[str, str] | None = None,
) -> Markup:
    """With `live`, table.js redraws it from `topic`, so a result costs the server nothing.

    `among` tells one table from others on its page: its `id`, `title` and sides `to_come`.
    """
    table = table | {"rows": notes.zoned(table["rows"])}
    drawn = render_template(
        "league/table.html",
        season=season,
        table=table,
        zones=notes.zones(table["rows"]),
        ties=list(notes.ties(table)),
        deciders=notes.DECIDERS,
        limit=limit,
        live=live,
        among=among,
        topic=topic,
        view=view or {},
        playing={each[side]: each for each in table["in_play"] for side in ("home", "away")},
    )
    return Markup(drawn)


def draw_groups(
    season: Season, table: Table, *, brief: bool = False, view: Mapping[str, str] | None = None
) -> Markup:
    """Each group, and then the best of the teams that just missed out."""
    parts = [
        (f"Group {group['name']}", _rows_of(table, group["name"]), group["to_come"])
        for group in table["groups"]
    ]
    if strays := _rows_of(table, None):
        parts.append(("No group", strays, []))
    best = table["best"]
    if best and not brief and len(parts) > 1 and any(row["played"] for row in best["rows"]):
        parts.append((f"Best of the teams in {ordinal(best['place'])} place", best["rows"], []))
    drawn, ties = [], []
    zones: dict[str, int] = {}
    for number, (title, rows, to_come) in enumerate(parts):
        its, across = table | {"rows": rows}, bool(best) and rows is best["rows"]
        among = {"id": number, "title": title, "to_come": to_come, "across": across}
        drawn.append(among | {"table": draw_table(season, its, live=False, among=among)})
        ties.append((title, list(notes.ties(its))))
        zones |= {name: n % 2 for n, (name, _) in enumerate(notes.zones(notes.zoned(rows)))}
    page = render_template(
        "league/groups.html",
        stage=next(each for each in season["stages"] if each["name"] == table["stage"]),
        table=table,
        groups=drawn,
        ties=[each for each in ties if each[1]],
        zones=zones,
        brief=brief,
        season=season,
        view=view or {},
    )
    return Markup(page)


def _rows_of(table: Table, group: str | None) -> list[dict[str, Any]]:
    return [row for row in table["rows"] if row["group"] == group]
