"""Save the picks of one predictor, for a caller who may or may not be that predictor."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

from scoreline_predictions.following.pending import pending_work
from scoreline_predictions.picks.models import Outcome, PickOptions, Saved
from scoreline_predictions.picks.rules import is_someone_elses, refusal_to_enter, too_many_guests
from scoreline_predictions.picks.store import Care, PickWrite, Score, read_picks, write_picks
from scoreline_predictions.pools.locks import why_closed
from scoreline_predictions.pools.memberships import other_pools_on_season
from scoreline_predictions.pools.models import GUESTS_ID, Pool, Predictor
from scoreline_predictions.pools.store import retry_if_stale, season_of
from scoreline_predictions.predictors.choices import has_consented
from scoreline_predictions.predictors.store import named_predictor
from scoreline_predictions.seasons.models import FixtureCopy
from scoreline_shared.problems import Conflict, Forbidden, InvalidInput, Locked, NotFound, Problem
from scoreline_shared.storage.store import Store


@dataclass(frozen=True)
class PickRequest:
    """What the caller asked for on one fixture. No score clears the pick."""

    fixture: int
    score: Score | None
    joker: bool | None = None
    sides: str | None = None
    care: Care | None = None


def save_picks(
    store: Store, pool: Pool, requests: Sequence[PickRequest], options: PickOptions, *, alone: bool
) -> tuple[Predictor, list[Saved]]:
    """If a pick that was sent `alone` is not saved, its refusal is raised."""
    if (options.predictor or options.late) and not pool.manages:
        raise Forbidden("pick.organiser-only")
    if options.all_pools and pool.by_key:
        raise Forbidden("key.one-pool")
    # The teams may change before a second attempt, or be otherwise in another pool's copy.
    fixtures = season_of(store, pool).by_id
    requests = [_with_sides(request, fixtures.get(request.fixture)) for request in requests]

    def attempt(pool: Pool) -> tuple[Predictor, list[tuple[Outcome, Problem | None]]]:
        predictor = _predictor(store, pool, options.predictor)
        return predictor, _save(store, pool, predictor, requests, options.late)

    # Only a late pick can be on a fixture that has a result, and so need scoring.
    with pending_work(store, pool.id) if options.late else contextlib.nullcontext():
        predictor, outcomes = retry_if_stale(store, pool, attempt)
    saved = []
    for request, (outcome, refusal) in zip(requests, outcomes, strict=True):
        if refusal and alone:
            raise refusal
        detail = refusal.detail if refusal else None
        saved.append(Saved(fixture=request.fixture, outcome=outcome, detail=detail))
    if options.all_pools:
        for other, outcomes_there in save_in_other_pools(store, pool, requests).items():
            for here, there in zip(saved, outcomes_there, strict=True):
                here.other_pools[other] = there.outcome
    return predictor, saved


def _with_sides(request: PickRequest, fixture: FixtureCopy | None) -> PickRequest:
    return replace(request, sides=fixture.sides) if fixture and request.sides is None else request


def save_in_other_pools(
    store: Store, pool: Pool, requests: Sequence[PickRequest]
) -> dict[str, list[Saved]]:
    """Save the caller's own scores in its other pools on this season. Their jokers stay."""
    scores = [replace(each, joker=None, care=Care(keep_joker=True)) for each in requests]
    return {
        other.id: save_picks(store, other, scores, PickOptions(), alone=False)[1]
        for other in other_pools_on_season(store, pool)
    }


def _predictor(store: Store, pool: Pool, name: str | None) -> Predictor:
    if name is None:
        if pool.me is None:
            raise InvalidInput.at("predictor", "pick.needs-predictor")
        return pool.me
    predictor = named_predictor(store, pool, name, field="predictor")
    if predictor.id == GUESTS_ID:
        raise InvalidInput.at("predictor", "pick.needs-one-guest")
    if predictor.kind == "crowd":
        raise InvalidInput.at("predictor", "crowd.picks-itself", name=predictor.name)
    return predictor


def _save(
    store: Store, pool: Pool, predictor: Predictor, requests: Sequence[PickRequest], late: bool
) -> list[tuple[Outcome, Problem | None]]:
    season = season_of(store, pool)
    outcomes: dict[int, Outcome] = {}
    writes: dict[int, PickWrite] = {}
    consents = is_someone_elses(pool, predictor) and has_consented(store, pool, predictor)
    for place, request in enumerate(requests):
        fixture = season.by_id.get(request.fixture)
        if fixture is None:
            outcomes[place] = "unknown-fixture"
            continue
        if (refusal := refusal_to_enter(pool, predictor, fixture)) and not consents:
            raise refusal
        if not fixture.teams_known:
            outcomes[place] = "teams-unknown"
        elif request.sides != fixture.sides:
            outcomes[place] = "teams-changed"
        elif request.joker and not (
            pool.rules.joker and fixture.round and predictor.kind != "guest"
        ):
            outcomes[place] = "no-joker"
        else:
            writes[place] = PickWrite(
                predictor,
                fixture,
                request.score,
                request.joker,
                request.care,
                for_member=bool(refusal),
            )
    if writes:
        written = write_picks(store, pool, season, list(writes.values()), late=late)
        outcomes.update(zip(writes, written, strict=True))

    def refusal_at(place: int, request: PickRequest) -> Problem | None:
        if outcomes[place] == "changed":
            return _clash(store, pool, writes[place])
        return _refusal(outcomes[place], request, season.by_id.get(request.fixture))

    return [(outcomes[place], refusal_at(place, each)) for place, each in enumerate(requests)]


def _clash(store: Store, pool: Pool, write: PickWrite) -> Conflict:
    [pick] = read_picks(store, pool, [(write.predictor, write.fixture)])
    if pick is None:
        return Conflict("pick.cleared-since")
    return Conflict("pick.changed-since", score=f"{pick.home_score}\N{EN DASH}{pick.away_score}")


def _refusal(outcome: Outcome, request: PickRequest, fixture: FixtureCopy | None) -> Problem | None:
    if fixture is None:
        return NotFound("pool.no-fixture", fixture=request.fixture)
    match outcome:
        case "locked":
            return Locked("pick.locked", cause=why_closed(fixture))
        case "joker-locked":
            return Locked("pick.joker-locked")
        case "joker-hidden":
            return Locked("consent.joker-hidden")
        case "teams-changed":
            return Conflict("pick.teams-changed", fixture=fixture.title)
        case "teams-unknown":
            return Conflict("pick.teams-unknown", fixture=fixture.title)
        case "no-pick":
            return Conflict("pick.joker-needs-pick")
        case "no-joker":
            return InvalidInput("pick.no-joker")
        case "guests-full":
            return too_many_guests(fixture)
    return None
