"""Plans for the start of a season."""

from dataclasses import replace
from itertools import pairwise

from scoreline_shared.problems import Conflict
from scoreline_table.records.rules import RELEGATION
from scoreline_table.records.season import Records, Season, Team, new_uid
from scoreline_table.records.withdrawals import fixtures_as_shown
from scoreline_table.schedules.models import RollOver
from scoreline_table.standings.models import View
from scoreline_table.standings.views import table_in_view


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
    season = replace(season, league=None, edition=None, tier=None)
    season = replace(season, previous=last.season.link, previous_chosen=True, competition=None)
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
