import secrets

import pytest

from scoreline_shared.storage.store import Store
from tests.predictions.game import PASSWORD


@pytest.fixture
def new_player(stack):
    def make(name=None):
        name = name or f"player {secrets.token_hex(4)}"
        token = stack.operator.post("/accounts", {"name": name, "password": PASSWORD})["token"]
        player = stack.stranger.using(token)
        player.name, player.id = name, token.partition(".")[0]
        return player

    return make


@pytest.fixture
def player(new_player):
    return new_player()


@pytest.fixture
def store(stack):
    store = Store("predictions", stack.predictions_redis.url, disposable=True)
    yield store
    store.redis.close()
