"""Limits that only the table service needs."""

MAX_ALIASES_OF_TEAM = 50
MAX_ADJUSTMENTS = 1_000
# Room for an address, which a calendar can show on a map.
MAX_VENUE_LENGTH = 200
MAX_ZONES = 20
MAX_MEETINGS = 20
MAX_SKIPPED_DATES = 366
MAX_STAGES = 30
# Divisions and cups. A league's page follows them all, and a socket takes this many topics.
MAX_SEASONS_OF_EDITION = 20
# The latest that a person deleted, which an import does not add again.
DELETED_REMEMBERED = 200
HISTORY_OF_FIXTURE = 20
# Of those, from one captain. Their corrections must not push out what others did.
REPORTS_IN_HISTORY = 4
LOG_OF_SEASON = 2_000
# Versions and changed things. An If-Match from before the oldest of them is refused.
CHANGES_REMEMBERED = 2_000
# What each process keeps of the seasons that it has read, so as to read only what changes.
SEASONS_KEPT_IN_MEMORY = 100
FIXTURES_KEPT_IN_MEMORY = 20_000
# Of these it keeps only how far they have been played.
SEASONS_SUMMED_UP = 5_000

# A live score stops counting when it has not changed for this long: a goalless match with extra
# time and penalties is over by then.
LIVE_SECONDS = 3 * 3600
MAX_MINUTE = 200

# Reading a season visits every id that it ever gave out, so deleted ones have a limit too.
MAX_TEAM_IDS = 1_000
MAX_FIXTURE_IDS = 30_000

# A file may hold many seasons, of which one is imported.
MAX_FILE_ROWS = 100_000

# Signing in once more ends the oldest.
MAX_OPERATOR_SESSIONS = 50

# Older seasons say next to nothing of today's teams.
EARLIER_SEASONS_READ = 3
FORECAST_SECONDS = 120
# In each worker: how many forecasts of past dates may wait, the share of its forecasting time that
# they may take, and how much of that they may save up.
DATED_FORECASTS_WAITING = 8
DATED_SHARE = 0.25
DATED_BURST_SECONDS = 20
