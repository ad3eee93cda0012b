"""A season as it was at some point, with nothing left in it that was learnt later."""

from dataclasses import replace
from datetime import date
from itertools import takewhile

from scoreline_table.forecasts.ratings import in_order_played
from scoreline_table.records.season import NO_RESULT, NOBODY, SIDES, Fixture, Records
from scoreline_table.records.ties import ties_in
from scoreline_table.standings.models import View


def as_it_was(records: Records, day: date | None, round_: int | None = None) -> Records:
    """At the end of the day or, without one, after the round."""
    season, view = records.season, View.model_construct(date=day, round=None if day else round_)
    later = {
        each.id: replace(each, status="scheduled", **NO_RESULT)
        for each in records.fixtures.values()
        if not each.is_to_play and not view.covers(each.round, each.day(season.clock))
    }
    stayed = {
        n: replace(team, withdrawn=None)
        for n, team in records.teams.items()
        if team.withdrawn and not _had_withdrawn(records, n, view, is_latest=not later)
    }
    fixtures = records.fixtures | later
    given_up = (f for f in fixtures.values() if f.is_to_play and stayed.keys() & {f.home, f.away})
    return replace(
        records,
        season=replace(season, tie_orders=()) if later else season,
        teams=records.teams | stayed,
        fixtures=fixtures | _without_later_teams(records, fixtures, [*later.values(), *given_up]),
        adjustments={
            n: each for n, each in records.adjustments.items() if each.counts_on(day or date.max)
        },
    )


def _had_withdrawn(records: Records, team: int, view: View, is_latest: bool) -> bool:
    """A withdrawal has no date. It is known from the first match that the team missed for good, or
    if none is listed, from the season's latest result."""
    own = (each for each in records.fixtures.values() if team in (each.home, each.away))
    backwards = reversed(in_order_played(records, own))
    missed = list(takewhile(lambda each: each.status != "finished", backwards))
    clock = records.season.clock
    return any(view.covers(each.round, each.day(clock)) for each in missed) if missed else is_latest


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
    # A tie can also feed another of its own stage, or give its place to a team that was not in it.
    ids, ties = {each.id for each in undone}, ties_in(records.season, fixtures.values())
    open_legs = {leg.id for tie in ties if ids & {tie.id, tie.last.id} for leg in tie.legs}
    changed = {}
    for each in fixtures.values():
        if each.stage and each.is_to_play:
            for side in SIDES:
                is_early = reached.get(each.team(side), len(order)) < order[each.stage or ""]
                if is_early or ((slot := each.slot(side)) and slot.fixture in open_legs):
                    changed[each.id] = each = each.with_team(side, NOBODY)
    return changed
