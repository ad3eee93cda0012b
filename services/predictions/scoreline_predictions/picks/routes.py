from flask import Response

from scoreline_predictions.downloads import csv_download
from scoreline_predictions.looks import look_again_at_player
from scoreline_predictions.picks import admitting, changing, models, own, saving, summaries, views
from scoreline_predictions.picks.saving import PickRequest
from scoreline_predictions.picks.summaries import Tally, WaitingList, WaitingQuery
from scoreline_predictions.pools.access import MEMBER, ORGANISER, PICKER, READER
from scoreline_predictions.pools.calendar import fixture_by_id
from scoreline_predictions.pools.models import Pool, Predictor
from scoreline_predictions.pools.store import season_of
from scoreline_predictions.predictors.store import predictor_by_id
from scoreline_shared.fields import Page
from scoreline_shared.problems import Forbidden
from scoreline_shared.storage.store import Store
from scoreline_shared.web.routes import Routes

routes = Routes()

POOL = "/pools/<slug:pool>"


@routes.put(f"{POOL}/picks/<int:fixture>", PICKER)
def save_pick(store: Store, pool: Pool, fixture: int, body: models.NewPick) -> models.SavedPick:
    requests = [PickRequest(fixture, (body.home_score, body.away_score), body.joker, body.sides)]
    predictor, [saved] = saving.save_picks(store, pool, requests, body, alone=True)
    return models.SavedPick(
        **vars(saved),
        predictor=predictor.name,
        home_score=body.home_score,
        away_score=body.away_score,
    )


@routes.patch(f"{POOL}/picks/<int:fixture>", PICKER)
def change_pick(
    store: Store, pool: Pool, fixture: int, body: changing.PickChange
) -> changing.ChangedPick:
    """Change the score or the joker of the caller's own pick, and leave the other."""
    return changing.change_pick(store, pool, _me(pool), fixture, body)


@routes.post(f"{POOL}/picks/copies", MEMBER)
def copy_picks(store: Store, pool: Pool, body: changing.RoundToCopy) -> changing.Copied:
    """Save the caller's scores of one round in its other pools on this season."""
    return changing.copy_round(store, pool, _me(pool), body)


@routes.delete(f"{POOL}/picks/<int:fixture>", PICKER)
def clear_pick(store: Store, pool: Pool, fixture: int, query: models.PickOptions) -> None:
    saving.save_picks(store, pool, [PickRequest(fixture, None)], query, alone=True)
    if pool.my_account:
        look_again_at_player(store, pool.my_account.id)


@routes.put(f"{POOL}/picks", PICKER)
def save_picks(store: Store, pool: Pool, body: models.NewPicks) -> models.SavedPicks:
    """Each pick has its own outcome: one that is locked does not stop the others."""
    requests = [
        PickRequest(p.fixture, (p.home_score, p.away_score), p.joker, p.sides) for p in body.picks
    ]
    _, saved = saving.save_picks(store, pool, requests, body, alone=False)
    return models.SavedPicks(picks=saved)


@routes.post(f"{POOL}/picks/<int:fixture>/admit", ORGANISER)
def admit_pick(store: Store, pool: Pool, fixture: int, body: models.Admission) -> models.Pick:
    """Let a member's pick count although it proved to be made after kickoff. It is logged."""
    return admitting.admit_pick(store, pool, body.predictor, fixture)


@routes.get(f"{POOL}/picks", PICKER)
def read_my_picks(store: Store, pool: Pool, query: own.OwnPicksQuery) -> own.OwnPicks:
    """Every fixture, or a round's, with the caller's pick and when it locks."""
    return own.own_picks(store, pool, _me(pool), query)


@routes.get(f"{POOL}/predictors/<int:predictor>/picks", READER)
def read_predictor_picks(
    store: Store, pool: Pool, predictor: int, query: models.PicksQuery
) -> models.PredictorPicks:
    return views.predictor_picks(store, pool, predictor_by_id(store, pool, predictor), query)


@routes.get(f"{POOL}/picks/<int:fixture>", READER)
def read_fixture_picks(store: Store, pool: Pool, fixture: int, query: Page) -> models.FixturePicks:
    return views.fixture_picks(store, pool, fixture_by_id(season_of(store, pool), fixture), query)


@routes.get(f"{POOL}/picks/<int:fixture>/tally", READER)
def read_tally(store: Store, pool: Pool, fixture: int) -> Tally:
    """How the pool picked a fixture, from its kickoff."""
    return summaries.tally(store, pool, fixture_by_id(season_of(store, pool), fixture))


@routes.get(f"{POOL}/rounds/<int:number>/picks", READER)
def read_round_picks(store: Store, pool: Pool, number: int, query: models.GridQuery) -> models.Grid:
    return views.round_grid(store, pool, number, query)


@routes.get(f"{POOL}/yet-to-pick", ORGANISER)
def read_yet_to_pick(store: Store, pool: Pool, query: WaitingQuery) -> WaitingList:
    return summaries.yet_to_pick(store, pool, query)


@routes.get(f"{POOL}/picks.csv", READER, answer="text/csv")
def export_picks(store: Store, pool: Pool) -> Response:
    """Every pick that the caller may see, as a sheet that can be imported again."""
    return csv_download(f"{pool.id}-picks", views.picks_sheet(store, pool))


def _me(pool: Pool) -> Predictor:
    if pool.me is None:
        raise Forbidden("pick.operator-has-none")
    return pool.me
