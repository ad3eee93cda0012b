"""Keep sending out of the way of a worker's requests, with which it shares the interpreter."""

import threading
import time

# A worker that has had no request for this long has time to spare. A shorter gap may be
# only a batch keeping requests out.
_LULL_SECONDS = 0.05
# With no lull, the threads that send get one part of the time, and requests this many.
_PARTS_FOR_REQUESTS = 29
# A thread's time also holds what is no batch, such as a day of looking for work.
_LONGEST_REST_SECONDS = 4


class Pace:
    def __init__(self) -> None:
        self._last_request = 0.0
        self._resting = threading.Lock()
        self._thread = threading.local()

    def note_request(self) -> None:
        self._last_request = time.monotonic()

    def give_way(self) -> None:
        """Between batches: wait for a lull, or until the thread's work so far has been paid for."""
        used = time.thread_time()
        owed = (used - getattr(self._thread, "paid", 0)) * _PARTS_FOR_REQUESTS
        self._thread.paid = used
        # One at a time, so that more threads get no larger share.
        with self._resting:
            paid_at = time.monotonic() + min(owed, _LONGEST_REST_SECONDS)
            while (wait := min(paid_at, self._last_request + _LULL_SECONDS) - time.monotonic()) > 0:
                time.sleep(wait)
