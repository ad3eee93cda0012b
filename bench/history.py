"""Real seasons with a bookmaker's odds, as records for the model."""

import csv
from collections import Counter
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from scoreline_table.records.presets import preset
from scoreline_table.records.rules import Rules
from scoreline_table.records.season import Fixture, Records, Season, Team

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"

Chances = tuple[float, ...]


@dataclass(frozen=True)
class History:
    records: Records
    # By fixture id, with the bookmaker's margin shared out. A few matches have none.
    odds: dict[int, Chances]


def league(code: str, rules: Rules) -> list[History]:
    """Four seasons running."""
    return [_season(_rows(path), rules) for path in sorted(DATA.glob(f"history/{code}-*.csv"))]


def lone_season(name: str) -> History:
    return _season(_rows(DATA / "football-data-co-uk" / f"{name}.csv"), preset("premier-league"))


def norway() -> list[History]:
    """Its file has closing odds only, and play-offs against sides of the division below."""
    rows = _rows(DATA / "football-data-co-uk" / "NOR-all-seasons.csv")
    seasons = []
    for year in sorted({row["Season"] for row in rows}):
        names = {"HomeTeam": "Home", "AwayTeam": "Away", "FTHG": "HG", "FTAG": "AG"}
        names |= {f"B365{outcome}": f"AvgC{outcome}" for outcome in "HDA"}
        its = [
            row | {name: row[given].replace("Ham-Kam", "HamKam") for name, given in names.items()}
            for row in rows
            if row["Season"] == year and row["HG"]
        ]
        games = Counter(row[side] for row in its for side in ("Home", "Away"))
        in_league = [row for row in its if min(games[row["Home"]], games[row["Away"]]) > 4]
        seasons.append(_season(in_league, preset("premier-league")))
    return seasons


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", errors="replace") as lines:
        return [row for row in csv.DictReader(lines) if row["Date"]]


def _season(rows: list[dict[str, str]], rules: Rules) -> History:
    names = sorted({row[side] for row in rows for side in ("HomeTeam", "AwayTeam")})
    ids = {name: n for n, name in enumerate(names, 1)}
    fixtures, odds = {}, {}
    for n, row in enumerate(rows, 1):
        day, month, year = map(int, row["Date"].split("/"))
        fixtures[n] = Fixture(
            n,
            ids[row["HomeTeam"]],
            ids[row["AwayTeam"]],
            kickoff=date(2000 + year % 100, month, day),
            status="finished",
            home_score=int(row["FTHG"]),
            away_score=int(row["FTAG"]),
        )
        prices = [float(row[f"B365{outcome}"] or 0) for outcome in "HDA"]
        if all(prices):
            odds[n] = tuple(1 / price / sum(1 / each for each in prices) for price in prices)
    season = Season("league", "League", rules=rules)
    teams = {n: Team(n, name) for name, n in ids.items()}
    return History(Records(season, teams=teams, fixtures=fixtures), odds)
