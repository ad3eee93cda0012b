"""Checks for a request that concerns several seasons."""

from collections.abc import Iterable

from flask import request

from scoreline_shared.problems import Forbidden, Unauthenticated
from scoreline_shared.web.context import current_store
from scoreline_shared.web.credentials import Grant, bearer_token, is_admin_token
from scoreline_shared.web.routes import Access
from scoreline_table.access import THE_OPERATOR, Author
from scoreline_table.records.leagues import leagues_in
from scoreline_table.records.season import Season
from scoreline_table.storage.seasons import read_all


def _grant() -> Grant | None:
    """None for the operator."""
    if is_admin_token(token := bearer_token()):
        return None
    if grant := Grant.read(token):
        return grant
    raise Unauthenticated("season.needs-token")


def require_secretary_of(seasons: Iterable[Season]) -> None:
    grant = _grant()
    for season in seasons:
        if grant and season.uid not in grant.season_uids:
            raise Forbidden("league.secretary-only", season=season.name)


def _require_league_secretary() -> Author:
    grant = _grant()
    if grant is None:
        return THE_OPERATOR
    leagues = leagues_in(season for season, _ in read_all(current_store())[1])
    league = leagues.get((request.view_args or {})["league"])
    for edition in league.editions if league else ():
        if all(season.uid in grant.season_uids for season in edition.core):
            return Author(grant.name, "secretary")
    raise Forbidden("league.not-secretary")


# The secretary of some edition of <slug:league>. The view checks the seasons that it touches.
LEAGUE_SECRETARY = Access("secretary", _require_league_secretary)
