"""Rules about a round as a whole: which fixtures are played together, and when it is over."""

from collections.abc import Iterable, Sequence

from scoreline_predictions.seasons.models import FixtureCopy, RoundState, SeasonCopy

APART_SECONDS = 7 * 24 * 60 * 60


def played_together(fixtures: Iterable[FixtureCopy]) -> list[FixtureCopy]:
    """The longest run of a round's kickoffs; of two, the earlier."""
    return max(runs_of(fixtures), key=len, default=[])


def runs_of(fixtures: Iterable[FixtureCopy]) -> list[list[FixtureCopy]]:
    """Those that have a date, in order of kickoff, split at each gap of over seven days."""
    dated = [
        (fixture.kickoff, fixture)
        for fixture in fixtures
        if fixture.kickoff is not None and fixture.status not in ("postponed", "cancelled")
    ]
    runs: list[list[FixtureCopy]] = []
    previous = None
    for kickoff, fixture in sorted(dated, key=lambda pair: pair[0]):
        if previous is None or kickoff - previous > APART_SECONDS:
            runs.append([])
        runs[-1].append(fixture)
        previous = kickoff
    return runs


def round_state(fixtures: Sequence[FixtureCopy]) -> RoundState:
    """Complete once nothing is left to play but postponed matches and those played apart."""
    if not any(fixture.status == "finished" for fixture in fixtures):
        return "waiting"
    return "started" if any(map(_holds_up_round, fixtures)) else "complete"


def _holds_up_round(fixture: FixtureCopy) -> bool:
    return fixture.status == "scheduled" and not fixture.is_played_apart


def round_states(copy: SeasonCopy) -> dict[int, RoundState]:
    return {number: round_state(fixtures) for number, fixtures in copy.by_round.items()}
