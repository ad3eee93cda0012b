"""A fixture's live score."""

from typing import Annotated

from pydantic import Field

from scoreline_shared.storage.store import Store
from scoreline_shared.web.routes import Routes
from scoreline_table.access import SCORER, Author
from scoreline_table.fixtures.answers import Answers
from scoreline_table.fixtures.models import FixtureAnswer, NewScore
from scoreline_table.fixtures.routes import FIXTURE
from scoreline_table.in_play.store import set_live
from scoreline_table.limits import MAX_MINUTE
from scoreline_table.records.live import Live

routes = Routes()


class NewLiveScore(NewScore):
    minute: Annotated[int, Field(strict=True, ge=0, le=MAX_MINUTE)] | None = None
    extra_time: NewScore | None = Field(default=None, description="The whole score, once it is on.")
    penalties: NewScore | None = None

    def to_store(self) -> Live:
        later = [
            (s.home_score, s.away_score) if s else None for s in (self.extra_time, self.penalties)
        ]
        return Live(self.home_score, self.away_score, self.minute, *later)


@routes.put(f"{FIXTURE}/live", SCORER, if_match=True)
def set_live_score(
    store: Store, caller: Author, season: str, fixture: int, body: NewLiveScore
) -> FixtureAnswer:
    """Give the score of a match in play. It is not a result, and a result clears it."""
    return Answers(set_live(store, season, fixture, body.to_store(), caller)).of(fixture)


@routes.delete(f"{FIXTURE}/live", SCORER, if_match=True)
def clear_live_score(store: Store, caller: Author, season: str, fixture: int) -> FixtureAnswer:
    return Answers(set_live(store, season, fixture, None, caller)).of(fixture)
