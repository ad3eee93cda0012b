"""Every key of the table service. A season's keys share a hash tag, and so a Cluster slot.

Records are what people and imports entered: a backup must hold them, and no rebuild touches
them. Derived keys follow from the records, and a rebuild makes them again.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

# Record. Hash of season uid to season id; see storage/index.py.
SEASONS = "table:seasons"
# In no backup. Sorted set of the hashes of the operator's sessions, scored by when they expire.
OPERATOR_SESSIONS = "table:operator-sessions"
# In no backup. Sorted set of the ids of seasons with live scores, scored by when the last ends.
SEASONS_IN_PLAY = "table:seasons-in-play"
# In no backup. Sorted set of the ids of seasons with a feed, scored by when it is next read.
FEEDS_DUE = "{table:feeds}:due"
# In no backup. Hash of season id to JSON: who is reading its feed, and until when.
FEED_LEASES = "{table:feeds}:leases"
# In no backup. Sorted set of the turns booked at feeds' servers, and of their pauses, by their end.
FEED_SERVERS = "{table:feeds}:servers"

FORECAST_KINDS = ("odds", "fixtures", "title-race", "goals")


@dataclass(frozen=True, slots=True)
class SeasonKeys:
    id: str

    # Records

    @property
    def season(self) -> str:
        """Hash: `uid`, `settings` (JSON), `revision`, and the highest ids given out so far as
        `last_team`, `last_fixture` and `last_adjustment`. Ids start at 1 and are never reused."""
        return f"season:{{{self.id}}}"

    @property
    def teams(self) -> str:
        """Hash of team id to JSON."""
        return f"{self.season}:teams"

    @property
    def adjustments(self) -> str:
        """Hash of adjustment id to JSON."""
        return f"{self.season}:adjustments"

    @property
    def log(self) -> str:
        """List of withdrawals, adjustments, deletions and captains' links: JSON, newest first."""
        return f"{self.season}:log"

    @property
    def captains(self) -> str:
        """Hash of team id to JSON: the hash of its captain's link, and when that was made."""
        return f"{self.season}:captains"

    @property
    def feed(self) -> str:
        """String: JSON of the feed that the season follows, without secrets; see feeds/store.py."""
        return f"{self.season}:feed"

    def fixture(self, fixture: int) -> str:
        """Hash: teams, round, kickoff, status and score; see storage/encoding.py."""
        return f"{self.season}:fixture:{fixture}"

    def history(self, fixture: int) -> str:
        """List of the last changes to the fixture, as JSON, newest first."""
        return f"{self.fixture(fixture)}:history"

    def records(self, fixtures: Iterable[int]) -> list[str]:
        of_fixtures = (key for n in fixtures for key in (self.fixture(n), self.history(n)))
        own = [self.season, self.teams, self.adjustments, self.log, self.feed, self.captains]
        return [*own, *of_fixtures]

    # Neither a record nor derived

    @property
    def live(self) -> str:
        """Hash of fixture id to its live score, as JSON; see records/live.py."""
        return f"{self.season}:live"

    @property
    def listed_live(self) -> str:
        """Hash of fixture uid to the live score that an import last gave it. It expires."""
        return f"{self.season}:listed-live"

    @property
    def feed_secret(self) -> str:
        """String: the feed's whole address, if that holds a secret."""
        return f"{self.season}:feed-secret"

    @property
    def feed_progress(self) -> str:
        """String: JSON of what came of the feed's last reading."""
        return f"{self.season}:feed-progress"

    def forecast(self, kind: str) -> str:
        """String: a version, a space and JSON; see forecasts/forecaster.py. It expires, as does
        the `:lease` beside it. `kind` is one of FORECAST_KINDS, or a date."""
        return f"{self.season}:forecast:{kind}"

    # Derived

    @property
    def version(self) -> str:
        """String: a random token, replaced by every change to the season."""
        return f"{self.season}:version"

    @property
    def changed(self) -> str:
        """Sorted set of recent versions and what changed after each; see storage/changed.lua."""
        return f"{self.season}:changed"

    @property
    def table(self) -> str:
        """Sorted set of zero-padded team ids, first place first."""
        return f"{self.season}:table"

    @property
    def fixture_counts(self) -> str:
        """Hash of team id, or `all`, to a number of fixtures, for the limits."""
        return f"{self.season}:fixture-counts"

    def stats(self, team: int) -> str:
        """Hash: `played won drawn lost gf ga adjustment`. A missing field is 0."""
        return f"{self.season}:team:{team}:stats"

    def applied(self, fixture: int) -> str:
        """Hash: the result that the stats last counted for the fixture."""
        return f"{self.fixture(fixture)}:applied"

    def everything(self, teams: Iterable[int], fixtures: Sequence[int]) -> Iterator[str]:
        yield from self.records(fixtures)
        yield from (self.version, self.changed, self.table, self.fixture_counts, self.live)
        yield from (self.listed_live, self.feed_secret, self.feed_progress)
        yield from map(self.forecast, FORECAST_KINDS)
        yield from (*map(self.stats, teams), *map(self.applied, fixtures))

    def for_scripts(self) -> dict[str, str]:
        """The keys that a season has one of, under the names that every script knows them by."""
        names = ("season", "teams", "adjustments", "version", "changed", "table", "fixture_counts")
        return {name: getattr(self, name) for name in (*names, "live", "captains")}
