import pytest

from tests.cli.running import Scoreline
from tests.harness.stack import Stack


@pytest.fixture(scope="session")
def erasable(tmp_path_factory, mailbox):
    """A stack for these tests alone, with both services on one Redis server and database."""
    stack = Stack(tmp_path_factory.mktemp("backup"), cluster=False, mailbox=mailbox)
    for service in stack.services.values():
        service.environment["SCORELINE_PREDICTIONS_REDIS_URL"] = stack.table_redis.url
    with stack:
        stack.redis = stack.table_redis.client
        yield stack


@pytest.fixture
def site(erasable):
    """That stack, empty."""
    erasable.redis.flushall()
    return erasable


@pytest.fixture
def scoreline(site, tmp_path):
    return Scoreline(tmp_path, SCORELINE_URL=site.gateway.url, SCORELINE_ADMIN_TOKEN=site.token)
