"""Fetch the season before a well-known competition's, so that forecasts have results to go on."""

import logging
import secrets

from scoreline_shared.feeds.addresses import Address
from scoreline_shared.feeds.failures import FeedError
from scoreline_shared.problems import Problem
from scoreline_table.feeds.models import Competition
from scoreline_table.feeds.reading import THE_FEED, Reader
from scoreline_table.feeds.store import Feed
from scoreline_table.imports.importing import import_listing
from scoreline_table.imports.models import ImportOptions
from scoreline_table.records.season import Records, Season
from scoreline_table.storage.previous import follow_unless_chosen
from scoreline_table.storage.seasons import read_all, read_outline, read_records

log = logging.getLogger("scoreline")

# The turns at the server for which it waits. Nobody is waiting for it.
_PATIENCE = 10


def fetch_year_before(reader: Reader, season_id: str, before: Competition) -> None:
    """It is tried once, and a failure is only logged."""
    try:
        records = read_records(reader.store, season_id)
        if records.season.awaits_previous:
            seasons = [each for each, _ in read_all(reader.store)[1]]
            there = [each for each in seasons if before.name in (each.competition, each.name)]
            if len(there) < 2:
                taken = {each.id for each in seasons}
                earlier = there[0] if there else _make(reader, before, records, taken)
                follow_unless_chosen(reader.store, records.season, earlier)
    except Exception as error:
        # Not its text, which may quote what was fetched.
        cause = error.message.code if isinstance(error, Problem) else type(error).__name__
        fields = {"season": season_id, "code": cause}
        log.warning("the season before was not fetched", extra={"fields": fields})


def _make(reader: Reader, before: Competition, later: Records, taken: set[str]) -> Season:
    season_id = f"{before.id}-{before.name.split()[-1]}"
    if season_id in taken:
        season_id += f"-{secrets.token_hex(2)}"
    # Always as a new season, so that nothing is merged into one made meanwhile under the id.
    new = Records(Season(id=season_id, name=before.name, timezone=later.season.timezone))
    listing = reader.listing_of(Feed.new(season_id, Address.read(before.url), 1), new, _PATIENCE)
    days = {match.day for match in listing.matches} - {None}
    if days & {fixture.day(later.season.clock) for fixture in later.fixtures.values()}:
        raise FeedError("feed.not-year-before")
    import_listing(reader.store, season_id, listing, ImportOptions(), THE_FEED, lambda *_: new)
    return read_outline(reader.store, season_id).season
