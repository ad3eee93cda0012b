"""Gather the rulings on one fixture, take what they allow, and remember what was said."""

from dataclasses import replace
from typing import Any

from scoreline_table.imports.merge.placing import (
    of_number,
    of_round,
    of_slots,
    of_stage,
    of_teams,
    of_venue,
)
from scoreline_table.imports.merge.playing import of_kickoff, of_outcome
from scoreline_table.imports.merge.three_ways import Ruling, ThreeWays, Verdict, WholeFile
from scoreline_table.imports.versions import (
    Part,
    Version,
    last_imported,
    remembering,
    with_version,
)
from scoreline_table.records.season import Fixture
from scoreline_table.records.venues import placed

_SHARED_PARTS: tuple[Part, ...] = ("teams", "round", "kickoff", "venue", "outcome")


def merge(fixture: Fixture, theirs: Version, file: WholeFile) -> tuple[Fixture, dict[Part, str]]:
    """The fixture as it will be, and the conflict of each part in which the file was not taken."""
    three = ThreeWays(fixture, theirs, file)
    rulings = _rulings(three)
    taken: dict[str, Any] = {}
    heard: dict[str, Any] = {}
    for part, ruling in rulings.items():
        if three.takes(ruling):
            taken[part] = getattr(three.theirs, part)
        if three.takes(ruling) or three.remembers(ruling):
            heard[part] = getattr(three.said, part)
    after = _with_parts(three, taken)
    stays = rulings.get("venue") is Verdict.AGREED and after.home != fixture.home
    if "venue" in taken or stays:
        after = placed(after, theirs.venue, file.grounds.get(after.home))
    if "outcome" in heard:
        heard["from_feed"] = file.is_feed
    if "stage" in heard:
        heard |= {"ref": theirs.ref or three.base.ref, "called": theirs.called}
    if heard:
        memory = replace(three.base, **heard, kept_unlisted=False, source=file.source)
        memory = replace(memory, by_source=_by_source(three, heard))
        after = remembering(
            after, memory if "teams" in heard else memory.facing(last_imported(fixture))
        )
    return after, {
        part: ruling
        for part, ruling in rulings.items()
        if isinstance(ruling, str) and not three.takes(ruling)
    }


def _with_parts(three: ThreeWays, taken: dict[str, Any]) -> Fixture:
    merged = replace(three.ours, **taken)
    if "teams" not in taken and three.is_turned:
        merged = merged.turned()
    after = with_version(three.fixture, merged)
    if after.stage != three.fixture.stage and not three.theirs.round:
        after = replace(after, round=None, first_leg=None)
    return replace(after, set_by="import") if "outcome" in taken else after


def _rulings(three: ThreeWays) -> dict[Part, Ruling]:
    rulings: dict[Part, Ruling] = {
        "teams": of_teams(three),
        "round": of_round(three),
        "kickoff": of_kickoff(three),
        "venue": of_venue(three),
        "outcome": of_outcome(three),
    }
    for part in _repeated(three):
        if rulings[part] is not Verdict.AGREED:
            rulings[part] = Verdict.SILENT
    if three.theirs.stage or three.ours.stage:
        rulings |= {"stage": of_stage(three), "slots": of_slots(three), "number": of_number(three)}
    if three.ours.teams != three.theirs.teams:
        # A result must never be left with, or given to, a team that did not play the match.
        if three.ours.has_result and rulings["outcome"] not in (Verdict.AGREED, Verdict.TAKEN):
            rulings["outcome"] = Verdict.TAKEN
            if rulings["teams"] is Verdict.TAKEN:
                rulings["teams"] = "conflict.has-result"
        if not three.takes(rulings["teams"]):
            return {"teams": rulings["teams"]}
    return rulings


def _by_source(three: ThreeWays, heard: dict[str, Any]) -> tuple[Version, ...]:
    """What each source has said, this row included. Nothing while there is only one."""
    source, last = three.file.source, three.last
    others = [each for each in last.by_source or [last] if each.source not in (None, source)]
    own = (three.base.said_by(source) or Version(three.said.teams)).facing(three.said)
    parts = {part: heard[part] for part in _SHARED_PARTS if part in heard}
    return (*others, replace(own, **parts, source=source)) if others else ()


def _repeated(three: ThreeWays) -> list[Part]:
    """The parts in which one of several sources says what it said last time."""
    own = three.base.said_by(three.file.source)
    if not own or three.file.is_export or three.file.winner == "file":
        return []
    faced = own.facing(three.said)
    if faced.teams != three.said.teams:
        return []
    same = {part: getattr(faced, part) == getattr(three.said, part) for part in _SHARED_PARTS}
    same["teams"] = own == faced and not three.fixture.stage
    # On a new date, the same outcome is news of a match that is waiting for one.
    same["outcome"] &= same["kickoff"] or three.ours.has_result
    return [part for part in _SHARED_PARTS if same[part]]
