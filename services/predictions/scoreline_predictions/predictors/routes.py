from itertools import chain, islice

from flask import Response

from scoreline_predictions.accounts.access import ACCOUNT
from scoreline_predictions.accounts.models import Account, Caller
from scoreline_predictions.pools.access import MEMBER, ORGANISER, READER
from scoreline_predictions.pools.models import Pool
from scoreline_predictions.predictors import changes, choices, claims, invites, removed
from scoreline_predictions.predictors.models import (
    Cursor,
    Invitation,
    InviteAnswer,
    NewInvite,
    NewPredictor,
    PersonalInvites,
    PredictorAnswer,
    PredictorChange,
    PredictorList,
    PredictorQuery,
    Release,
)
from scoreline_predictions.predictors.store import (
    entered_place,
    entered_predictors,
    predictor_by_id,
    predictors_after,
)
from scoreline_predictions.tags import tag_of, tagged
from scoreline_shared.fields import Page
from scoreline_shared.storage.store import Store
from scoreline_shared.web.routes import ANYONE, Routes

routes = Routes()

PREDICTORS = "/pools/<slug:pool>/predictors"
PREDICTOR = f"{PREDICTORS}/<int:predictor>"


@routes.post("/invites/check", ANYONE)
def check_invite(store: Store, body: Invitation) -> InviteAnswer:
    """What an invite leads to, without using it."""
    invite = invites.check_invite(store, body.invite, Caller())
    pool, row = invite.pool, invite.row
    return InviteAnswer(
        pool=pool.id, pool_name=pool.name, season=pool.season, predictor=row.name if row else None
    )


@routes.post("/pools/<slug:pool>/members", ACCOUNT)
def join_pool(store: Store, account: Account, pool: str, body: Invitation) -> PredictorAnswer:
    invite = invites.check_invite(store, body.invite, Caller(account), only_for=pool)
    return PredictorAnswer.of(invites.join(store, invite, account))


@routes.patch("/pools/<slug:pool>/membership", MEMBER)
def change_membership(
    store: Store, pool: Pool, body: choices.MembershipChange
) -> choices.Membership:
    """Let the organiser enter your picks or withdraw that, or say that you are staying."""
    return choices.choose(store, pool, body)


@routes.get("/pools/<slug:pool>/consents", MEMBER)
def list_consents(store: Store, pool: Pool, query: Cursor) -> PredictorList:
    """The members who let the organiser enter their picks. A member sees only their own row."""
    return choices.consenting(store, pool, query)


@routes.get(PREDICTORS, READER)
def list_predictors(store: Store, pool: Pool, query: PredictorQuery) -> PredictorList:
    batches = (
        entered_predictors(store, pool, after=query.after)
        if query.entered
        else (batch for batch, _ in predictors_after(store, pool, query.after))
    )
    found = list(islice(chain.from_iterable(batches), query.limit + 1))
    page, cursor = found[: query.limit], None
    if len(found) > len(page):
        cursor = entered_place(page[-1]) if query.entered else page[-1].id
    return PredictorList(predictors=[PredictorAnswer.of(each) for each in page], next=cursor)


@routes.post(PREDICTORS, ORGANISER, status=201)
def add_predictor(store: Store, pool: Pool, body: NewPredictor) -> PredictorAnswer:
    """Someone whose picks the organiser enters, or an AI or Crowd that picks by itself."""
    return PredictorAnswer.of(changes.add_predictor(store, pool, body))


@routes.get(PREDICTOR, READER, answer=PredictorAnswer, conditional=True)
def read_predictor(store: Store, pool: Pool, predictor: int) -> Response:
    answer = PredictorAnswer.of(predictor_by_id(store, pool, predictor))
    return tagged(answer, tag_of(answer))


# Generated clients know it by this name, from when it did no more.
@routes.patch(PREDICTOR, ORGANISER, if_match=True)
def set_starting_points(
    store: Store, pool: Pool, predictor: int, body: PredictorChange
) -> PredictorAnswer:
    """Changes a predictor's starting points, name or kind, or whether an AI picks by itself."""
    return PredictorAnswer.of(changes.change_predictor(store, pool, predictor, body))


@routes.post(f"{PREDICTOR}/invite", ORGANISER)
def issue_personal_invite(store: Store, pool: Pool, predictor: int) -> NewInvite:
    """It hands this row to whoever uses it, once. Asking again gives the same invite."""
    found = predictor_by_id(store, pool, predictor)
    return NewInvite(invite=invites.issue_personal_invite(store, pool, found))


@routes.delete(f"{PREDICTOR}/invite", ORGANISER)
def end_personal_invite(store: Store, pool: Pool, predictor: int) -> None:
    invites.end_personal_invite(store, pool, predictor_by_id(store, pool, predictor))


@routes.get("/pools/<slug:pool>/invites", ORGANISER)
def list_personal_invites(store: Store, pool: Pool, query: Cursor) -> PersonalInvites:
    """Those that have been neither used nor ended."""
    return invites.personal_invites(store, pool, query)


@routes.post(f"{PREDICTOR}/release", ORGANISER)
def release_claim(store: Store, pool: Pool, predictor: int, body: Release) -> PredictorAnswer:
    """Takes the row back from the account that claimed it, which keeps the picks that it made."""
    return PredictorAnswer.of(claims.release_claim(store, pool, predictor, body.name))


@routes.get("/pools/<slug:pool>/removed", ORGANISER)
def list_removed_members(store: Store, pool: Pool, query: Page) -> removed.RemovedMembers:
    """Those who were removed and cannot join again, the latest first."""
    return removed.removed_members(store, pool, query)


@routes.delete("/pools/<slug:pool>/removed/<slug:account>", ORGANISER)
def let_member_back(store: Store, pool: Pool, account: str) -> None:
    """The account can join with an invite again."""
    removed.let_back(store, pool.id, account)
