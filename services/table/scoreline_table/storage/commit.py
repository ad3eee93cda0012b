"""Write a planned set of changes in one atomic step."""

from collections.abc import Callable
from dataclasses import replace
from operator import attrgetter
from typing import Any

from scoreline_shared.problems import Changed, Duplicate
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import Store
from scoreline_table.access import THE_OPERATOR, Author
from scoreline_table.keys import SeasonKeys
from scoreline_table.records.changes import Changes, applied, check, without_repeats
from scoreline_table.records.log import log_entries
from scoreline_table.records.season import (
    NOBODY,
    SIDES,
    Fixture,
    Outline,
    Records,
    Season,
    Team,
    fixtures_of,
)
from scoreline_table.records.sides import side_names
from scoreline_table.storage import encoding, index
from scoreline_table.storage.seasons import Stale, no_season, read_outline, retrying, write_refusals

_COMMIT = Script("scoreline_table/storage/commit.lua")
_UNCHANGED = Script("scoreline_table/storage/unchanged.lua")


def commit(store: Store, before: Outline, changes: Changes, author: Author) -> bool:
    """Write all of the changes or none. Returns whether anything differed.

    Raises Stale if what they were planned from has changed since `before` was read. A plan that
    touches fixtures, or changes or removes a team, must be made from the whole Records.

    Raises Changed if anything that the plan sets has changed since the version that the author saw.
    """
    planned = [*_things(changes), *(f"fixture:{n}" for n in changes.relies_on)]
    changes = without_repeats(before, changes)
    if changes == Changes() and not before.is_new:
        if author.seen is not None:
            seen = {"seen": author.seen, "things": planned}
            store.run(
                _UNCHANGED, SeasonKeys(before.season.id).for_scripts(), seen, write_refusals()
            )
        return False
    check(before, changes)
    season = changes.season or before.season
    keys, args = _script_inputs(before, changes, author)
    if before.is_new:
        # A secretary makes seasons only for a league. Any other was deleted a moment ago.
        if author.role != "operator" and not season.league:
            raise no_season(season.id)
        index.add(store, season.uid, season.id)
    try:
        store.run(_COMMIT, keys, args | {"planned": planned}, write_refusals())
    except (Stale, Changed):
        if before.is_new:
            index.remove(store, season.uid)
        raise
    return True


def create(store: Store, season: Season, teams: list[Team], author: Author = THE_OPERATOR) -> None:
    try:
        commit(store, Records(season), Changes(teams=teams), author)
    except Stale:
        raise Duplicate("season.exists", season=season.id) from None


def amend(
    store: Store,
    season_id: str,
    author: Author,
    plan: Callable[[Any], Changes],
    read: Callable[[Store, str], Outline] = read_outline,
) -> Changes:
    """Read, plan and commit, from the start again if the season changed meanwhile."""

    def attempt() -> Changes:
        before = read(store, season_id)
        changes = plan(before)
        commit(store, before, changes, author)
        return changes

    return retrying(attempt)


def _things(changes: Changes) -> list[str]:
    """What the changes set or remove, by the names that storage/changed.lua remembers."""
    ids = {
        "team": [*(each.id for each in changes.teams), *changes.removed_teams],
        "fixture": [*(each.id for each in changes.fixtures), *changes.removed_fixtures],
        "adjustment": [*(each.id for each in changes.adjustments), *changes.removed_adjustments],
    }
    things = [f"{kind}:{n}" for kind, numbers in ids.items() for n in numbers]
    return [*things, "season"] if changes.season else things


def _changed_things(before: Outline, changes: Changes) -> list[str]:
    """Without fixtures, as the script tells which of those differ. A season lists its teams."""
    names = {(team.id, team.name) for team in before.teams.values()}
    if changes.removed_teams or any((team.id, team.name) not in names for team in changes.teams):
        changes = replace(changes, season=before.season)
    return _things(replace(changes, fixtures=[]))


def _script_inputs(
    before: Outline, changes: Changes, author: Author
) -> tuple[dict[str, str | list[str]], dict[str, Any]]:
    season = changes.season or before.season
    keys = SeasonKeys(season.id)
    fixtures = _fixture_changes(before, changes)
    last_team = max([before.next_team_id - 1, *(team.id for team in changes.teams)])
    last_ids = {"last_team": last_team}
    expected = {"revision": before.revision}
    if isinstance(before, Records):
        expected["last_fixture"] = str(before.next_fixture_id - 1)
        last_ids["last_fixture"] = max([before.next_fixture_id - 1, *fixtures])
    if changes.fixtures and not before.is_new:
        expected["version"] = before.version
    last_ids["last_adjustment"] = max(
        [before.next_adjustment_id - 1, *(each.id for each in changes.adjustments)]
    )
    lists = {
        "stats": [keys.stats(n) for n in range(1, last_team + 1)],
        "fixtures": [keys.fixture(n) for n in fixtures],
        "applied": [keys.applied(n) for n in fixtures],
        "histories": [keys.history(n) for n in fixtures],
    }
    return {**keys.for_scripts(), **lists, "log": keys.log}, {
        "id": season.id,
        "uid": season.uid,
        "settings": encoding.encode_record(season),
        "expected": expected,
        "last_ids": last_ids,
        "teams": {team.id: encoding.encode_record(team) for team in changes.teams}
        | dict.fromkeys(changes.removed_teams, ""),
        "adjustments": {each.id: encoding.encode_record(each) for each in changes.adjustments}
        | dict.fromkeys(changes.removed_adjustments, ""),
        "fixtures": [change | {"id": n} for n, change in fixtures.items()],
        "log": log_entries(before, changes),
        "source": changes.source,
        "changed": _changed_things(before, changes),
        **author.for_scripts(),
    }


def _fixture_changes(before: Outline, changes: Changes) -> dict[int, dict[str, Any]]:
    stored = fixtures_of(before)
    # A team's fixtures show its name, its withdrawal and its ground.
    shown = attrgetter("name", "withdrawn", "reason", "ground")
    teams = {new.id for new in changes.teams if shown(before.teams.get(new.id, new)) != shown(new)}
    by_id: dict[int, dict[str, Any]] = {
        each.id: {"touched": True} for each in stored.values() if teams & {each.home, each.away}
    }
    after = applied(before, changes) if isinstance(before, Records) else before
    for new in changes.fixtures:
        old = stored.get(new.id, new)
        if old.uid != new.uid:
            raise ValueError(f"fixture {new.id} cannot change its uid")
        change = by_id.setdefault(new.id, {})
        if (old.home, old.away) != (new.home, new.away):
            new = replace(new, first_home=old.first_teams[0], first_away=old.first_teams[1])
        if _named_teams(old) != _named_teams(new):
            change["teams_before"] = side_names(old, before)
        elif _place_in_stage(old) != _place_in_stage(new):
            change["touched"] = True
        if new.stage and (old.has_result or new.has_result):
            # Slots refill, so the history cannot work out later who played.
            change["teams"] = side_names(new, after) if new.has_result else side_names(old, before)
        if changes.report and new.id == changes.about:
            change["report"] = changes.report
        change["fields"] = encoding.encode_fixture(new)
    return by_id | {fixture_id: {"remove": True} for fixture_id in changes.removed_fixtures}


def _named_teams(fixture: Fixture) -> list[int]:
    return [NOBODY if fixture.by_result(side) else fixture.team(side) for side in SIDES]


_place_in_stage = attrgetter("stage", "group", "number", "first_leg", "home_slot", "away_slot")
