"""Turn a file's matches into rows of the season's teams, and find the fixture that each is."""

from dataclasses import dataclass, replace

from scoreline_shared.sheets.listed import Skipped
from scoreline_shared.team_spelling import is_one_slip
from scoreline_table.imports.assumptions import Assumptions
from scoreline_table.imports.deleted import deleted_among, still_deleted
from scoreline_table.imports.gaps import sparing_fixtures
from scoreline_table.imports.grounds import venue_in
from scoreline_table.imports.listing import ListedMatch, Listing
from scoreline_table.imports.meetings import Identified, identify
from scoreline_table.imports.models import ImportOptions
from scoreline_table.imports.repeats import one_row_each
from scoreline_table.imports.stages.entrants import doubts_about
from scoreline_table.imports.stages.finding import find_in_stages
from scoreline_table.imports.stages.placeholders import SlotReader
from scoreline_table.imports.stages.rows import stored_numbers, with_final_slots, with_slots
from scoreline_table.imports.teams import TeamPlan, plan_teams, unknown_entrants
from scoreline_table.imports.versions import Row, Version
from scoreline_table.records.rules import Split
from scoreline_table.records.season import NOBODY, SIDES, Records, Season


@dataclass(frozen=True)
class Matched:
    teams: TeamPlan
    rows: list[Row]
    identified: Identified
    # Would-be teams whose place a person has given to another.
    disputed: set[int]
    # What the season goes on remembering of deleted matches.
    deleted: tuple[str, ...]


def match_rows(
    listing: Listing, records: Records, assumed: Assumptions, options: ImportOptions
) -> Matched:
    """What it leaves out is added to the listing's `skipped` and `faults`."""
    season = _allowing_for_phases(assumed.season, listing)
    listing = replace(
        listing, matches=[m for m in listing.matches if _has_sides(m, listing, season)]
    )
    entrants = _entrants(listing, records, season)
    teams = plan_teams(listing, records, options, entrants)
    has_own_table = any(not it.stage for it in records.fixtures.values())
    is_tournament = bool(records.season.stages and records.fixtures) and not has_own_table
    opens = not (has_own_table or any(not match.stage for match in listing.matches))
    first_table = season.stages[0].name if opens and season.stages else None
    every_row = [_as_row(match, teams, assumed, listing, first_table) for match in listing.matches]
    reader = SlotReader(listing, records, season)
    rows = with_slots([row for row in every_row if row], reader, stored_numbers(records))
    rows, repeats = one_row_each(rows, listing, records.fixtures.values(), season.rules)
    listing.skipped += repeats

    staged = find_in_stages(rows, records, season, listing)
    rows = [r for r in rows if r in staged.found or _has_a_place(r, listing, is_tournament)]
    taken = {known.fixture.id for known in staged.found.values()}
    league = identify(
        [row for row in rows if not row.match.stage and row not in staged.found],
        [it for it in records.fixtures.values() if not it.stage and it.id not in taken],
        season,
        listing.is_feed or listing.has_gaps,
    )
    identified = Identified(
        league.found | staged.found, league.unsure, league.unlisted + staged.unlisted
    )
    deleted = deleted_among(rows, identified, records)
    if not options.overwrite:
        listing.skipped += [
            Skipped(it.match.line, it.match.title, "skipped.deleted") for it in deleted
        ]
        rows = [row for row in rows if row not in deleted]
        identified, deleted = identified.without(deleted), {}
    if listing.has_gaps:
        rows, identified = sparing_fixtures(rows, identified, listing, season)
    disputed: set[int] = set()
    if entrants and not options.add_teams:
        new = teams.teams.keys() - records.teams.keys()
        doubts = doubts_about(new, rows, identified, records, season, listing)
        if doubts.unknown:
            raise unknown_entrants(doubts.unknown, teams, listing, records)
        disputed = set() if options.overwrite else doubts.disputed
    if season.stages:
        rows = [r for r in rows if r in identified.found or disputed.isdisjoint(r.says.teams)]
        rows, identified = with_final_slots(rows, identified, reader, records, listing)
    remembered = tuple(it for it in still_deleted(records) if it not in deleted.values())
    return Matched(teams, rows, identified, disputed, remembered)


def _allowing_for_phases(season: Season, listing: Listing) -> Season:
    """Pairs meet again in a marked phase, even under rules that a person chose without a split."""
    if season.rules.split or all(match.label.kind != "phase" for match in listing.matches):
        return season
    rules = season.rules.model_copy(update={"split": Split(after_games=1, top=1)})
    return replace(season, rules=rules)


def _has_sides(match: ListedMatch, listing: Listing, season: Season) -> bool:
    if len(match.teams) == 2 or match.stage or (season.stages and any(match.origins)):
        return True
    listing.spoil(match.line, match.title, match.refusal("json.unnamed-team"))
    return False


def _entrants(listing: Listing, records: Records, season: Season) -> set[str]:
    """Names that may be teams coming into a stage. In a sheet, one may well be a slip."""
    if not (season.stages and records.teams):
        return set()
    has_own_table = any(not it.stage for it in records.fixtures.values())
    in_league = {n for m in listing.matches if has_own_table and not m.stage for n in m.teams}
    names = {name for match in listing.matches for name in match.teams} - in_league
    if listing.is_feed:
        return names
    ours = [team.name for team in records.teams.values()]
    unknown = (name for name in names if not records.find_team(name))
    return {name for name in unknown if not any(is_one_slip(name, team) for team in ours)}


def _as_row(
    match: ListedMatch,
    teams: TeamPlan,
    assumed: Assumptions,
    listing: Listing,
    first_table: str | None,
) -> Row | None:
    """Only the matchdays of `first_table` are the season's rounds. Later stages count their own."""
    home, away = (teams.ids.get(name, NOBODY) for name in (match.home, match.away))
    if home == away != NOBODY:
        problem = match.refusal("fixture.plays-itself", team=teams.teams[home].name)
        listing.spoil(match.line, match.title, problem)
        return None
    says = Version((home, away), match.round, assumed.kickoff(match), match.outcome)
    says = replace(says, venue=venue_in(match, listing))
    if match.stage:
        is_own = listing.is_export or (match.stage == first_table and match.label.kind == "table")
        if not match.outcome.is_result:
            home, away = (
                NOBODY if side in match.derived else it
                for side, it in zip(SIDES, says.teams, strict=True)
            )
        says = replace(
            says,
            teams=(home, away),
            round=match.round if is_own else None,
            stage=(match.stage, match.group),
            number=match.number,
            ref=match.ref,
            called=match.label.name,
        )
    return Row(match, says, says.day(assumed.season.clock))


def _has_a_place(row: Row, listing: Listing, is_tournament: bool) -> bool:
    """A new match needs a stage, unless the season has a table of its own for it."""
    match = row.match
    if match.stage or (NOBODY not in row.says.teams and (listing.is_export or not is_tournament)):
        return True
    listing.spoil(match.line, match.title, match.refusal("import.no-stage"))
    return False
