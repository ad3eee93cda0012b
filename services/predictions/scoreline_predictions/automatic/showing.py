"""What a pool's screens show of the model: a match's chances, and the AI's record."""

from collections.abc import Sequence

from pydantic import BaseModel

from scoreline_predictions import keys
from scoreline_predictions.automatic.choosing import goals_of
from scoreline_predictions.picks.views import visible_picks
from scoreline_predictions.pools.models import Pool, Predictor
from scoreline_predictions.pools.store import season_of
from scoreline_predictions.seasons.models import FixtureCopy
from scoreline_shared.expected_goals import ExpectedGoals, outcome_chances
from scoreline_shared.storage.store import Store


class Record(BaseModel):
    """Of the picks that have been scored."""

    picks: int
    points: float


def chances_of(
    store: Store, pool: Pool, fixtures: Sequence[FixtureCopy]
) -> dict[str, tuple[float, float, float]]:
    """By the fixture's id: a home win, a draw and an away win, where the pool shows them."""
    stored = pool.rules.show_chances and store.redis.get(keys.expected_goals(pool.season_uid))
    known = goals_of(fixtures, ExpectedGoals.model_validate_json(stored)) if stored else {}
    return {
        str(fixture.id): outcome_chances(match.home_goals, match.away_goals)
        for fixture, match in known.items()
        if match.informed
    }


def record_of(store: Store, pool: Pool, predictor: Predictor) -> Record:
    played = [each for each in season_of(store, pool).fixtures if each.status == "finished"]
    [picks] = visible_picks(store, pool, [predictor], played)
    points = [pick.points for pick in picks if pick and pick.points is not None]
    return Record(picks=len(points), points=sum(points))
