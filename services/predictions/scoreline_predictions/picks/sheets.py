"""Check a whole sheet of picks, then save it, making its predictors as needed."""

import time
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from scoreline_predictions.following.pending import pending_work
from scoreline_predictions.keys import BUCKET_SIZE
from scoreline_predictions.names import GUESTS_KEY, GUESTS_NAME
from scoreline_predictions.picks.models import Outcome
from scoreline_predictions.picks.rules import may_be_reopened, refusal_to_enter, too_many_guests
from scoreline_predictions.picks.sheet_jokers import place_jokers
from scoreline_predictions.picks.sheet_models import CheckedSheet, SheetPick, WeighedPick
from scoreline_predictions.picks.store import (
    PICKS_IN_CALL,
    PickWrite,
    guests_who_picked,
    read_picks,
    write_picks,
)
from scoreline_predictions.pools.locks import closes_at, why_closed
from scoreline_predictions.pools.models import Kind, Pool, Predictor
from scoreline_predictions.pools.rules import Rules
from scoreline_predictions.pools.store import retry_if_stale
from scoreline_predictions.predictors.changes import add_records, pool_is_full
from scoreline_predictions.predictors.models import new_record
from scoreline_predictions.predictors.store import predictors_by_id, predictors_by_name
from scoreline_predictions.seasons.models import SeasonCopy
from scoreline_shared.limits import MAX_GUESTS_ON_FIXTURE, MAX_PREDICTORS
from scoreline_shared.messages import Message
from scoreline_shared.names import name_key
from scoreline_shared.problems import Conflict, InvalidFile, Locked
from scoreline_shared.storage.store import Store


@dataclass(frozen=True)
class Rows:
    """Finds a pool's predictors. `pool` is None if it is yet to be made, with `me` as organiser."""

    store: Store
    pool: Pool | None
    me: str | None
    # Whom the organiser has said that a name stands for, by its `name_key`.
    given: Mapping[str, Predictor] = field(default_factory=dict)

    def named(self, names: Iterable[str]) -> dict[str, Predictor]:
        """By `name_key`. A claimed row still answers to the name that it had."""
        wanted, known = set(names), {}
        if self.pool:
            known = predictors_by_name(self.store, self.pool, wanted, former=True)
            known |= predictors_by_name(self.store, self.pool, wanted)
        elif self.me:
            known[name_key(self.me)] = Predictor(id=1, name=self.me, kind="user", account="pending")
        return known | dict(self.given)

    def with_ids(self, ids: Iterable[int]) -> dict[int, Predictor]:
        found = predictors_by_id(self.store, self.pool, ids) if self.pool else []
        return {predictor.id: predictor for predictor in found}


def check_sheet(
    rows: Rows,
    season: SeasonCopy,
    picks: Sequence[SheetPick],
    *,
    late: bool,
    players: Mapping[str, Kind | None],
) -> CheckedSheet:
    """Writes nothing. `players` get a row even if they have no pick."""
    store, pool = rows.store, rows.pool
    known = rows.named({*players, *(pick.predictor for pick in picks)})
    weighed, new_predictors = _with_predictors(picks, known)
    taken = {*known, GUESTS_KEY, *(name_key(each.name) for each in new_predictors)}
    for name, kind in players.items():
        if name_key(name) not in taken:
            taken.add(name_key(name))
            new_predictors.append(Predictor(id=-len(taken), name=name, kind=kind or "user"))
    if (pool.size if pool else 0) + len(new_predictors) > MAX_PREDICTORS:
        raise pool_is_full()
    _check_guests(store, pool, weighed)
    sheet = CheckedSheet(pool.now if pool else time.time(), new_predictors)
    rules = pool.rules if pool else Rules()
    for each in weighed:
        each.late = sheet.checked_at >= closes_at(each.pick.fixture, rules, each.predictor)
    if pool:
        weighed, jokers = _the_organisers_to_enter(store, pool, weighed, sheet)
    else:
        jokers = [each for each in weighed if each.pick.joker]
    sheet.jokers_left = place_jokers(store, pool, season, jokers)
    for each in weighed:
        if not each.is_change:
            sheet.unchanged += 1
        elif each.late and not late:
            cause = why_closed(each.pick.fixture)
            raise each.pick.placed(Locked("pick.locked-in-file", cause=cause))
        else:
            sheet.to_save.append(each)
    return sheet


def save_sheet(store: Store, pool: Pool, season: SeasonCopy, sheet: CheckedSheet) -> None:
    """A lock that falls while a large sheet is being saved does not cut it in two.

    A pick that a member has made since the check stays, and moves to the sheet's `kept`.
    """
    made: dict[int, Predictor] = {}
    for first in range(0, len(sheet.new_predictors), BUCKET_SIZE):
        wanted = sheet.new_predictors[first : first + BUCKET_SIZE]
        added = add_records(store, pool, [new_record(each.name, each.kind) for each in wanted])
        for asked, (_, found) in zip(wanted, added, strict=True):
            if found.account or found.kind != asked.kind:
                raise Conflict("pick.joined-meanwhile", name=found.name)
            made[asked.id] = found

    def attempt(writes: Sequence[PickWrite], fresh: Pool) -> list[Outcome]:
        if fresh.moves != pool.moves:
            raise Conflict("pool.moved-in-import")
        as_checked = replace(pool, revision=fresh.revision)
        return write_picks(store, as_checked, season, writes, late=True, as_of=sheet.checked_at)

    if not sheet.to_save:
        return
    planned, sheet.to_save = sheet.to_save, []
    with pending_work(store, pool.id):
        for first in range(0, len(planned), PICKS_IN_CALL):
            some = planned[first : first + PICKS_IN_CALL]
            writes = [each.write(made.get(each.predictor.id, each.predictor)) for each in some]
            outcomes = retry_if_stale(store, pool, partial(attempt, writes))
            for each, outcome in zip(some, outcomes, strict=True):
                if outcome == "locked":
                    each.old = None
                (sheet.kept if outcome == "locked" else sheet.to_save).append(each)


def _the_organisers_to_enter(
    store: Store, pool: Pool, weighed: Sequence[WeighedPick], sheet: CheckedSheet
) -> tuple[list[WeighedPick], list[WeighedPick]]:
    """Those picks, and the ones among them that want a joker. The rest are noted in `sheet`."""
    readable: list[WeighedPick] = []
    for each in weighed:
        refused = refusal_to_enter(pool, each.predictor, each.pick.fixture)
        (sheet.coming if refused else readable).append(each)
    known = [(each.predictor, each.pick.fixture) for each in readable if each.predictor.id > 0]
    stored = read_picks(store, pool, known)
    to_enter, jokers = [], []
    for each in readable:
        old = next(stored) if each.predictor.id > 0 else None
        if old and may_be_reopened(pool, each.predictor, old.made_at.timestamp()):
            sheet.coming.append(each)
            continue
        each.old = (old.home_score, old.away_score) if old else None
        wants_joker = each.pick.joker and not (old and old.joker)
        # Only an organiser passes the lock. Any other pick on a member's row counts as theirs.
        picks_itself = each.predictor.account or each.predictor.automatic
        is_own = old and picks_itself and each.late and not old.passed_lock
        if is_own and (each.is_change or wants_joker):
            sheet.kept.append(each)
            continue
        to_enter.append(each)
        if wants_joker:
            jokers.append(each)
    return to_enter, jokers


def _with_predictors(
    picks: Sequence[SheetPick], known: Mapping[str, Predictor]
) -> tuple[list[WeighedPick], list[Predictor]]:
    """Also the predictors to make, who have negative ids until then."""
    keys = {name: name_key(name) for name in {pick.predictor for pick in picks}}
    kinds = {keys[pick.predictor]: pick.kind for pick in reversed(picks) if pick.kind}
    new: dict[str, Predictor] = {}
    places: dict[tuple[int, int], Message] = {}
    weighed = []
    for pick in picks:
        key = keys[pick.predictor]
        if key == GUESTS_KEY:
            raise pick.placed(InvalidFile("predictor.named-guests", name=GUESTS_NAME))
        who = known.get(key) or new.get(key)
        if who is None:
            kind = kinds.get(key) or "user"
            who = new[key] = Predictor(id=-len(new) - 1, name=pick.predictor, kind=kind)
        if who.kind == "crowd":
            raise pick.placed(InvalidFile("crowd.picks-itself", name=who.name))
        if pick.kind not in (None, who.kind):
            raise pick.placed(
                InvalidFile("predictor.other-kind", name=who.name, kind=who.kind, given=pick.kind)
            )
        if first := places.get((who.id, pick.fixture.id)):
            raise pick.placed(
                InvalidFile("pick.twice", name=who.name, fixture=pick.fixture.title, first=first)
            )
        places[who.id, pick.fixture.id] = pick.match.place
        weighed.append(WeighedPick(pick, who))
    return weighed, list(new.values())


def _check_guests(store: Store, pool: Pool | None, weighed: Sequence[WeighedPick]) -> None:
    guests: dict[int, set[int]] = defaultdict(set)
    for each in weighed:
        fixture = each.pick.fixture
        if each.predictor.kind != "guest":
            continue
        if pool and fixture.id not in guests:
            guests[fixture.id].update(guests_who_picked(store, pool, fixture))
        guests[fixture.id].add(each.predictor.id)
        if len(guests[fixture.id]) > MAX_GUESTS_ON_FIXTURE:
            raise each.pick.placed(too_many_guests(fixture))
