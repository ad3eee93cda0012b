"""The predictions store's keys as a backup sees them."""

from scoreline_predictions import keys
from scoreline_predictions.backup.export import export, pool_ids
from scoreline_predictions.backup.recompute import recompute
from scoreline_shared.backup.contents import Contents, kinds

RECORDS = kinds(
    keys.OPEN_SIGN_UP,
    keys.ACCOUNT_NAMES,
    "{accounts}:account:*",
    "{accounts}:account:*:seasons",
    "{accounts}:account:*:keys",
    "{accounts}:secretaries:*",
    keys.PUSH_KEY,
    keys.PUSH_OWNERS,
    "{accounts}:account:*:push",
    keys.ALL_POOLS,
    "pool:{*}",
    "pool:{*}:season",
    "pool:{*}:fixtures",
    "pool:{*}:rounds",
    "pool:{*}:predictors",
    "pool:{*}:invites",
    "pool:{*}:claims",
    "pool:{*}:removed",
    "pool:{*}:consents",
    "pool:{*}:aliases",
    "pool:{*}:log",
    "pool:{*}:picks:*:*",
    "pool:{*}:jokers:*:*",
    "pool:{*}:crowd",
    "pool:{*}:questions",
    "pool:{*}:answers:*",
)

LEFT_OUT = kinds(
    # A restore must not bring back a token that has been ended since.
    "{accounts}:account:*:tokens",
    # Indexes, which are made from the records so that they agree with them.
    "{accounts}:account:*:pools",
    keys.ACCOUNT_EMAILS,
    keys.PUBLIC_POOLS,
    "{pools}:of:*",
    "pool:{*}:names",
    "pool:{*}:members",
    "pool:{*}:entered",
    # Work in hand.
    "{accounts}:push-tested:*",
    keys.FOLLOWED_VERSIONS,
    keys.PENDING_POOLS,
    keys.ROLLING_POOLS,
    keys.CROWDS_DUE,
    keys.POOLS_CHANGED,
    keys.expected_goals("*"),
    keys.POOLS_DUE,
    keys.PLAYERS_DUE,
    keys.ANNOUNCED,
    "pool:{*}:backlog",
    # Derived.
    "pool:{*}:version",
    "pool:{*}:totals",
    "pool:{*}:records",
    "pool:{*}:leaderboard",
    "pool:{*}:roster",
    "pool:{*}:winners",
    "pool:{*}:places",
    "pool:{*}:places-counted",
    "pool:{*}:live",
    "pool:{*}:live-winners",
    "pool:{*}:live-places",
    "pool:{*}:live:*:totals",
    "pool:{*}:live:*:leaderboard",
    "pool:{*}:points:*:*",
    "pool:{*}:tally:*:*",
    "pool:{*}:round:*:totals",
    "pool:{*}:round:*:leaderboard",
)


CONTENTS = Contents(
    records=RECORDS,
    left_out=LEFT_OUT,
    roots=[keys.ALL_POOLS, keys.ACCOUNT_NAMES, keys.OPEN_SIGN_UP],
    ids=pool_ids,
    export=export,
    recompute=recompute,
)
