"""Read seasons, each in one atomic step, and delete them."""

import hashlib
import json
import random
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from scoreline_shared.problems import Changed, Conflict, NotFound, Problem
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import Store
from scoreline_table.keys import SeasonKeys
from scoreline_table.limits import FIXTURES_KEPT_IN_MEMORY, SEASONS_KEPT_IN_MEMORY
from scoreline_table.records.season import Fixture, Outline, Records, Season, new_uid
from scoreline_table.storage import encoding, index

T = TypeVar("T")

_READ = Script("scoreline_table/storage/read.lua")
_SINCE = Script("scoreline_table/storage/since.lua")
_DELETE = Script("scoreline_table/storage/delete.lua")

_ATTEMPTS = 40
_LONGEST_PAUSE_SECONDS = 0.05
# A read takes keys for ids not given out yet, so that it survives what is added meanwhile.
_SPARE_IDS = 32

# The records that this process last read of each season, the least recent first.
_last_read: dict[str, Records] = {}
_keeping = threading.Lock()


class Stale(Conflict):
    """The season changed between a read and the script that relied on it. Nothing was written."""

    kind, title = "busy", "Season busy"

    def __init__(self) -> None:
        super().__init__("season.busy")


def retrying(attempt: Callable[[], T]) -> T:
    """Call `attempt`, which reads and then writes, again for as long as it is Stale."""
    for _ in range(_ATTEMPTS - 1):
        try:
            return attempt()
        except Stale:
            time.sleep(random.uniform(0, _LONGEST_PAUSE_SECONDS))
    return attempt()


def no_season(season_id: str) -> NotFound:
    return NotFound("season.missing", season=season_id)


def write_refusals() -> dict[str, Problem]:
    """What any script that changes a season may answer."""
    return {"stale": Stale(), "changed": Changed("request.changed")}


def id_ranges(store: Store, keys: SeasonKeys) -> tuple[range, range]:
    """Ranges that cover the ids of the season's teams and of its fixtures."""
    last_ids = store.redis.hmget(keys.season, "last_team", "last_fixture")
    teams, fixtures = (range(1, int(last or 0) + _SPARE_IDS) for last in last_ids)
    return teams, fixtures


def run_on_season(store: Store, script: Script, season_id: str, *lists: str, **args: Any) -> Any:
    """The JSON answer of a script that takes the season's keys, and these `lists` of keys by id.

    The lists of fixtures hold all of them, or those in the argument `ids`.
    """
    keys = SeasonKeys(season_id)

    def attempt() -> Any:
        teams, fixtures = id_ranges(store, keys) if lists else ((), ())
        by_id = {
            "stats": map(keys.stats, teams),
            "fixtures": map(keys.fixture, args.get("ids", fixtures)),
            "applied": map(keys.applied, fixtures),
            "everything": keys.everything(teams, fixtures),
        }
        named = keys.for_scripts() | {name: list(by_id[name]) for name in lists}
        refusals = write_refusals() | {"no-season": no_season(season_id)}
        return store.run(script, named, {"id": season_id, **args}, refusals)

    return json.loads(retrying(attempt))


def read_outline(store: Store, season_id: str) -> Outline:
    return Outline(**_outline_fields(run_on_season(store, _READ, season_id)))


def read_records(store: Store, season_id: str) -> Records:
    return _read_whole(store, season_id)[0]


def fixtures_changed(
    store: Store, season_id: str, since: str, *, live: bool = True
) -> tuple[str, list[int]] | None:
    """The present version, and the fixtures changed since that one. None if more may have."""
    found = store.run(_SINCE, SeasonKeys(season_id).for_scripts(), {"since": since, "live": live})
    return (found[0], sorted(set(map(int, found[1:])))) if found else None


def _read_whole(store: Store, season_id: str, *lists: str) -> tuple[Records, Any]:
    """The records and the script's answer. After a result, only that fixture is read again."""
    known = _last_read.get(season_id)
    if known and (change := fixtures_changed(store, season_id, known.version)):
        version, ids = change
        found = run_on_season(store, _READ, season_id, *lists, "fixtures", ids=ids)
        if found.get("version") == version:
            return _kept(_records(found, known.fixtures)), found
    found = run_on_season(store, _READ, season_id, *lists, "fixtures")
    return _kept(_records(found, {})), found


def _kept(records: Records) -> Records:
    with _keeping:
        _last_read.pop(records.season.id, None)
        _last_read[records.season.id] = replace(records, fixtures=dict(records.fixtures))
        while len(_last_read) > SEASONS_KEPT_IN_MEMORY or (
            sum(len(each.fixtures) for each in _last_read.values()) > FIXTURES_KEPT_IN_MEMORY
        ):
            del _last_read[next(iter(_last_read))]
    return records


def read_or_start(store: Store, season_id: str) -> Records:
    """The season's records, or empty ones (`is_new`) from which a commit makes the season."""
    try:
        return read_records(store, season_id)
    except NotFound:
        return Records(Season(id=season_id, name=season_id))


def read_with_stats(store: Store, season_id: str) -> tuple[Records, dict[int, dict[str, int]]]:
    """The records, and each team's stats in the order of the sorted set."""
    records, found = _read_whole(store, season_id, "stats")
    places = {member.lstrip("0"): place for place, member in enumerate(found["order"])}
    teams = sorted(found["stats"], key=lambda team: (places.get(team, len(places)), int(team)))
    stats = {int(t): {name: int(n) for name, n in found["stats"][t].items()} for t in teams}
    return records, stats


def _outline_fields(found: Any) -> dict[str, Any]:
    season = found["season"]
    return {
        "season": encoding.decode_season(season["settings"]),
        "version": _version_or_random(found.get("version")),
        "revision": season["revision"],
        "teams": {n: encoding.decode_team(text) for n, text in _by_id(found["teams"])},
        "adjustments": {
            n: encoding.decode_adjustment(text) for n, text in _by_id(found["adjustments"])
        },
        "next_team_id": int(season["last_team"]) + 1,
        "next_fixture_id": int(season["last_fixture"]) + 1,
        "next_adjustment_id": int(season["last_adjustment"]) + 1,
        "live": {n: encoding.decode_live(text) for n, text in _by_id(found["live"])},
    }


def _records(found: Any, known: dict[int, Fixture]) -> Records:
    fixtures = {n: encoding.decode_fixture(n, fields) for n, fields in _by_id(found["fixtures"])}
    return Records(**_outline_fields(found), fixtures=known | fixtures)


def _by_id(stored: dict[str, T]) -> list[tuple[int, T]]:
    return [(int(n), stored[n]) for n in sorted(stored, key=int)]


def _version_or_random(stored: object) -> str:
    """While the version key is lost or damaged, each answer gets a version that matches none."""
    return stored if isinstance(stored, str) and stored.isalnum() else new_uid()


def read_all(store: Store) -> tuple[str, list[tuple[Season, str]]]:
    """A version for the whole list, and every season with its own version, by id."""
    pipeline = store.redis.pipeline(transaction=False)
    for keys in map(SeasonKeys, index.season_ids(store)):
        # The version first: an old one on new settings is put right by the next read.
        pipeline.get(keys.version)
        pipeline.hget(keys.season, "settings")
    replies = pipeline.execute(raise_on_error=False)
    seasons = []
    for version, settings in zip(replies[::2], replies[1::2], strict=True):
        if isinstance(settings, Exception):
            raise settings
        if settings is not None:
            seasons.append((encoding.decode_season(settings), _version_or_random(version)))
    versions = " ".join(f"{season.uid}:{version}" for season, version in seasons)
    return hashlib.blake2b(versions.encode(), digest_size=8).hexdigest(), seasons


def delete_season(store: Store, season_id: str, seen: tuple[str, ...] | None = None) -> None:
    lists = ("stats", "fixtures", "everything")
    index.remove(store, run_on_season(store, _DELETE, season_id, *lists, seen=seen))
