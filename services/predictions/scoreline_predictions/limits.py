"""Limits that only the predictions service applies. docs/limits.md lists them for users."""

from datetime import timedelta

MIN_PASSWORD_LENGTH = 8
MAX_PASSWORD_LENGTH = 200
TOKEN_LIFE = timedelta(days=90)
RESET_LIFE = timedelta(days=1)
# Signing in once more ends the oldest token.
MAX_TOKENS_OF_ACCOUNT = 50
MAX_POOLS_OF_ACCOUNT = 200
# One more ends the push subscription that was renewed longest ago.
MAX_SUBSCRIPTIONS_OF_ACCOUNT = 10
SECONDS_BETWEEN_TEST_PUSHES = 10
MAX_KEYS_OF_OWNER = 50
KEY_USE_PRECISION = timedelta(minutes=1)

MAX_STARTING_POINTS = 100_000
MAX_LOCK_MINUTES = 7 * 24 * 60
MAX_PICKS_SAVED_AT_ONCE = 500
MAX_GRID_ROWS = 100
MAX_PAST_SEASONS = 30
MAX_AUTOMATIC = 5

MAX_QUESTIONS = 100
MAX_QUESTION_LENGTH = 200
MAX_CHOICES = 100
MAX_ANSWER_NUMBER = 10**9
MAX_QUESTION_POINTS = 1_000
# Of all a pool's questions together. They make one award, which must stay under 2^31.
MAX_BONUS_POINTS = 5_000

# Wrong guesses allowed from one address in one window.
GUESS_WINDOW = timedelta(minutes=15)
WRONG_PASSWORDS_FOR_NAME = 10
WRONG_CODES = 20
WRONG_GUESSES_OF_ADDRESS = 100
# After this many wrong passwords for one name from anywhere, each address gets only a few.
WRONG_PASSWORDS_BEFORE_CAUTION = 100
WRONG_PASSWORDS_WITH_CAUTION = 2
# For this long after an account signs in, its address's other mistakes are not held against it.
KNOWN_ADDRESS_LIFE = timedelta(days=30)

# For this long after the password was given for a token, it may add a first address without it.
FRESH_TOKEN_AGE = timedelta(minutes=10)
CONFIRMATION_LIFE = timedelta(days=1)
MAILED_RESET_LIFE = timedelta(hours=1)
# Mails that confirm an address, in one window. They go to people who may not have asked.
CONFIRMATION_WINDOW = timedelta(days=1)
CONFIRMATIONS_OF_ACCOUNT_TO_MAILBOX = 5
CONFIRMATIONS_OF_ACCOUNT = 10
CONFIRMATIONS_TO_MAILBOX = 10
CONFIRMATIONS_OF_NETWORK = 500
# Requests for a reset link, in the life of one.
RESET_REQUESTS_FOR_ADDRESS = 5
RESET_REQUESTS_OF_NETWORK = 30
