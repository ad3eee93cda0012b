"""Rulings on when a match is played and what came of it. Each depends on the other."""

from dataclasses import replace

from scoreline_table.imports.listing import Outcome
from scoreline_table.imports.merge.three_ways import Ruling, ThreeWays, Verdict, three_way


def of_kickoff(three: ThreeWays) -> Ruling:
    base, ours, theirs = three.base, three.ours, three.theirs
    if theirs.kickoff is None or _is_old_postponement(three):
        return Verdict.SILENT
    if theirs.kickoff == ours.kickoff:
        return Verdict.AGREED
    if ours.has_result and not theirs.has_result and not three.takes(of_outcome(three)):
        return Verdict.SILENT
    same_day = three.their_day == three.our_day
    if ours.has_time and not theirs.has_time:
        if same_day and three.their_day != base.day(three.file.clock):
            return Verdict.AGREED
        if same_day or ours.has_result or (three.file.older and not theirs.has_result):
            return Verdict.SILENT
    if theirs.kickoff in (base.kickoff, base.day(three.file.clock)):
        return Verdict.OUTDATED
    if same_day and not ours.has_time:
        return Verdict.TAKEN
    if base.kickoff is None and _reopens_picks(three):
        return "conflict.kicked-off"
    ruling = three_way(base.kickoff, ours.kickoff, theirs.kickoff)
    return three.unless_older(ruling) if ours.has_result and ours.kickoff else ruling


def _reopens_picks(three: ThreeWays) -> bool:
    """With nothing remembered, the file may be undoing a move that a person made."""
    clock, fixture = three.file.clock, three.fixture
    ours = fixture.starts_at(clock)
    theirs = replace(fixture, kickoff=three.theirs.kickoff).starts_at(clock)
    unplayed = fixture.status == "scheduled" and not three.theirs.has_result
    return bool(unplayed and ours and theirs and ours <= three.file.now < theirs)


def _is_old_postponement(three: ThreeWays) -> bool:
    """The match has its new date already."""
    ours, theirs = three.our_day, three.their_day
    return three.theirs.outcome == Outcome("postponed") and bool(ours and theirs and theirs < ours)


def of_outcome(three: ThreeWays) -> Ruling:
    theirs = three.theirs.outcome
    if theirs is None:
        return Verdict.SILENT
    if theirs == three.ours.outcome:
        return Verdict.AGREED
    if theirs.is_result:
        return _result(three, theirs)
    return _lost_result(three, theirs) if three.ours.has_result else _status(three, theirs)


def _result(three: ThreeWays, theirs: Outcome) -> Ruling:
    status = three.fixture.status
    # Many sources give an awarded score as if it had been played.
    if three.ours.outcome == replace(theirs, status="awarded"):
        return Verdict.SILENT
    if three.ours.outcome and three.ours.outcome.completed_by(theirs) == theirs:
        is_old = three.said.outcome == three.base.outcome
        return Verdict.OUTDATED if is_old else Verdict.TAKEN
    if status in ("scheduled", "postponed") and _is_played_since(three):
        return Verdict.TAKEN
    if three.said.outcome == three.base.outcome:
        return Verdict.OUTDATED
    if three.by_person:
        return _persons_conflict(three)
    if three.ours.has_result and theirs.status != "awarded":
        if status == "awarded":
            return "conflict.awarded"
        if three.file.older:
            return "conflict.older-copy"
    return Verdict.TAKEN


def _is_played_since(three: ThreeWays) -> bool:
    """The row's result is not one that a person has taken away."""
    if three.base.outcome and not three.base.has_result:
        return True
    before = three.base.day(three.file.clock) or three.our_day
    return bool(before and three.their_day and three.their_day > before)


def _lost_result(three: ThreeWays, theirs: Outcome) -> Ruling:
    """Only a sheet can take a result back, and only one that a sheet gave."""
    given = three.base.has_result or three.fixture.set_by == "import"
    its_own = given and not three.base.from_feed and not three.file.is_feed
    may_not_know = three.file.is_feed or theirs == Outcome() or _is_old_postponement(three)
    if not its_own and may_not_know and theirs.status != "cancelled":
        return Verdict.SILENT
    if theirs == three.base.outcome:
        return Verdict.OUTDATED
    if three.by_person:
        return _persons_conflict(three)
    if not its_own or theirs.status == "cancelled":
        return "conflict.has-result"
    return "conflict.dropped" if three.file.older else Verdict.TAKEN


def _status(three: ThreeWays, theirs: Outcome) -> Ruling:
    if _is_old_postponement(three) or (three.file.is_feed and three.base.has_result):
        return Verdict.SILENT
    if theirs.status != "scheduled":
        if theirs == three.base.outcome:
            return Verdict.OUTDATED
        return _persons_conflict(three) if three.by_person else Verdict.TAKEN
    if three.by_person and three.fixture.status == "cancelled":
        return Verdict.OUTDATED
    # Most feeds cannot say "postponed", so there only a new date shows that a match is on.
    moved = three.their_day != three.our_day and of_kickoff(three) is Verdict.TAKEN
    one_sheet = not three.file.is_feed and not three.base.from_feed
    unmarked = one_sheet and three.base.outcome == three.ours.outcome
    return Verdict.TAKEN if moved or unmarked else Verdict.OUTDATED


def _persons_conflict(three: ThreeWays) -> str:
    if three.fixture.status == "cancelled":
        return "conflict.cancelled-by-person"
    if three.ours.has_result:
        return "conflict.entered-by-person"
    return "conflict.changed-by-person"
