"""Every key of the predictions store. Keys that one script needs together share a hash tag."""

from collections.abc import Sequence

# Small hashes are stored flat, at a fifth of the memory. Redis's default threshold is 128.
BUCKET_SIZE = 100
# As many buckets as one call can recount without holding Redis up.
BUCKETS_IN_TALLY = 50

ACCOUNT_NAMES = "{accounts}:names"
OPEN_SIGN_UP = "{accounts}:open-sign-up"
# The key that signs web pushes, and by each subscription's id the account that has it.
PUSH_KEY = "{accounts}:push-key"
PUSH_OWNERS = "{accounts}:push-owners"
# Derived: the accounts by their confirmed addresses.
ACCOUNT_EMAILS = "{accounts}:emails"

ALL_POOLS = "{pools}:all"
PUBLIC_POOLS = "{pools}:public"
# Not records: lose these, and the sweep only does its work again.
FOLLOWED_VERSIONS = "{pools}:followed"
PENDING_POOLS = "{pools}:pending"
# Pools that are yet to get all of last season's predictors. Each pool says so itself too.
ROLLING_POOLS = "{pools}:rolling"
# When each pool's Crowd has its next pick to make. Any change to the pool sets it again.
CROWDS_DUE = "{pools}:crowds"
# By season, a token that changes when a pool with an automatic AI, or that shows chances, does.
POOLS_CHANGED = "{pools}:changed"
# For reminders: when to look at each pool and player, and what each pool's members were called for.
POOLS_DUE = "{pools}:reminders"
PLAYERS_DUE = "{accounts}:reminders"
ANNOUNCED = "{pools}:announced"


def pools_of_season(season: str) -> str:
    return f"{{pools}}:of:{season}"


def expected_goals(season_uid: str) -> str:
    """The table service's last answer, for pools that show chances. It expires."""
    return f"{{pools}}:expected-goals:{season_uid}"


def secretaries(season_uid: str) -> str:
    return f"{{accounts}}:secretaries:{season_uid}"


def wrong_guesses(digest: str) -> str:
    return f"{{guesses}}:{digest}"


def push_tested(account: str) -> str:
    """There for a few seconds after the account has asked for a test."""
    return f"{{accounts}}:push-tested:{account}"


class AccountKeys:
    """All are records."""

    def __init__(self, account: str) -> None:
        self.account = f"{{accounts}}:account:{account}"
        self.tokens = f"{self.account}:tokens"
        # Every pool that the account has joined. The pool itself says if it is still a member.
        self.pools = f"{self.account}:pools"
        self.seasons = f"{self.account}:seasons"
        self.push = f"{self.account}:push"
        # By the hash of each key for a program, its record as JSON.
        self.program_keys = f"{self.account}:keys"

    def subscriptions(self) -> dict[str, str]:
        """What a script needs in order to end a push subscription."""
        return {"push": self.push, "push_owners": PUSH_OWNERS}


class OutboxKeys:
    """One channel's work in hand. All but `status` go by the id of a delivery."""

    def __init__(self, channel: str) -> None:
        prefix = f"{{outbox}}:{channel}"
        self.deliveries = f"{prefix}:deliveries"
        self.due = f"{prefix}:due"
        self.holders = f"{prefix}:holders"
        self.tries = f"{prefix}:tries"
        # An id stays here once it is sent, so that it is not posted again.
        self.deadlines = f"{prefix}:deadlines"
        self.status = f"{prefix}:status"


def bucket_of(predictor: int) -> int:
    return predictor // BUCKET_SIZE


def short_id_of(predictor: int) -> int:
    """A predictor's id within its bucket. It saves three bytes a pick over the whole id."""
    return predictor % BUCKET_SIZE


def tally_of(bucket: int) -> int | None:
    """The first bucket is counted when it is read, so a small pool stores no tally at all."""
    return (bucket - 1) // BUCKETS_IN_TALLY if bucket else None


class PoolKeys:
    """A pool's keys. `fixture` is always a fixture's uid."""

    def __init__(self, pool: str) -> None:
        # Records
        self.pool = prefix = f"pool:{{{pool}}}"
        self.season = f"{prefix}:season"
        self.fixtures = f"{prefix}:fixtures"
        self.rounds = f"{prefix}:rounds"
        self.predictors = f"{prefix}:predictors"
        self.names = f"{prefix}:names"
        self.members = f"{prefix}:members"
        self.entered = f"{prefix}:entered"
        self.invites = f"{prefix}:invites"
        self.claims = f"{prefix}:claims"
        self.removed = f"{prefix}:removed"
        # By a member's id, when they agreed that the organiser may enter their picks.
        self.consents = f"{prefix}:consents"
        self.aliases = f"{prefix}:aliases"
        self.log = f"{prefix}:log"
        self.questions = f"{prefix}:questions"
        self.guest_answers = f"{prefix}:answers:guests"
        # By fixture, the basis on which the Crowd's pick was counted.
        self.crowd = f"{prefix}:crowd"
        # Derived
        self.version = f"{prefix}:version"
        self.backlog = f"{prefix}:backlog"
        self.totals = f"{prefix}:totals"
        self.correct_counts = f"{prefix}:records"
        self.leaderboard = f"{prefix}:leaderboard"
        self.roster = f"{prefix}:roster"
        self.winners = f"{prefix}:winners"
        self.places = f"{prefix}:places"
        self.places_counted = f"{prefix}:places-counted"
        # Derived, and there only while a match is in play
        self.live = f"{prefix}:live"
        self.live_winners = f"{prefix}:live-winners"
        self.live_places = f"{prefix}:live-places"

    # Records

    def picks(self, fixture: str, bucket: int) -> str:
        return f"{self.pool}:picks:{fixture}:{bucket}"

    def guest_picks(self, fixture: str) -> str:
        return f"{self.pool}:picks:{fixture}:guests"

    def jokers(self, round_: int | None, bucket: int) -> str:
        """Round 0 stands for no round, and its keys are never written."""
        return f"{self.pool}:jokers:{round_ or 0}:{bucket}"

    def answers(self, bucket: int) -> str:
        return f"{self.pool}:answers:{bucket}"

    # Derived

    def points(self, fixture: str, bucket: int) -> str:
        return f"{self.pool}:points:{fixture}:{bucket}"

    def bonus_points(self, bucket: int) -> str:
        return self.points("bonus", bucket)

    def tally(self, fixture: str, tally: int | None) -> str:
        return f"{self.pool}:tally:{fixture}:{tally or 0}"

    def round_totals(self, round_: int | None) -> str:
        return f"{self.pool}:round:{round_ or 0}:totals"

    def round_leaderboard(self, round_: int | None) -> str:
        return f"{self.pool}:round:{round_ or 0}:leaderboard"

    def live_totals(self, round_: int | None) -> str:
        """With no round, the season's."""
        return f"{self.pool}:live:{round_ or 0}:totals"

    def live_leaderboard(self, round_: int | None) -> str:
        return f"{self.pool}:live:{round_ or 0}:leaderboard"

    def live_boards(self, rounds: Sequence[int]) -> dict[str, str | list[str]]:
        """The season's board as it stands, and then those of these rounds."""
        return {
            "live_totals": [self.live_totals(each) for each in (None, *rounds)],
            "live_leaderboards": [self.live_leaderboard(each) for each in (None, *rounds)],
        }

    def named(self, *names: str) -> dict[str, str | list[str]]:
        """Some of the single keys, under the names by which scripts know them."""
        return {name: getattr(self, name) for name in names}

    def standings(self) -> dict[str, str | list[str]]:
        """What every script that reads or moves the standings needs."""
        return self.named(
            "pool", "fixtures", "rounds", "predictors", "live", "places",
            "version", "backlog", "totals", "correct_counts", "leaderboard", "roster", "winners",
        )  # fmt: skip
