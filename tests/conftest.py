import secrets
from pathlib import Path

import pytest
from hypothesis import settings

from tests.harness.mail import Mailbox
from tests.harness.stack import Stack

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

REAL_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
# `make check` leaves out these folders and files, and the tests that use these fixtures.
SLOW = {
    *("backup", "browser", "cli", "faults", "feeds", "packaging", "upgrades"),
    *("test_any_sequence", "test_random_tournaments", "test_real_answers", "test_generated_client"),
    *("test_connections", "test_pages_on_sockets", "push", "test_mail_pages", "test_resets"),
    *("own_stack", "real_data"),
}


def pytest_itemcollected(item):
    if SLOW & {item.path.parent.name, item.path.stem, *item.fixturenames}:
        item.add_marker("slow")


@pytest.fixture(scope="session")
def real_data():
    """The folder of other people's files, which is beside the checkout and not in it."""
    if not REAL_DATA.is_dir():
        pytest.skip("the real files are not at ../shared/data")
    return REAL_DATA


@pytest.fixture(scope="session")
def mailbox():
    """Where the shared stack's mail goes."""
    with Mailbox() as running:
        yield running


@pytest.fixture(scope="session")
def stack(tmp_path_factory, mailbox):
    """One stack for all the tests that leave it in working order."""
    with Stack(tmp_path_factory.mktemp("stack"), mailbox=mailbox) as running:
        yield running


@pytest.fixture
def own_stack(tmp_path):
    """A new, empty stack, for a test that stops or damages things."""
    with Stack(tmp_path) as running:
        yield running


@pytest.fixture
def operator(stack):
    return stack.operator


@pytest.fixture
def stranger(stack):
    return stack.stranger


@pytest.fixture
def slug():
    """An id that no other test has."""
    return f"t-{secrets.token_hex(5)}"
