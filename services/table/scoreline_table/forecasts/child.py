"""The process that works forecasts out, as its parent sees it. It starts when it is needed."""

import json
import logging
import os
import select
import subprocess
import sys
from collections.abc import Callable
from typing import BinaryIO, cast

from scoreline_shared.storage.store import Store
from scoreline_table.limits import FORECAST_SECONDS

log = logging.getLogger("scoreline")

_NICENESS = 10


class Child:
    def __init__(self, store: Store) -> None:
        self._store = {"service": store.service, "url": store.url, "disposable": store.disposable}
        self._process: subprocess.Popen[bytes] | None = None

    def answer(self, job: object, each_second: Callable[[], object]) -> str:
        """Empty if it fails. Nothing of a failed job is left to be taken for the next one's."""
        answer, lines = b"", [job]
        try:
            if self._process is None or self._process.poll() is not None:
                self.stop()
                self._process, lines = _started(), [self._store, job]
            jobs, answers = (
                cast(BinaryIO, self._process.stdin),
                cast(BinaryIO, self._process.stdout),
            )
            os.write(jobs.fileno(), "".join(f"{json.dumps(line)}\n" for line in lines).encode())
            for _ in range(FORECAST_SECONDS):
                if select.select([answers], [], [], 1)[0]:
                    answer = answers.readline()
                    break
                each_second()
        finally:
            if not answer.endswith(b"\n"):
                log.error("the forecasting process ended or ran out of time")
                answer = b""
                self.stop()
        return answer.decode().strip()

    def stop(self) -> None:
        if self._process:
            with self._process as process:
                process.kill()
        self._process = None


def _started() -> subprocess.Popen[bytes]:
    """It ends when its input does, so it never outlives the service."""
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "scoreline_table.forecasting"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        process_group=0,
    )
    os.setpriority(os.PRIO_PROCESS, process.pid, max(_NICENESS, os.nice(0)))
    return process
