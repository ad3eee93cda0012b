import pytest

from tests.predictions.conftest import pool, redis, season, store
from tests.reminders.clock import Clock

__all__ = ["pool", "redis", "season", "store"]


@pytest.fixture
def clock(stack, store):
    return Clock(stack, store)
