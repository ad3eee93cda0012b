"""The operator's routes for feeds. Nobody else may make the service fetch an address."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from flask import current_app

from scoreline_shared.feeds.addresses import HIDDEN, Address
from scoreline_shared.messages import Fault
from scoreline_shared.problems import Conflict, InvalidInput
from scoreline_shared.storage.store import Store
from scoreline_shared.web.routes import OPERATOR, Routes
from scoreline_table.feeds import schedule
from scoreline_table.feeds import store as feeds
from scoreline_table.feeds.catalogue import competitions, year_before
from scoreline_table.feeds.models import (
    CompetitionList,
    FeedAnswer,
    FeedAnswers,
    FeedList,
    NewFeed,
)
from scoreline_table.feeds.reading import Reader
from scoreline_table.feeds.year_before import fetch_year_before
from scoreline_table.keys import SeasonKeys

routes = Routes()

FEED = "/seasons/<slug:season>/feed"

_LEASE_WAIT_SECONDS = 20


@routes.get("/competitions", OPERATOR)
def list_competitions() -> CompetitionList:
    """Well-known competitions, each with an address to give as a season's feed."""
    return CompetitionList(competitions=competitions(datetime.now(UTC).date(), _football_data()))


@routes.get("/feeds", OPERATOR)
def list_feeds(store: Store) -> FeedList:
    return FeedList(feeds=[_answer(store, feed) for feed in feeds.all_feeds(store)])


@routes.get(FEED, OPERATOR)
def read_feed(store: Store, season: str) -> FeedAnswer:
    return _answer(store, feeds.read_feed(store, season))


@routes.put(FEED, OPERATOR)
def set_feed(store: Store, season: str, body: NewFeed) -> FeedAnswer:
    """Follow a feed from now on. A new season is made from it first, or else nothing is stored."""
    old = feeds.find_feed(store, season)
    address = _address(body.url, old)
    feed = feeds.Feed.new(season, address, body.every_seconds)
    if old and old.address == address.whole:
        source = old.source.model_copy(update={"every_seconds": body.every_seconds})
        feed = replace(old, source=source)
    if store.redis.exists(SeasonKeys(season).season):
        feeds.save_feed(store, feed)
        schedule.make_due(store, season)
    else:
        with _leased(store, season) as lease:
            _reader().start_season(feed, lease, body.timezone)
    if before := year_before(address.whole, datetime.now(UTC).date(), _football_data()):
        work = partial(fetch_year_before, _reader(), season, before)
        threading.Thread(target=work, name="year-before", daemon=True).start()
    return read_feed(store, season)


@routes.delete(FEED, OPERATOR)
def remove_feed(store: Store, season: str) -> None:
    """Stop following. The season keeps all that the feed has brought."""
    feeds.remove_feed(store, season)


@routes.post(f"{FEED}/readings", OPERATOR)
def refresh_feed(store: Store, season: str, body: FeedAnswers) -> FeedAnswer:
    """Read the feed now, with any answers to its questions. `last_error` says if that failed."""
    with _leased(store, season) as lease:
        _reader().read(feeds.read_feed(store, season), lease, body)
    return read_feed(store, season)


def _reader() -> Reader:
    reader: Reader = current_app.extensions["feed_reader"]
    return reader


def _football_data() -> str | None:
    reader = _reader()
    return reader.football_data_url if reader.token else None


def _address(url: str, old: feeds.Feed | None) -> Address:
    if old and old.address and url == old.source.url:
        url = old.address
    if HIDDEN in url:
        raise InvalidInput.at("url", "feed.hidden-parts")
    try:
        return Address.read(url)
    except Fault as fault:
        raise InvalidInput.at("url", fault.message) from None


@contextmanager
def _leased(store: Store, season: str) -> Iterator[schedule.Lease]:
    lease, until = schedule.Lease(store, season), time.monotonic() + _LEASE_WAIT_SECONDS
    while not lease.take(only_if_due=False):
        if time.monotonic() > until:
            raise Conflict("feed.being-read")
        time.sleep(0.1)
    with lease.held():
        yield lease


def _answer(store: Store, feed: feeds.Feed) -> FeedAnswer:
    return FeedAnswer(
        **dict(feed.progress),
        season=feed.season,
        url=feed.source.url,
        every_seconds=feed.source.every_seconds,
        next_attempt=schedule.due_at(store, feed.season),
    )
