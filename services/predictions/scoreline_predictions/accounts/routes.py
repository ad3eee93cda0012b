from scoreline_predictions.accounts import models, secretaries, tokens
from scoreline_predictions.accounts import store as accounts
from scoreline_predictions.accounts.access import ACCOUNT, OPERATOR
from scoreline_predictions.seasons.table import current_table
from scoreline_shared.problems import NotFound
from scoreline_shared.storage.store import Store
from scoreline_shared.web.credentials import bearer_token
from scoreline_shared.web.routes import ANYONE, Routes

routes = Routes()

SECRETARIES = "/seasons/<slug:season>/secretaries"


@routes.post("/tokens", ANYONE)
def sign_in(store: Store, body: models.SignIn) -> models.SignedIn:
    return accounts.sign_in(store, body.name, body.password, body.device)


@routes.delete("/tokens/current", ACCOUNT)
def sign_out(store: Store, account: models.Account) -> None:
    tokens.sign_out(store, account, bearer_token() or "")


@routes.put("/me/password", ACCOUNT)
def change_password(
    store: Store, account: models.Account, body: models.PasswordChange
) -> models.SignedIn:
    """Ends every token of the account, and answers with a new one."""
    return accounts.change_password(store, account, body.password, body.new_password)


@routes.post("/password-resets", OPERATOR, status=201)
def issue_reset(store: Store, body: models.AccountName) -> models.Reset:
    """A code that sets the account's password once."""
    return accounts.issue_reset(store, accounts.named_account(store, body.name))


@routes.post("/password-resets/check", ANYONE)
def check_reset(store: Store, body: models.ResetCode) -> models.ResetAccount:
    """Whose password the code would set. It does not use the code up."""
    account, _ = accounts.account_to_reset(store, body.reset)
    return models.ResetAccount(name=account.name)


@routes.post("/passwords", ANYONE)
def reset_password(store: Store, body: models.PasswordReset) -> models.SignedIn:
    return accounts.reset_password(store, body.reset, body.password)


@routes.get("/sign-up", ANYONE)
def read_sign_up(store: Store) -> models.SignUpSetting:
    return models.SignUpSetting(open=accounts.sign_up_is_open(store))


@routes.put("/sign-up", OPERATOR)
def set_sign_up(store: Store, body: models.SignUpSetting) -> models.SignUpSetting:
    accounts.set_sign_up(store, is_open=body.open)
    return body


@routes.get(SECRETARIES, OPERATOR)
def list_secretaries(store: Store, season: str) -> models.Secretaries:
    return secretaries.secretaries_of(store, current_table().season_in_path(season))


@routes.post(SECRETARIES, OPERATOR)
def appoint_secretary(store: Store, season: str, body: models.AccountName) -> models.Secretaries:
    """The account may then manage this season, and no other."""
    found = current_table().season_in_path(season)
    account = accounts.named_account(store, body.name)
    secretaries.set_secretary(store, found, account, appointed=True)
    return secretaries.secretaries_of(store, found)


@routes.delete(f"{SECRETARIES}/<slug:secretary>", OPERATOR)
def dismiss_secretary(store: Store, season: str, secretary: str) -> None:
    found = current_table().season_in_path(season)
    account = accounts.account_by_id(store, secretary)
    if account is None:
        raise NotFound("account.missing")
    secretaries.set_secretary(store, found, account, appointed=False)
