from scoreline_predictions.pools.models import Pool, Visibility
from scoreline_predictions.pools.rules import Rules
from scoreline_shared.fields import Body, Name, Slug


class PoolSettings(Rules, Body):
    """As a change, only the fields that are given count."""

    name: Name | None = None
    visibility: Visibility = "private"
    # A public pool can show its invite to anyone.
    open_to_join: bool = False


class NewPool(PoolSettings):
    id: Slug
    season: Slug


class PoolChange(PoolSettings):
    # Hands the pool over to this member.
    organiser: Name | None = None


class PoolAnswer(Rules):
    id: str
    name: str
    season: str
    visibility: Visibility
    open_to_join: bool
    organiser: str | None
    predictors: int
    # How many bonus questions it has.
    questions: int
    invite: str | None
    # The caller's own row, and whether the caller may manage the pool.
    me: str | None
    my_id: int | None
    manages: bool
    # An import of picks is being saved, or was cut short. Importing the file again finishes it.
    unfinished_import: bool
    # Whether it came from a roll-over, is still getting its predictors, and has had one itself.
    has_past: bool
    filling: bool
    rolled_over: bool
    # The caller came with the roll-over, and has yet to say that they are staying.
    carried_over: bool

    @classmethod
    def of(cls, pool: Pool) -> "PoolAnswer":
        shows_invite = pool.manages or (pool.open_to_join and pool.visibility == "public")
        return cls(
            **vars(pool.rules),
            id=pool.id,
            name=pool.name,
            season=pool.season,
            visibility=pool.visibility,
            open_to_join=pool.open_to_join,
            organiser=pool.organiser.name if pool.organiser else None,
            predictors=pool.size,
            questions=pool.questions,
            invite=pool.invite if shows_invite else None,
            me=pool.me.name if pool.me else None,
            my_id=pool.me.id if pool.me else None,
            manages=pool.manages,
            unfinished_import=pool.unfinished_import,
            has_past=bool(pool.past),
            filling=pool.copied is not None,
            rolled_over=bool(pool.next),
            carried_over=bool(pool.me and pool.me.carried_over and not pool.manages),
        )
