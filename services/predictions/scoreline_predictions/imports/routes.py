from flask import request

from scoreline_predictions.accounts.access import require_signed_in
from scoreline_predictions.accounts.models import Caller
from scoreline_predictions.imports.importing import import_file
from scoreline_predictions.imports.models import (
    AliasToForget,
    PicksImportOptions,
    PicksImportReport,
    PoolAliases,
)
from scoreline_predictions.organising.models import NewPool
from scoreline_predictions.pools.access import ORGANISER, require_organiser
from scoreline_predictions.pools.aliases import Aliases, read_aliases, save_aliases
from scoreline_predictions.pools.models import Pool
from scoreline_predictions.pools.store import read_pool
from scoreline_predictions.predictors.store import predictors_by_id
from scoreline_predictions.seasons.table import current_table
from scoreline_shared.problems import InvalidInput, NotFound
from scoreline_shared.storage.store import Store
from scoreline_shared.web.context import current_store
from scoreline_shared.web.routes import Access, Routes

routes = Routes()


def _require_organiser_or_founder() -> Caller:
    caller, pool = require_signed_in(), (request.view_args or {})["pool"]
    if read_pool(current_store(), pool, caller) or not request.args.get("season"):
        _managed_pool()
    return caller


def _managed_pool() -> Pool:
    try:
        return require_organiser()
    except NotFound as problem:
        raise NotFound("picks-file.no-pool", cause=problem.message) from None


@routes.post("/pools/<slug:pool>/imports", Access("organiser", _require_organiser_or_founder))
def import_picks(
    store: Store, caller: Caller, pool: str, query: PicksImportOptions, upload: bytes
) -> PicksImportReport:
    """Enter the picks of a sheet, a form or pasted text. Given `season`, makes a missing pool."""
    target: Pool | NewPool
    if query.season and not read_pool(store, pool, caller):
        target = NewPool(id=pool, season=query.season)
    else:
        target = _managed_pool()
    if query.season not in (None, target.season):
        raise InvalidInput.at(
            "season", "picks-file.other-season", pool=pool, season=target.season, given=query.season
        )
    return import_file(store, current_table(), target, caller, upload, query)


@routes.get("/pools/<slug:pool>/aliases", ORGANISER)
def list_pool_aliases(store: Store, pool: Pool) -> PoolAliases:
    """The names in sheets that the pool remembers."""
    return _described(store, pool, read_aliases(store, pool))


@routes.delete("/pools/<slug:pool>/aliases", ORGANISER)
def forget_pool_alias(store: Store, pool: Pool, query: AliasToForget) -> PoolAliases:
    """Forget what a name was said to mean. Picks that were imported under it stay."""
    before, names = read_aliases(store, pool), [query.name]
    after = before.without(teams=names) if query.of == "team" else before.without(players=names)
    if after == before:
        raise NotFound("picks-file.no-alias", name=query.name)
    save_aliases(store, pool, before, after)
    return _described(store, pool, after)


def _described(store: Store, pool: Pool, aliases: Aliases) -> PoolAliases:
    found = predictors_by_id(store, pool, filter(None, aliases.players.values()))
    names: dict[int | None, str | None] = {None: None, **{each.id: each.name for each in found}}
    players = {name: names[id_] for name, id_ in aliases.players.items() if id_ in names}
    return PoolAliases(teams=dict(aliases.teams), players=players)
