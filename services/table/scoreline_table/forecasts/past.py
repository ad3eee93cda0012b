"""A season as it was at some point, with nothing left in it that was learnt later."""

from dataclasses import replace
from datetime import date

from scoreline_table.records.season import NO_RESULT, NOBODY, SIDES, Fixture, Records
from scoreline_table.standings.models import View


def as_it_was(records: Records, day: date | None, round_: int | None = None) -> Records:
    """At the end of the day or, without one, after the round."""
    season, view = records.season, View.model_construct(date=day, round=None if day else round_)
    later = {
        each.id: replace(each, status="scheduled", **NO_RESULT)
        for each in records.fixtures.values()
        if not each.is_to_play and not view.covers(each.round, each.day(season.clock))
    }
    # A withdrawal has no date, but a team that played on had not withdrawn yet.
    played_on = {
        team
        for each in map(records.fixtures.__getitem__, later)
        if each.status == "finished"
        for team in (each.home, each.away)
    }
    fixtures = records.fixtures | later
    return replace(
        records,
        season=replace(season, tie_orders=()) if later else season,
        teams=records.teams | {n: replace(records.teams[n], withdrawn=None) for n in played_on},
        fixtures=fixtures | _without_later_teams(records, fixtures, list(later.values())),
        adjustments={
            n: each for n, each in records.adjustments.items() if each.counts_on(day or date.max)
        },
    )


def _without_later_teams(
    records: Records, fixtures: dict[int, Fixture], undone: list[Fixture]
) -> dict[int, Fixture]:
    """A team was not yet known to be in a later stage while its tie was unfinished, or any table
    of its stage. Other teams' results settle its place, and who the best thirds are."""
    order = {stage.name: n for n, stage in enumerate(records.season.stages)}
    tables = {each.stage for each in undone if not records.season.is_knockout(each)}
    reached: dict[int, int] = {}
    for each in (*undone, *(each for each in fixtures.values() if each.stage in tables)):
        for team in (each.home, each.away):
            reached[team] = min(order.get(each.stage or "", -1), reached.get(team, len(order)))
    changed = {}
    for each in fixtures.values():
        if each.stage and each.is_to_play:
            for side in SIDES:
                if reached.get(each.team(side), len(order)) < order[each.stage or ""]:
                    changed[each.id] = each = each.with_team(side, NOBODY)
    return changed
