"""What is left to play in one table, and which places that leaves open to each team."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, product
from math import comb
from typing import NamedTuple

from scoreline_shared.limits import MAX_FIXTURES
from scoreline_table.bracket.berths import Berth
from scoreline_table.bracket.filling import Filled
from scoreline_table.bracket.tables import final_table
from scoreline_table.forecasts.ratings import in_order_played
from scoreline_table.records.rules import Rules
from scoreline_table.records.season import SIDES, Fixture, Records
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
    will_split: bool = False
    # The rules call for more matches than a season can list, so nothing says when it will end.
    is_endless: bool = False

    @property
    def rules(self) -> Rules:
        return self.table.season.rules

    @cached_property
    def seats(self) -> list[Seat]:
        teams = sorted(self.standing, key=lambda team: self.table.teams[team].name)
        sides = (side for match in self.matches for side in (match.home, match.away))
        return list(dict.fromkeys([*teams, *sides]))

    @cached_property
    def standing(self) -> dict[int, Place]:
        return {place.standing.team: place for place in self.places}

    @property
    def teams_known(self) -> bool:
        return len(self.seats) == len(self.places)

    @property
    def is_over(self) -> bool:
        return not (self.matches or self.will_split or self.is_endless)

    @property
    def has_split(self) -> bool:
        return any(place.split_group for place in self.places)

    def open_places(self) -> dict[int, range]:
        """By team. It goes by points alone, so a place that is left out is truly out of reach."""
        if self.is_endless or not self.teams_known:
            return dict.fromkeys(self.standing, range(1, len(self.seats) + 1))
        left = Counter(side for match in self.matches for side in (match.home, match.away))
        reach = {team: self._reach(place, left[team]) for team, place in self.standing.items()}
        return {
            team: self._widened(
                best=1 + sum(low > most for low, _ in reach.values()),
                worst=sum(high >= least for _, high in reach.values()),
            )
            for team, (least, most) in reach.items()
        } | self.final_places

    @cached_property
    def final_places(self) -> dict[int, range]:
        """Of the teams whose table, or whose group of a split league, has nothing left to play."""
        if self.will_split or self.is_endless or not self.teams_known:
            return {}
        sides = {side for match in self.matches for side in (match.home, match.away)}
        busy = {place.split_group for team, place in self.standing.items() if team in sides}
        level = Counter(place.position for place in self.places)
        return {
            team: range(place.position, place.position + level[place.position])
            for team, place in self.standing.items()
            if place.split_group not in busy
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

    so_far, shown = Remaining(table, places), fixtures_as_shown(table)
    # In a league phase each team meets only some of the others, unless its fixtures have run out.
    is_round_robin = stage is None or group is not None or final is not None
    all_meet = is_round_robin and all(each.teams_known for each in fixtures)
    at_home = not neutral.issuperset(table.fixtures) or not fixtures
    playing = [place for place in places if not table.teams[place.standing.team].withdrawn]
    is_endless = all_meet and comb(len(playing), 2) * so_far.rules.meetings > MAX_FIXTURES

    def of(listed: list[Fixture]) -> Remaining:
        unlisted = _unlisted(table, playing, listed) if all_meet and not is_endless else []
        matches = list(_matches(filled, listed, so_far.rules.meetings, neutral))
        matches += [Match(*pair, at_home) for pair in unlisted]
        return Remaining(table, places, matches, len(unlisted), is_endless=is_endless)

    whole, split = of(shown), so_far.rules.split
    if not split or not places or so_far.has_split:
        return whole
    early = of(list(_before_split(table, shown, split.after_games)))
    will_split = early.matches or _is_short_of_split(whole, split.after_games)
    return replace(early, will_split=True) if will_split else whole


def _is_short_of_split(left: Remaining, games: int) -> bool:
    """By a cancelled match or a withdrawal. With a whole round cancelled, it was stopped early."""
    cancelled = sum(each.status == "cancelled" for each in left.table.fixtures.values())
    most_played = max(place.standing.tally.played for place in left.places)
    return not left.matches and most_played <= games and cancelled < len(left.places) // 2


def _matches(
    filled: Filled, fixtures: Iterable[Fixture], meetings: int, neutral: set[int]
) -> Iterator[Match]:
    """Those to play. Sides that nothing names are taken for as few teams as they could be."""
    nameless: list[Seat] = []
    met: Counter[frozenset[Seat]] = Counter()
    for each in (each for each in fixtures if each.is_to_play):
        own = tuple(each.team(side) or filled.berths[each.id, side] for side in SIDES)
        choices = ([*nameless, seat] if _is_nameless(seat) else [seat] for seat in own)
        free = (p for p in product(*choices) if p[0] != p[1] and met[frozenset(p)] < meetings)
        home, away = min(free, key=lambda pair: sum(seat in own for seat in pair), default=own)
        nameless += [seat for seat in (home, away) if seat in own and _is_nameless(seat)]
        met[frozenset((home, away))] += 1
        yield Match(home, away, each.id not in neutral)


def _is_nameless(seat: Seat) -> bool:
    if isinstance(seat, int):
        return False
    return len(seat.places) == 1 and (seat.slot is None or seat.slot.kind == "words")


def _before_split(table: Records, fixtures: Iterable[Fixture], games: int) -> Iterator[Fixture]:
    counted: Counter[int] = Counter()
    for each in in_order_played(table, fixtures):
        if each.status != "cancelled":
            if min(counted[each.home], counted[each.away]) >= games:
                continue
            counted.update((each.home, each.away))
        yield each


def _unlisted(
    table: Records, playing: Sequence[Place], listed: Sequence[Fixture]
) -> list[tuple[int, int]]:
    """The meetings that the rules call for and no fixture lists, as a file of results has none."""
    rules, teams = table.season.rules, table.teams
    hosted = Counter((each.home, each.away) for each in listed)
    missing: list[tuple[int, int]] = []
    for one, other in combinations(sorted(playing, key=lambda p: teams[p.standing.team].name), 2):
        together = one.split_group and one.split_group == other.split_group
        due = rules.meetings + (rules.meetings_after_split if together else 0)
        ways = [(one.standing.team, other.standing.team), (other.standing.team, one.standing.team)]
        if len(missing) % 2:
            ways.reverse()
        while sum(hosted[way] for way in ways) < due:
            missing.append(min(ways, key=hosted.__getitem__))
            hosted[missing[-1]] += 1
    return missing
