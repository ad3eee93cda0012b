"""Write and read picks as they are stored. Who may do so is decided by the callers."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from scoreline_predictions.commands import on_each_key
from scoreline_predictions.keys import BUCKET_SIZE, bucket_of, short_id_of, tally_of
from scoreline_predictions.picks.models import Outcome, Pick
from scoreline_predictions.pools.locks import closes_at
from scoreline_predictions.pools.models import Pool, Predictor
from scoreline_predictions.pools.store import no_such_pool, write_args
from scoreline_predictions.predictors.store import entered_users_from, no_such_predictor
from scoreline_predictions.scoring.points import points_from
from scoreline_predictions.seasons.models import FixtureCopy, SeasonCopy
from scoreline_shared.messages import Message
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import Store
from scoreline_shared.web.credentials import arrival

_SAVE_PICKS = Script("scoreline_predictions/picks/save_picks.lua")
_ADMIT_PICK = Script("scoreline_predictions/picks/admit_pick.lua")
_READ_PICKS = Script("scoreline_predictions/picks/read_picks.lua")

PICKS_IN_CALL = 500

Score = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Care:
    """What a write must leave as it is stored, and what it must find there."""

    keep_score: bool = False
    # If the pick is cleared, its joker waits for the next pick on the fixture.
    keep_joker: bool = False
    check_was: bool = False
    was: Score | None = None


@dataclass(frozen=True, slots=True)
class PickWrite:
    """A pick to save, or with no score one to clear."""

    predictor: Predictor
    fixture: FixtureCopy
    score: Score | None
    joker: bool | None = None
    care: Care | None = None
    # The organiser enters it unseen, with the member's consent.
    for_member: bool = False


def write_picks(
    store: Store,
    pool: Pool,
    season: SeasonCopy,
    writes: Sequence[PickWrite],
    *,
    late: bool,
    as_of: float | None = None,
    basis: str | None = None,
) -> list[Outcome]:
    """One atomic call, with save_picks.lua's outcome for each write. May be refused as stale."""
    keys = pool.keys
    named = keys.named("pool", "fixtures", "rounds", "predictors", "backlog", "version", "log") | {
        "crowd": keys.crowd,
        "consents": keys.consents,
        "picks": [_picks_key(pool, w.predictor, w.fixture) for w in writes],
        "jokers": [_jokers_key(pool, w.predictor, w.fixture) for w in writes],
        "tallies": [keys.tally(w.fixture.uid, tally_of(bucket_of(w.predictor.id))) for w in writes],
    }
    args: dict[str, Any] = {
        "late": late,
        "as_of": as_of,
        "picks": [_argument(pool, season, w) for w in writes],
    }
    args |= {"arrived": arrival(), "basis": basis}
    refusals = {"gone": no_such_predictor()}
    return list(store.run(_SAVE_PICKS, named, write_args(pool) | args, refusals))


def write_admission(store: Store, pool: Pool, predictor: Predictor, fixture: FixtureCopy) -> None:
    """May be refused as stale."""
    named = pool.keys.named("pool", "fixtures", "rounds", "backlog", "version", "log")
    named["picks"] = _picks_key(pool, predictor, fixture)
    args = {"predictor": predictor.id, "short_id": _short_id(predictor), "fixture": fixture.uid}
    store.run(_ADMIT_PICK, named, write_args(pool) | args)


def read_picks(
    store: Store, pool: Pool, wanted: Sequence[tuple[Predictor, FixtureCopy]]
) -> Iterator[Pick | None]:
    for first in range(0, len(wanted), PICKS_IN_CALL):
        some = wanted[first : first + PICKS_IN_CALL]
        named = pool.keys.named("pool", "fixtures", "predictors") | {
            "picks": [_picks_key(pool, *each) for each in some],
            "jokers": [_jokers_key(pool, *each) for each in some],
        }
        asked = [(_short_id(who), fixture.uid, not who.account and who.id) for who, fixture in some]
        args = {"wanted": asked, "moves": pool.moves}
        replies = store.run(_READ_PICKS, named, args, {"gone": no_such_pool(pool.id)})
        for each, reply in zip(some, replies, strict=True):
            yield reply and _pick(*each, reply)


def unpicked_by(
    store: Store, pool: Pool, predictors: Sequence[int], fixtures: Sequence[FixtureCopy]
) -> dict[int, list[FixtureCopy]]:
    """By id, the fixtures on which each has no pick, if there are any. Not for guests."""
    buckets = defaultdict(list)
    for predictor in predictors:
        buckets[bucket_of(predictor)].append(predictor)
    places = [(fixture, bucket) for bucket in buckets for fixture in fixtures]
    picked = on_each_key(store, "HKEYS", (pool.keys.picks(f.uid, bucket) for f, bucket in places))
    missing = defaultdict(list)
    for (fixture, bucket), short_ids in zip(places, picked, strict=True):
        have = set(map(int, short_ids))
        for predictor in buckets[bucket]:
            if short_id_of(predictor) not in have:
                missing[predictor].append(fixture)
    return missing


def guests_who_picked(store: Store, pool: Pool, fixture: FixtureCopy) -> list[int]:
    return sorted(map(int, store.redis.hkeys(pool.keys.guest_picks(fixture.uid))))


def pickers(store: Store, pool: Pool, fixture: FixtureCopy, skip: int = 0) -> Iterator[list[int]]:
    """The ids of those who picked a fixture, a bucket at a time, with the guests first."""
    guests = guests_who_picked(store, pool, fixture)
    yield guests[skip:]
    skip = max(skip - len(guests), 0)
    for bucket, size in _bucket_sizes(store, pool, fixture):
        if size > skip:
            short_ids = sorted(map(int, store.redis.hkeys(pool.keys.picks(fixture.uid, bucket))))
            yield [bucket * BUCKET_SIZE + short_id for short_id in short_ids[skip:]]
        skip = max(skip - size, 0)


def entered_users_near_picks(store: Store, pool: Pool, fixture: FixtureCopy) -> Iterator[list[int]]:
    """The ids of users without an account, from only the buckets with a pick on the fixture."""
    ahead = entered_users_from(store, pool, 0)
    for bucket, size in _bucket_sizes(store, pool, fixture):
        if not ahead:
            return
        if size and bucket_of(ahead[0]) <= bucket:
            ahead = entered_users_from(store, pool, bucket * BUCKET_SIZE)
            yield [predictor for predictor in ahead if bucket_of(predictor) == bucket]


def pick_fields(fixture: FixtureCopy, described: list[Any]) -> dict[str, Any]:
    """From what describe.lua says of a pick."""
    first, second, made_at, units, late, void, joker, joker_free, *rest = described
    passed_lock, change, live, for_member = rest
    home, away = fixture.turned((first, second))
    return {
        "home_score": home,
        "away_score": away,
        "joker": bool(joker),
        "joker_free": bool(joker_free),
        "points": None if units is None else points_from(units),
        "live_points": None if live is None else points_from(live),
        "late": bool(late),
        "passed_lock": bool(passed_lock),
        "by_organiser": bool(for_member),
        "void": Message("pick.after-kickoff").document() if void else None,
        "void_change": change and _why_not_changed((home, away), fixture.turned(change)).document(),
        "made_at": moment(made_at),
    }


def _why_not_changed(standing: Score, changed_to: Score) -> Message:
    home, away = changed_to
    if (home, away) == standing:
        return Message("pick.doubled-after-kickoff")
    return Message("pick.changed-after-kickoff", home_score=home, away_score=away)


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def _bucket_sizes(store: Store, pool: Pool, fixture: FixtureCopy) -> Iterator[tuple[int, int]]:
    """Asked for in ever larger batches, as most readers want only the first page."""
    first, batch, end = 0, 4, bucket_of(pool.last_predictor) + 1
    while first < end:
        buckets = range(first, min(first + batch, end))
        hashes = [pool.keys.picks(fixture.uid, bucket) for bucket in buckets]
        yield from zip(buckets, on_each_key(store, "HLEN", hashes), strict=True)
        first, batch = buckets.stop, min(batch * 2, 1_000)


def _argument(pool: Pool, season: SeasonCopy, write: PickWrite) -> dict[str, Any]:
    predictor, fixture = write.predictor, write.fixture
    argument: dict[str, Any] = {
        "predictor": predictor.id,
        "short_id": _short_id(predictor),
        "fixture": fixture.uid,
        "closes_at": closes_at(fixture, pool.rules, predictor),
        "guest": predictor.kind == "guest",
        "tallied": predictor.kind != "guest" and bucket_of(predictor.id) > 0,
    }
    if write.score:
        argument["score"] = fixture.turned(write.score)
    if care := write.care:
        argument |= {"keep_score": care.keep_score, "keep_joker": care.keep_joker}
        if care.check_was:
            argument["was"] = fixture.turned(care.was) if care.was else []
    if write.joker is not None:
        argument["joker"] = write.joker
    if write.joker and fixture.round:
        argument["round_closes"] = {
            each.uid: closes_at(each, pool.rules, predictor)
            for each in season.by_round[fixture.round]
        }
    if write.for_member:
        argument["for_member"] = True
    if write.for_member and write.joker and fixture.round:
        argument["joker_hidden_from"] = min(
            (
                lock
                for each in season.by_round[fixture.round]
                if each.status == "scheduled"
                and each.teams_known
                and not each.shows_picks(pool.now)
                if (lock := closes_at(each, pool.rules, predictor)) != each.kickoff
            ),
            default=None,
        )
    return argument


def _pick(predictor: Predictor, fixture: FixtureCopy, reply: list[Any]) -> Pick:
    fields = pick_fields(fixture, reply)
    return Pick(fixture=fixture.id, predictor=predictor.name, kind=predictor.kind, **fields)


def _short_id(predictor: Predictor) -> int:
    """Guests are kept together whatever their ids, as their picks are averaged."""
    return predictor.id if predictor.kind == "guest" else short_id_of(predictor.id)


def _picks_key(pool: Pool, predictor: Predictor, fixture: FixtureCopy) -> str:
    if predictor.kind == "guest":
        return pool.keys.guest_picks(fixture.uid)
    return pool.keys.picks(fixture.uid, bucket_of(predictor.id))


def _jokers_key(pool: Pool, predictor: Predictor, fixture: FixtureCopy) -> str:
    round_ = None if predictor.kind == "guest" else fixture.round
    return pool.keys.jokers(round_, bucket_of(predictor.id))
