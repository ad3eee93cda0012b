"""Read who changed what. The scripts that make a change write it down; see storage/fixture.lua."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from operator import itemgetter

from scoreline_shared.storage.store import Store
from scoreline_table.bracket.filling import fill
from scoreline_table.fixtures.editing import find_fixture
from scoreline_table.keys import SeasonKeys
from scoreline_table.records.log import Entry
from scoreline_table.records.season import Fixture, Records
from scoreline_table.records.sides import side_names
from scoreline_table.storage.seasons import read_records


def read_entries(store: Store, season_id: str, fixture_id: int | None) -> list[Entry]:
    """The changes to one fixture, or with None to anything in the season. Newest first."""
    records, keys = fill(read_records(store, season_id)).records, SeasonKeys(season_id)
    if fixture_id is None:
        fixtures, log = list(records.fixtures.values()), store.redis.lrange(keys.log, 0, -1)
    else:
        fixtures, log = [find_fixture(records, fixture_id)], []
    pipeline = store.redis.pipeline(transaction=False)
    for fixture in fixtures:
        pipeline.lrange(keys.history(fixture.id), 0, -1)
    entries = [_decoded(text) for text in log]
    for fixture, texts in zip(fixtures, pipeline.execute(), strict=True):
        entries += _of_fixture(records, fixture, texts)
    return sorted(entries, key=itemgetter("at"), reverse=True)


def _decoded(text: str) -> Entry:
    entry: Entry = json.loads(text)
    return entry | {"at": datetime.fromtimestamp(entry["at"] / 1000, UTC)}


def _of_fixture(records: Records, fixture: Fixture, newest_first: list[str]) -> Iterator[Entry]:
    """Each with the teams that the fixture had then."""
    home, away = side_names(fixture, records)
    for entry in map(_decoded, newest_first):
        home, away = entry.get("teams") or (home, away)
        yield {"kind": "fixture"} | entry | {"fixture": fixture.id, "home": home, "away": away}
        home, away = entry.get("teams_before") or (home, away)
