"""What a table's figures do not say: its zones, and why ties fell as they did.

table.js works out the same from a socket's rows.
"""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import Any

from scoreline_gateway.pages.base.wording import listed
from scoreline_shared.ordinals import ordinal

Row = dict[str, Any]

STEPS = {
    "goal_difference": "goal difference",
    "goals_for": "goals scored",
    "away_goals": "away goals",
    "wins": "wins",
    "away_wins": "away wins",
    "head_to_head_points": "head-to-head points",
    "head_to_head_goal_difference": "head-to-head goal difference",
    "head_to_head_goals_for": "head-to-head goals",
    "head_to_head_away_goals": "head-to-head away goals",
    "tie_order": "the league's ruling",
    "fewest_games": "fewest games played",
    "points_per_game": "points per game",
    "place_at_split": "place at the split",
    "opponents_points": "opponents' points",
    "opponents_goal_difference": "opponents' goal difference",
    "opponents_goals_for": "opponents' goals",
}
DECIDERS = STEPS | {
    "split": "the split",
    "half_point": "the half point rounded at the split",
    "bracket": "a tiebreak that results do not show, such as cards",
}


def zoned(rows: list[Row]) -> list[Row]:
    """Until a ball is kicked the order is only that of the team list, so zones mark nobody."""
    return rows if any(row["played"] for row in rows) else [row | {"zone": None} for row in rows]


def zones(rows: list[Row]) -> list[tuple[str, str]]:
    """Each zone's name and places, from the top."""
    found = []
    for name, group in groupby(enumerate(rows, 1), lambda each: each[1]["zone"]):
        places = [place for place, _ in group]
        if name:
            ends = dict.fromkeys((places[0], places[-1]))
            found.append((name, " to ".join(map(ordinal, ends))))
    return found


def ties(table: dict[str, Any]) -> Iterator[tuple[int, str]]:
    """The points of each group of teams that points did not place, and what did."""
    # Halving and averages put many teams out of points order, and one note explains them all.
    explained = any(row.get("halving") or row.get("points_per_game") for row in table["rows"])
    for points, group in groupby(table["rows"], itemgetter("points")):
        rows = list(group)
        needs_words = len(rows) > 1 or (rows[0]["decided_by"] and not explained)
        if needs_words and any(row["played"] for row in rows):
            tied = {row["team"] for row in rows}
            orders = [each for each in table["tie_orders"] if len(tied & {*each["teams"]}) > 1]
            parts = groupby(rows, partial(_cause, tie_orders=orders))
            said = (f"{listed([row['team'] for row in part])}: {cause}." for cause, part in parts)
            yield points, " ".join(said)


def _cause(row: Row, tie_orders: list[dict[str, Any]]) -> str:
    step = row["decided_by"]
    if step is None:
        return "still level"
    reasons = [order["reason"] for order in tie_orders if row["team"] in order["teams"]]
    reason = f" ({reasons[0]})" if step == "tie_order" and reasons else ""
    return f"by {DECIDERS.get(step, step)}{reason}"
