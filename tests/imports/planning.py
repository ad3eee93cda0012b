"""Imports into a season held in memory, for tests of the plan alone."""

from dataclasses import replace
from datetime import UTC, datetime
from functools import cache

from scoreline_table.bracket.filling import fill, with_players
from scoreline_table.bracket.honours import champion
from scoreline_table.exports.sheets import fixtures_csv
from scoreline_table.fixtures.listing import fixture_list
from scoreline_table.fixtures.models import FixtureFilter
from scoreline_table.imports.models import ImportOptions
from scoreline_table.imports.plan import plan_import
from scoreline_table.imports.readers.recognise import read_fixtures, read_for
from scoreline_table.imports.report import question_in, report_on
from scoreline_table.records.changes import Changes, applied
from scoreline_table.records.season import NO_RESULT, Records, Season, Team

NOW = datetime(2025, 8, 1, tzinfo=UTC)

_read = cache(read_fixtures)


class PlannedSeason:
    def __init__(self, records=None):
        self.records = records or Records(Season(id="league", name="league"))

    def load(self, data, **options):
        """Returns the report."""
        query, before = ImportOptions(**options), self.records
        upload = data.encode() if isinstance(data, str) else data
        zone = before.season.timezone or query.timezone
        # Published files are read once for all tests. What a season knows matters to small ones.
        if len(upload) > 10_000:
            listing = _read(upload, query.part, query.dates, query.encoding, zone)
        else:
            listing = read_for(before, upload, query)
        plan = plan_import(listing, before, query, NOW)
        report = report_on(plan, listing, new_season=before.is_new, dry_run=False)
        if plan.needs_answer:
            raise question_in(report)
        self.write(plan.changes)
        return report

    def write(self, changes):
        after = applied(self.records, changes)
        self.records = replace(
            after,
            version="stored",
            next_team_id=max([after.next_team_id - 1, *after.teams]) + 1,
            next_fixture_id=max([after.next_fixture_id - 1, *after.fixtures]) + 1,
        )

    def enter(self, fixture_id, home_score, away_score, **ending):
        """A result, as a person enters it. The teams that the slots give are recorded with it."""
        result = NO_RESULT | {"home_score": home_score, "away_score": away_score} | ending
        fixture = self.records.fixtures[fixture_id]
        entered = replace(fixture, status="finished", set_by="person", **result)
        self.write(with_players(self.records, Changes(fixtures=[entered])))

    def name(self, fixture_id, side, name):
        """Put a team in a slot, as a person does: wherever the same slot stands."""
        team = self.records.find_team(name) or Team(self.records.next_team_id, name)
        places = fill(self.records).berths[fixture_id, side].places
        self.write(Changes(teams=[team], fixtures=[it.with_team(at, team.id) for it, at in places]))

    def shown(self):
        """The fixtures as the API answers them."""
        return fixture_list(self.records, FixtureFilter()).fixtures

    def export(self):
        return fixtures_csv(self.records, self.shown())

    @property
    def champion(self):
        team = champion(fill(self.records))
        return team and self.records.teams[team].name

    @property
    def stages(self):
        return [stage.name for stage in self.records.season.stages]

    def edit(self, fixture_id, **fields):
        """As a person does on the site."""
        if "status" in fields:
            fields = {"home_score": None, "away_score": None, "set_by": "person"} | fields
        self.records.fixtures[fixture_id] = replace(self.records.fixtures[fixture_id], **fields)

    @property
    def fixtures(self):
        return list(self.records.fixtures.values())

    @property
    def teams(self):
        return [team.name for team in self.records.teams.values()]

    def sides(self, fixture):
        return self.records.teams[fixture.home].name, self.records.teams[fixture.away].name

    def results(self):
        return sorted(
            (*self.sides(each), each.home_score, each.away_score)
            for each in self.fixtures
            if each.has_result
        )
