"""The part of each screen that is the same for all who may see it.

It is read as someone who has no row, so `visible_picks` keeps every member's secret out of it.
"""

from collections.abc import Callable
from typing import Any

from scoreline_predictions.automatic.showing import chances_of, record_of
from scoreline_predictions.leaderboard.models import Leaderboard, LeaderboardQuery
from scoreline_predictions.leaderboard.rounds import ProgressQuery, read_progress, read_rounds
from scoreline_predictions.leaderboard.store import read_leaderboard
from scoreline_predictions.organising.models import PoolAnswer
from scoreline_predictions.picks import views
from scoreline_predictions.picks.models import GridQuery, PicksQuery
from scoreline_predictions.picks.own import open_before
from scoreline_predictions.picks.rules import is_in_play
from scoreline_predictions.picks.summaries import tally
from scoreline_predictions.pools.calendar import fixture_by_id
from scoreline_predictions.pools.models import GUESTS_ID, Pool
from scoreline_predictions.pools.store import season_of
from scoreline_predictions.predictors.models import PredictorAnswer
from scoreline_predictions.predictors.store import predictor_by_id
from scoreline_predictions.screens.models import Plan, Screen
from scoreline_shared.storage.store import Store

Shared = tuple[dict[str, Any], Plan]


def read_shared(store: Store, pool: Pool, screen: Screen) -> Shared:
    assert pool.me is None
    values, plan = _VIEWS[screen.view](store, pool, screen)
    return values | {"pool": PoolAnswer.of(pool)}, plan


def _picks(store: Store, pool: Pool, screen: Screen) -> Shared:
    season, rounds = season_of(store, pool), read_rounds(store, pool)
    chosen = screen.round or rounds.current or "none"
    number, fixtures = views.fixtures_asked_for(season, pool, chosen)
    earlier = open_before(season, pool, number)
    board = read_leaderboard(store, pool, LeaderboardQuery(limit=1, live=True))
    values = {
        "rounds": rounds,
        "chosen": chosen,
        "total": board.total,
        "live": board.live,
        "fixtures": views.unpicked(pool, season, fixtures),
        "earlier": views.unpicked(pool, season, earlier),
        "chances": chances_of(store, pool, fixtures),
    }
    return values, Plan(live=board.live, fixtures=[fixture.id for fixture in (*fixtures, *earlier)])


def _grid(store: Store, pool: Pool, screen: Screen) -> Shared:
    rounds = read_rounds(store, pool)
    chosen = _number(screen) or rounds.latest or rounds.current
    if chosen is None:
        return {"rounds": rounds, "chosen": None, "grid": None}, Plan()
    grid = views.round_grid(
        store, pool, chosen, GridQuery(offset=screen.offset, limit=screen.limit, live=True)
    )
    plan = Plan(round=chosen, live=grid.live, fixtures=[each.fixture for each in grid.fixtures])
    return {"rounds": rounds, "chosen": chosen, "grid": grid}, plan


def _leaderboard(store: Store, pool: Pool, screen: Screen) -> Shared:
    query = LeaderboardQuery(
        offset=screen.offset, limit=screen.limit, round=_number(screen), live=not screen.confirmed
    )
    board, progress = (
        read_leaderboard(store, pool, query),
        read_progress(store, pool, ProgressQuery()),
    )
    season = season_of(store, pool)
    in_play = [
        each
        for each in season.in_play
        if is_in_play(each, pool.rules) and query.round in (None, each.round)
    ]
    values = {
        "rounds": read_rounds(store, pool),
        "chosen": query.round,
        "matches": views.unpicked(pool, season, in_play),
        "board": board,
        "progress": progress,
    }
    return values, Plan(
        round=query.round,
        live=board.live,
        ranks=True,
        movement=board.latest_round is not None,
        bonus_points=bool(pool.questions) and query.round is None,
        history=progress.rounds,
    )


def _embed(store: Store, pool: Pool, screen: Screen) -> Shared:
    board = read_leaderboard(store, pool, LeaderboardQuery(limit=screen.limit))
    # No member has this id, so nothing personal is read.
    return {"rounds": read_rounds(store, pool), "chosen": None, "board": board}, Plan(
        only=GUESTS_ID
    )


def _fixture(store: Store, pool: Pool, screen: Screen) -> Shared:
    fixture = fixture_by_id(season_of(store, pool), screen.subject)
    found = views.fixture_picks(store, pool, fixture, screen)
    values = {"rounds": read_rounds(store, pool), "chosen": None, "found": found, "tally": None}
    if fixture.shows_picks(pool.now):
        return values | {"tally": tally(store, pool, fixture)}, Plan()
    return values, Plan(fixtures=[fixture.id])


def _predictor(store: Store, pool: Pool, screen: Screen) -> Shared:
    predictor, rounds = predictor_by_id(store, pool, screen.subject), read_rounds(store, pool)
    standing = _standing(store, pool, predictor.name)
    chosen = screen.round or rounds.latest or rounds.current or "none"
    # One guest has picks but no row, and Guests has a row but no picks.
    has_row = [row.id for row in standing.rows] == [predictor.id]
    picks, progress = [], None
    if not (has_row and predictor.kind == "guest"):
        picks = views.predictor_picks(store, pool, predictor, PicksQuery(round=chosen)).picks
    if has_row:
        progress = read_progress(store, pool, ProgressQuery(predictor=predictor.name))
    values = {
        "rounds": rounds,
        "chosen": chosen,
        "predictor": PredictorAnswer.of(predictor),
        "standing": standing,
        "record": record_of(store, pool, predictor) if predictor.automatic else None,
        "picks": picks,
        "progress": progress,
    }
    return values, Plan(fixtures=[pick.fixture for pick in picks], only=predictor.id)


def _standing(store: Store, pool: Pool, name: str) -> Leaderboard:
    return read_leaderboard(store, pool, LeaderboardQuery(around=name, limit=1))


def _number(screen: Screen) -> int | None:
    return None if screen.round == "none" else screen.round


_VIEWS: dict[str, Callable[[Store, Pool, Screen], Shared]] = {
    "picks": _picks,
    "grid": _grid,
    "leaderboard": _leaderboard,
    "fixture": _fixture,
    "predictor": _predictor,
    "embed": _embed,
}
