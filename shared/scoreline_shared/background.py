"""Work that a thread does apart from any request, and that must outlast a store which is away."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from scoreline_shared.problems import Problem
from scoreline_shared.storage.store import STORE_ERRORS

log = logging.getLogger("scoreline")


@contextmanager
def surviving(failure: str) -> Iterator[None]:
    """Lets no error end the thread. One that is a fault of ours is logged as `failure`."""
    try:
        yield
    except (Problem, *STORE_ERRORS):
        # What was worked on has gone, or the store is away, which requests and /readyz report.
        pass
    except Exception:
        log.exception(failure)


def run_every(seconds: float, work: Callable[[], object], *, name: str, failure: str) -> None:
    """Starts a thread for the life of the process. It rests before each turn, the first too."""

    def run() -> None:
        while True:
            time.sleep(seconds)
            with surviving(failure):
                work()

    threading.Thread(target=run, name=name, daemon=True).start()


@contextmanager
def renewing(renew: Callable[[], object], lease_seconds: float) -> Iterator[None]:
    """Keeps a lease while the block runs. It is renewed often enough for a try or two to fail."""
    over = threading.Event()

    def keep() -> None:
        while not over.wait(lease_seconds / 4):
            with suppress(Problem, *STORE_ERRORS):
                renew()

    renewer = threading.Thread(target=keep, name="lease", daemon=True)
    renewer.start()
    try:
        yield
    finally:
        over.set()
        # A renewal that came after the lease was given up could take it again.
        renewer.join()
