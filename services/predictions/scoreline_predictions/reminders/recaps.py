"""A round's recap, for the players who have asked for it."""

from collections.abc import Sequence
from datetime import UTC, datetime

from scoreline_predictions.accounts.models import Account, Caller
from scoreline_predictions.accounts.preferences import who_wants
from scoreline_predictions.leaderboard.models import LeaderboardQuery
from scoreline_predictions.leaderboard.store import read_leaderboard
from scoreline_predictions.outbox.letters import Letter, Notice
from scoreline_predictions.outbox.posting import Outbox
from scoreline_predictions.picks.store import pickers
from scoreline_predictions.pools.models import Pool
from scoreline_predictions.pools.store import read_pool, season_of
from scoreline_predictions.recap.reading import recap_of
from scoreline_predictions.reminders.limits import RECAP_TRIED_FOR
from scoreline_predictions.reminders.unpicked import skipping_damage
from scoreline_predictions.reminders.wording import recap_notice
from scoreline_predictions.seasons.rounds import round_state
from scoreline_shared.storage.store import Store, hash_pages


def post_recaps(store: Store, outbox: Outbox, pool: Pool, round_: int) -> None:
    """A round that nobody picked, such as one from before the pool was made, has none."""
    fixtures = season_of(store, pool).by_round.get(round_, [])
    if not any(any(pickers(store, pool, fixture)) for fixture in fixtures):
        return
    deadline = datetime.fromtimestamp(pool.now, UTC) + RECAP_TRIED_FOR
    for members in hash_pages(store, pool.keys.members):
        letters = [
            Letter(
                id=f"recap:{account}:{pool.uid}:{round_}",
                account=account,
                deadline=deadline,
                kind="recap",
                data={"pool": pool.id, "uid": pool.uid, "round": round_},
            )
            for account in who_wants(store, list(members), "recaps")
        ]
        outbox.post(letters)


def write_recaps(store: Store, letters: Sequence[Letter]) -> list[Notice | None]:
    wanted = set(who_wants(store, [letter.account for letter in letters], "recaps"))
    return [_write(store, letter) if letter.account in wanted else None for letter in letters]


def _write(store: Store, letter: Letter) -> Notice | None:
    with skipping_damage(letter.data["pool"]):
        pool = read_pool(store, letter.data["pool"], Caller(Account(letter.account, "")))
        if pool is None or pool.me is None or pool.uid != letter.data["uid"]:
            return None
        round_ = letter.data["round"]
        fixtures = season_of(store, pool).by_round.get(round_, [])
        if round_ < pool.rules.first_round or round_state(fixtures) != "complete":
            return None
        recap = recap_of(store, pool, round_)
        board = read_leaderboard(store, pool, LeaderboardQuery(around=pool.me.name, limit=1))
        return recap_notice(pool, recap, next(iter(board.rows), None))
    return None
