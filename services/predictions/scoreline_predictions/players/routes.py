from scoreline_predictions.accounts import store as accounts
from scoreline_predictions.accounts.access import ACCOUNT, SIGNED_IN, caller_or_stranger
from scoreline_predictions.accounts.models import Account, Caller, Password, SignedIn, SignUp
from scoreline_predictions.accounts.preferences import (
    Preferences,
    read_preferences,
    set_preferences,
)
from scoreline_predictions.players import lifecycle
from scoreline_predictions.players.models import OPERATOR_ME, Me, MeQuery
from scoreline_predictions.players.overview import overview_of
from scoreline_predictions.pools.memberships import pools_of
from scoreline_shared.fields import Body
from scoreline_shared.storage.store import Store
from scoreline_shared.web.routes import ANYONE, Routes

routes = Routes()


class Confirmation(Body):
    password: Password


@routes.post("/accounts", ANYONE, status=201)
def sign_up(store: Store, body: SignUp) -> SignedIn:
    """Makes the account, joins the invite's pool, and signs in."""
    return lifecycle.sign_up(store, body, caller_or_stranger())


@routes.get("/me", SIGNED_IN)
def read_me(store: Store, caller: Caller, query: MeQuery) -> Me:
    if caller.account is None:
        return OPERATOR_ME
    pools = pools_of(store, caller.account)
    me = lifecycle.describe_account(store, caller.account, pools)
    me.overview = overview_of(store, pools) if query.overview else None
    return me


@routes.get("/me/settings", ACCOUNT)
def read_my_settings(store: Store, account: Account) -> Preferences:
    return read_preferences(store, account)


@routes.put("/me/settings", ACCOUNT)
def set_my_settings(store: Store, account: Account, body: Preferences) -> Preferences:
    """Only the fields that are given change."""
    set_preferences(store, account, body)
    return read_preferences(store, account)


@routes.get("/me/export", ACCOUNT)
def export_account(store: Store, account: Account) -> lifecycle.AccountExport:
    return lifecycle.export_account(store, account)


@routes.delete("/me", ACCOUNT)
def delete_account(store: Store, account: Account, body: Confirmation) -> None:
    """Deletes the account with its rows and picks in every pool."""
    accounts.confirm_password(store, account, body.password)
    lifecycle.close_account(store, account)
