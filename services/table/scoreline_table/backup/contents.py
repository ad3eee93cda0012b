"""The table store's keys as a backup sees them. Each season is read at one instant."""

from collections.abc import Iterator
from functools import partial

from scoreline_shared.backup.contents import Contents, kinds
from scoreline_shared.backup.entries import Entry, read_together
from scoreline_shared.repair.reports import Step
from scoreline_shared.storage.store import Store
from scoreline_table.feeds.schedule import add_missing
from scoreline_table.keys import (
    FEED_LEASES,
    FEED_SERVERS,
    FEEDS_DUE,
    OPERATOR_SESSIONS,
    SEASONS,
    SEASONS_IN_PLAY,
    SeasonKeys,
)
from scoreline_table.repair.replay import replay
from scoreline_table.storage import index
from scoreline_table.storage.seasons import Stale, id_ranges, retrying


def _export(store: Store) -> Iterator[Entry]:
    for season_id in index.season_ids(store):
        yield from retrying(partial(_read_season, store, SeasonKeys(season_id)))


def _read_season(store: Store, keys: SeasonKeys) -> list[Entry]:
    _, fixtures = id_ranges(store, keys)
    entries = list(read_together(store, keys.records(fixtures)))
    if not entries:  # Deleted since it was listed.
        return []
    season = entries[0].value
    if int(season["last_fixture"]) > len(fixtures):
        raise Stale
    return [Entry("hash", SEASONS, {season["uid"]: keys.id}), *entries]


def _recompute(store: Store) -> Iterator[Step]:
    yield from replay(store, season=None, repair=True)
    add_missing(store)


CONTENTS = Contents(
    records=kinds(
        SEASONS,
        "season:{*}",
        "season:{*}:teams",
        "season:{*}:adjustments",
        "season:{*}:log",
        "season:{*}:feed",
        "season:{*}:captains",
        "season:{*}:fixture:*",
        "season:{*}:fixture:*:history",
    ),
    left_out=kinds(
        OPERATOR_SESSIONS,
        SEASONS_IN_PLAY,
        FEEDS_DUE,
        FEED_LEASES,
        FEED_SERVERS,
        "season:{*}:live",
        "season:{*}:listed-live",
        "season:{*}:feed-secret",
        "season:{*}:feed-progress",
        "season:{*}:forecast:*",
        "season:{*}:version",
        "season:{*}:changed",
        "season:{*}:table",
        "season:{*}:fixture-counts",
        "season:{*}:team:*:stats",
        "season:{*}:fixture:*:applied",
    ),
    roots=[SEASONS],
    ids=index.season_ids,
    export=_export,
    recompute=_recompute,
)
