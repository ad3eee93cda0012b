"""Accounts that manage one season. They are bound to its uid, not to an id that can be reused."""

from scoreline_predictions import keys
from scoreline_predictions.accounts.models import Account, Secretaries, Secretary
from scoreline_predictions.accounts.store import no_account
from scoreline_shared.snapshot import SeasonVersion
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import Store

_SET_SECRETARY = Script("scoreline_predictions/accounts/set_secretary.lua")


def seasons_of(store: Store, account: Account) -> dict[str, str]:
    """Season ids by uid."""
    return dict(store.redis.hgetall(keys.AccountKeys(account.id).seasons))


def secretaries_of(store: Store, season: SeasonVersion) -> Secretaries:
    names = store.redis.hgetall(keys.secretaries(season.uid))
    ordered = sorted(names.items(), key=lambda each: each[1])
    return Secretaries(secretaries=[Secretary(id=id_, name=name) for id_, name in ordered])


def set_secretary(
    store: Store, season: SeasonVersion, account: Account, *, appointed: bool
) -> None:
    own = keys.AccountKeys(account.id)
    named = {
        "account": own.account,
        "seasons": own.seasons,
        "program_keys": own.program_keys,
        "secretaries": keys.secretaries(season.uid),
    }
    args = {"id": account.id, "season": season.id, "season_uid": season.uid, "appointed": appointed}
    store.run(_SET_SECRETARY, named, args, {"gone": no_account(account.name)})
