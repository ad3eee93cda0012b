"""What is entered about a season. Everything else is derived from these."""

from scoreline_table.records.season.fixture import (
    NO_RESULT,
    NOBODY,
    OTHER,
    SIDES,
    Fixture,
    Score,
    Side,
    Source,
    Walkover,
    mirrored,
    new_uid,
)
from scoreline_table.records.season.outline import Outline, Records, fixtures_of
from scoreline_table.records.season.settings import Season, SeasonLink, TieOrder
from scoreline_table.records.season.team import Adjustment, Team, Withdrawal, points_by_team

__all__ = [
    "NOBODY",
    "NO_RESULT",
    "OTHER",
    "SIDES",
    "Adjustment",
    "Fixture",
    "Outline",
    "Records",
    "Score",
    "Season",
    "SeasonLink",
    "Side",
    "Source",
    "Team",
    "TieOrder",
    "Walkover",
    "Withdrawal",
    "fixtures_of",
    "mirrored",
    "new_uid",
    "points_by_team",
]
