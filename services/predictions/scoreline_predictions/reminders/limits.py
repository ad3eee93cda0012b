"""docs/reminders.md lists these for users."""

from datetime import timedelta

# A reminder goes this much early if it can then share a message with another.
REMINDED_EARLY_TO_SHARE = timedelta(minutes=45)
RECAP_TRIED_FOR = timedelta(days=2)
CALENDAR_LOOKS_BACK = timedelta(days=14)
MAX_CALENDAR_EVENTS = 1_000
