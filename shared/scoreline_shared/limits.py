"""Every limit on what a user may send. docs/limits.md lists them for users."""

from datetime import timedelta

MAX_TEAMS = 200
MAX_FIXTURES = 10_000
MAX_FIXTURES_OF_TEAM = 400
MAX_ROUND = 1_000

MAX_GOALS = 199
MAX_RESULT_POINTS = 10
MAX_ADJUSTMENT = 9_999

MAX_PICK_POINTS = 100
# A leaderboard's sort score has room for up to 27.
MAX_ROUND_MULTIPLIER = 10
MAX_PREDICTORS = 1_000_000
MAX_GUESTS_ON_FIXTURE = 12

MAX_NAME_LENGTH = 100
MAX_REASON_LENGTH = 500

MAX_JSON_BYTES = 1024 * 1024
MAX_UPLOAD_BYTES = 50 * 1024 * 1024

MAX_PAGE_ROWS = 1_000
DEFAULT_PAGE_ROWS = 100

OPERATOR_SESSION_LIFE = timedelta(hours=12)

# Far enough from the ends of the calendar that no change of time zone can overflow.
FIRST_YEAR = 1800
LAST_YEAR = 2200
