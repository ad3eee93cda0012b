"""Rulings on who plays a match, where, and at what point of the season."""

from scoreline_table.imports.merge.three_ways import Ruling, ThreeWays, Verdict, three_way
from scoreline_table.records.venues import pitch


def of_teams(three: ThreeWays) -> Ruling:
    ours = (three.fixture.home, three.fixture.away)
    if not three.fixture.stage:
        is_by_hand = not three.fixture.imported and three.by_person and three.ours.has_result
        if is_by_hand and three.ours.teams != three.theirs.teams:
            return "conflict.entered-by-person"
        return three_way(three.last.teams, ours, three.theirs.teams)
    sides = zip(three.base.teams, three.ours.teams, three.theirs.teams, strict=True)
    rulings = [
        three_way(base, our, their) if our or not their else Verdict.TAKEN
        for base, our, their in sides
    ]
    if three.is_turned:
        was_turned = three.base != three.last
        rulings.append(
            Verdict.TAKEN if was_turned or not three.fixture.imported else Verdict.OUTDATED
        )
    return max(
        rulings,
        key=lambda it: (isinstance(it, str), it is Verdict.OUTDATED, it is Verdict.TAKEN),
    )


def of_stage(three: ThreeWays) -> Ruling:
    """Feeds name rounds in many ways, so only the one that made a fixture moves it."""
    ours, theirs = three.ours.stage, three.theirs.stage
    is_its_own = three.theirs.ref and three.theirs.ref == three.base.ref
    if not theirs or (ours and ours[0] != theirs[0] and three.file.is_feed and not is_its_own):
        return Verdict.SILENT
    return three_way(three.base.stage, ours, theirs)


def of_slots(three: ThreeWays) -> Ruling:
    """`knowing` has settled them side by side."""
    return Verdict.AGREED if three.theirs.slots == three.ours.slots else Verdict.TAKEN


def of_number(three: ThreeWays) -> Ruling:
    theirs = three.theirs.number
    if not theirs or (three.file.is_export and theirs == three.fixture.id):
        return Verdict.SILENT
    ruling = three_way(three.base.number, three.ours.number, theirs)
    return Verdict.OUTDATED if isinstance(ruling, str) else ruling


def of_round(three: ThreeWays) -> Ruling:
    echoed = three.file.is_export and three.theirs.round == three.fixture.round
    if not three.theirs.round or echoed:
        return Verdict.SILENT
    ruling = three_way(three.base.round, three.ours.round, three.theirs.round)
    return three.unless_older(ruling) if three.ours.round else ruling


def of_venue(three: ThreeWays) -> Ruling:
    """A row is held against the venue as it is shown, which may be the home team's ground."""
    fixture, file, theirs = three.fixture, three.file, three.theirs.venue
    base, own = pitch(three.base.venue), pitch(fixture.venue)
    if not theirs:
        # A sheet may name only the exceptions, and take one back by emptying its cell.
        its_own = three.base.source == file.source and not (file.is_feed or file.is_export)
        takes_back = theirs == "" and its_own and own and own == base
        return three.unless_older(Verdict.TAKEN) if takes_back else Verdict.SILENT
    ours = own or pitch(file.grounds.get(fixture.home))
    if pitch(theirs) in (ours, base):
        return Verdict.AGREED if pitch(theirs) == ours else Verdict.OUTDATED
    ruling = Verdict.TAKEN if own in ("", base) else "conflict.changed-by-person"
    return three.unless_older(ruling) if ours else ruling
