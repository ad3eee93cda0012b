"""Start a season without a file."""

import secrets
from typing import Literal

from scoreline_shared.problems import Conflict
from scoreline_shared.storage.store import Store
from scoreline_shared.web.routes import OPERATOR, Routes
from scoreline_table.access import SECRETARY, Author
from scoreline_table.fixtures.bookings import read_diary
from scoreline_table.fixtures.listing import fixture_list
from scoreline_table.fixtures.models import FixtureFilter, Trial
from scoreline_table.records.changes import Changes, applied, check
from scoreline_table.records.season import Records
from scoreline_table.schedules import clashes, league, rules, tournaments
from scoreline_table.schedules.draws import draw_of
from scoreline_table.schedules.models import (
    Draw,
    NewTournament,
    NextSeason,
    RollOver,
    RoundRobin,
    Schedule,
    Undoing,
)
from scoreline_table.seasons.models import season_detail
from scoreline_table.storage.commit import amend, commit, create
from scoreline_table.storage.seasons import read_records, retrying

routes = Routes()


@routes.post("/seasons/<slug:season>/round-robin", SECRETARY)
def generate_fixtures(
    store: Store, caller: Author, season: str, query: Trial, body: RoundRobin
) -> tuple[Schedule, Literal[200, 201]]:
    """Give a season that has teams, and no fixtures yet, a round robin."""

    def attempt() -> Schedule:
        before = read_records(store, season)
        plan = league.plan(before, body, read_diary(store, season))
        if query.dry_run:
            check(before, plan.changes)
            after = applied(before, plan.changes)
        else:
            league.require_agreed(plan, body.draw)
            commit(store, before, plan.changes, caller)
            after = read_records(store, season)
        listed, warnings = (
            fixture_list(after, FixtureFilter()),
            [w.document() for w in plan.warnings],
        )
        return Schedule(**dict(listed), dry_run=query.dry_run, draw=plan.draw, warnings=warnings)

    return retrying(attempt), 200 if query.dry_run else 201


@routes.delete("/seasons/<slug:season>/round-robin", SECRETARY, if_match=True)
def undo_round_robin(store: Store, caller: Author, season: str) -> None:
    """Delete every fixture of a league that has no result yet. The teams stay."""
    amend(store, season, caller, league.undoing, read_records)


@routes.post("/seasons/<slug:season>/tournament", SECRETARY)
def make_tournament(
    store: Store, caller: Author, season: str, query: Trial, body: NewTournament
) -> Draw:
    """Give a season a knock-out cup, groups and a knock-out, or play-offs after its league."""
    seed = body.draw.partition("-")[0] if body.draw else secrets.token_hex(8)

    def attempt() -> Draw:
        before = read_records(store, season)
        plan = tournaments.plan(before, body, seed)
        warnings = list(clashes.of_draw(before, read_diary(store, season), plan.changes.fixtures))
        if query.dry_run:
            check(before, plan.changes)
        elif body.draw in (None, plan.draw):
            commit(store, before, plan.changes, caller)
        else:
            raise Conflict("tournament.not-as-shown")
        return draw_of(before, plan, dry_run=query.dry_run, warnings=warnings)

    return retrying(attempt)


@routes.delete("/seasons/<slug:season>/tournament", SECRETARY, if_match=True)
def undo_tournament(store: Store, caller: Author, season: str, query: Undoing) -> None:
    """Delete every stage and its fixtures. The teams and any league stay."""

    def plan(before: Records) -> Changes:
        return tournaments.undoing(before, with_results=query.with_results)

    amend(store, season, caller, plan, read_records)


@routes.post("/seasons/<slug:season>/roll-over", OPERATOR, status=201)
def roll_over(store: Store, season: str, body: RollOver) -> NextSeason:
    """Make a new season from this one's teams, without the relegated, with the newcomers."""
    create(store, *rules.rolled_over(read_records(store, season), body))
    return NextSeason(**dict(season_detail(read_records(store, body.id))))
