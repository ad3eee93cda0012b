"""What a file does to each fixture: those that its rows are, new ones, and those that it lacks."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count

from scoreline_table.imports.listing import Listing, Outcome
from scoreline_table.imports.meetings import Identified, Known
from scoreline_table.imports.merge.merging import merge
from scoreline_table.imports.merge.three_ways import WholeFile
from scoreline_table.imports.versions import (
    Part,
    Row,
    Version,
    as_remembered,
    remembering,
    with_version,
)
from scoreline_table.records.season import NOBODY, Fixture, Records, Team
from scoreline_table.records.venues import own_venue
from scoreline_table.records.withdrawals import as_shown

# Conflicts in which the file can be read two ways. Half of it would make a table that is neither.
QUESTIONS = ("conflict.dropped", "conflict.same-or-another", "conflict.unlisted-result")


@dataclass(frozen=True, slots=True)
class Effect:
    """`row` is None for a fixture that the file lacks, and `after` for one that is removed."""

    row: Row | None
    before: Fixture | None
    after: Fixture | None
    # The code of why each of these parts was not taken from the file.
    conflicts: Mapping[Part, str] = field(default_factory=dict)

    @property
    def shows(self) -> bool:
        """Whether more changes than what is remembered of the import."""
        if self.before is None or self.after is None:
            return True
        return replace(self.after, imported=self.before.imported) != self.before


def effects_of(
    rows: list[Row],
    identified: Identified,
    listing: Listing,
    records: Records,
    file: WholeFile,
    disputed: Collection[int],
) -> Iterator[Effect]:
    """`disputed` are would-be teams whose place a person has given to another."""
    new_ids = count(records.next_fixture_id)
    for row in rows:
        known = identified.found.get(row)
        unsure = row in identified.unsure
        if any(team in disputed for team in row.says.teams):
            if known:
                yield Effect(
                    row, known.fixture, known.fixture, {"teams": "conflict.named-by-person"}
                )
        elif known is None or (unsure and file.winner == "season"):
            yield Effect(row, None, _new_fixture(next(new_ids), row, file))
        elif unsure and file.winner is None:
            yield Effect(row, known.fixture, known.fixture, {"teams": "conflict.same-or-another"})
        else:
            theirs = _as_meant(row, known, listing, records.teams)
            yield Effect(row, known.fixture, *merge(known.fixture, theirs, file))
    for known in identified.unlisted:
        if file.winner == "file":
            yield Effect(None, known.fixture, None)
        elif not known.imported.kept_unlisted:
            yield _unlisted(known, file)


def is_older_copy(identified: Identified, listing: Listing) -> bool:
    """It lacks results that were imported. A sheet may have moved them to other rows instead."""
    lacking: Counter[Outcome | None] = Counter()
    gained: Counter[Outcome | None] = Counter()
    for row, known in identified.found.items():
        says, last = row.says, known.imported.facing(row.says)
        if says.has_result:
            gained[says.outcome] += says.outcome != last.outcome
        elif known.now.has_result and last.has_result and _may_predate(row, known, listing):
            lacking[last.outcome] += 1
    return bool(lacking if listing.is_feed else lacking - gained)


def _may_predate(row: Row, known: Known, listing: Listing) -> bool:
    """In a sheet, P-P where the score was is a correction, unless the match has moved since."""
    status = row.match.outcome.status
    if listing.is_feed:
        return status != "cancelled"
    if known.imported.from_feed or not listing.has_results:
        return False
    moved = row.says.kickoff not in (None, known.now.kickoff, known.imported.kickoff)
    return status == "scheduled" or (status == "postponed" and moved)


def _as_meant(row: Row, known: Known, listing: Listing, teams: Mapping[int, Team]) -> Version:
    """Without what the file gives only because it cannot know better, or echoes the season."""
    says, fixture = row.says, known.fixture
    # A withdrawn team's matches are cancelled only while it is out.
    is_out = row.match.withdrawn or as_shown(fixture, teams) != fixture
    if (is_out and says.outcome == Outcome("cancelled")) or (
        fixture.has_result and not listing.has_results
    ):
        says = replace(says, outcome=None)
    if not fixture.stage:
        return says
    shown = known.now.facing(says)
    theirs, ours = says.outcome, shown.outcome
    if row.match.score_assumed and theirs and ours and theirs.extra_time == ours.extra_time:
        says = replace(says, outcome=replace(theirs, score=ours.score))
    if listing.is_export and shown == known.now:
        home, away = (NOBODY if says.teams[n] == shown.teams[n] else says.teams[n] for n in (0, 1))
        first, second = (None if says.slots[n] == shown.slots[n] else says.slots[n] for n in (0, 1))
        says = replace(says, teams=(home, away), slots=(first, second))
        if (host := teams.get(shown.teams[0])) and says.venue == (fixture.venue or host.ground):
            says = replace(says, venue=None)
    return says


def _new_fixture(fixture_id: int, row: Row, file: WholeFile) -> Fixture:
    says = row.says
    fixture = Fixture(
        fixture_id,
        *says.teams,
        venue=own_venue(says.venue, file.grounds.get(says.teams[0])),
        set_by="import" if says.outcome and says.outcome.status != "scheduled" else None,
        imported=as_remembered(replace(says, from_feed=file.is_feed, source=file.source)),
    )
    return with_version(fixture, says)


def _unlisted(known: Known, file: WholeFile) -> Effect:
    before = after = known.fixture
    if file.winner == "season":
        after = remembering(before, replace(known.imported, kept_unlisted=True))
    code = "conflict.unlisted-result" if before.has_result else "conflict.unlisted"
    return Effect(None, before, after, {"teams": code})
