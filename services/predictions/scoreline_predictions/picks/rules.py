"""Who may see or enter a pick. Times are Unix seconds."""

from scoreline_predictions.pools.models import Pool, Predictor
from scoreline_predictions.pools.rules import Rules
from scoreline_predictions.seasons.models import FixtureCopy
from scoreline_shared.limits import MAX_GUESTS_ON_FIXTURE
from scoreline_shared.problems import Forbidden, LimitExceeded


def may_see(pool: Pool, predictor: Predictor, fixture: FixtureCopy) -> bool:
    if fixture.shows_picks(pool.now):
        return True
    return pool.rules.show_public_picks if predictor.automatic else may_see_early(pool, predictor)


def may_see_early(pool: Pool, predictor: Predictor) -> bool:
    if predictor.kind == "crowd":
        # It would give away the members' picks.
        return False
    if predictor.account:
        return not is_someone_elses(pool, predictor)
    return pool.manages or (pool.rules.show_public_picks and predictor.kind != "user")


def may_be_reopened(pool: Pool, predictor: Predictor, made_at: float) -> bool:
    """Whether someone else's own pick is newer than the reading that found its fixture shown.

    A download can last long enough for the fixture to be reopened, and picked again in secret.
    """
    return made_at > pool.now and makes_own_picks(pool, predictor)


def is_someone_elses(pool: Pool, predictor: Predictor) -> bool:
    """Whether the row is held by an account other than the caller's."""
    return predictor.account is not None and (pool.me is None or pool.me.id != predictor.id)


def makes_own_picks(pool: Pool, predictor: Predictor) -> bool:
    """Whether the row's picks are another's to make: a member's, or an automatic AI's."""
    return predictor.automatic or is_someone_elses(pool, predictor)


def refusal_to_enter(pool: Pool, predictor: Predictor, fixture: FixtureCopy) -> Forbidden | None:
    """Even to be told "unchanged" would give a player's pick away."""
    if fixture.shows_picks(pool.now) or not makes_own_picks(pool, predictor):
        return None
    if predictor.automatic:
        return Forbidden("automatic.picks-itself", name=predictor.name, fixture=fixture.title)
    return Forbidden("pick.members-own", name=predictor.name, fixture=fixture.title)


def too_many_guests(fixture: FixtureCopy) -> LimitExceeded:
    return LimitExceeded("pick.max-guests", fixture=fixture.title, limit=MAX_GUESTS_ON_FIXTURE)


def is_in_play(fixture: FixtureCopy, rules: Rules) -> bool:
    """Whether the fixture is part of this pool's game, as it is not before the first round."""
    return fixture.round is None or fixture.round >= rules.first_round
