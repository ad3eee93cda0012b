"""Each team's link, by which its captain reports without an account."""

import hmac
import json
from contextlib import suppress
from datetime import UTC, datetime

from flask import request

from scoreline_shared.problems import Duplicate, Forbidden, NotFound, Unauthenticated
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import Store
from scoreline_shared.web.context import current_store
from scoreline_shared.web.credentials import bearer_token
from scoreline_shared.web.limited_tokens import digest, holder_of, new_token
from scoreline_shared.web.routes import Access
from scoreline_table.access import Author
from scoreline_table.keys import SeasonKeys
from scoreline_table.records.season import Outline, Season, Team
from scoreline_table.reports.cups import alongside, entrants
from scoreline_table.storage.seasons import read_outline

_SET_LINK = Script("scoreline_table/reports/set_link.lua")


def _require_captain() -> int:
    token = bearer_token() or ""
    if holder_of("captain", token) is None:
        raise Unauthenticated("captain.needs-link")
    team = _team_of(current_store(), (request.view_args or {})["season"], token)
    if team is None:
        raise Forbidden("captain.dead-link")
    return team


def _team_of(store: Store, season: str, token: str) -> int | None:
    """The team that a link speaks for in the season. A division's link also counts in its cups."""
    holder = holder_of("captain", token)

    def is_from(place: str) -> bool:
        link = store.redis.hget(SeasonKeys(place).captains, holder)
        return bool(link) and hmac.compare_digest(json.loads(link)["digest"], digest(token))

    if holder and is_from(season):
        return int(holder)
    with suppress(NotFound):
        for team, (division, there) in entrants(store, read_outline(store, season)).items():
            if str(there) == holder and is_from(division):
                return team
    return None


def seasons_opened(store: Store, season: Season) -> list[Season]:
    """All in which the caller's link counts, given one of them."""
    token = bearer_token() or ""
    return [each for each in alongside(store, season) if _team_of(store, each.id, token)]


# For a route with <slug:season> in its path. The view's `team` is the id of the captain's.
CAPTAIN = Access("captain", _require_captain, gives="team")


def links_made_at(store: Store, season: str) -> dict[int, datetime]:
    """By the id of each team that has one."""
    return {
        int(team): datetime.fromtimestamp(json.loads(link)["made_at"], UTC)
        for team, link in store.redis.hgetall(SeasonKeys(season).captains).items()
    }


def linked_by_division(store: Store, cup: Outline) -> set[int]:
    """The ids of the cup's teams that have a link in their division."""
    found = entrants(store, cup)
    made = {division: links_made_at(store, division) for division in dict(found.values())}
    return {team for team, (division, there) in found.items() if there in made[division]}


def make_link(store: Store, season: str, team: Team, author: Author, *, replace: bool) -> str:
    token = new_token("captain", str(team.id))
    _set_link(store, season, team, author, digest(token), replace=replace)
    return token


def remove_link(store: Store, season: str, team: Team, author: Author) -> None:
    _set_link(store, season, team, author, None, replace=True)


def _set_link(
    store: Store, season: str, team: Team, author: Author, hashed: str | None, *, replace: bool
) -> None:
    keys = SeasonKeys(season)
    args = {"season": season, "team": str(team.id), "digest": hashed, "replace": replace}
    refusals = {
        "gone": NotFound("team.missing", season=season, team=team.id),
        "has-link": Duplicate("captain.has-link", team=team.name),
    }
    named = keys.for_scripts() | {"log": keys.log}
    store.run(_SET_LINK, named, args | author.for_scripts(), refusals)
