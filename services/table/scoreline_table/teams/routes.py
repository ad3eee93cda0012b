"""Add, rename, withdraw and delete teams, and keep their aliases."""

from collections.abc import Callable
from dataclasses import replace

from scoreline_shared.storage.store import Store
from scoreline_shared.web.routes import ANYONE, Routes
from scoreline_table.access import SECRETARY, Author
from scoreline_table.records.changes import Changes
from scoreline_table.records.season import Outline, Records, Team
from scoreline_table.storage.commit import amend
from scoreline_table.storage.conditional import if_changed
from scoreline_table.storage.seasons import read_outline, read_records
from scoreline_table.teams import rules
from scoreline_table.teams.models import (
    NewName,
    NewTeam,
    TeamAnswer,
    TeamList,
    TeamPatch,
    VersionedTeam,
)

routes = Routes()
TEAMS = "/seasons/<slug:season>/teams"
TEAM = f"{TEAMS}/<int:team>"


@routes.get(TEAMS, ANYONE)
@if_changed
def list_teams(store: Store, season: str) -> TeamList:
    outline = read_outline(store, season)
    teams = [TeamAnswer.of(outline, team) for team in outline.teams]
    return TeamList(version=outline.version, teams=teams)


@routes.post(TEAMS, SECRETARY, status=201)
def create_team(store: Store, caller: Author, season: str, body: NewTeam) -> TeamAnswer:
    return _write(store, caller, season, lambda before: Team(before.next_team_id, **dict(body)))


@routes.get(TEAM, ANYONE)
@if_changed
def read_team(store: Store, season: str, team: int) -> VersionedTeam:
    outline = read_outline(store, season)
    return VersionedTeam.of(outline, rules.find(outline, team).id, version=outline.version)


@routes.patch(TEAM, SECRETARY, if_match=True)
def change_team(
    store: Store, caller: Author, season: str, team: int, body: TeamPatch
) -> TeamAnswer:
    """Change its name, aliases, ground or look, or withdraw it. A null `withdrawn` undoes that."""
    return _change(store, caller, season, team, lambda old: rules.patched(old, body))


@routes.delete(TEAM, SECRETARY, if_match=True)
def delete_team(store: Store, caller: Author, season: str, team: int) -> None:
    """Only a team that has no fixtures and no adjustments."""

    def plan(before: Records) -> Changes:
        return rules.removal(before, rules.find(before, team))

    amend(store, season, caller, plan, read_records)


@routes.post(f"{TEAM}/aliases", SECRETARY, status=201, if_match=True)
def add_alias(store: Store, caller: Author, season: str, team: int, body: NewName) -> TeamAnswer:
    return _change(
        store, caller, season, team, lambda old: rules.with_aliases(old, (*old.aliases, body.name))
    )


@routes.delete(f"{TEAM}/aliases", SECRETARY, if_match=True)
def remove_alias(
    store: Store, caller: Author, season: str, team: int, query: NewName
) -> TeamAnswer:
    return _change(store, caller, season, team, lambda old: rules.without_alias(old, query.name))


def _change(
    store: Store, caller: Author, season: str, team: int, change: Callable[[Team], Team]
) -> TeamAnswer:
    return _write(store, caller, season, lambda before: change(rules.find(before, team)))


def _write(
    store: Store, caller: Author, season: str, make: Callable[[Outline], Team]
) -> TeamAnswer:
    answers = []

    def plan(before: Records) -> Changes:
        team = make(before)
        answers.append(
            TeamAnswer.of(replace(before, teams=before.teams | {team.id: team}), team.id)
        )
        return Changes(teams=[team])

    amend(store, season, caller, plan, read_records)
    return answers[-1]
