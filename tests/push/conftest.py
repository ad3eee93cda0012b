import pytest

from tests.browser.pools import new_account
from tests.predictions.game import unique


@pytest.fixture
def player(operator):
    return new_account(operator, unique("Ann"))
