"""The table and the fixtures as CSV."""

from typing import Any

from scoreline_shared.spreadsheet_text import csv_lines
from scoreline_table.fixtures.models import FixtureAnswer
from scoreline_table.records.season import SIDES, Records
from scoreline_table.records.sides import match_number
from scoreline_table.standings.models import Table

_TABLE_COLUMNS = (
    "position",
    "team",
    "played",
    "won",
    "drawn",
    "lost",
    "goals_for",
    "goals_against",
    "goal_difference",
    "adjustment",
    "points",
    "zone",
)
# Only in the sheet of a table that has them.
_RARE_COLUMNS = ("group", "halving", "points_per_game")
# The plain fixtures sheet that imports read.
FIXTURE_COLUMNS = (
    "round",
    "kickoff",
    "home",
    "away",
    "home_score",
    "away_score",
    "status",
    "walkover",
    "timezone",
)
# The column of each. In other sheets, "away goals" heads the away team's score.
STAGE_SETTINGS = {
    **{name: name for name in ("kind", "advance", "best", "legs", "decides")},
    "away_goals": "away_goals_rule",
}
# Only in the sheet of a season that has stages.
STAGE_COLUMNS = (
    "stage",
    "group",
    "number",
    "first_leg",
    *(f"{side}_{part}" for part in ("extra_time", "penalties") for side in SIDES),
    "through",
    *(f"{side}_{part}" for part in ("from", "named") for side in SIDES),
    "stage_number",
    *STAGE_SETTINGS.values(),
    "rules",
)
# Only while a withdrawal cancels matches. It tells them from those cancelled for good.
WITHDRAWN = "withdrawn"
# Only if a match has one.
VENUE = "venue"
FURTHER_COLUMNS = [
    (*stages, *withdrawn, *venue)
    for stages in ((), STAGE_COLUMNS)
    for withdrawn in ((), (WITHDRAWN,))
    for venue in ((), (VENUE,))
]


def table_csv(table: Table) -> str:
    used = (name for name in _RARE_COLUMNS if any(getattr(row, name) for row in table.rows))
    columns = (*_TABLE_COLUMNS, *used)
    rows = ([getattr(row, column) for column in columns] for row in table.rows)
    return "".join(csv_lines([columns, *rows]))


def fixtures_csv(records: Records, fixtures: list[FixtureAnswer]) -> str:
    """Times are UTC, but a kickoff known only by its date needs the season's zone."""
    columns = [*FIXTURE_COLUMNS, *(STAGE_COLUMNS if records.season.stages else ())]
    if any(fixture.withdrawal for fixture in fixtures):
        columns.append(WITHDRAWN)
    if any(fixture.venue for fixture in fixtures):
        columns.append(VENUE)
    rows: list[list[Any]] = []
    for fixture in fixtures:
        cells: dict[str, Any] = fixture.model_dump(mode="json") | {
            "timezone": records.season.clock.key,
            "rules": records.season.rules.preset,
            WITHDRAWN: fixture.withdrawal and fixture.withdrawal.team,
        }
        if not fixture.kickoff_time_known:
            cells["kickoff"] = cells["date"]
        if fixture.stage:
            cells |= _stage_cells(records, fixture, cells)
        else:
            cells |= {"home_named": None, "away_named": None}
        rows.append([cells.get(column) for column in columns])
    return "".join(csv_lines([columns, *rows]))


def _stage_cells(records: Records, fixture: FixtureAnswer, cells: dict[str, Any]) -> dict[str, Any]:
    place, stage = next(
        (n, stage)
        for n, stage in enumerate(records.season.stages, 1)
        if stage.name == fixture.stage
    )
    first_leg = records.fixtures.get(fixture.first_leg or 0)
    more: dict[str, Any] = {name: getattr(stage, name) or None for name in STAGE_SETTINGS}
    more |= {
        "away_goals_rule": "yes" if stage.away_goals else None,
        "stage_number": place,
        "number": match_number(records.fixtures[fixture.id]),
        "first_leg": first_leg and match_number(first_leg),
    }
    for side in SIDES:
        for part in ("extra_time", "penalties"):
            more[f"{side}_{part}"] = cells[part] and cells[part][f"{side}_score"]
        has_both = cells[side] and cells[f"{side}_from"]
        more[f"{side}_named"] = ("yes" if cells[f"{side}_named"] else "no") if has_both else None
    return more
