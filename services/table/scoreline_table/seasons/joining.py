"""Put a season into a league, move it within one, or take it out."""

from collections.abc import Sized
from dataclasses import replace
from datetime import UTC, datetime

from scoreline_shared.names import league_id
from scoreline_shared.problems import InvalidInput
from scoreline_shared.storage.store import Store
from scoreline_table.limits import MAX_SEASONS_OF_EDITION
from scoreline_table.records.changes import require_at_most
from scoreline_table.records.leagues import leagues_in
from scoreline_table.records.season import Season
from scoreline_table.seasons.secretaries import require_secretary_of
from scoreline_table.storage.seasons import read_all


def joined(store: Store, before: Season | None, wanted: Season) -> Season:
    """The season with its league and edition as the others spell them.

    This changes what other seasons' pages show, so the caller must manage those too.
    """
    if _place(wanted) != _place(before):
        wanted = _placed(store, before, wanted)
    elif before is None or wanted.previous == before.previous:
        return wanted
    for other, _ in read_all(store)[1] if wanted.league else ():
        linked = wanted.previous == other.link or other.previous == wanted.link
        if linked and wanted.is_alongside(other):
            field = "previous" if _place(wanted) == _place(before) else "edition"
            raise InvalidInput.at(field, "league.same-edition", other=other.name)
    return wanted


def _placed(store: Store, before: Season | None, wanted: Season) -> Season:
    leagues = leagues_in(season for season, _ in read_all(store)[1] if season.uid != wanted.uid)
    if before and before.league and (left := leagues.get(league_id(before.league))):
        require_secretary_of((left.edition(before.edition or "") or left.editions[-1]).core)
    if wanted.league is None:
        if before and before.league:
            return replace(wanted, edition=None, tier=None)
        raise InvalidInput.at("league", "league.needed")
    league = leagues.get(league_id(wanted.league))
    if league is None:
        return replace(wanted, edition=wanted.edition or str(datetime.now(UTC).year))
    latest = league.editions[-1]
    edition = league.edition(wanted.edition) if wanted.edition else latest
    require_secretary_of((edition or latest).core)
    if edition is None:
        return replace(wanted, league=league.name)
    require_room(edition.seasons, 1)
    return replace(wanted, league=edition.league, edition=edition.label)


def require_room(seasons: Sized, more: int) -> None:
    require_at_most(len(seasons) + more, "league.max-seasons", limit=MAX_SEASONS_OF_EDITION)


def _place(season: Season | None) -> tuple[str | None, str | None, int | None]:
    return (season.league, season.edition, season.tier) if season else (None, None, None)
