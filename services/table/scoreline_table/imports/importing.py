"""Bring a season in line with a listing, whether it was uploaded or fetched."""

from collections.abc import Callable
from datetime import UTC, datetime

from scoreline_shared.storage.store import Store
from scoreline_table.access import Author
from scoreline_table.fixtures.bookings import diary_around
from scoreline_table.imports.assumptions import competition_of
from scoreline_table.imports.in_play import bring_live_scores
from scoreline_table.imports.listing import Listing
from scoreline_table.imports.models import ImportOptions, ImportReport
from scoreline_table.imports.neighbours import Neighbours, neighbours_of
from scoreline_table.imports.plan import Plan, plan_import
from scoreline_table.imports.report import question_in, report_on
from scoreline_table.records.season import Records
from scoreline_table.storage.commit import commit
from scoreline_table.storage.previous import follow_unless_chosen
from scoreline_table.storage.seasons import read_or_start, retrying


def import_listing(
    store: Store,
    season: str,
    listing: Listing,
    options: ImportOptions,
    author: Author,
    read: Callable[[Store, str], Records] = read_or_start,
) -> ImportReport:
    def attempt() -> tuple[Plan, Neighbours, ImportReport]:
        records = read(store, season)
        plan = plan_import(listing, records, options, datetime.now(UTC))
        near = neighbours_of(store, plan.after.season, *competition_of(listing, options), author)
        if near.season != plan.after.season:
            plan.changes.season = near.season
            plan.assumed.notes.extend(near.notes)
        if (booked := _newly_booked(plan)) and listing.is_kept_by_hand:
            plan.assumed.notes.extend(diary_around(store, plan.after).booked_twice(booked))
        report = report_on(plan, listing, new_season=records.is_new, dry_run=options.dry_run)
        if not options.dry_run:
            if plan.needs_answer:
                raise question_in(report)
            commit(store, records, plan.changes, author)
        return plan, near, report

    plan, near, report = retrying(attempt)
    if not options.dry_run:
        bring_live_scores(store, season, plan.effects, author)
        for later in near.later:
            follow_unless_chosen(store, later, near.season)
    return report


def _newly_booked(plan: Plan) -> set[int]:
    changed = (each.after for each in plan.effects if each.shows)
    return {each.id for each in changed if each and each.kickoff and each.status == "scheduled"}
