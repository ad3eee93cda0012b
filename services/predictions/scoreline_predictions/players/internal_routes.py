"""What the gateway asks about other people's tokens."""

from pydantic import BaseModel, Field

from scoreline_predictions.accounts import tokens
from scoreline_predictions.accounts.models import Caller
from scoreline_predictions.accounts.program_keys import OPERATOR_ID, find_key, note_use
from scoreline_predictions.accounts.secretaries import seasons_of
from scoreline_predictions.accounts.store import account_by_id
from scoreline_predictions.pools.memberships import rows_of
from scoreline_predictions.pools.store import no_such_pool, read_pool
from scoreline_shared.problems import NotFound, Unauthenticated
from scoreline_shared.storage.store import Store
from scoreline_shared.web.credentials import is_admin_token
from scoreline_shared.web.routes import INTERNAL_PREFIX, OPERATOR, Routes

routes = Routes(INTERNAL_PREFIX)


class Token(BaseModel):
    token: str


class Identity(BaseModel):
    name: str
    season_uids: list[str]


class KeyIdentity(BaseModel):
    name: str
    # Null for the operator.
    owner: str | None
    season_uid: str


class Tokens(BaseModel):
    tokens: list[str | None] = Field(max_length=1_000)


class Readers(BaseModel):
    allowed: list[bool]


@routes.post("/identify", OPERATOR)
def identify(store: Store, body: Token) -> Identity:
    account = tokens.identify(store, body.token)
    if account is None:
        raise NotFound("account.dead-token")
    return Identity(name=account.name, season_uids=list(seasons_of(store, account)))


@routes.post("/identify-key", OPERATOR)
def identify_key(store: Store, body: Token) -> KeyIdentity:
    """A key to a season's scores, while its owner manages that season."""
    key = find_key(store, body.token)
    if key and key.season is None:
        raise Unauthenticated("key.not-here")
    owner = account_by_id(store, key.owner) if key else None
    if not key or not (key.uid in seasons_of(store, owner) if owner else key.owner == OPERATOR_ID):
        raise Unauthenticated("key.dead")
    note_use(store, key)
    return KeyIdentity(name=key.name, owner=owner.name if owner else None, season_uid=key.uid)


@routes.post("/pools/<slug:pool>/readers", OPERATOR)
def check_readers(store: Store, pool: str, body: Tokens) -> Readers:
    found = read_pool(store, pool, Caller())
    if found is None:
        raise no_such_pool(pool)
    if found.readable:
        return Readers(allowed=[True] * len(body.tokens))
    rows = rows_of(store, found, tokens.live_accounts(store, body.tokens))
    return Readers(
        allowed=[bool(row) or is_admin_token(t) for t, row in zip(body.tokens, rows, strict=True)]
    )
