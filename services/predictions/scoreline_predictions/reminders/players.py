"""Decide which players get a reminder, and word it when the outbox sends it.

An account's `reminded` field names each round that it was reminded of, with that sitting's start.
"""

import json
from collections.abc import Sequence
from datetime import UTC, datetime

from scoreline_predictions.accounts.fields import get_fields, set_fields
from scoreline_predictions.accounts.preferences import who_wants
from scoreline_predictions.commands import on_each_key
from scoreline_predictions.keys import AccountKeys
from scoreline_predictions.outbox.letters import Letter, Notice
from scoreline_predictions.outbox.posting import Outbox
from scoreline_predictions.pools.models import Pool
from scoreline_predictions.reminders.limits import REMINDED_EARLY_TO_SHARE
from scoreline_predictions.reminders.sittings import Sitting
from scoreline_predictions.reminders.unpicked import Unpicked, find_unpicked
from scoreline_predictions.reminders.wording import reminder_notice
from scoreline_predictions.seasons.rounds import APART_SECONDS
from scoreline_predictions.tags import tag_of
from scoreline_shared.storage.store import Store

_REMEMBERED_SECONDS = 60 * 24 * 60 * 60


def remind(store: Store, outbox: Outbox, accounts: Sequence[str]) -> dict[str, float]:
    """Post one letter to each who is due one. Returns when those who nearly are will be."""
    accounts = who_wants(store, outbox.reached(accounts), "reminders")
    joined = on_each_key(store, "SMEMBERS", [AccountKeys(each).pools for each in accounts])
    waiting = find_unpicked(store, dict(zip(accounts, joined, strict=True)), _is_nearly_due)
    stored = get_fields(store, list(waiting), "reminded")
    letters, notes, soon = [], {}, {}
    for (account, unpicked), (text,) in zip(waiting.items(), stored, strict=True):
        reminded: dict[str, int] = json.loads(text or "{}")
        if not (new := [each for each in unpicked if _is_new(each, reminded)]):
            continue
        due = min(each.sitting.due_at(each.pool.rules) for each in new)
        if due > max(each.pool.now for each in new):
            soon[account] = due
        else:
            letters.append(_letter(account, new))
            notes[account] = {"reminded": json.dumps(_with(reminded, new, unpicked))}
    # In this order a crash loses nothing, and the letter's id keeps a repeat out.
    outbox.post(letters)
    set_fields(store, notes)
    return soon


def write_reminders(store: Store, letters: Sequence[Letter]) -> list[Notice | None]:
    """Of what each letter was for, only what is still open and unpicked."""
    wanted = set(who_wants(store, [letter.account for letter in letters], "reminders"))
    pools_of: dict[str, list[str]] = {}
    for letter in letters:
        if letter.account in wanted:
            known = pools_of.get(letter.account, [])
            pools_of[letter.account] = list({*known, *letter.data["pools"]})
    rounds = {name for letter in letters for name in letter.data["rounds"]}
    waiting = find_unpicked(store, pools_of, lambda pool, sitting: _name(pool, sitting) in rounds)
    notices: list[Notice | None] = []
    # Most who are reminded have picked nothing, and so get the same words.
    worded: dict[object, Notice] = {}
    for letter in letters:
        starts = letter.data["rounds"]
        left = [
            each
            for each in waiting.get(letter.account, [])
            if _name(each.pool, each.sitting) in starts and not _is_new(each, starts)
        ]
        lacking = tuple((each.pool.id, *(f.id for f in each.fixtures)) for each in left)
        if left and lacking not in worded:
            worded[lacking] = reminder_notice(left)
        notices.append(worded.get(lacking))
    return notices


def _is_nearly_due(pool: Pool, sitting: Sitting) -> bool:
    return sitting.due_at(pool.rules) <= pool.now + REMINDED_EARLY_TO_SHARE.total_seconds()


def _name(pool: Pool, sitting: Sitting) -> str:
    return f"{pool.uid} {sitting.name}"


def _is_new(unpicked: Unpicked, reminded: dict[str, int]) -> bool:
    """Matches of a round that are played over a week later have a reminder of their own."""
    before = reminded.get(_name(unpicked.pool, unpicked.sitting))
    return before is None or unpicked.sitting.starts > before + APART_SECONDS


def _starts(unpicked: Sequence[Unpicked]) -> dict[str, int]:
    return {_name(each.pool, each.sitting): each.sitting.starts for each in unpicked}


def _with(reminded: dict[str, int], new: list[Unpicked], due: list[Unpicked]) -> dict[str, int]:
    long_ago, current = new[0].pool.now - _REMEMBERED_SECONDS, _starts(due)
    kept = {name: at for name, at in reminded.items() if at > long_ago or name in current}
    return kept | _starts(new)


def _letter(account: str, new: list[Unpicked]) -> Letter:
    starts = _starts(new)
    return Letter(
        id=f"reminder:{account}:{tag_of(sorted(starts.items()))}",
        account=account,
        # The writer minds the lock, which may yet move. Moved further, it has a letter of its own.
        deadline=datetime.fromtimestamp(new[-1].lock + APART_SECONDS, UTC),
        kind="reminder",
        data={"pools": sorted({each.pool.id for each in new}), "rounds": starts},
    )
