"""A player's locks as iCalendar (RFC 5545), at a secret address. It says nothing of picks."""

import hmac
import secrets
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from icalendar import Alarm, Calendar, Event

from scoreline_predictions.accounts.fields import set_fields
from scoreline_predictions.accounts.models import Account
from scoreline_predictions.keys import AccountKeys
from scoreline_predictions.picks.rules import is_in_play
from scoreline_predictions.pools.locks import locks_at
from scoreline_predictions.pools.memberships import pools_of
from scoreline_predictions.pools.models import Pool
from scoreline_predictions.pools.store import season_of
from scoreline_predictions.reminders.limits import CALENDAR_LOOKS_BACK, MAX_CALENDAR_EVENTS
from scoreline_predictions.reminders.wording import picks_path
from scoreline_predictions.seasons.models import FixtureCopy
from scoreline_predictions.tags import tag_of
from scoreline_shared.messages import Message
from scoreline_shared.problems import NotFound
from scoreline_shared.storage.store import Store
from scoreline_shared.web.routes import API_PREFIX

_LAST_CALL_HOURS = 1
# SEQUENCE has 31 bits, so it counts seconds from 2020.
_FIRST_SEQUENCE_AT = 1_577_836_800


@dataclass(frozen=True)
class LockEvent:
    """All that locks at one moment in a player's pools on one season."""

    uid: str
    at: int
    pools: list[str]
    matches: list[str]
    path: str
    alarm_hours: list[int]


def calendar_path(store: Store, account: Account) -> str | None:
    """Unlike a token, its code is stored as it is, so that it can be shown for a second device."""
    code = store.redis.hget(AccountKeys(account.id).account, "calendar")
    return f"{API_PREFIX}/calendars/{code}.ics" if code else None


def replace_code(store: Store, account: Account) -> None:
    set_fields(store, {account.id: {"calendar": f"{account.id}-{secrets.token_hex(16)}"}})


def end_code(store: Store, account: Account) -> None:
    set_fields(store, {account.id: {"calendar": "", "calendar_edition": ""}})


def calendar_at(store: Store, code: str, site: str | None) -> bytes:
    account = code.partition("-")[0]
    fields = ("name", "calendar", "calendar_edition")
    name, right, edition = store.redis.hmget(AccountKeys(account).account, *fields)
    if not right or not hmac.compare_digest(code, right):
        raise NotFound("calendar.missing")
    events = _events(store, pools_of(store, Account(account, name)))
    # Calendar apps take an event again only if its SEQUENCE or DTSTAMP has grown.
    tag, _, stamp = (edition or " 0").partition(" ")
    if (new_tag := tag_of([events, site])) != tag:
        stamp = str(max(int(time.time()), int(stamp) + 1))
        set_fields(store, {account: {"calendar_edition": f"{new_tag} {stamp}"}})

    calendar = Calendar()
    calendar.add("prodid", "-//scoreline//locks//EN")
    calendar.add("version", "2.0")
    for field in ("name", "x-wr-calname"):
        calendar.add(field, str(Message("calendar.name")))
    calendar.add("refresh-interval", timedelta(hours=1), parameters={"VALUE": "DURATION"})
    calendar.add("x-published-ttl", "PT1H")
    for event in events:
        calendar.add_component(_component(event, int(stamp), site))
    return bytes(calendar.to_ical())


def _events(store: Store, pools: list[Pool]) -> list[LockEvent]:
    together = defaultdict(list)
    for pool in pools:
        for lock, fixture, opens_round in _locks(store, pool):
            together[lock, pool.season_uid].append((pool, fixture, opens_round))
    events = []
    for (lock, _), locking in sorted(together.items())[:MAX_CALENDAR_EVENTS]:
        # The event goes wherever its oldest fixture goes, so a moved kickoff moves it.
        pool, fixture, _ = min(locking, key=lambda each: (each[1].id, each[0].id))
        hours = {each.rules.remind_hours for each, _, opens_round in locking if opens_round}
        events.append(
            LockEvent(
                uid=f"{pool.uid}-{fixture.first_uid}@scoreline",
                at=lock,
                pools=list({each.id: each.name for each, _, _ in locking}.values()),
                matches=list({each.id: each.title for _, each, _ in locking}.values()),
                path=picks_path(pool.id, fixture.round),
                alarm_hours=sorted({_LAST_CALL_HOURS, *filter(None, hours)}),
            )
        )
    return events


def _locks(store: Store, pool: Pool) -> Iterator[tuple[int, FixtureCopy, bool]]:
    """Each recent or coming lock, and whether it is the first of its round."""
    for fixture in season_of(store, pool).fixtures:
        lock = locks_at(fixture, pool.rules) or 0
        is_on = fixture.status in ("scheduled", "finished") and is_in_play(fixture, pool.rules)
        if is_on and lock > pool.now - CALENDAR_LOOKS_BACK.total_seconds():
            yield lock, fixture, fixture.round_kickoff in (None, fixture.kickoff)


def _component(lock: LockEvent, stamp: int, site: str | None) -> Event:
    summary = str(Message("calendar.summary", pools=lock.pools))
    link = [site + lock.path] if site else []
    event = Event()
    event.add("uid", lock.uid)
    event.add("dtstamp", datetime.fromtimestamp(stamp, UTC))
    event.add("sequence", stamp - _FIRST_SEQUENCE_AT)
    event.add("dtstart", datetime.fromtimestamp(lock.at, UTC))
    event.add("summary", summary)
    event.add("description", "\n".join([*lock.matches, *link]))
    event.add("transp", "TRANSPARENT")
    if link:
        event.add("url", link[0])
    for hours in lock.alarm_hours:
        alarm = Alarm()
        alarm.add("action", "DISPLAY")
        alarm.add("description", summary)
        alarm.add("trigger", timedelta(hours=-hours))
        event.add_component(alarm)
    return event
