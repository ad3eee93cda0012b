"""Captains' links and reports."""

from datetime import UTC, datetime

from scoreline_shared.problems import Forbidden
from scoreline_shared.storage.store import Store
from scoreline_shared.web.routes import Routes
from scoreline_table.access import SECRETARY, Author
from scoreline_table.bracket.filling import fill
from scoreline_table.fixtures.answers import Answers
from scoreline_table.fixtures.editing import find_fixture
from scoreline_table.fixtures.routes import FIXTURE
from scoreline_table.records.leagues import short_name
from scoreline_table.records.live import Live
from scoreline_table.records.season import Records
from scoreline_table.reports import links, models
from scoreline_table.reports.links import CAPTAIN
from scoreline_table.reports.models import CaptainsMatch, ReportAnswer
from scoreline_table.reports.rules import reporting, reports_of, why_closed
from scoreline_table.storage.commit import commit
from scoreline_table.storage.conditional import if_changed
from scoreline_table.storage.seasons import read_outline, read_records, retrying
from scoreline_table.teams.rules import find as find_team

routes = Routes()
SEASON = "/seasons/<slug:season>"
LINK = f"{SEASON}/teams/<int:team>/captain-link"


@routes.get(f"{SEASON}/captains", SECRETARY)
def list_captains(store: Store, season: str) -> models.Captains:
    """Every team, and whether its captain has a link."""
    outline = read_outline(store, season)
    made, shared = links.links_made_at(store, season), links.linked_by_division(store, outline)
    return models.Captains(
        captains=[
            models.Captaincy(
                team_id=n, team=team.name, link_made_at=made.get(n), division_link=n in shared
            )
            for n, team in outline.teams.items()
        ]
    )


@routes.post(LINK, SECRETARY, status=201)
def make_captain_link(
    store: Store, caller: Author, season: str, team: int, query: models.LinkOptions
) -> models.CaptainLink:
    found = find_team(read_outline(store, season), team)
    token = links.make_link(store, season, found, caller, replace=query.replace)
    return models.CaptainLink(team=found.name, token=token)


@routes.delete(LINK, SECRETARY)
def remove_captain_link(store: Store, caller: Author, season: str, team: int) -> None:
    links.remove_link(store, season, find_team(read_outline(store, season), team), caller)


@routes.get(f"{SEASON}/reports", SECRETARY)
@if_changed
def list_reports(store: Store, season: str) -> models.ReportedMatches:
    """The matches that wait for a result: one captain has reported, or the two disagree."""
    answers = Answers(fill(read_records(store, season)))
    records = answers.filled.records
    matches = [
        models.ReportedMatch(
            fixture=answers.of(fixture.id),
            reports=[ReportAnswer.of(report, records) for report in reports.values()],
        )
        for fixture in records.fixtures.values()
        if fixture.reports and (reports := reports_of(fixture, records))
    ]
    has_captains = bool(
        links.links_made_at(store, season) or links.linked_by_division(store, records)
    )
    return models.ReportedMatches(
        version=records.version, has_captains=has_captains, matches=matches
    )


@routes.get(f"{SEASON}/captain", CAPTAIN)
def list_captains_matches(store: Store, season: str, team: int) -> models.CaptainsMatches:
    """The matches of the team whose captain is calling."""
    answers = Answers(fill(_read_for(store, season, team)))
    records = answers.filled.records
    own = [each.id for each in records.fixtures.values() if team in (each.home, each.away)]
    matches = [_as_captain_sees(answers, fixture, team) for fixture in own]
    seasons = [
        models.CaptainsSeason(season=each.id, name=short_name(each))
        for each in links.seasons_opened(store, records.season)
    ]
    return models.CaptainsMatches(team=records.teams[team].name, seasons=seasons, matches=matches)


@routes.put(f"{FIXTURE}/report", CAPTAIN)
def report_score(
    store: Store, season: str, team: int, fixture: int, body: models.NewReport
) -> CaptainsMatch:
    """Make or correct a report. If the other captain's agrees, it is the result."""
    return _report(store, season, team, fixture, body.to_store(), body.between)


@routes.delete(f"{FIXTURE}/report", CAPTAIN)
def withdraw_report(store: Store, season: str, team: int, fixture: int) -> CaptainsMatch:
    return _report(store, season, team, fixture, None, None)


def _report(
    store: Store,
    season: str,
    team: int,
    fixture: int,
    score: Live | None,
    between: list[str] | None,
) -> CaptainsMatch:
    def attempt() -> None:
        """A commit is refused if the season has changed, so of two at once, one sees the other."""
        before, now = _read_for(store, season, team), datetime.now(UTC).replace(microsecond=0)
        commit(store, before, *reporting(before, fixture, team, score, between, now))

    retrying(attempt)
    return _as_captain_sees(Answers(fill(read_records(store, season))), fixture, team)


def _read_for(store: Store, season: str, team: int) -> Records:
    records = read_records(store, season)
    if team not in records.teams:  # Deleted since its link was checked.
        raise Forbidden("captain.dead-link")
    return records


def _as_captain_sees(answers: Answers, fixture_id: int, team: int) -> CaptainsMatch:
    records = answers.filled.records
    fixture = find_fixture(records, fixture_id)
    reports = {by: ReportAnswer.of(r, records) for by, r in reports_of(fixture, records).items()}
    own = reports.pop(team, None)
    return CaptainsMatch(
        fixture=answers.of(fixture_id),
        can_report=why_closed(fixture, records, datetime.now(UTC)) is None,
        own=own,
        # Only afterwards, so that a report says what its captain saw.
        other=own and next(iter(reports.values()), None),
    )
