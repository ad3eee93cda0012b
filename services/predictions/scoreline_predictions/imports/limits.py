"""Limits on one file of picks."""

# Few enough to be saved well within the deadline that the gateway gives an upload.
MAX_FILE_PICKS = 500_000
MAX_PASTED_LINES = 1_000
# A wider row is not searched for matches: a whole season, with two columns for each, is 1,104.
MAX_FORM_COLUMNS = 2_000
# Different texts in the column of matches, each of which is slow to search for its teams.
MAX_MATCH_TEXTS = 20_000

MAX_ALIASES_OF_POOL = 2_000
