from collections.abc import Callable
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError, WrapValidator, model_validator

from scoreline_predictions.leaderboard.models import LeaderboardRow
from scoreline_predictions.limits import MAX_GRID_ROWS, MAX_PICKS_SAVED_AT_ONCE
from scoreline_predictions.pools.models import Kind
from scoreline_predictions.scoring.points import Points
from scoreline_predictions.seasons.models import InPlay
from scoreline_shared.fields import Body, Goals, Name, Page, Round
from scoreline_shared.messages import Fault, MessageDocument

Outcome = Literal[
    "saved", "unchanged", "locked", "joker-locked", "no-joker", "guests-full", "unknown-fixture",
    "teams-changed", "teams-unknown", "changed", "no-pick", "joker-hidden",
]  # fmt: skip


class PickOptions(BaseModel):
    # Only an organiser may name a predictor, or pass the lock, which is then shown to members.
    predictor: Name | None = None
    late: bool = False
    # Also save in the caller's other pools on this season.
    all_pools: bool = False

    @model_validator(mode="after")
    def _own_picks_only(self) -> "PickOptions":
        if self.all_pools and (self.predictor or self.late):
            raise Fault("pick.all-pools-own-only")
        return self


class Scoreline(Body):
    home_score: Goals
    away_score: Goals
    # True moves the round's joker here, false takes it off, and null leaves it.
    joker: bool | None = None
    # The fixture's `sides` when the pick was made. It is not saved if they have changed since.
    sides: str | None = Field(default=None, max_length=40)


class NewPick(PickOptions, Scoreline):
    pass


class FixtureScoreline(Scoreline):
    fixture: int


class NewPicks(PickOptions, Body):
    picks: list[FixtureScoreline] = Field(max_length=MAX_PICKS_SAVED_AT_ONCE)


class Admission(Body):
    predictor: Name


class Saved(BaseModel):
    fixture: int
    outcome: Outcome
    # Why it was not saved.
    detail: str | None = None
    # With `all_pools`: the outcome in each other pool.
    other_pools: dict[str, Outcome] = {}


class SavedPick(Saved):
    predictor: str
    home_score: int
    away_score: int


class SavedPicks(BaseModel):
    picks: list[Saved]


class Pick(BaseModel):
    """`points` is null until the fixture has a result that counts."""

    fixture: int
    predictor: str
    kind: Kind
    home_score: int
    away_score: int
    joker: bool
    # The fixture was called off before it began, so the joker may be moved to another.
    joker_free: bool
    points: Points | None
    # What it would earn if the live score were the result.
    live_points: Points | None
    late: bool
    # Late because an organiser entered it so, and not because the kickoff was moved.
    passed_lock: bool = Field(False, exclude=True)
    # The organiser entered it before the lock, with the member's consent.
    by_organiser: bool
    # Why it earns nothing, whatever the result.
    void: MessageDocument | None
    # Why a later change to it does not count. The other fields give the pick that does.
    void_change: MessageDocument | None
    made_at: datetime


class FinalScore(BaseModel):
    home_score: int
    away_score: int


class Fixture(BaseModel):
    fixture: int
    round: int | None
    # Null if the round has only its number.
    round_name: str | None
    # How many times its points count.
    multiplier: int
    # A team's name or, until `teams_known`, perhaps where it will come from.
    home: str
    away: str
    teams_known: bool
    knockout: bool
    # A token that changes when the teams swap sides or one is replaced.
    sides: str
    kickoff: datetime | None
    kickoff_time_known: bool
    status: str
    # The score that this pool holds picks against: `full_time`, or perhaps `extra_time`.
    result: FinalScore | None
    full_time: FinalScore | None
    extra_time: FinalScore | None
    penalties: FinalScore | None
    # The team that goes through, on the match that settles a tie.
    winner: str | None
    # While it is in play: the score, and the part of it that would be the `result`.
    live: InPlay | None
    live_result: FinalScore | None
    locks_at: datetime | None
    shown: bool


class FixturePicks(BaseModel):
    """Before kickoff, `picks` holds only what the caller may see early."""

    fixture: Fixture
    picks: list[Pick]
    more: bool


class PickedFixture(Fixture):
    """A fixture with one predictor's pick: null where there is none, or it may not be seen."""

    open: bool
    home_score: int | None = None
    away_score: int | None = None
    joker: bool = False
    joker_free: bool = False
    points: Points | None = None
    live_points: Points | None = None
    late: bool = False
    by_organiser: bool = False
    # Without a pick: what became of the one that was made before a team was replaced.
    void: MessageDocument | None = None
    void_change: MessageDocument | None = None
    made_at: datetime | None = None


def _one_message(given: Any, validate: Callable[[Any], Any]) -> Any:
    """In place of one for each side of the union, under names that mean nothing to a caller."""
    try:
        return validate(given)
    except ValidationError:
        raise Fault("pick.not-a-round") from None


# `current` is the round that there is picking to do in; `none` gives fixtures without one.
RoundOfPicks = Annotated[Round | Literal["current", "none"], WrapValidator(_one_message)]


class PicksQuery(BaseModel):
    round: RoundOfPicks | None = None
    # Only open fixtures that have no pick yet.
    unpicked: bool = False


class PredictorPicks(BaseModel):
    predictor: str
    round: int | None
    # The store's clock, for counting down to `locks_at`.
    now: datetime
    picks: list[PickedFixture]


class GridQuery(Page):
    limit: int = Field(default=MAX_GRID_ROWS, ge=1, le=MAX_GRID_ROWS)
    around: Name | None = None
    live: bool = Field(False, description="Rank the rows as it stands.")


class GridRow(LeaderboardRow):
    """`picks` has a place for each fixture."""

    picks: list[Pick | None]


class GuestRow(BaseModel):
    predictor: str
    picks: list[Pick | None]


class Grid(BaseModel):
    round: int
    # Whether the rows' figures are provisional.
    live: bool
    now: datetime
    total: int
    offset: int
    fixtures: list[Fixture]
    rows: list[GridRow]
    guests: list[GuestRow]
