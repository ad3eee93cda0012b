"""Read every record while writes go on.

Whatever is referred to is read after what refers to it: jokers, then picks and answers, then the
pool with its questions and predictors, then accounts. So a reference that leads nowhere is always
to something that was removed meanwhile, and recompute.py finishes that removal.
"""

from collections.abc import Iterator

from scoreline_predictions import keys
from scoreline_predictions.accounts.program_keys import OPERATOR_ID
from scoreline_predictions.commands import on_each_key
from scoreline_predictions.keys import AccountKeys, PoolKeys, bucket_of
from scoreline_predictions.pools.inventory import Inventory
from scoreline_predictions.seasons.in_play import at_rest
from scoreline_shared.backup.entries import Entry, read_together
from scoreline_shared.problems import Unavailable
from scoreline_shared.storage.store import Store, hash_pages

# A link, like a token, must not come back to life. An unconfirmed address goes with its link.
_ACCOUNT_FIELDS_LEFT_OUT = ("reset", "reset_until", "reset_seed", "confirm_seed", "new_email")


def pool_ids(store: Store) -> list[str]:
    return sorted(set(store.redis.sscan_iter(keys.ALL_POOLS, count=1_000)))


def export(store: Store) -> Iterator[Entry]:
    for pool in pool_ids(store):
        yield from _pool(store, pool)
    for names in hash_pages(store, keys.ACCOUNT_NAMES):
        yield from _accounts(store, list(names.values()))
    yield from read_together(store, [keys.OPEN_SIGN_UP, keys.PUSH_KEY])
    yield from _hashes(store, [AccountKeys(OPERATOR_ID).program_keys])


def _pool(store: Store, pool: str) -> Iterator[Entry]:
    own = PoolKeys(pool)
    fields = store.redis.hgetall(own.pool)
    if not fields or "deleted" in fields:
        return
    inventory = Inventory.read(store, pool)
    yield Entry("set", keys.ALL_POOLS, [pool])
    # Before the picks, so that one which the Crowd makes meanwhile is made again after a restore.
    yield from _hashes(store, [own.crowd])
    for bucket in range(bucket_of(int(fields["last_predictor"])) + 1):
        yield from _bucket(store, inventory, bucket)
    yield from _hashes(store, [own.guest_picks(fixture) for fixture in inventory.fixtures])
    yield from _hashes(store, [own.guest_answers])

    # At one instant, as a claim moves a name and an account from one row to another.
    rest = [own.season, own.fixtures, own.rounds, own.aliases, own.questions, own.log]
    people = [own.predictors, own.invites, own.claims, own.removed, own.consents]
    entries = read_together(store, [own.pool, *rest, *people])
    now = next(entries, None)
    if now and now.value.get("uid") == fields["uid"] and "deleted" not in now.value:
        if now.value.get("moves") != fields.get("moves"):
            # The file might have such a pick twice, not at all, or on a row that shows it.
            raise Unavailable("pool.moved-in-backup", pool=pool)
        yield now
        for entry in entries:
            yield _without_live_scores(entry) if entry.key == own.fixtures else entry
    else:
        # Its picks are in the file already. This is all that purge.py needs to clear them away.
        yield Entry("hash", own.pool, fields | {"deleted": fields["uid"]})
        yield Entry("hash", own.fixtures, dict.fromkeys(inventory.fixtures, ""))
        yield Entry("hash", own.rounds, dict.fromkeys(map(str, inventory.rounds), ""))


def _without_live_scores(fixtures: Entry) -> Entry:
    return Entry("hash", fixtures.key, {uid: at_rest(text) for uid, text in fixtures.value.items()})


def _bucket(store: Store, inventory: Inventory, bucket: int) -> Iterator[Entry]:
    own = inventory.keys
    jokers = _hashes(store, [own.jokers(round_, bucket) for round_ in inventory.rounds])
    picks = _hashes(store, [own.picks(fixture, bucket) for fixture in inventory.fixtures])
    yield from picks
    yield from _hashes(store, [own.answers(bucket)])
    short_ids = {entry.key: entry.value for entry in picks}
    for _, key, played in jokers:
        on_a_pick = {
            s: f for s, f in played.items() if s in short_ids.get(own.picks(f, bucket), ())
        }
        yield Entry("hash", key, on_a_pick)


def _hashes(store: Store, wanted: list[str]) -> list[Entry]:
    found = zip(wanted, on_each_key(store, "HGETALL", wanted), strict=True)
    return [Entry("hash", key, fields) for key, fields in found if fields]


def _accounts(store: Store, ids: list[str]) -> Iterator[Entry]:
    accounts = {account: AccountKeys(account) for account in ids}
    wanted = [key for own in accounts.values() for key in (own.account, own.seasons, own.push)]
    wanted += [own.program_keys for own in accounts.values()]
    found = {entry.key: entry.value for entry in _hashes(store, wanted)}
    names = {}
    for account, own in accounts.items():
        if fields := found.get(own.account):
            names[fields["key"]] = account
            kept = {name: fields[name] for name in fields if name not in _ACCOUNT_FIELDS_LEFT_OUT}
            yield Entry("hash", own.account, kept)
            if own.program_keys in found:
                yield Entry("hash", own.program_keys, found[own.program_keys])
            if subscribed := found.get(own.push):
                yield Entry("hash", own.push, subscribed)
                yield Entry("hash", keys.PUSH_OWNERS, dict.fromkeys(subscribed, account))
            for season_uid, season in found.get(own.seasons, {}).items():
                yield Entry("hash", own.seasons, {season_uid: season})
                yield Entry("hash", keys.secretaries(season_uid), {account: fields["name"]})
    yield Entry("hash", keys.ACCOUNT_NAMES, names)
