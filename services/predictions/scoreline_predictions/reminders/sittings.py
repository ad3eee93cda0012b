"""What a player is reminded of, and when. Times are Unix seconds."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import lru_cache

from scoreline_predictions.pools.locks import ALREADY, is_open_to_members, locks_at
from scoreline_predictions.pools.rules import Rules
from scoreline_predictions.seasons.models import FixtureCopy, SeasonCopy
from scoreline_predictions.seasons.rounds import runs_of


@dataclass(frozen=True)
class Sitting:
    """A round's matches that are played together. Those with no round go by the week."""

    # The round's number, or else the week. Matches played apart from their round share its name.
    name: str
    round: int | None
    # Its first kickoff, which may have passed.
    starts: int
    # The fixtures that are still open, each with its lock, soonest first.
    open: list[tuple[int, FixtureCopy]]

    @property
    def next_lock(self) -> int:
        return self.open[0][0]

    def due_at(self, rules: Rules) -> float:
        hours = rules.remind_hours
        return float("inf") if hours is None else self.next_lock - hours * 3600


def open_sittings(season: SeasonCopy, rules: Rules, now: float) -> list[Sitting]:
    return [
        replace(sitting, open=locks) if len(locks) < len(sitting.open) else sitting
        for sitting in _before_any_lock(season, rules.model_dump_json())
        if (locks := [each for each in sitting.open if now < each[0]])
    ]


@lru_cache(maxsize=16)
def _before_any_lock(season: SeasonCopy, stored_rules: str) -> list[Sitting]:
    """Each change of a season brings a look at all of its pools, and most have the same rules."""
    rules = Rules.model_validate_json(stored_rules)
    return [
        Sitting(name, run[0].round, run[0].kickoff or 0, locks)
        for name, run in _runs(season, rules)
        if (
            locks := [
                (locks_at(fixture, rules) or 0, fixture)
                for fixture in run
                if is_open_to_members(fixture, rules, ALREADY)
            ]
        )
    ]


def next_change(sittings: list[Sitting], rules: Rules, now: float) -> float:
    """When a sitting next falls due, or may stop being due, with nothing written."""
    moments = (due if (due := each.due_at(rules)) > now else each.next_lock for each in sittings)
    return min(moments, default=float("inf"))


def _runs(season: SeasonCopy, rules: Rules) -> Iterator[tuple[str, list[FixtureCopy]]]:
    named = defaultdict(list)
    for fixture in season.fixtures:
        if fixture.round is None and fixture.kickoff is not None:
            named[f"{datetime.fromtimestamp(fixture.kickoff, UTC):%G-W%V}"].append(fixture)
        elif fixture.round and fixture.round >= rules.first_round:
            named[str(fixture.round)].append(fixture)
    return ((name, run) for name, fixtures in named.items() for run in runs_of(fixtures))
