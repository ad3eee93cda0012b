"""What an import will change: a pure function of the file, the season's records and the time."""

from dataclasses import dataclass, replace
from datetime import datetime

from scoreline_shared.limits import MAX_FIXTURES
from scoreline_shared.messages import Message
from scoreline_shared.problems import InvalidFile
from scoreline_shared.sheets.listed import Skipped
from scoreline_table.imports.assumptions import Assumptions, assume, competition_of
from scoreline_table.imports.effects import QUESTIONS, Effect, effects_of, is_older_copy
from scoreline_table.imports.gaps import refuse_losses
from scoreline_table.imports.grounds import with_grounds_learned
from scoreline_table.imports.listing import Listing
from scoreline_table.imports.matching import match_rows
from scoreline_table.imports.meetings import Identified
from scoreline_table.imports.merge.three_ways import WholeFile
from scoreline_table.imports.models import ImportOptions, Winner
from scoreline_table.imports.rounds import infer_rounds
from scoreline_table.imports.side_marks import without_side_marks
from scoreline_table.imports.stages.layout import with_new_stages
from scoreline_table.imports.stages.naming import with_stages_named
from scoreline_table.imports.stages.phases import with_rounds_running_on
from scoreline_table.imports.stages.placeholders import without_placeholders
from scoreline_table.imports.stages.rows import completed
from scoreline_table.imports.stages.strays import without_strays
from scoreline_table.imports.teams import TeamPlan
from scoreline_table.records.changes import (
    Changes,
    applied,
    check,
    require_at_most,
    without_repeats,
)
from scoreline_table.records.season import Records, Season, Team

# No match is put off for so long within one season.
_DAYS_TO_ANOTHER_SEASON = 200


@dataclass(frozen=True)
class Plan:
    assumed: Assumptions
    teams: TeamPlan
    effects: list[Effect]
    skipped: list[Skipped]
    # On how the file was read.
    notes: list[Message]
    # Why matches were left out, wholly or in part.
    faults: list[Message]
    changes: Changes
    before: Records
    # With every team that the file names, even one that is not taken.
    after: Records
    winner: Winner | None
    # The changes must not be written until a person has said who wins the conflicts.
    needs_answer: bool


def plan_import(listing: Listing, records: Records, options: ImportOptions, now: datetime) -> Plan:
    """Raises a Problem for anything that would stop the changes being written."""
    live = sum(match.outcome.status != "postponed" for match in listing.matches)
    require_at_most(live, "season.max-fixtures", limit=MAX_FIXTURES)
    listing = without_side_marks(listing, records, options)
    league, year = competition_of(listing, options)
    listing = replace(listing, skipped=[*listing.skipped], faults=[*listing.faults])
    listing = with_stages_named(listing, records, league, year or now.year)
    listing = with_rounds_running_on(listing, records)
    assumed = assume(listing, records, options)
    season = with_new_stages(assumed.season, listing, records, league)
    listing = without_strays(without_placeholders(listing, records, season))
    matched = match_rows(listing, records, replace(assumed, season=season), options)
    identified, teams = matched.identified, matched.teams
    season = replace(season, deleted=matched.deleted)
    if not options.overwrite:
        _refuse_another_season(identified, season)
    older = is_older_copy(identified, listing)
    source = "export" if listing.is_export else listing.format
    grounds = {team.id: team.ground for team in records.teams.values()}
    file = WholeFile(
        source,
        listing.is_feed,
        listing.is_export,
        older,
        options.winner,
        season.clock,
        now,
        grounds,
    )
    effects = list(effects_of(matched.rows, identified, listing, records, file, matched.disputed))
    if not listing.is_export and not any(m.round for m in listing.matches if not m.stage):
        effects = _with_inferred_rounds(effects, records, season)
    effects, teams = with_grounds_learned(effects, teams, records, listing)
    changes = Changes(
        season,
        teams=[*teams.teams.values()],
        fixtures=[each.after for each in effects if each.after],
        removed_fixtures=[each.before.id for each in effects if each.before and not each.after],
    )
    after = applied(records, changes)
    if season.stages or any(each.extra_time or each.penalties for each in changes.fixtures):
        effects, after = completed(effects, records, after, listing, (league, year or now.year))
        changes = replace(changes, season=after.season, fixtures=[*after.fixtures.values()])
        refuse_losses(effects, identified, listing)
    teams = _without_idle_newcomers(teams, after, records, changes)
    if options.overwrite or teams.new_teams:
        changes.removed_teams = _corrected_away(records, changes)
    changes = without_repeats(records, changes)
    check(records, changes)
    skipped = sorted(listing.skipped, key=lambda each: each.line)
    # Nobody is there to answer for a feed, which must go on bringing its other results.
    needs_answer = not listing.is_feed and not options.winner and _is_half_done(effects)
    return Plan(
        assumed,
        teams,
        effects,
        skipped,
        listing.notes,
        listing.faults,
        changes,
        records,
        after,
        options.winner,
        needs_answer,
    )


def _without_idle_newcomers(
    teams: TeamPlan, after: Records, records: Records, changes: Changes
) -> TeamPlan:
    """A name whose matches were all left out is no team. It is taken out of `changes` too."""
    playing = {team for each in after.fixtures.values() for team in (each.home, each.away)}
    idle = teams.teams.keys() - records.teams.keys() - playing if after.season.stages else set()
    changes.teams = [team for team in changes.teams if team.id not in idle]
    names = {teams.teams[team].name for team in idle}
    return replace(teams, new_teams=[name for name in teams.new_teams if name not in names])


def _refuse_another_season(identified: Identified, season: Season) -> None:
    """The same teams meet every year, so last year's file would pass for a list of corrections."""
    dated = [
        (row, day, abs((row.day - day).days) > _DAYS_TO_ANOTHER_SEASON)
        for row, known in identified.found.items()
        if row.day and (day := known.now.day(season.clock))
        if known.now.has_result or row.says.has_result
    ]
    far = [(row, day) for row, day, is_far in dated if is_far]
    if len(far) > 2 and 2 * len(far) > len(dated):
        row, day = min(far, key=lambda each: each[0].match.line)
        raise InvalidFile(
            "import.another-season",
            place=row.match.place,
            match=row.match.title,
            day=str(row.day),
            stored_day=str(day),
            more=len(far) - 1,
        )


def _is_half_done(effects: list[Effect]) -> bool:
    asks = any(code in QUESTIONS for each in effects for code in each.conflicts.values())
    return asks and any(each.shows for each in effects)


def _corrected_away(records: Records, changes: Changes) -> list[int]:
    """Teams that lose their last fixture and are nothing but a name, such as a mistyped one."""
    after = records.fixtures | {each.id: each for each in changes.fixtures}
    for fixture_id in changes.removed_fixtures:
        del after[fixture_id]
    had = {team for each in records.fixtures.values() for team in (each.home, each.away)}
    in_use = {team for each in after.values() for team in (each.home, each.away)}
    in_use |= {each.team for each in records.adjustments.values()}
    in_use |= {team for order in records.season.tie_orders for team in order.teams}
    idle = had - in_use
    bare = (replace(it, feed_short_name=None, feed_code=None, ground=None) for it in changes.teams)
    return [it.id for it in bare if it.id in idle and it == Team(it.id, it.name)]


def _with_inferred_rounds(effects: list[Effect], records: Records, season: Season) -> list[Effect]:
    """Only for fixtures that get their first date, so that a round never changes under a pool."""
    newly_dated = [
        each.after
        for each in effects
        if each.after and each.after.round is None and not each.after.stage
        if each.before is None or each.before.kickoff is None
    ]
    after = {each.before.id: each.after for each in effects if each.before}
    settled = [it for each in records.fixtures.values() if (it := after.get(each.id, each))]
    rounds = infer_rounds(newly_dated, [it for it in settled if not it.stage], season)
    return [
        replace(each, after=replace(each.after, round=rounds[each.after.id], round_inferred=True))
        if each.after and each.after.id in rounds
        else each
        for each in effects
    ]
