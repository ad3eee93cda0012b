"""Rate a season's teams from its results, and from those of the seasons before."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import median

import numpy as np

from scoreline_shared.team_names import team_key
from scoreline_table.forecasts.belief import Belief, Floats, Ints, log_goals
from scoreline_table.records.season import Fixture, Records, Team

# With fewer results than this, a team's rating is mostly a guess.
ENOUGH_RESULTS = 3
# The median goals of a football match, half a goal below the mean, with the weight of three.
_USUAL_GOALS = (2.2,) * 3


@dataclass(frozen=True)
class Ratings:
    # In order of name, so that the order in which they were entered changes nothing.
    teams: list[Team]
    belief: Belief
    # By team id: how many results its rating rests on.
    results: Counter[int]

    @property
    def index(self) -> dict[int, int]:
        return {team.id: n for n, team in enumerate(self.teams)}

    def knows(self, *teams: int) -> bool:
        return all(self.results[team] >= ENOUGH_RESULTS for team in teams)

    def knows_most(self, but: Container[int] = ()) -> bool:
        teams = [team.id for team in self.teams if team.id not in but]
        return sum(map(self.knows, teams)) > len(teams) / 2

    def expected_goals(self, records: Records, fixtures: Sequence[Fixture]) -> Floats:
        """A row of home goals and away goals for each fixture.

        Doubt about the two teams draws their figures together, by as much as it would draw
        together the chances of a home win and an away win.
        """
        mean, covariance = self.belief.merged()
        columns = _columns(self.index, on_neutral_ground(records), fixtures)
        home, away = log_goals(np.eye(len(mean)), *columns)
        level, lead = mean @ (home + away) / 2, (home - away) / 2
        doubt = np.sum(lead * (covariance @ lead), axis=0)
        tempered = mean @ lead / np.sqrt(1 + 2 * doubt * np.exp(level))
        return np.asarray(np.exp([level + tempered, level - tempered]).T)


def rate_seasons(seasons: Iterable[Records]) -> Ratings | None:
    """The ratings at the end of the last of them. The oldest comes first."""
    ratings = None
    for records in seasons:
        ratings = rate(records, ratings)
    return ratings


def rate(records: Records, before: Ratings | None) -> Ratings:
    """Awarded matches say nothing of the teams, so only those that were played count."""
    teams = sorted(records.teams.values(), key=lambda team: team.name)
    played = [f for f in records.fixtures.values() if f.status == "finished" and f.score]
    if before and before.results.total():
        belief, results = _carried_over(before, teams)
    else:
        # A sport of 40 goals must start near them, and one slip of the finger must not count.
        totals = [sum(each.score or ()) for each in played]
        belief = Belief.fresh(len(teams), (median([*totals, *_USUAL_GOALS]) + 0.5) / 2)
        results = Counter()
    index, neutral = {team.id: n for n, team in enumerate(teams)}, on_neutral_ground(records)
    for layer in _layers(in_order_played(records, played)):
        scores = np.array([each.score for each in layer], dtype=float)
        belief = belief.after(*_columns(index, neutral, layer), scores.T.ravel())
    results.update(team for each in played for team in (each.home, each.away))
    return Ratings(teams, belief, results)


def in_order_played(records: Records, fixtures: Iterable[Fixture]) -> list[Fixture]:
    clock = records.season.clock
    return sorted(fixtures, key=lambda each: each.turn(clock))


def on_neutral_ground(records: Records) -> set[int]:
    """Fixture ids: on a ground that both share, or in a group or tie with no return match."""
    listed = {(each.stage, each.home, each.away) for each in records.fixtures.values()}

    def is_neutral(each: Fixture) -> bool:
        ground = records.ground_of(each.home)
        if ground and ground == records.ground_of(each.away):
            return True
        stage = records.season.stage(each.stage) if each.stage else None
        if stage and stage.kind == "knockout":
            return stage.legs == 1
        has_return = each.teams_known and (each.stage, each.away, each.home) in listed
        return bool(each.group) and not has_return

    return {each.id for each in records.fixtures.values() if is_neutral(each)}


def _carried_over(before: Ratings, teams: Sequence[Team]) -> tuple[Belief, Counter[int]]:
    by_name = {key: n for n, team in enumerate(before.teams) for key in _keys(team)}
    formerly = [next((by_name[k] for k in _keys(team) if k in by_name), None) for team in teams]
    # Among teams that are known, being promoted says as much of a newcomer as a few results.
    newcomers_have = ENOUGH_RESULTS * (
        before.knows_most() and formerly.count(None) <= len(teams) / 2
    )
    results = {
        team.id: newcomers_have if was is None else before.results[before.teams[was].id]
        for team, was in zip(teams, formerly, strict=True)
    }
    return before.belief.next_season(formerly), Counter(results)


def _keys(team: Team) -> Iterator[str]:
    return map(team_key, (team.name, *team.aliases))


def _layers(fixtures: Iterable[Fixture]) -> Iterable[list[Fixture]]:
    """As few sets as keep each team's matches in order, with no team twice in one."""
    layers: dict[int, list[Fixture]] = defaultdict(list)
    reached: Counter[int] = Counter()
    for each in fixtures:
        layer = reached[each.home] = reached[each.away] = (
            max(reached[each.home], reached[each.away]) + 1
        )
        layers[layer].append(each)
    return layers.values()


def _columns(
    index: dict[int, int], neutral: set[int], fixtures: Sequence[Fixture]
) -> tuple[Ints, Ints, Floats]:
    return (
        np.array([index[each.home] for each in fixtures], dtype=np.intp),
        np.array([index[each.away] for each in fixtures], dtype=np.intp),
        np.array([each.id not in neutral for each in fixtures], dtype=float),
    )
