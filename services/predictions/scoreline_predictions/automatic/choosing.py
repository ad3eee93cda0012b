"""Which matches the AI picks, which scores, and where its joker goes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from scoreline_predictions.picks.rules import is_in_play
from scoreline_predictions.picks.store import PICKS_IN_CALL, Score
from scoreline_predictions.pools.locks import NEVER, closes_at
from scoreline_predictions.pools.models import Predictor
from scoreline_predictions.pools.rules import Rules
from scoreline_predictions.seasons.models import DAY_SECONDS, FixtureCopy, SeasonCopy
from scoreline_shared.expected_goals import (
    EXTRA_TIME_SHARE,
    Decider,
    ExpectedGoals,
    MatchGoals,
    score_chances,
)

_ROUNDS_AHEAD = 2
_SECONDS_AHEAD = 8 * DAY_SECONDS
_ANY_AI = Predictor(id=1, name="", kind="ai")


@dataclass(frozen=True, slots=True)
class Choice:
    fixture: FixtureCopy
    score: Score
    joker: bool


def choose(season: SeasonCopy, rules: Rules, goals: ExpectedGoals, now: float) -> list[Choice]:
    locks = {
        fixture: lock
        for fixture in season.fixtures
        if fixture.status == "scheduled" and is_in_play(fixture, rules)
        if (lock := closes_at(fixture, rules, _ANY_AI)) > now
    }
    due = _due(season, locks, now)
    rounds = {fixture.round for fixture in due if fixture.round and rules.joker}
    # The joker's match may be one that is not due yet, as when another is brought forward.
    weighed = [*due, *(fixture for fixture in locks if fixture.round in rounds)]
    best = {
        fixture: best_score(match, rules) for fixture, match in goals_of(weighed, goals).items()
    }
    jokers = {
        max(rivals, key=lambda fixture: best[fixture][1])
        for number in rounds
        if (rivals := [fixture for fixture in best if fixture.round == number])
    }
    return [Choice(each, best[each][0], each in jokers) for each in due if each in best]


def goals_of(
    fixtures: Sequence[FixtureCopy], goals: ExpectedGoals
) -> dict[FixtureCopy, MatchGoals]:
    """Without those of which the model and the pool's copy name different teams."""
    known = {(match.uid, match.home, match.away): match for match in goals.matches}
    return {f: match for f in fixtures if (match := known.get((f.first_uid, f.home, f.away)))}


def best_score(match: MatchGoals, rules: Rules) -> tuple[Score, float]:
    """The score that earns most on average, and that average. Of equals, the likelier."""
    tiers, decider = rules.scoring, match.decider if rules.result_after == "extra_time" else None
    return _best_score(
        match.home_goals,
        match.away_goals,
        decider,
        (tiers.exact, tiers.goal_difference, tiers.outcome),
    )


def _due(season: SeasonCopy, locks: dict[FixtureCopy, int], now: float) -> list[FixtureCopy]:
    """The next rounds, whatever locks soon, and what has no date and so could be played today."""
    latest = season.played_rounds[-1] if season.played_rounds else 0

    def turn(fixture: FixtureCopy) -> tuple[bool, int, int]:
        number, lock = fixture.round or 0, locks[fixture]
        return fixture.is_played_apart or (lock == NEVER and number < latest), lock, number

    in_turn = sorted(locks, key=turn)
    rounds = list(dict.fromkeys(each.round for each in in_turn if each.round))[:_ROUNDS_AHEAD]
    due = [
        fixture
        for fixture, lock in locks.items()
        if fixture.round in rounds
        or lock <= now + _SECONDS_AHEAD
        or (lock == NEVER and (fixture.round or 0) <= latest)
    ]
    return due[:PICKS_IN_CALL]


@lru_cache(maxsize=4096)
def _best_score(
    home_goals: float, away_goals: float, decider: Decider | None, tiers: tuple[int, int, int]
) -> tuple[Score, float]:
    chances = _result_chances(home_goals, away_goals, decider)
    margins, outcomes = defaultdict[int, float](float), defaultdict[int, float](float)
    for (home, away), chance in chances.items():
        margins[home - away] += chance
        outcomes[_sign(home - away)] += chance
    exact, goal_difference, outcome = tiers

    def worth(score: Score) -> float:
        """As scoring/earnings.lua pays: the highest tier that is met, and no margin for a draw."""
        margin = score[0] - score[1]
        for_margin = max(outcome, goal_difference) if margin else outcome
        return (
            outcomes[_sign(margin)] * outcome
            + margins[margin] * (for_margin - outcome)
            + chances[score] * max(exact - for_margin, 0)
        )

    best = max(chances, key=lambda score: (worth(score), chances[score]))
    return best, worth(best)


def _result_chances(
    home_goals: float, away_goals: float, decider: Decider | None
) -> dict[Score, float]:
    extra = score_chances(home_goals * EXTRA_TIME_SHARE, away_goals * EXTRA_TIME_SHARE)
    chances = defaultdict[Score, float](float)
    for home, row in enumerate(score_chances(home_goals, away_goals)):
        for away, chance in enumerate(row):
            further = extra if decider and decider.is_level_at(home, away) else [[1.0]]
            for more_home, shares in enumerate(further):
                for more_away, share in enumerate(shares):
                    chances[home + more_home, away + more_away] += chance * share
    return chances


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
