"""Which fixture each row is. Signs are tried in turn, the surest first, on what is still free."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date

from scoreline_table.imports.coverage import Coverage
from scoreline_table.imports.repeats import meetings_at_one_ground
from scoreline_table.imports.versions import Row, Version, last_imported, version_of
from scoreline_table.records.season import NOBODY, Fixture, Season

# No pair meets twice at one ground so soon, unless the league means it.
_DAYS_OF_A_SLIP = 14


@dataclass(frozen=True, slots=True, eq=False)
class Known:
    """A row may have the fixture as it is now, or as it was imported before a person changed it."""

    fixture: Fixture
    now: Version
    imported: Version

    @property
    def versions(self) -> tuple[Version, Version]:
        return self.now, self.imported

    def has_other_teams_than(self, row: Row) -> bool:
        is_open = NOBODY in (*self.now.teams, *row.says.teams)
        return not is_open and row.says.teams not in (self.now.teams, self.imported.teams)

    @property
    def came_from_a_sheet(self) -> bool:
        was_imported = self.fixture.imported or self.fixture.set_by == "import"
        return bool(was_imported) and not self.imported.from_feed


@dataclass(frozen=True)
class Identified:
    found: dict[Row, Known]
    # Rows that may as well be a further match as the fixture found for them, corrected.
    unsure: set[Row]
    # Fixtures that a sheet should have had, and lacks.
    unlisted: list[Known]

    def without(self, rows: Iterable[Row]) -> "Identified":
        gone = set(rows)
        found = {row: known for row, known in self.found.items() if row not in gone}
        return Identified(found, self.unsure - gone, self.unlisted)


Sign = Callable[[Row, Known], object]


def identify(
    rows: list[Row], stored: Iterable[Fixture], season: Season, is_feed: bool
) -> Identified:
    known = [Known(each, version_of(each), last_imported(each)) for each in stored]
    return _Search(rows, known, season, is_feed).run()


class _Search:
    def __init__(self, rows: list[Row], known: list[Known], season: Season, is_feed: bool) -> None:
        self._rows, self._rules, self._clock = rows, season.rules, season.clock
        self._is_feed = is_feed
        self._free = dict.fromkeys(known)
        self._found: dict[Row, Known] = {}
        self._unsure: set[Row] = set()
        self._by_pair: dict[tuple[int, int], list[Known]] = defaultdict(list)
        self._by_team: dict[int, list[Known]] = defaultdict(list)
        for each in known:
            for pair in {version.teams for version in each.versions}:
                self._by_pair[pair].append(each)
            for team in each.now.teams:
                self._by_team[team].append(each)
        self._stored = Counter(each.now.teams for each in known)
        # The meetings at each ground, if every row not found yet were a new one.
        self._meetings = self._stored + Counter(row.says.teams for row in rows)
        days = [row.day for row in rows if row.day]
        self._first, self._last = min(days, default=date.min), max(days, default=date.max)
        self._lists_played = {row.says.has_result for row in rows}

    def run(self) -> Identified:
        same, turned, either = self._same_sides, self._other_way_round, self._with_either_team
        self._take(same, self._same_round)
        self._take(same, self._same_day)
        self._take(turned, self._is_plainly_swapped)
        self._take(same, lambda row, it: self._has_moved(row, it) and self._same_outcome(row, it))
        self._take(same, self._has_moved)
        self._take(same, self._ground_is_full)

        listed, unlisted = ([it.now for it in each] for each in (self._found.values(), self._free))
        self._coverage = Coverage(self._rows, listed, unlisted, self._clock)
        self._take(same, self._may_have_moved, sure=self._is_corrected)
        self._take(turned, self._may_be_swapped, sure=self._is_surely_swapped)
        self._take(either, self._has_another_opponent, sure=self._is_in_its_place)
        missed = [it for it in self._free if self._is_missed(it) or self._is_displaced(it)]
        return Identified(self._found, self._unsure, missed)

    def _take(
        self, among: Callable[[Row], list[Known]], sign: Sign, sure: Sign | None = None
    ) -> None:
        options = [
            (self._distance(row, it), place, it.fixture.id, row, it)
            for place, row in enumerate(self._rows)
            if row not in self._found
            for it in among(row)
            if it in self._free and sign(row, it)
        ]
        for *_, row, it in sorted(options, key=lambda option: option[:3]):
            # A sign that counts meetings may have ceased to hold.
            if row not in self._found and it in self._free and sign(row, it):
                if sure and not sure(row, it):
                    self._unsure.add(row)
                self._found[row] = it
                del self._free[it]
                self._meetings[it.now.teams] -= 1

    def _distance(self, row: Row, it: Known) -> tuple[int, bool, bool]:
        days = [day for version in it.versions if (day := version.day(self._clock))]
        apart = min((abs((day - row.day).days) for day in days if row.day), default=0)
        return apart, not self._same_time(row, it), not self._same_outcome(row, it)

    # Where to look

    def _same_sides(self, row: Row) -> list[Known]:
        return self._by_pair[row.says.teams]

    def _other_way_round(self, row: Row) -> list[Known]:
        return self._by_pair[row.says.teams[::-1]]

    def _with_either_team(self, row: Row) -> list[Known]:
        return [it for team in row.says.teams for it in self._by_team[team]]

    # What a row and a fixture have in common

    def _same_round(self, row: Row, it: Known) -> bool:
        return bool(row.says.round) and row.says.round in (it.now.round, it.imported.round)

    def _same_day(self, row: Row, it: Known) -> bool:
        return bool(row.day) and any(row.day == each.day(self._clock) for each in it.versions)

    def _same_time(self, row: Row, it: Known) -> bool:
        return row.says.has_time and row.says.kickoff in (it.now.kickoff, it.imported.kickoff)

    def _same_outcome(self, row: Row, it: Known) -> bool:
        return any(row.says.outcome == each.facing(row.says).outcome for each in it.versions)

    def _same_result(self, row: Row, it: Known) -> bool:
        return row.says.has_result and self._same_outcome(row, it)

    def _clashes(self, row: Row, it: Known) -> bool:
        """Whether a team that is in both would play twice at once, as far as is known."""
        if it.fixture.status in ("postponed", "cancelled") and not self._same_outcome(row, it):
            return False
        if row.says.has_time and it.now.has_time:
            return self._same_time(row, it)
        if row.says.round and it.now.round:
            return self._same_round(row, it)
        return self._same_day(row, it)

    # The same teams at the same ground

    def _has_moved(self, row: Row, it: Known) -> bool:
        """The file covers the fixture's date but lacks it there, or it was waiting for a date."""
        day = it.now.day(self._clock)
        if row.says.round and it.now.round:
            return False
        if day is None or row.day is None or self._first <= day <= self._last:
            return True
        overdue = row.says.has_result and not it.now.has_result and day < row.day
        return overdue or it.fixture.status == "postponed"

    def _ground_is_full(self, row: Row, _: Known) -> bool:
        pair = row.says.teams
        return self._meetings[pair] > max(meetings_at_one_ground(self._rules), self._stored[pair])

    def _may_have_moved(self, row: Row, it: Known) -> bool:
        if self._is_feed or not it.came_from_a_sheet:
            return False
        near = self._distance(row, it)[0] <= _DAYS_OF_A_SLIP and not row.says.round
        return self._coverage.is_whole or (near and self._same_outcome(row, it))

    def _is_corrected(self, row: Row, it: Known) -> bool:
        return self._is_missed(it) or (self._coverage.is_whole and self._same_outcome(row, it))

    # The same teams, the other way round

    def _is_plainly_swapped(self, row: Row, it: Known) -> bool:
        """With another result on the same day, the row may be the second of a double-header."""
        agrees = not it.now.has_result or self._same_outcome(row, it)
        return self._same_time(row, it) or (agrees and self._clashes(row, it))

    def _may_be_swapped(self, row: Row, it: Known) -> bool:
        in_place = self._clashes(row, it) or self._same_round(row, it)
        return in_place or self._is_corrected_whole(row, it) or self._pair_is_full(row)

    def _is_surely_swapped(self, row: Row, it: Known) -> bool:
        agrees = not it.now.has_result or self._same_outcome(row, it) or self._coverage.is_whole
        corrected = self._coverage.speaks_for(it.now) or self._is_corrected_whole(row, it)
        return corrected or (agrees and self._pair_is_full(row))

    def _is_corrected_whole(self, row: Row, it: Known) -> bool:
        in_a_copy = self._coverage.is_whole and not self._is_feed and it.came_from_a_sheet
        return self._is_missed(it) or (in_a_copy and self._same_result(row, it))

    def _pair_is_full(self, row: Row) -> bool:
        grounds = (row.says.teams, row.says.teams[::-1])
        allowed = self._rules.meetings + (self._rules.split is not None)
        stored = sum(self._stored[each] for each in grounds)
        return sum(self._meetings[each] for each in grounds) > max(allowed, stored)

    # One of the teams

    def _has_another_opponent(self, row: Row, it: Known) -> bool:
        if self._clashes(row, it):
            return True
        return self._is_missed(it) and (self._same_round(row, it) or self._same_result(row, it))

    def _is_in_its_place(self, row: Row, it: Known) -> bool:
        return self._same_time(row, it) or self._coverage.speaks_for(it.now)

    # Fixtures that no row is

    def _is_missed(self, it: Known) -> bool:
        """A sheet of results alone says nothing of matches still to be played, and vice versa."""
        expected = it.came_from_a_sheet and it.now.has_result in self._lists_played
        return not self._is_feed and expected and self._coverage.speaks_for(it.now)

    def _is_displaced(self, it: Known) -> bool:
        """A row has moved another result of one of its teams to where this one is."""
        return it.now.has_result and any(
            row.says.has_result and self._clashes(row, it) and not self._clashes(row, other)
            for row, other in self._found.items()
            if not {*row.says.teams}.isdisjoint(it.now.teams)
        )
