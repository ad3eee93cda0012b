from scoreline_predictions.accounts.access import SIGNED_IN
from scoreline_predictions.accounts.models import Caller
from scoreline_predictions.accounts.program_keys import add_key, owner_id, revoke_key
from scoreline_predictions.players import program_keys
from scoreline_predictions.players.program_keys import MadeKey, NewKey, ProgramKeys
from scoreline_shared.storage.store import Store
from scoreline_shared.web.routes import Routes

routes = Routes()


@routes.get("/keys", SIGNED_IN)
def list_keys(store: Store, caller: Caller) -> ProgramKeys:
    """The caller's keys for programs, oldest first."""
    return ProgramKeys(keys=program_keys.list_keys(store, caller))


@routes.post("/keys", SIGNED_IN, status=201)
def make_key(store: Store, caller: Caller, body: NewKey) -> MadeKey:
    """A key that can only pick in one pool, or only enter one season's scores."""
    scope = program_keys.scope_for(store, caller, body)
    stored, key = add_key(store, owner_id(caller), body.name, scope)
    return MadeKey.of(stored, works=True, key=key)


@routes.delete("/keys/<slug:key>", SIGNED_IN)
def delete_key(store: Store, caller: Caller, key: str) -> None:
    revoke_key(store, owner_id(caller), key)
