"""The pages' own limits."""

# For one worker process.
CACHED_FRAGMENT_BYTES = 16 * 1024 * 1024

SEASONS_GLIMPSED = 6
LEAGUES_GLIMPSED = 2
ROWS_GLIMPSED = 6
MATCHES_GLIMPSED = 4
POOLS_LISTED = 24
# Of each list in an upload's preview, and of a drift report.
ROWS_PREVIEWED = 200
FIXTURES_ON_A_PAGE = 200
CHANGES_ON_A_PAGE = 50
# The list of seasons counts captains' waiting reports only up to here, as each costs a call.
SEASONS_ASKED_FOR_REPORTS = 30
# On a season's Share page. Each public pool also offers its own code.
POOLS_TO_EMBED = 3

# How long a page waits for a forecast that it can do without.
AWAIT_CHANCES_SECONDS = 1.5
PLACES_MAPPED = 50
LINES_OF_RACE = 6
# The operator's first page needs the predictions service only for its warning about mail.
AWAIT_MAIL_STATUS_SECONDS = 0.5
