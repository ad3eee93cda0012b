"""What a ruling is made from, and what it can be."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from zoneinfo import ZoneInfo

from scoreline_table.imports.models import Winner
from scoreline_table.imports.stages.knowing import as_remembered, knowing
from scoreline_table.imports.versions import (
    Version,
    last_imported,
    version_of,
)
from scoreline_table.records.season import Fixture


@dataclass(frozen=True)
class WholeFile:
    """What the merge of one row needs to know of the file that it is in."""

    # Files of one format count as copies of each other.
    source: str
    is_feed: bool
    is_export: bool
    # It lacks results that an earlier import brought, and nothing shows that this is meant.
    older: bool
    # Who wins a conflict, if a person has said.
    winner: Winner | None
    clock: ZoneInfo
    now: datetime
    # Of the season's teams, by id.
    grounds: Mapping[int, str | None]


class Verdict(Enum):
    # The row tells nothing new, and is forgotten.
    SILENT = auto()
    # The row bears out what the season has.
    AGREED = auto()
    # The season has moved on from what the row says. Its value stays, unless the file is to win.
    OUTDATED = auto()
    TAKEN = auto()


# A verdict, or the code of a conflict.
Ruling = Verdict | str


class ThreeWays:
    """The three versions, all turned to face the row's.

    `theirs` is the row, with what the season knows better. `said` is what to remember of it.
    """

    def __init__(self, fixture: Fixture, theirs: Version, file: WholeFile) -> None:
        self.ours = version_of(fixture).facing(theirs)
        self.is_turned = self.ours != version_of(fixture)
        self.last = last_imported(fixture)
        self.base = self.last.facing(theirs)
        self.theirs = self.said = theirs
        if fixture.stage:
            may_retract = not (file.is_feed or file.is_export or file.older or self.base.from_feed)
            self.theirs = knowing(theirs, self.ours, self.base, may_retract, file.winner == "file")
            self.said = as_remembered(theirs, self.theirs, self.base)
        self.fixture, self.file = fixture, file
        # An export may be of any age, so the last import does not show what a person did since.
        is_news = file.is_export or self.ours.outcome != self.base.outcome
        self.by_person = fixture.set_by == "person" and is_news
        self.our_day, self.their_day = self.ours.day(file.clock), theirs.day(file.clock)

    def takes(self, ruling: Ruling) -> bool:
        disputed = isinstance(ruling, str) or ruling is Verdict.OUTDATED
        return ruling is Verdict.TAKEN or (disputed and self.file.winner == "file")

    def remembers(self, ruling: Ruling) -> bool:
        """A conflict is named again until it is answered. An export only echoes the season."""
        if isinstance(ruling, str):
            return self.file.winner == "season"
        return ruling is not Verdict.SILENT and not self.file.is_export

    def unless_older(self, ruling: Ruling) -> Ruling:
        stale = self.file.older and self.file.winner != "file" and ruling is not Verdict.AGREED
        return Verdict.SILENT if stale else ruling


def three_way(base: object, ours: object, theirs: object) -> Ruling:
    if theirs == ours:
        return Verdict.AGREED
    if theirs == base:
        return Verdict.OUTDATED
    return Verdict.TAKEN if base in (None, ours) else "conflict.changed-by-person"
