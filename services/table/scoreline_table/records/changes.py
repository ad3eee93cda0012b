"""A planned set of changes to a season, and the checks that any such plan must pass."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from scoreline_shared.limits import MAX_ADJUSTMENT, MAX_FIXTURES, MAX_FIXTURES_OF_TEAM, MAX_TEAMS
from scoreline_shared.names import name_key
from scoreline_shared.problems import Conflict, Duplicate, InvalidInput, LimitExceeded
from scoreline_table.limits import (
    MAX_ADJUSTMENTS,
    MAX_ALIASES_OF_TEAM,
    MAX_FIXTURE_IDS,
    MAX_STAGES,
    MAX_TEAM_IDS,
)
from scoreline_table.records.faults import Flaw, faults
from scoreline_table.records.season import (
    NOBODY,
    Adjustment,
    Fixture,
    Outline,
    Records,
    Season,
    Source,
    Team,
    fixtures_of,
    points_by_team,
)
from scoreline_table.records.sides import match_number

Record = TypeVar("Record", Team, Fixture, Adjustment)


@dataclass
class Changes:
    """Whole records, new or changed. New ones take ids from the outline's `next_*_id` upwards."""

    season: Season | None = None
    teams: list[Team] = field(default_factory=list)
    fixtures: list[Fixture] = field(default_factory=list)
    adjustments: list[Adjustment] = field(default_factory=list)
    removed_teams: list[int] = field(default_factory=list)
    removed_fixtures: list[int] = field(default_factory=list)
    removed_adjustments: list[int] = field(default_factory=list)
    # Who the fixtures' histories say made the changes.
    source: Source = field(default="import", compare=False)
    # The fixture that a request names. A flaw in any other is blamed on that other match.
    about: int | None = field(default=None, compare=False)
    # A captain's report on that fixture, for its history: the `entry` and its `author`.
    report: dict[str, Any] | None = field(default=None, compare=False)
    # Further fixtures that must not have changed since the version in an If-Match.
    relies_on: list[int] = field(default_factory=list, compare=False)


def without_repeats(before: Outline, changes: Changes) -> Changes:
    """Only what differs from the stored records."""
    fixtures = fixtures_of(before)
    return replace(
        changes,
        season=None if changes.season == before.season else changes.season,
        teams=[team for team in changes.teams if team != before.teams.get(team.id)],
        fixtures=[fixture for fixture in changes.fixtures if fixture != fixtures.get(fixture.id)],
        adjustments=[new for new in changes.adjustments if new != before.adjustments.get(new.id)],
    )


def applied(before: Records, changes: Changes) -> Records:
    """The season as it would be after the changes."""
    return replace(
        before,
        season=changes.season or before.season,
        teams=_after(before.teams, changes.teams, changes.removed_teams),
        fixtures=_after(before.fixtures, changes.fixtures, changes.removed_fixtures),
        adjustments=_after(before.adjustments, changes.adjustments, changes.removed_adjustments),
    )


def check(before: Outline, changes: Changes) -> None:
    """Refuse changes that pass a limit, give two teams one name, or leave a fixture flawed."""
    teams = _after(before.teams, changes.teams, changes.removed_teams)
    if changes.teams:
        _check_teams(teams, changes.teams)
    season = changes.season or before.season
    fixtures = _after(fixtures_of(before), changes.fixtures, changes.removed_fixtures)
    if changes.fixtures:
        _check_fixtures(fixtures, teams)
    if season.stages != before.season.stages or before.is_new:
        _check_stages(season, fixtures)
    if changes.fixtures or changes.removed_fixtures or season.stages != before.season.stages:
        _refuse_new_flaws(before, changes.about, faults(season, teams, fixtures), fixtures)
    if changes.adjustments or changes.removed_adjustments:
        adjustments = _after(before.adjustments, changes.adjustments, changes.removed_adjustments)
        _check_adjustments(adjustments, teams)


def _after(
    stored: dict[int, Record], written: Iterable[Record], removed: Iterable[int]
) -> dict[int, Record]:
    records = stored | {record.id: record for record in written}
    for record_id in removed:
        del records[record_id]
    return records


def require_at_most(count: int, code: str, *, limit: int, **values: str) -> None:
    if count > limit:
        raise LimitExceeded(code, limit=limit, **values)


def _check_teams(teams: dict[int, Team], written: list[Team]) -> None:
    require_at_most(len(teams), "season.max-teams", limit=MAX_TEAMS)
    require_at_most(max(teams), "season.max-team-ids", limit=MAX_TEAM_IDS)
    owners: dict[str, Team] = {}
    # The written teams last, so that a refusal names the team that had the name first.
    for team in sorted(teams.values(), key=lambda team: team in written):
        require_at_most(
            len(team.aliases), "team.max-aliases", limit=MAX_ALIASES_OF_TEAM, team=team.name
        )
        for name in (team.name, *team.aliases):
            owner = owners.setdefault(name_key(name), team)
            if owner is not team:
                raise Duplicate("team.name-taken", name=name, team=owner.name)


def _check_fixtures(fixtures: dict[int, Fixture], teams: dict[int, Team]) -> None:
    require_at_most(len(fixtures), "season.max-fixtures", limit=MAX_FIXTURES)
    require_at_most(max(fixtures), "season.max-fixture-ids", limit=MAX_FIXTURE_IDS)
    counts: Counter[str] = Counter()
    for fixture in fixtures.values():
        counts.update(teams[team].name for team in (fixture.home, fixture.away) if team != NOBODY)
    for name, count in counts.items():
        require_at_most(count, "team.max-fixtures", limit=MAX_FIXTURES_OF_TEAM, team=name)


def _check_stages(season: Season, fixtures: dict[int, Fixture]) -> None:
    require_at_most(len(season.stages), "season.max-stages", limit=MAX_STAGES)
    for n, stage in enumerate(season.stages):
        if any(name_key(stage.name) == name_key(other.name) for other in season.stages[:n]):
            raise InvalidInput.at("stages", "stage.listed-twice", stage=stage.name)
    if sum(stage.decides == "title" for stage in season.stages) > 1:
        raise InvalidInput.at("stages", "stage.two-titles")
    for fixture in fixtures.values():
        if fixture.stage and not season.stage(fixture.stage):
            raise Conflict.at("stages", "stage.has-fixtures", stage=fixture.stage)


def _refuse_new_flaws(
    before: Outline, about: int | None, flaws: dict[int, Flaw], fixtures: dict[int, Fixture]
) -> None:
    """One that was stored by other means must not bar the changes that would mend it."""
    known = faults(before.season, before.teams, fixtures_of(before)) if flaws else {}
    for n in sorted(flaws, key=lambda n: n != about):
        flaw = flaws[n]
        if n in known and known[n].message.code == flaw.message.code:
            continue
        if n == about or not fixtures[n].stage:
            raise InvalidInput.at(flaw.field, flaw.message)
        raise InvalidInput("tie.other-match", match=match_number(fixtures[n]), cause=flaw.message)


def _check_adjustments(adjustments: dict[int, Adjustment], teams: dict[int, Team]) -> None:
    require_at_most(len(adjustments), "season.max-adjustments", limit=MAX_ADJUSTMENTS)
    for team, total in points_by_team(adjustments.values()).items():
        require_at_most(abs(total), "team.max-points", limit=MAX_ADJUSTMENT, team=teams[team].name)
