"""Read a feed once: fetch it, import its news, and note what came of that."""

import contextlib
import logging
import traceback
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

from scoreline_shared.feeds.addresses import filename_of
from scoreline_shared.feeds.failures import FeedError
from scoreline_shared.feeds.feed import Seen, fetch_news
from scoreline_shared.peer import Peer
from scoreline_shared.problems import Changed, Problem, Unavailable
from scoreline_shared.storage.store import STORE_ERRORS, Store
from scoreline_table.access import Author
from scoreline_table.feeds import settling
from scoreline_table.feeds.guard import GuardedManners
from scoreline_table.feeds.models import FeedAnswers
from scoreline_table.feeds.pace import NotYet, SharedPace
from scoreline_table.feeds.schedule import Lease
from scoreline_table.feeds.store import (
    Feed,
    Progress,
    Replaced,
    find_feed,
    note_progress,
    save_feed,
)
from scoreline_table.feeds.timing import open_kickoffs, seconds_to_next
from scoreline_table.imports.importing import import_listing
from scoreline_table.imports.listing import Listing
from scoreline_table.imports.models import ImportOptions, ImportReport
from scoreline_table.imports.readers.recognise import read_for
from scoreline_table.records.season import Records
from scoreline_table.storage.seasons import read_or_start, read_records

log = logging.getLogger("scoreline")

THE_FEED = Author("feed", "operator")
# The turns at a server for which a person's request waits.
_PATIENCE_OF_A_PERSON = 2
_MAX_CONFLICTS = 200


@dataclass(frozen=True, repr=False)
class Reader:
    store: Store
    football_data_url: str
    token: str | None
    # Without it, pools learn of a change at their next sweep.
    predictions: Peer | None

    def start_season(self, feed: Feed, lease: Lease, timezone: str | None) -> None:
        """Make the season from its feed. If that cannot be read, nothing is made."""
        content, seen = self._fetch(feed, Seen(), _PATIENCE_OF_A_PERSON)
        options = _options(feed).model_copy(update={"timezone": timezone})
        listing = _listing_in(content or b"", read_or_start(self.store, feed.season), options)
        report = import_listing(self.store, feed.season, listing, options, THE_FEED)
        progress = self._imported(feed, listing, report, seen)
        save_feed(self.store, replace(feed, progress=progress))
        self._plan_next(feed, lease, progress)

    def listing_of(self, feed: Feed, records: Records, patience: int) -> Listing:
        return _listing_in(self._fetch(feed, Seen(), patience)[0] or b"", records, _options(feed))

    def read(self, feed: Feed, lease: Lease, answers: FeedAnswers | None = None) -> None:
        """`answers` come from a person. A failure of the feed is noted, and not raised."""
        records = read_records(self.store, feed.season)
        try:
            progress = self._take_news(feed, lease, records, answers)
        except (NotYet, Replaced, Changed, *STORE_ERRORS):
            raise
        except Exception as error:
            progress = _failed(feed, error)
        note_progress(self.store, feed, progress)
        if self._plan_next(feed, lease, progress) != records.version and self.predictions:
            with contextlib.suppress(Unavailable):
                self.predictions.send_internal("POST", "/follow", json={"season": feed.season})

    def _take_news(
        self, feed: Feed, lease: Lease, records: Records, answers: FeedAnswers | None
    ) -> Progress:
        last = feed.progress
        seen = Seen() if answers or _may_read_differently(last, records) else last.seen
        content, seen = self._fetch(feed, seen, _PATIENCE_OF_A_PERSON if answers else 1)
        if content is None:
            return last.model_copy(update={**_success(), "seen": seen})
        options = _options(feed)
        listing = _listing_in(content, records, options)

        def still_wanted(store: Store, season: str) -> Records:
            """A download takes time, in which the feed or its season may have been deleted."""
            now = find_feed(store, season)
            if not (now and now.source.uid == feed.source.uid and lease.renew()):
                raise Replaced
            return read_records(store, season)

        is_stale = False
        if answers:
            records = still_wanted(self.store, feed.season)
            options = settling.with_names(options, answers, listing, records)
            if choice := answers.settle:
                is_stale = not settling.settle(self.store, feed.season, listing, options, choice)
        report = import_listing(self.store, feed.season, listing, options, THE_FEED, still_wanted)
        progress = self._imported(feed, listing, report, seen)
        if is_stale:
            # So that the page which says so shows the conflicts as they now are.
            note_progress(self.store, feed, progress)
            raise Changed("feed.conflict-gone")
        return progress

    def _fetch(self, feed: Feed, seen: Seen, patience: int) -> tuple[bytes | None, Seen]:
        if feed.address is None:
            raise FeedError("feed.secret-lost")
        pace = SharedPace(self.store, self.football_data_url, patience)
        manners = GuardedManners(pace, self.football_data_url, self.token)
        return fetch_news(feed.address, manners, seen)

    def _imported(self, feed: Feed, listing: Listing, report: ImportReport, seen: Seen) -> Progress:
        return Progress(
            **_success(),
            format=listing.format,
            conflicts=report.conflicts[:_MAX_CONFLICTS],
            faults=[each for each in report.messages if each["code"] == "note.faults"],
            seen=seen,
            version=read_records(self.store, feed.season).version,
        )

    def _plan_next(self, feed: Feed, lease: Lease, progress: Progress) -> str:
        """Returns the season's version."""
        records = read_records(self.store, feed.season)
        every, kickoffs = feed.source.every_seconds, open_kickoffs(records.fixtures.values())
        lease.due_again_in(seconds_to_next(every, kickoffs, progress.format, datetime.now(UTC)))
        return records.version


def _options(feed: Feed) -> ImportOptions:
    return ImportOptions(filename=filename_of(feed.source.url)[-1000:])


def _may_read_differently(last: Progress, records: Records) -> bool:
    """Whether even the same copy is worth importing: the season changed, or a match began."""
    if last.error or last.last_success is None or last.version != records.version:
        return True
    since, now = last.last_success, datetime.now(UTC)
    return any(since < each <= now for each in open_kickoffs(records.fixtures.values()))


def _listing_in(content: bytes, records: Records, options: ImportOptions) -> Listing:
    """The readers' refusals quote what they read, which may be any page of a private network."""
    try:
        listing = read_for(records, content, options)
    except Problem as problem:
        if problem.message.code == "import.no-matches":
            raise
        several = "parts" in problem.members
        raise FeedError("feed.many-parts" if several else "feed.not-a-feed") from None
    if not listing.matches:
        raise FeedError("feed.not-a-feed")
    return listing


def _success() -> dict[str, Any]:
    return dict.fromkeys(("last_attempt", "last_success"), datetime.now(UTC))


def _failed(feed: Feed, error: Exception) -> Progress:
    problem = error if isinstance(error, Problem) else FeedError("feed.fault")
    last, members = feed.progress, problem.members
    if problem.detail != last.last_error:
        fields = {"season": feed.season, "code": problem.message.code}
        if problem is not error:  # Not its text, which may quote the address.
            fields["fault"] = type(error).__name__
            fields["at"] = "".join(traceback.format_tb(error.__traceback__))
        log.warning("feed not imported", extra={"fields": fields})
    now: dict[str, Any] = {
        "last_attempt": datetime.now(UTC),
        "last_error": problem.detail,
        "error": problem.message.document(),
    }
    # A feed that could not be fetched leaves its questions as they were.
    if not isinstance(problem, FeedError):
        now["unknown"] = members.get("unknown", [])
        now["conflicts"] = members.get("conflicts", [])[:_MAX_CONFLICTS]
    return Progress.model_validate(dict(last) | now)
