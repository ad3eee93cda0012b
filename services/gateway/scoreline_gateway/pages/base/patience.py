"""For what a page would rather do without than wait for."""

import gevent


def given_up_after(seconds: float | None) -> gevent.Timeout:
    """Leaves the block quietly. gevent documents False for that, and its stubs lack it."""
    return gevent.Timeout(seconds, False)  # type: ignore[arg-type]
