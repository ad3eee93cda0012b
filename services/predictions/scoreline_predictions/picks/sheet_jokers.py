"""Which of a sheet's jokers can be taken. A joker that has been played never moves."""

from collections.abc import Sequence

from scoreline_predictions.picks.rules import makes_own_picks
from scoreline_predictions.picks.sheet_models import WeighedPick
from scoreline_predictions.picks.store import read_picks
from scoreline_predictions.pools.locks import closes_at
from scoreline_predictions.pools.models import Pool
from scoreline_predictions.seasons.models import SeasonCopy
from scoreline_shared.problems import InvalidFile
from scoreline_shared.storage.store import Store


def place_jokers(
    store: Store, pool: Pool | None, season: SeasonCopy, wanted: Sequence[WeighedPick]
) -> dict[str, list[WeighedPick]]:
    """Marks the picks that gain a joker. Returns the others, by the code of the reason."""
    left: dict[str, list[WeighedPick]] = {}
    rounds: dict[tuple[int, int], WeighedPick] = {}
    for each in wanted:
        predictor, number = each.predictor, each.pick.fixture.round
        if (pool and not pool.rules.joker) or number is None or predictor.kind == "guest":
            left.setdefault("picks-note.no-joker", []).append(each)
        elif (first := rounds.setdefault((predictor.id, number), each)) is not each:
            raise each.pick.placed(
                InvalidFile(
                    "picks-file.two-jokers",
                    name=predictor.name,
                    round=number,
                    first=first.pick.match.place,
                )
            )
        elif pool and makes_own_picks(pool, predictor) and _has_secrets(pool, season, number):
            left.setdefault("picks-note.joker-members-own", []).append(each)
        else:
            each.gains_joker = True
    if pool is None:
        return left
    rivals = [
        (each, fixture)
        for (predictor_id, number), each in rounds.items()
        if each.gains_joker and predictor_id > 0
        for fixture in season.by_round[number]
    ]
    stored = read_picks(store, pool, [(each.predictor, fixture) for each, fixture in rivals])
    for (each, fixture), pick in zip(rivals, stored, strict=True):
        if pick is None or not pick.joker:
            continue
        if pick.joker_free or pool.now < closes_at(fixture, pool.rules, each.predictor):
            each.joker_from = fixture
        else:
            each.gains_joker = False
            left.setdefault("picks-note.joker-played", []).append(each)
    return left


def _has_secrets(pool: Pool, season: SeasonCopy, number: int) -> bool:
    """Then even "your joker is elsewhere" would tell of a member's secret pick."""
    return not all(fixture.shows_picks(pool.now) for fixture in season.by_round[number])
