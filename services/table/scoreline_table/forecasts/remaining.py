"""What is left to play in one table, and which places that leaves open to each team."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from scoreline_shared.limits import MAX_FIXTURES
from scoreline_table.bracket.berths import Berth
from scoreline_table.bracket.filling import Filled
from scoreline_table.bracket.tables import final_table
from scoreline_table.forecasts.ratings import in_order_played
from scoreline_table.records.rules import Rules
from scoreline_table.records.season import Fixture, Records, Side
from scoreline_table.records.withdrawals import fixtures_as_shown
from scoreline_table.standings.bracket_order import by_bracket
from scoreline_table.standings.groups import places_in
from scoreline_table.standings.ranking import Place
from scoreline_table.standings.splits import groups_by_line

# A team's id, or room for one that is not known yet.
Seat = int | Berth


class Match(NamedTuple):
    home: Seat
    away: Seat
    at_home: bool


@dataclass(frozen=True)
class Remaining:
    table: Records
    # As it stands.
    places: list[Place]
    # All that are left or, in a league that has yet to split, those before the split.
    matches: list[Match] = field(default_factory=list)
    # How many of those the rules call for, although no fixture lists them.
    unlisted: int = 0

    @property
    def rules(self) -> Rules:
        return self.table.season.rules

    @property
    def seats(self) -> list[Seat]:
        teams = sorted(self.standing, key=lambda team: self.table.teams[team].name)
        sides = (side for match in self.matches for side in (match.home, match.away))
        return list(dict.fromkeys([*teams, *sides]))

    @property
    def standing(self) -> dict[int, Place]:
        return {place.standing.team: place for place in self.places}

    @property
    def will_split(self) -> bool:
        return bool(self.rules.split and self.matches and self.places and not self.has_split)

    @property
    def has_split(self) -> bool:
        return any(place.split_group for place in self.places)

    def open_places(self) -> dict[int, range]:
        """By team. It goes by points alone, so a place that is left out is truly out of reach."""
        size = len(self.seats)
        if size > len(self.places):
            return dict.fromkeys(self.standing, range(1, size + 1))
        if not self.matches:
            level = Counter(place.position for place in self.places)
            return {
                team: range(place.position, place.position + level[place.position])
                for team, place in self.standing.items()
            }
        left = Counter(side for match in self.matches for side in (match.home, match.away))
        reach = {team: self._reach(place, left[team]) for team, place in self.standing.items()}
        return {
            team: self._widened(
                best=1 + sum(low > most for low, _ in reach.values()),
                worst=sum(high >= least for _, high in reach.values()),
            )
            for team, (least, most) in reach.items()
        }

    def _reach(self, place: Place, left: int) -> list[tuple[int, float]]:
        """The least and the most that a team can end on, after its group of a split league."""
        worth = [points for _, points in self.rules.points]
        games = place.standing.tally.played + left
        per = games if games and "points_per_game" in self.rules.steps else 1
        ends = (place.points + left * each for each in (min(worth), max(worth)))
        return [(-(place.split_group or 0), points / per) for points in ends]

    def _widened(self, best: int, worst: int) -> range:
        """Any place in its group is open to a team after the split."""
        if not (self.will_split and self.rules.split):
            return range(best, worst + 1)
        groups = list(groups_by_line(self.rules.split, len(self.places)))
        lines = [n for n, g in enumerate(groups, 1) if groups[best - 1] <= g <= groups[worst - 1]]
        return range(lines[0], lines[-1] + 1)


def remaining(
    filled: Filled, stage: str | None, group: str | None, table: Records, neutral: set[int]
) -> Remaining:
    """Of one of `tables_of`."""
    places, fixtures = places_in(table), list(table.fixtures.values())
    final = final_table(filled.records, fixtures) if fixtures else None
    if final and not final.unsure:
        return Remaining(table, by_bracket(places, filled.records, stage, group))

    def seat(fixture: Fixture, side: Side) -> Seat:
        return fixture.team(side) or filled.berths[fixture.id, side]

    so_far = Remaining(table, places)
    listed = fixtures_as_shown(table)
    if table.season.rules.split and not so_far.has_split:
        listed = list(_before_split(table, listed, table.season.rules.split.after_games))
    matches = [
        Match(seat(each, "home"), seat(each, "away"), each.id not in neutral)
        for each in listed
        if each.is_to_play
    ]
    # In a league phase each team meets only some of the others.
    all_meet = (stage is None or group is not None) and all(f.teams_known for f in fixtures)
    at_home = not neutral.issuperset(table.fixtures) or not fixtures
    unlisted = [Match(*pair, at_home) for pair in _unlisted(so_far, listed)] if all_meet else []
    return Remaining(table, places, matches + unlisted, len(unlisted))


def _before_split(table: Records, fixtures: Iterable[Fixture], games: int) -> Iterator[Fixture]:
    counted: Counter[int] = Counter()
    for each in in_order_played(table, fixtures):
        if each.status != "cancelled":
            if min(counted[each.home], counted[each.away]) >= games:
                continue
            counted.update((each.home, each.away))
        yield each


def meetings_after_split(rules: Rules) -> int:
    return 1 if rules.meetings > 2 else 2


def _unlisted(so_far: Remaining, listed: Sequence[Fixture]) -> list[tuple[int, int]]:
    """The meetings that the rules call for and no fixture lists, as a file of results has none."""
    rules, teams = so_far.rules, so_far.table.teams
    playing = [p for p in so_far.places if not teams[p.standing.team].withdrawn]
    if len(playing) * (len(playing) - 1) // 2 * rules.meetings > MAX_FIXTURES:
        return []
    hosted = Counter((each.home, each.away) for each in listed)
    missing: list[tuple[int, int]] = []
    for one, other in combinations(sorted(playing, key=lambda p: teams[p.standing.team].name), 2):
        together = one.split_group and one.split_group == other.split_group
        due = rules.meetings + (meetings_after_split(rules) if together else 0)
        ways = [(one.standing.team, other.standing.team), (other.standing.team, one.standing.team)]
        if len(missing) % 2:
            ways.reverse()
        while sum(hosted[way] for way in ways) < due:
            missing.append(min(ways, key=hosted.__getitem__))
            hosted[missing[-1]] += 1
    return missing
