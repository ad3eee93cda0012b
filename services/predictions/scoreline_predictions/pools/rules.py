"""The rules that a pool plays by. scoring/earnings.lua applies the points."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, Strict

from scoreline_predictions.limits import MAX_LOCK_MINUTES
from scoreline_shared.fields import Body, Round
from scoreline_shared.limits import MAX_PICK_POINTS, MAX_ROUND_MULTIPLIER
from scoreline_shared.messages import Fault

Tier = Annotated[int, Field(ge=0, le=MAX_PICK_POINTS)]
Ranking = Literal["points", "round_wins"]
# The score that picks are held against. It is never the shoot-out.
ResultAfter = Literal["full_time", "extra_time"]
Multiplier = Annotated[int, Field(ge=1, le=MAX_ROUND_MULTIPLIER)]
LockMinutes = Annotated[int, Field(ge=0, le=MAX_LOCK_MINUTES)]
RemindHours = Annotated[int, Field(ge=1, le=14 * 24)]


class Scoring(Body):
    """A pick earns the highest of the tiers that it meets."""

    exact: Tier
    goal_difference: Annotated[Tier, BeforeValidator(lambda tier: 0 if tier is None else tier)] = 0
    outcome: Tier


PRESETS = {
    "40/10": Scoring(exact=40, outcome=10),
    "3/1": Scoring(exact=3, outcome=1),
    "4/3/2": Scoring(exact=4, goal_difference=3, outcome=2),
}


def _expand_preset(given: Any) -> Any:
    if isinstance(given, str) and given not in PRESETS:
        raise Fault("pool.unknown-preset", presets=list(PRESETS))
    return PRESETS[given] if isinstance(given, str) else given


ScoringOrPreset = Annotated[
    Scoring, BeforeValidator(_expand_preset, json_schema_input_type=Scoring | str)
]


def _those_that_raise(multipliers: dict[int, int]) -> dict[int, int]:
    return {round_: times for round_, times in sorted(multipliers.items()) if times > 1}


# By round, how many times its points count. JSON has the rounds' numbers as text.
RoundMultipliers = Annotated[
    dict[Annotated[Round, Strict(False)], Multiplier], AfterValidator(_those_that_raise)
]


class Rules(BaseModel):
    scoring: ScoringOrPreset = PRESETS["40/10"]
    round_multipliers: RoundMultipliers = {}
    result_after: ResultAfter = "full_time"
    ranking: Ranking = "points"
    joker: bool = False
    first_round: Round = 1
    lock_minutes: LockMinutes = 0
    lock_round: bool = False
    show_public_picks: bool = False
    remind_hours: RemindHours | None = Field(24, description="Before the next lock. Null is never.")
    show_chances: bool = False

    def multiplier(self, round_: int | None) -> int:
        return self.round_multipliers.get(round_ or 0, 1)

    def differences(self, new: "Rules") -> dict[str, dict[str, Any]]:
        """Those that could change the outcome, as reminders cannot."""
        before, after = self.model_dump(exclude={"remind_hours"}), new.model_dump()
        return {n: {"old": before[n], "new": after[n]} for n in before if before[n] != after[n]}


RULES_THAT_SCORE = frozenset(
    {"scoring", "round_multipliers", "result_after", "ranking", "joker", "first_round"}
)
