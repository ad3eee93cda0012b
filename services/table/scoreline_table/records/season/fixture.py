"""A match: who plays, when and where, and what came of it."""

import secrets
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time
from typing import Any, Literal
from zoneinfo import ZoneInfo

from scoreline_shared.snapshot import Status
from scoreline_table.records.stages import Slot

Side = Literal["home", "away"]
# The side that won without playing, or "neither" for a double forfeit: a loss each.
Walkover = Literal["home", "away", "neither"]
Source = Literal["person", "import"]
# Home, then away.
Score = tuple[int, int]

SIDES: tuple[Side, Side] = ("home", "away")
OTHER: dict[Side, Side] = {"home": "away", "away": "home"}
# In place of a team's id, on a side that is not known yet.
NOBODY = 0
_UNDATED = datetime.max.replace(tzinfo=UTC)
NO_RESULT: dict[str, Any] = dict.fromkeys(
    ("home_score", "away_score", "walkover", "extra_time", "penalties", "through")
)


def mirrored(walkover: Walkover | None) -> Walkover | None:
    return OTHER[walkover] if walkover in SIDES else walkover


def new_uid() -> str:
    return secrets.token_hex(8)


@dataclass(frozen=True, slots=True)
class Fixture:
    id: int
    # Team ids. Only in a stage can one be NOBODY.
    home: int
    away: int
    uid: str = field(default_factory=new_uid)
    round: int | None = None
    # Whether an import worked the round out from dates, so that a real one may replace it.
    round_inferred: bool = False
    # An aware datetime, or a plain date where the time is not known.
    kickoff: datetime | date | None = None
    # Only where it is not the home team's ground. See Outline.venue_of.
    venue: str | None = None
    status: Status = "scheduled"
    home_score: int | None = None
    away_score: int | None = None
    # The winner of an awarded match that has no score.
    walkover: Walkover | None = None
    # Why it is postponed, awarded or the like. It goes when that does; see storage/fixture.lua.
    reason: str | None = None
    # How often it has changed as readers see it, and when last, in Unix seconds. Scripts set them.
    edits: int | None = field(default=None, compare=False)
    edited_at: int | None = field(default=None, compare=False)
    # Who last changed the status or the result, clearing it included.
    set_by: Source | None = None
    # The teams that it was made with, once they have changed. A commit sets them.
    first_home: int | None = None
    first_away: int | None = None
    # What the last import said of it. Only imports read this; see imports/versions.py.
    imported: str | None = None
    # What its captains have reported, while it has no result; see reports/rules.py.
    reports: str | None = None

    # The rest are only for a fixture in a stage.
    stage: str | None = None
    group: str | None = None
    # The competition's own number for the match.
    number: int | None = None
    # On a second leg: the id of the first. The two share their sides, reversed.
    first_leg: int | None = None
    # Where a side comes from. A recorded team wins over it.
    home_slot: Slot | None = None
    away_slot: Slot | None = None
    # Whether the team is recorded only because it played, and so goes when the result does.
    home_by_result: bool = False
    away_by_result: bool = False
    # The whole score after 120 minutes.
    extra_time: Score | None = None
    penalties: Score | None = None
    # Who goes through, where results leave the tie level.
    through: Side | None = None

    def __hash__(self) -> int:
        return hash(self.uid)

    def team(self, side: Side) -> int:
        return self.home if side == "home" else self.away

    def slot(self, side: Side) -> Slot | None:
        return self.home_slot if side == "home" else self.away_slot

    def by_result(self, side: Side) -> bool:
        return self.home_by_result if side == "home" else self.away_by_result

    def with_team(self, side: Side, team: int, *, by_result: bool = False) -> "Fixture":
        """It remembers the teams that it was made with."""
        if (team, by_result) == (self.team(side), self.by_result(side)):
            return self
        first_home, first_away = self.first_teams
        made = replace(self, first_home=first_home, first_away=first_away)
        if side == "home":
            return replace(made, home=team, home_by_result=by_result)
        return replace(made, away=team, away_by_result=by_result)

    @property
    def teams_known(self) -> bool:
        return self.home != NOBODY and self.away != NOBODY

    @property
    def first_teams(self) -> tuple[int, int]:
        if self.first_home is None or self.first_away is None:
            return self.home, self.away
        return self.first_home, self.first_away

    @property
    def pairing(self) -> tuple[str, bool]:
        """Names the two teams whichever is at home, and says if they are swapped. Picks need it."""
        if self.teams_known and {self.home, self.away} == set(self.first_teams):
            return "", self.home != self.first_teams[0]
        return f"{min(self.home, self.away)}-{max(self.home, self.away)}", self.home > self.away

    @property
    def kickoff_time_known(self) -> bool:
        return isinstance(self.kickoff, datetime)

    @property
    def has_result(self) -> bool:
        return self.status in ("finished", "awarded")

    @property
    def is_to_play(self) -> bool:
        return self.status in ("scheduled", "postponed")

    @property
    def score(self) -> Score | None:
        home, away = self.home_score, self.away_score
        return None if home is None or away is None else (home, away)

    @property
    def real_round(self) -> int | None:
        return None if self.round_inferred else self.round

    def starts_at(self, clock: ZoneInfo) -> datetime | None:
        """In UTC. A kickoff known only by its date is the start of that day."""
        if self.kickoff is None:
            return None
        if isinstance(self.kickoff, datetime):
            return self.kickoff.astimezone(UTC)
        return datetime.combine(self.kickoff, time(), clock).astimezone(UTC)

    def turn(self, clock: ZoneInfo) -> tuple[datetime, int, int]:
        """Sorts fixtures in the order played: by kickoff, then round, then id."""
        return self.starts_at(clock) or _UNDATED, self.round or 0, self.id

    def day(self, clock: ZoneInfo) -> date | None:
        if isinstance(self.kickoff, datetime):
            return self.kickoff.astimezone(clock).date()
        return self.kickoff
