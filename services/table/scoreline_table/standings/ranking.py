"""Put teams in order by a season's rules. Every view of the table goes through `rank`."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import Literal

from scoreline_table.records.rules import Points, Step
from scoreline_table.records.season import Adjustment, Season
from scoreline_table.standings import splits
from scoreline_table.standings.games import Standing, Tally

Decider = Literal[Step, "split", "half_point", "bracket"]

HEAD_TO_HEAD = "head_to_head_"
OPPONENTS = "opponents_"


def _away(standing: Standing) -> Tally:
    return Tally.of(game for game in standing.games if game.venue == "away")


# More is better. A head-to-head step takes the same measure, of the games among those tied, and
# an opponents' step adds it up for the teams played.
_MEASURES: dict[str, Callable[[Standing, Points], int]] = {
    "points": lambda standing, worth: standing.tally.points(worth),
    "goal_difference": lambda standing, _: standing.tally.goal_difference,
    "goals_for": lambda standing, _: standing.tally.goals_for,
    "wins": lambda standing, _: standing.tally.won,
    "away_goals": lambda standing, _: _away(standing).goals_for,
    "away_wins": lambda standing, _: _away(standing).won,
    "fewest_games": lambda standing, _: -standing.tally.played,
}


@dataclass(frozen=True, slots=True)
class Place:
    position: int
    standing: Standing
    decided_by: Decider | None
    points: int
    halving: int = 0
    split_group: int | None = None


# Teams that no step parts, and the step that parted them from the rest.
_LevelTeams = tuple[list[Standing], Decider | None]


def rank(
    standings: Sequence[Standing], season: Season, adjustments: Sequence[Adjustment] = ()
) -> list[Place]:
    """Best first. Teams that stay level share a position, and keep the order they came in.

    The tallies already hold the `adjustments`; a split needs their dates.
    """
    return _Ranking(standings, season, carried_from_split(standings, season, adjustments)).places()


def carried_from_split(
    standings: Sequence[Standing], season: Season, adjustments: Sequence[Adjustment]
) -> dict[int, splits.Carried]:
    """By team. Empty unless the league has split."""
    carried = {}
    if split := season.rules.split:
        then = _Ranking(splits.at_split(standings, split, adjustments), season, {}).places()
        for place, group in zip(then, splits.groups_by_line(split, len(then)), strict=True):
            team = place.standing.team
            carried[team] = splits.carried(split, group, place.position, place.points)
    return carried


def own_results_steps(steps: Sequence[Step]) -> tuple[Step, ...]:
    """The steps that read nothing but a team's own figures, for ranking part of a table."""
    return tuple(step for step in steps if not step.startswith((HEAD_TO_HEAD, OPPONENTS)))


def per_game(points: int, tally: Tally) -> Fraction:
    return Fraction(points, tally.played or 1)


class _Ranking:
    """Of one table at one moment. `carried` is empty unless the league has split."""

    def __init__(
        self, standings: Sequence[Standing], season: Season, carried: Mapping[int, splits.Carried]
    ) -> None:
        self._standings, self._season, self._carried = standings, season, carried
        self._rules = rules = season.rules
        self._points = {each.team: each.tally.points(rules.points) for each in standings}
        for team, its in carried.items():
            self._points[team] += its.halving
        self._steps: list[Decider] = ["half_point"] if carried else []
        self._steps += [step for step in rules.steps if step != "points_per_game"]
        if "tie_order" not in rules.steps:
            self._steps.append("tie_order")

    def places(self) -> list[Place]:
        blocks, held = self._blocks()
        places: list[Place] = []
        for tied in (tied for block in blocks for tied in _grouped(block, self._points)):
            for level, step in self._break_tie(tied, 0, tied, None):
                position = len(places) + 1
                for standing in level:
                    decided_by = (step if len(level) == 1 else None) or held.get(standing.team)
                    its = self._carried.get(standing.team)
                    from_split = (its.halving, its.group) if its else (0, None)
                    points = self._points[standing.team]
                    places.append(Place(position, standing, decided_by, points, *from_split))
        return places

    def _blocks(self) -> tuple[list[list[Standing]], dict[int, Decider]]:
        """The teams as parted by what outranks points, and those whom that keeps in place."""
        blocks = [list(self._standings)]
        held: dict[int, Decider] = {}
        if self._carried:
            blocks = _grouped(self._standings, {n: -c.group for n, c in self._carried.items()})
            held |= dict.fromkeys(self._against_points(blocks), "split")
        if "points_per_game" in self._rules.steps:
            means = {s.team: per_game(self._points[s.team], s.tally) for s in self._standings}
            parts = [_grouped(block, means) for block in blocks]
            for part in parts:
                held |= dict.fromkeys(self._against_points(part), "points_per_game")
            blocks = [block for part in parts for block in part]
        return blocks, held

    def _against_points(self, blocks: list[list[Standing]]) -> Iterator[int]:
        """The teams that points alone would not keep in their block."""
        points = [[self._points[standing.team] for standing in block] for block in blocks]
        lowest, highest = list(map(min, points)), list(map(max, points))
        for n, block in enumerate(blocks):
            for standing, its in zip(block, points[n], strict=True):
                passes = any(its >= above for above in lowest[:n])
                if passes or any(its <= below for below in highest[n + 1 :]):
                    yield standing.team

    def _break_tie(
        self, tied: list[Standing], at: int, among: list[Standing], decided_by: Decider | None
    ) -> Iterator[_LevelTeams]:
        """Head-to-head steps that follow one another all read the one mini-table, of `among`."""
        if len(tied) == 1 or at == len(self._steps):
            yield tied, decided_by
            return
        step = self._steps[at]
        values = self._values(step, tied, among)
        for group in _grouped(tied, values) if values else [tied]:
            if len(group) < len(among) and self._starts_again(at):
                yield from self._break_tie(group, 0, group, step)
            else:
                next_among = among if step.startswith(HEAD_TO_HEAD) else group
                yield from self._break_tie(group, at + 1, next_among, step)

    def _starts_again(self, at: int) -> bool:
        """Whether those still level after that step, if it left fewer, go back to the first."""
        if self._rules.head_to_head_again != "after_all":
            return self._rules.head_to_head_again == "after_each"
        this, *following = (step.startswith(HEAD_TO_HEAD) for step in self._steps[at : at + 2])
        return this and not any(following)

    def _values(self, step: Decider, tied: list[Standing], among: list[Standing]) -> dict[int, int]:
        """Each tied team's value in this step, or nothing if the step does not apply to them."""
        worth = self._rules.points
        if step == "tie_order":
            for order in self._season.tie_orders:
                if all(standing.team in order.teams for standing in tied):
                    return {team: -place for place, team in enumerate(order.teams)}
            return {}
        if step == "half_point":
            return {team: its.half_point for team, its in self._carried.items()}
        if step == "place_at_split":
            return {team: -its.position for team, its in self._carried.items()}
        measure = _MEASURES[step.removeprefix(HEAD_TO_HEAD).removeprefix(OPPONENTS)]
        if step.startswith(OPPONENTS):
            of = {standing.team: measure(standing, worth) for standing in self._standings}
            return {s.team: sum(of[game.opponent] for game in s.games) for s in tied}
        if step.startswith(HEAD_TO_HEAD):
            tied = _mini_table(among, self._rules.meetings)
        return {standing.team: measure(standing, worth) for standing in tied}


def _grouped(
    standings: Sequence[Standing], values: Mapping[int, int | Fraction]
) -> list[list[Standing]]:
    ordered = sorted(standings, key=lambda standing: -values[standing.team])
    return [list(group) for _, group in groupby(ordered, lambda standing: values[standing.team])]


def _mini_table(standings: list[Standing], meetings: int) -> list[Standing]:
    """Empty until every pair has met as often as the rules say."""
    teams = {standing.team for standing in standings}
    table = []
    for standing in standings:
        games = [game for game in standing.games if game.opponent in teams]
        met = Counter(game.opponent for game in games)
        if any(met[other] < meetings for other in teams - {standing.team}):
            return []
        table.append(Standing(standing.team, Tally.of(games), games))
    return table
