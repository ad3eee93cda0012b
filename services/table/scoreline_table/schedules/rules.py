"""Plans for the start of a season."""

from dataclasses import replace
from itertools import count, pairwise

from scoreline_shared.limits import MAX_FIXTURES
from scoreline_shared.problems import Conflict, InvalidInput
from scoreline_table.records.changes import Changes, require_at_most
from scoreline_table.records.rules import RELEGATION
from scoreline_table.records.season import Fixture, Records, Season, Team, new_uid
from scoreline_table.records.withdrawals import fixtures_as_shown
from scoreline_table.schedules.dates import spaced
from scoreline_table.schedules.models import RollOver, RoundRobin
from scoreline_table.schedules.round_robin import round_robin
from scoreline_table.standings.models import View
from scoreline_table.standings.views import table_in_view


def schedule(records: Records, wanted: RoundRobin) -> Changes:
    """The fixtures of a round robin, and rules that expect that many meetings."""
    if records.fixtures:
        raise Conflict("schedule.has-fixtures")
    teams = [team.id for team in records.teams.values() if not team.withdrawn]
    if len(teams) < 2:
        raise InvalidInput("schedule.too-few-teams")
    season = records.season
    meetings = wanted.meetings or season.rules.meetings
    pairs = len(teams) * (len(teams) - 1) // 2
    require_at_most(pairs * meetings, "season.max-fixtures", limit=MAX_FIXTURES)
    ids, rounds, fixtures = count(records.next_fixture_id), round_robin(teams, meetings), []
    for index, kickoff in enumerate(spaced(wanted, len(rounds), season)):
        fixtures += [
            Fixture(next(ids), home, away, round=index + 1, kickoff=kickoff)
            for home, away in rounds[index]
        ]
    rules = season.rules.model_copy(update={"meetings": meetings})
    return Changes(season=replace(season, rules=rules), fixtures=fixtures)


def rolled_over(last: Records, wanted: RollOver) -> tuple[Season, list[Team]]:
    """The next season, with the same rules and zone, and its teams with their aliases."""
    if wanted.relegated is None:
        leaving = _relegated(last)
    else:
        leaving = {last.team_named(name, "relegated").id for name in wanted.relegated}
    leaving |= {last.team_named(name, "promoted").id for name in wanted.promoted}
    staying = [t for t in last.teams.values() if t.id not in leaving and not t.withdrawn]
    teams = [*staying, *(Team(0, name) for name in wanted.newcomers)]
    name = wanted.name or wanted.id
    season = replace(last.season, id=wanted.id, name=name, uid=new_uid(), tie_orders=(), stages=())
    season = replace(season, previous=last.season.link, previous_chosen=True)
    return season, [replace(team, id=n) for n, team in enumerate(teams, 1)]


def _relegated(last: Records) -> set[int]:
    """Only where the table is sure of them. Nobody goes down from a cup."""
    league = [fixture for fixture in fixtures_as_shown(last) if not fixture.stage]
    if last.season.stages and not league:
        return set()
    rows = table_in_view(last, View()).rows
    down = {row.team_id for row in rows if row.zone == RELEGATION}
    if down and any(f.status in ("scheduled", "postponed") for f in league):
        raise Conflict("schedule.unfinished")
    for above, below in pairwise(rows):
        if above.position == below.position and (above.team_id in down) != (below.team_id in down):
            raise Conflict("schedule.level", above=above.team, below=below.team)
    return down
