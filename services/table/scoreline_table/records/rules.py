"""A league's rules, as data."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from scoreline_shared.fields import Name
from scoreline_shared.limits import MAX_FIXTURES_OF_TEAM, MAX_RESULT_POINTS, MAX_TEAMS
from scoreline_shared.messages import Fault
from scoreline_table.limits import MAX_MEETINGS, MAX_ZONES

RELEGATION = "relegation"

Step = Literal[
    "goal_difference",
    "goals_for",
    "away_goals",
    "wins",
    "away_wins",
    "head_to_head_points",
    "head_to_head_goal_difference",
    "head_to_head_goals_for",
    "head_to_head_away_goals",
    "tie_order",
    "fewest_games",
    "points_per_game",
    "place_at_split",
    "opponents_points",
    "opponents_goal_difference",
    "opponents_goals_for",
]

_ResultPoints = Annotated[int, Field(ge=0, le=MAX_RESULT_POINTS, strict=True)]
_Place = Annotated[int, Field(ge=-MAX_TEAMS, le=MAX_TEAMS, strict=True)]
_GroupSize = Annotated[int, Field(ge=1, lt=MAX_TEAMS, strict=True)]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Points(_Part):
    win: _ResultPoints = 3
    draw: _ResultPoints = 1
    loss: _ResultPoints = 0


class Zone(_Part):
    """The places from `first` to `last`. 1 is the top; -1 is the bottom."""

    name: Name
    first: _Place
    last: _Place

    @model_validator(mode="after")
    def _check_places(self) -> Self:
        if self.first * self.last <= 0 or self.first > self.last:
            raise Fault("season-rules.zone-upwards")
        return self

    def holds(self, place: int, teams: int) -> bool:
        return self.first <= (place if self.first > 0 else place - teams - 1) <= self.last


class Split(_Part):
    """Once all have played `after_games`, the `top` teams of that moment stay above the rest."""

    after_games: int = Field(ge=1, le=MAX_FIXTURES_OF_TEAM, strict=True)
    top: _GroupSize
    middle: tuple[_GroupSize, ...] = Field(
        default=(),
        max_length=MAX_ZONES,
        description="The sizes of any groups between the top and the rest.",
    )
    halve: Literal["down", "up"] | None = Field(
        default=None, description="Halve the points at the split, and round them this way."
    )
    halved_groups: _GroupSize | None = Field(
        default=None, description="How many groups, from the top, are halved. Null is all."
    )

    @model_validator(mode="after")
    def _check_halving(self) -> Self:
        if self.halved_groups and not self.halve:
            raise Fault("season-rules.halved-how")
        if self.halved_groups and self.halved_groups > (groups := len(self.middle) + 2):
            raise Fault("season-rules.halved-too-many", groups=groups)
        return self

    def sizes(self, teams: int) -> list[int]:
        """Of each group that a league of so many teams has, from the top."""
        sizes: list[int] = []
        for size in (self.top, *self.middle, teams):
            sizes.append(min(size, teams - sum(sizes)))
        return [size for size in sizes if size]

    def halves(self, group: int) -> bool:
        """1 is the top group."""
        return self.halve is not None and group <= (self.halved_groups or group)


class Rules(_Part):
    preset: str | None = Field(default=None, description="The preset that these started from.")
    points: Points = Points()
    steps: tuple[Step, ...] = Field(
        default=("goal_difference", "goals_for"), description="Tiebreaks after points, in order."
    )
    head_to_head_again: Literal["after_all", "after_each"] | None = Field(
        default=None,
        description="When teams still level start again, on the matches among them alone: after "
        "all the head-to-head steps, or after each step that parts some of those tied.",
    )
    zones: tuple[Zone, ...] = Field(default=(), max_length=MAX_ZONES)
    meetings: int = Field(
        default=2,
        ge=1,
        le=MAX_MEETINGS,
        strict=True,
        description="How often each pair meets, before any split.",
    )
    split: Split | None = None

    @model_validator(mode="after")
    def _check_steps(self) -> Self:
        # A play-off may come before the other steps, and the drawing of lots after them.
        steps = self.steps[:-1] if self.steps[-1:] == ("tie_order",) else self.steps
        if len(set(steps)) < len(steps):
            raise Fault("season-rules.step-twice")
        return self

    @property
    def meetings_after_split(self) -> int:
        """How often each pair of one group meets again."""
        return 1 if self.meetings > 2 else 2

    def games_after_split(self, teams: int) -> list[int]:
        """For a team of each group."""
        sizes = self.split.sizes(teams) if self.split else []
        return [(size - 1) * self.meetings_after_split for size in sizes]
