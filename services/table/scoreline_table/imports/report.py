"""Tell what an import did, or would do: in figures, in detail and in sentences."""

from datetime import date, datetime
from typing import Any
from zoneinfo import ZoneInfo

from scoreline_shared.messages import Message, noted
from scoreline_shared.problems import Conflict
from scoreline_shared.sheets.notes import alias_notes, listed, skipped_notes
from scoreline_table.fixtures.answers import score_of
from scoreline_table.imports.bad_rows import LEFT_OUT
from scoreline_table.imports.effects import Effect
from scoreline_table.imports.listing import Listing
from scoreline_table.imports.models import (
    Change,
    FixtureState,
    ImportReport,
    MergeConflict,
    MovedKickoff,
    WholeFixture,
)
from scoreline_table.imports.plan import Plan
from scoreline_table.imports.stages.notes import stage_notes
from scoreline_table.imports.versions import Part, Version, version_of, with_version
from scoreline_table.records.season import Fixture, Records
from scoreline_table.records.sides import side_names


def report_on(plan: Plan, listing: Listing, *, new_season: bool, dry_run: bool) -> ImportReport:
    season, effects, teams = plan.after.season, plan.effects, plan.teams.teams

    def about(effect: Effect, fixture: Fixture) -> dict[str, Any]:
        line = effect.row.match.line if effect.row else None
        return {"line": line, "id": fixture.id, **_state(fixture, plan.after)}

    additions = [WholeFixture(**about(e, e.after)) for e in effects if e.after and not e.before]
    removals = [WholeFixture(**about(e, e.before)) for e in effects if e.before and not e.after]
    changes = [
        Change(
            **about(e, e.after),
            before=FixtureState(**_state(e.before, plan.before)),
            after=FixtureState(**_state(e.after, plan.after)),
        )
        for e in effects
        if e.before and e.after and e.shows
    ]
    moved = [
        MovedKickoff(**about(e, e.after), before=move[0], after=move[1])
        for e in effects
        if e.after and (move := _move(e, season.clock))
    ]
    conflicts = [
        MergeConflict(
            **about(e, e.after),
            part=part,
            kept=_told(version_of(e.after), part, plan.after),
            in_file=_told(e.row.says, part, plan.after) if e.row else "",
            reason=Message(code).text(),
            code=code,
        )
        for e in effects
        for part, code in e.conflicts.items()
        if e.after
    ]
    was_open = {each.before.id for each in effects if each.before and not each.before.teams_known}
    corrected = [each for each in changes if each.id not in was_open]
    named = [_conflict_note(each) for each in conflicts]
    # All of a new season's teams are new, but only their letters can show a wrong code page.
    names_matter = not new_season or any(note.code == "note.encoding" for note in listing.notes)
    notes = [
        Message("note.format", format=listing.format),
        *plan.assumed.notes,
        *plan.notes,
        *stage_notes(effects, plan.before, plan.after),
        *listed("note.new-teams", plan.teams.new_teams if names_matter else []),
        *listed("note.teams-removed", [teams[each].name for each in plan.changes.removed_teams]),
        *alias_notes(plan.teams.new_aliases),
        *listed("note.teams-corrected", _team_notes(corrected)),
        *_result_notes(effects),
        *listed("note.kickoffs-moved", [_move_note(each, season.clock) for each in moved]),
        *listed("note.grounds", _ground_notes(plan)),
        *listed("note.venues", _venue_notes(changes)),
        *listed("note.removed", [f"{each.home} v {each.away}" for each in removals]),
        *listed("note.conflicts-kept" if plan.winner else "note.conflicts", named),
        *listed("note.faults", plan.faults),
        *skipped_notes([each for each in plan.skipped if each.code != LEFT_OUT]),
    ]
    added = [each.after for each in effects if each.after and not each.before]
    if any(each.round_inferred and not each.stage for each in added):
        notes.append(Message("note.rounds-inferred"))
    if any(each.code == "skipped.deleted" for each in plan.skipped):
        notes.append(Message("note.bring-back"))
    if listing.skips_bad_rows and any(each.code == LEFT_OUT for each in plan.skipped):
        notes.append(Message("note.gaps"))
    if plan.needs_answer:
        notes.append(Message("note.needs-answer"))
    return ImportReport(
        added=len(additions),
        changed=len(changes),
        unchanged=sum(each.row is not None for each in effects) - len(additions) - len(changes),
        skipped=len(plan.skipped),
        **noted(notes),
        dry_run=dry_run,
        season=season.id,
        new_season=new_season,
        format=listing.format,
        league=plan.assumed.league,
        rules=season.rules,
        timezone=season.timezone,
        stages=list(season.stages),
        new_teams=plan.teams.new_teams,
        new_aliases=plan.teams.new_aliases,
        additions=additions,
        changes=changes,
        moved=moved,
        removals=removals,
        conflicts=conflicts,
        needs_answer=plan.needs_answer,
        skipped_rows=plan.skipped,
        sheet=listing.sheet if dry_run else None,
    )


def question_in(report: ImportReport) -> Conflict:
    """The refusal of an import that needs an answer."""
    [message] = listed("import.question", [_conflict_note(each) for each in report.conflicts])
    return Conflict(message).adding(conflicts=[each.model_dump() for each in report.conflicts])


def _state(fixture: Fixture, records: Records) -> dict[str, Any]:
    """The fields of a FixtureState."""
    fields = {name: getattr(fixture, name) for name in FixtureState.model_fields}
    home, away = side_names(fixture, records)
    endings = {name: score_of(fields[name]) for name in ("extra_time", "penalties")}
    return fields | endings | {"home": home, "away": away, "venue": records.venue_of(fixture)}


def _when(kickoff: datetime | date, clock: ZoneInfo) -> str:
    if isinstance(kickoff, datetime):
        return f"{kickoff.astimezone(clock):%Y-%m-%d %H:%M}"
    return str(kickoff)


def _told(version: Version, part: Part, records: Records) -> str:
    """One part, briefly. Where the teams are in dispute, so is the whole match."""
    when = _when(version.kickoff, records.season.clock) if version.kickoff else ""
    if part == "teams":
        home, away = side_names(with_version(Fixture(0, *version.teams), version), records)
        match = f"{home} {version.outcome if version.has_result else 'v'} {away}"
        return f"{match} ({when})" if when else match
    if part == "venue":
        return version.venue or records.ground_of(version.teams[0]) or "-"
    if part == "stage":
        return ", ".join(filter(None, version.stage or ())) or "-"
    return (when if part == "kickoff" else str(getattr(version, part) or "")) or "-"


def _move(effect: Effect, clock: ZoneInfo) -> tuple[date, date] | None:
    """A day that only gains its time has not moved."""
    before, after = effect.before, effect.after
    if not (before and after and before.kickoff and after.kickoff):
        return None
    moved = before.kickoff_time_known or before.day(clock) != after.day(clock)
    return (before.kickoff, after.kickoff) if moved and before.kickoff != after.kickoff else None


def _move_note(move: MovedKickoff, clock: ZoneInfo) -> Message:
    before, after = _when(move.before, clock), _when(move.after, clock)
    return Message("note.kickoff-moved", home=move.home, away=move.away, before=before, after=after)


def _team_notes(changes: list[Change]) -> list[Message]:
    sides = [[f"{it.home} v {it.away}" for it in (each.before, each.after)] for each in changes]
    return [Message("note.corrected", before=was, after=now) for was, now in sides if was != now]


def _ground_notes(plan: Plan) -> list[Message]:
    learned = (team for team in plan.changes.teams if team.ground != plan.before.ground_of(team.id))
    return [Message("note.at", who=team.name, venue=team.ground) for team in learned]


def _venue_notes(changes: list[Change]) -> list[Message]:
    moved = (
        it for it in changes if it.before.venue and it.after.venue not in (None, it.before.venue)
    )
    return [Message("note.at", who=f"{it.home} v {it.away}", venue=it.after.venue) for it in moved]


def _conflict_note(conflict: MergeConflict) -> Message:
    values = conflict.model_dump(include={"home", "away", "kept", "line", "in_file"})
    values["reason"] = Message(conflict.code)
    if conflict.line is None:
        return Message("note.conflict-unlisted", **values)
    if conflict.part == "teams":
        return Message("note.conflict-of-teams", **values)
    if conflict.part == "round":
        return Message("note.conflict-of-round", **values)
    return Message("note.conflict", **values)


def _result_notes(effects: list[Effect]) -> list[Message]:
    replaced, kept = [], []
    for each in effects:
        if not (each.row and each.before and each.after):
            continue
        match, says = each.row.match.title, each.row.says
        was, now = (version_of(it).facing(says).outcome for it in (each.before, each.after))
        if was != now and (each.before.has_result or each.before.set_by == "person"):
            values = {"before": str(was), "after": str(now)}
            replaced.append(Message("note.result-replaced", match=match, **values))
        if each.after.has_result and not says.has_result and not each.conflicts:
            kept.append(Message("note.result-kept", match=match, result=str(now)))
    return listed("note.results-replaced", replaced) + listed("note.results-kept", kept)
