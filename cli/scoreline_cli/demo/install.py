"""Enter the demo as any client would, but for its picks' dates. Nothing is ever overwritten."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from scoreline_cli.api import Api
from scoreline_cli.demo import league
from scoreline_cli.terminal import Refusal
from scoreline_shared.spreadsheet_text import Cell, csv_lines

_ID = "demo"
SEASON, _POOL = f"/seasons/{_ID}", f"/pools/{_ID}"
SEASON_NAME, _POOL_NAME = "Demo League", "Demo Predictions"
# The season has this name until the last step. It marks the demo as ours and as unfinished, so
# that a start which was interrupted is carried on by the next. Every step is safe to repeat.
UNFINISHED_NAME = "Demo League (being set up)"

# Takes the Unix time at which each round's picks were made.
DatePicks = Callable[[Mapping[int, int]], None]


def install_demo(api: Api, date_picks: DatePicks) -> None:
    season, pool = api.find(SEASON), api.find(_POOL)
    if season is None and pool is None:
        new_season = {"id": _ID, "name": UNFINISHED_NAME, "timezone": "UTC", "relegation": 3}
        api.send("POST", "/seasons", new_season)
    elif season is None or season["name"] != UNFINISHED_NAME:
        return

    fixtures = list(league.fixtures(datetime.now(UTC)))
    # Without dates nothing is locked, so the picks go in as they would have on the day.
    stored = api.get(f"{SEASON}/fixtures")["fixtures"]
    if not stored:
        draw = ((each.round, each.home, each.away) for each in fixtures)
        api.upload(f"{SEASON}/imports", _sheet("round,home,away", draw))
    _shorten_names(api)
    if pool is None:
        public = {"visibility": "public", "open_to_join": True}
        api.send("POST", "/pools", {"id": _ID, "season": _ID, "name": _POOL_NAME, **public})
    is_ours = pool is None or (pool["name"], pool["season"]) == (_POOL_NAME, _ID)
    if is_ours:
        begun = [fixture for fixture in fixtures if fixture.round <= league.ROUND_IN_PLAY]
        api.upload(f"{_POOL}/imports", _picks_sheet(begun), late=True)
        date_picks({each.round: int((each.kickoff - timedelta(1)).timestamp()) for each in begun})
        if all(each["kind"] != "crowd" for each in api.get(f"{_POOL}/predictors")["predictors"]):
            api.send("POST", f"{_POOL}/predictors", {"name": "The Crowd", "kind": "crowd"})
    if not any(fixture["kickoff"] for fixture in stored):
        api.upload(f"{SEASON}/imports", _fixtures_sheet(fixtures), timezone="UTC")
    if is_ours:
        _let_the_ai_pick(api)
    api.send("PATCH", SEASON, {"name": SEASON_NAME})


def _shorten_names(api: Api) -> None:
    for team in api.get(f"{SEASON}/teams")["teams"]:
        if team["short_name"] != (short := league.SHORT_NAMES.get(team["name"], team["name"])):
            api.send("PATCH", f"{SEASON}/teams/{team['id']}", {"short_name": short})


def _let_the_ai_pick(api: Api) -> None:
    """Not before the past rounds have their dates, or it would pick those too."""
    for each in api.get(f"{_POOL}/predictors")["predictors"]:
        if each["kind"] == "ai":
            api.send("PATCH", f"{_POOL}/predictors/{each['id']}", {"automatic": True})


def pick_dater(environment: Mapping[str, str], folder: Path | None = None) -> DatePicks:
    """Runs the predictions service's own program for it, where and as that service runs."""

    def date_picks(times: Mapping[int, int]) -> None:
        command = [sys.executable, "-m", "scoreline_predictions.demo"]
        done = subprocess.run(
            command,
            input=json.dumps(times),
            env=environment,
            cwd=folder,
            text=True,
            capture_output=True,
        )
        if done.returncode:
            raise Refusal(f"Its picks could not be dated. {done.stderr.strip()[-300:]}")

    return date_picks


def _fixtures_sheet(fixtures: Iterable[league.Fixture]) -> bytes:
    rows: list[Sequence[Cell]] = []
    for fixture in fixtures:
        score = fixture.score or (None, None)
        rows.append(
            [fixture.round, fixture.kickoff.isoformat(), fixture.home, fixture.away, *score]
        )
    return _sheet("round,kickoff,home,away,home_score,away_score", rows)


def _picks_sheet(fixtures: Iterable[league.Fixture]) -> bytes:
    rows = (
        (pick.predictor, pick.kind, fixture.round, fixture.home, fixture.away, *pick.score)
        for fixture in fixtures
        for pick in league.picks(fixture)
    )
    return _sheet("predictor,kind,round,home,away,home_score,away_score", rows)


def _sheet(header: str, rows: Iterable[Sequence[Cell]]) -> bytes:
    return "".join(csv_lines([header.split(","), *rows])).encode()
