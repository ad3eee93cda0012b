"""The link from a season to the one before it."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from scoreline_shared.problems import InvalidInput, NotFound
from scoreline_shared.storage.store import Store
from scoreline_table.access import THE_OPERATOR
from scoreline_table.keys import SeasonKeys
from scoreline_table.records.changes import Changes
from scoreline_table.records.season import Outline, Season, SeasonLink
from scoreline_table.storage import encoding
from scoreline_table.storage.commit import amend
from scoreline_table.storage.seasons import read_all


def earlier_seasons(store: Store, season: Season) -> list[Season]:
    """The latest first. The chain ends at a season that is gone, or that has come up before."""
    chain = {season.uid: season}
    while (link := season.previous) and link.uid not in chain:
        found = _find(store, link.id)
        if found is None or found.uid != link.uid:
            break
        season = chain[link.uid] = found
    return list(chain.values())[1:]


def link_to(store: Store, season: Season, previous_id: str) -> SeasonLink:
    """Refuses a season that cannot come before this one."""
    if previous_id == season.id:
        raise InvalidInput.at("previous", "previous.itself")
    previous = _find(store, previous_id)
    if previous is None:
        raise InvalidInput.at("previous", "season.missing", season=previous_id)
    if _comes_after(store, previous, season):
        raise InvalidInput.at("previous", "previous.loop", season=season.name, later=previous.name)
    return previous.link


def may_follow(store: Store, season: Season, previous: Season) -> bool:
    """Whether the link can be made without asking anyone."""
    return season.awaits_previous and not _comes_after(store, previous, season)


def follow_unless_chosen(store: Store, season: Season, previous: Season) -> None:
    def plan(before: Outline) -> Changes:
        if before.season.uid != season.uid or not may_follow(store, before.season, previous):
            return Changes()
        return Changes(season=replace(before.season, previous=previous.link))

    with suppress(NotFound):
        amend(store, season.id, THE_OPERATOR, plan)


def drop_broken_links(store: Store) -> None:
    """After a deletion. It is a write, so that the version of a season changes with its answer."""
    for season, _ in read_all(store)[1]:
        if season.previous and not earlier_seasons(store, season):
            with suppress(NotFound):
                amend(store, season.id, THE_OPERATOR, partial(_unlinked, season.previous))


def _comes_after(store: Store, season: Season, other: Season) -> bool:
    """Or is the same."""
    return any(each.uid == other.uid for each in (season, *earlier_seasons(store, season)))


def _unlinked(gone: SeasonLink, before: Outline) -> Changes:
    if before.season.previous != gone:
        return Changes()
    return Changes(season=replace(before.season, previous=None, previous_chosen=False))


def _find(store: Store, season_id: str) -> Season | None:
    settings = store.redis.hget(SeasonKeys(season_id).season, "settings")
    return encoding.decode_season(settings) if settings else None
