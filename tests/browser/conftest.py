import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.screens import Screens

_PROGRAM = shutil.which("chromium") or shutil.which("chromium-browser")
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    """Closed after each file: Playwright's event loop must not outlive the tests that use it."""
    if not _PROGRAM:
        pytest.fail("The browser tests need chromium on PATH.", pytrace=False)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=_PROGRAM, args=_FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def profile(browser, tmp_path):
    """A browser that is not in a private window, where nothing can be installed or notified."""
    # It could subscribe to a real push service, so it is given no way to find one.
    only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    flags = [*_FLAGS, only_loopback, "--no-proxy-server"]
    launch = browser.browser_type.launch_persistent_context
    with launch(tmp_path / "profile", executable_path=_PROGRAM, args=flags) as context:
        yield context


@pytest.fixture
def screens(browser):
    """Opens pages. The test fails if one logs an error, breaks its policy or shows a dialog."""
    opened = Screens(browser)
    yield opened
    opened.close()
    assert opened.faults == []
