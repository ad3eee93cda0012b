"""Results as a grid, with a row for each home team and a column for each away team."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from scoreline_gateway.pages.league.rounds import Fixture, in_order
from scoreline_shared.names import name_key


@dataclass(frozen=True)
class Grid:
    title: str
    teams: list[dict[str, Any]]
    # By home and away team, in the order played.
    meetings: dict[tuple[str, str], list[Fixture]]


def grids_of(fixtures: list[Fixture], teams: list[dict[str, Any]]) -> list[Grid]:
    """One for each table or group."""
    tables: dict[str, dict[tuple[str, str], list[Fixture]]] = defaultdict(dict)
    for each in in_order(fixtures):
        if each["home"] and each["away"] and not (each["knockout"] or each["struck_out"]):
            title = ", ".join(
                filter(None, (each["stage"], each["group"] and f"Group {each['group']}"))
            )
            tables[title].setdefault((each["home"], each["away"]), []).append(each)
    by_name = {team["name"]: team for team in teams}
    return [
        Grid(title, [by_name[name] for name in _names(meetings) if name in by_name], meetings)
        for title, meetings in sorted(tables.items())
    ]


def _names(meetings: dict[tuple[str, str], list[Fixture]]) -> list[str]:
    return sorted({name for pair in meetings for name in pair}, key=name_key)
