"""Figures about many picks: how a fixture was picked, and who has yet to pick."""

from collections import Counter
from datetime import datetime
from itertools import islice

from pydantic import BaseModel

from scoreline_predictions.keys import bucket_of, tally_of
from scoreline_predictions.picks.models import FinalScore
from scoreline_predictions.picks.store import Score, moment, read_picks, unpicked_by
from scoreline_predictions.pools.calendar import current_round, fixtures_of_round
from scoreline_predictions.pools.locks import is_open_to_members, locks_at
from scoreline_predictions.pools.models import Kind, Pool, Predictor
from scoreline_predictions.pools.store import season_of
from scoreline_predictions.predictors.models import Cursor
from scoreline_predictions.predictors.store import predictors_after, predictors_by_id
from scoreline_predictions.seasons.models import FixtureCopy
from scoreline_shared.fields import Round
from scoreline_shared.problems import Forbidden
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import Keys, Store

_READ_TALLY = Script("scoreline_predictions/picks/read_tally.lua")

# A page looks this far for people who have not picked, and no further.
_BATCHES_SEARCHED = 4


class ScorelineCount(FinalScore):
    picks: int


class Tally(BaseModel):
    """How the pool picked a fixture. The most picked scoreline comes first."""

    picks: int
    home_wins: int
    draws: int
    away_wins: int
    scorelines: list[ScorelineCount]


class WaitingQuery(Cursor):
    round: Round | None = None


class Waiting(BaseModel):
    id: int
    predictor: str
    kind: Kind
    fixtures: list[int]


class WaitingList(BaseModel):
    """A page may be short, or empty, and still have a `next`."""

    round: int | None
    round_name: str | None
    open_fixtures: list[int]
    # When the first of those locks, and the season's time zone.
    next_lock: datetime | None
    timezone: str | None
    predictors: list[Waiting]
    next: int | None


def tally(store: Store, pool: Pool, fixture: FixtureCopy) -> Tally:
    if not fixture.shows_picks(pool.now):
        raise Forbidden("pick.secret", fixture=fixture.title)
    keys, uid = pool.keys, fixture.uid
    counts: Counter[Score] = Counter()
    for number in range((tally_of(bucket_of(pool.last_predictor)) or 0) + 1):
        untallied = [] if number else [keys.picks(uid, 0), keys.guest_picks(uid)]
        named: Keys = {"tally": keys.tally(uid, number), "picks": untallied}
        for first, second, count in store.run(_READ_TALLY, named):
            counts[fixture.turned((first, second))] += count
    # The Crowd's pick only repeats the others'.
    crowd = predictors_by_id(store, pool, filter(None, [pool.crowd]))
    for pick in filter(None, read_picks(store, pool, [(each, fixture) for each in crowd])):
        counts[pick.home_score, pick.away_score] -= 1
    ordered = sorted((+counts).items(), key=lambda each: (-each[1], each[0]))
    return Tally(
        picks=(+counts).total(),
        home_wins=sum(count for (home, away), count in ordered if home > away),
        draws=sum(count for (home, away), count in ordered if home == away),
        away_wins=sum(count for (home, away), count in ordered if home < away),
        scorelines=[ScorelineCount(home_score=h, away_score=a, picks=n) for (h, a), n in ordered],
    )


def yet_to_pick(store: Store, pool: Pool, query: WaitingQuery) -> WaitingList:
    """Who lacks a pick on the round's open fixtures. Guests change weekly, so they are left out."""
    season = season_of(store, pool)
    round_ = query.round or current_round(season, pool)
    fixtures = [
        fixture
        for fixture in (fixtures_of_round(season, round_) if round_ else season.fixtures)
        if is_open_to_members(fixture, pool.rules, pool.now)
    ]
    waiting: list[Waiting] = []
    reached = query.after if fixtures else pool.last_predictor
    for batch, last_id in islice(predictors_after(store, pool, reached), _BATCHES_SEARCHED):
        regulars = [
            each for each in batch if each.kind not in ("guest", "crowd") and not each.automatic
        ]
        waiting += _waiting(store, pool, regulars, fixtures)
        reached = last_id
        if len(waiting) > query.limit:
            reached = waiting[query.limit - 1].id
            break
    lock = min(filter(None, (locks_at(fixture, pool.rules) for fixture in fixtures)), default=None)
    return WaitingList(
        round=round_,
        round_name=season.details.round_names.get(round_ or 0),
        open_fixtures=[fixture.id for fixture in fixtures],
        next_lock=moment(lock) if lock else None,
        timezone=season.details.timezone,
        predictors=waiting[: query.limit],
        next=reached if reached < pool.last_predictor else None,
    )


def _waiting(
    store: Store, pool: Pool, predictors: list[Predictor], fixtures: list[FixtureCopy]
) -> list[Waiting]:
    missing = unpicked_by(store, pool, [each.id for each in predictors], fixtures)
    return [
        Waiting(id=each.id, predictor=each.name, kind=each.kind, fixtures=[f.id for f in lacking])
        for each in predictors
        if (lacking := missing.get(each.id))
    ]
