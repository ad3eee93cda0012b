"""Plans for the start of a season."""

from dataclasses import replace
from itertools import pairwise

from scoreline_shared.problems import Conflict
from scoreline_table.records.looks import looks_of, newcomer
from scoreline_table.records.rules import RELEGATION
from scoreline_table.records.season import Outline, Records, Season, Team, new_uid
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
    teams = [carried(team, last) for team in staying]
    for name in wanted.newcomers:
        teams.append(newcomer(name, teams))
    season = following(last.season, Season(wanted.id, wanted.name or wanted.id))
    return season, [replace(team, id=n) for n, team in enumerate(teams, 1)]


def following(last: Season, new: Season) -> Season:
    """`new` gives only its names and its place in a league. The settings are the last season's."""
    season = replace(last, id=new.id, name=new.name, uid=new_uid(), tie_orders=(), stages=())
    season = replace(season, league=new.league, edition=new.edition, tier=new.tier, deleted=())
    return replace(season, previous=last.link, previous_chosen=True, competition=None)


def carried(team: Team, last: Outline) -> Team:
    """A default colour goes by the team's id, so it is written down before that changes."""
    return replace(team, colour=looks_of(last)[team.id].colour, withdrawn=None, reason=None)


def _relegated(last: Records) -> set[int]:
    """Only where the table is sure of them. Nobody goes down from a cup."""
    league = [fixture for fixture in fixtures_as_shown(last) if not fixture.stage]
    if last.season.stages and not league:
        return set()
    rows = table_in_view(last, View()).rows
    down = {row.team_id for row in rows if row.zone == RELEGATION}
    if down and any(fixture.is_to_play for fixture in league):
        raise Conflict("schedule.unfinished")
    for above, below in pairwise(rows):
        if above.position == below.position and (above.team_id in down) != (below.team_id in down):
            raise Conflict("schedule.level", above=above.team, below=below.team)
    return down
