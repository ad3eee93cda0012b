"""What signing up, exporting and deleting an account do across its pools."""

from pydantic import BaseModel

from scoreline_predictions.accounts import store as accounts
from scoreline_predictions.accounts.models import Account, Caller, SignedIn, SignUp
from scoreline_predictions.accounts.preferences import Preferences, read_preferences
from scoreline_predictions.accounts.secretaries import seasons_of
from scoreline_predictions.keys import ACCOUNT_NAMES
from scoreline_predictions.mail.addresses import read_address
from scoreline_predictions.mail.models import OwnEmail
from scoreline_predictions.organising.leaving import leave_pools
from scoreline_predictions.picks.models import PickedFixture
from scoreline_predictions.picks.views import picks_of
from scoreline_predictions.players.models import Me
from scoreline_predictions.players.program_keys import ProgramKey, list_keys
from scoreline_predictions.pools.aliases import read_aliases
from scoreline_predictions.pools.memberships import pools_of
from scoreline_predictions.pools.models import Pool
from scoreline_predictions.pools.store import season_of
from scoreline_predictions.predictors import invites
from scoreline_predictions.predictors.choices import has_consented
from scoreline_predictions.predictors.removed import let_back, removed_from
from scoreline_predictions.push.models import SubscriptionExport
from scoreline_predictions.push.subscriptions import export_subscriptions
from scoreline_predictions.questions.models import AnsweredQuestion
from scoreline_predictions.questions.views import list_questions
from scoreline_predictions.reminders.export import RemindersExport, export_reminders
from scoreline_shared.problems import Conflict, Forbidden, Problem
from scoreline_shared.storage.store import Store


class PoolExport(BaseModel):
    id: str
    name: str
    season: str
    organiser: bool
    starting_points: int
    organiser_may_pick: bool
    # The name that the row had before this account claimed it.
    claimed_from: str | None
    # What the organiser's sheets call this player.
    names_in_sheets: list[str]
    picks: list[PickedFixture]
    # The bonus questions that this account has answered.
    questions: list[AnsweredQuestion]


class AccountExport(BaseModel):
    name: str
    secretary_of: list[str]
    settings: Preferences
    reminders: RemindersExport
    mail: OwnEmail
    push_subscriptions: list[SubscriptionExport]
    pools: list[PoolExport]
    # The ids of the pools whose organisers have removed this account.
    removed_from: list[str]
    keys: list[ProgramKey]


def sign_up(store: Store, new: SignUp, caller: Caller) -> SignedIn:
    if new.invite is None:
        if not (caller.operator or accounts.sign_up_is_open(store)):
            raise Forbidden("account.needs-invite")
        return accounts.create_account(store, new.name, new.password)[1]
    invite = invites.check_invite(store, new.invite, Caller())
    invites.require_name_free(store, invite, new.name)
    with store.in_steps(near=ACCOUNT_NAMES):
        account, signed_in = accounts.create_account(store, new.name, new.password)
        try:
            invites.join(store, invite, account)
        except Problem as problem:
            # After a 5xx it may have joined all the same, and its owner can sign in and try again.
            if problem.status < 500:
                accounts.delete_account(store, account)
            raise
    return signed_in.model_copy(update={"pool": invite.pool.id})


def describe_account(store: Store, account: Account, pools: list[Pool]) -> Me:
    seasons = sorted(set(seasons_of(store, account).values()))
    ids = [pool.id for pool in pools]
    return Me(name=account.name, operator=False, secretary_of=seasons, pools=ids)


def export_account(store: Store, account: Account) -> AccountExport:
    pools = [
        PoolExport(
            id=pool.id,
            name=pool.name,
            season=pool.season,
            organiser=pool.manages,
            starting_points=pool.me.starting_points,
            organiser_may_pick=has_consented(store, pool, pool.me),
            claimed_from=pool.me.claimed_from,
            names_in_sheets=[
                name for name, id_ in read_aliases(store, pool).players.items() if id_ == pool.me.id
            ],
            picks=[
                pick
                for pick in picks_of(store, pool, pool.me, season_of(store, pool).fixtures)
                if pick.made_at or pick.void
            ],
            questions=[each for each in list_questions(store, pool).questions if each.answer],
        )
        for pool in pools_of(store, account)
        if pool.me
    ]
    seasons = sorted(seasons_of(store, account).values())
    settings = read_preferences(store, account)
    return AccountExport(
        name=account.name,
        secretary_of=seasons,
        settings=settings,
        push_subscriptions=export_subscriptions(store, account.id),
        reminders=export_reminders(store, account),
        mail=read_address(store, account),
        pools=pools,
        removed_from=removed_from(store, account),
        keys=list_keys(store, Caller(account)),
    )


def close_account(store: Store, account: Account) -> None:
    """The account goes last, so that a failure halfway can simply be tried again."""
    pools = pools_of(store, account)
    if shared := [pool.name for pool in pools if pool.manages and pool.size > 1]:
        raise Conflict("account.organises-pools", pools=shared)
    leave_pools(store, account, [pool.id for pool in pools])
    for pool_id in removed_from(store, account):
        let_back(store, pool_id, account.id)
    # A roll-over may have carried it into another pool meanwhile. A later one looks for itself.
    leave_pools(store, account, accounts.delete_account(store, account))
