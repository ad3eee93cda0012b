"""One supervised program, with every process that it starts."""

import contextlib
import io
import os
import shutil
import signal
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import cast

from scoreline_cli.stack.logs import Log

# Leads the child's process group, and reads a pipe that closes only when the supervisor is gone.
# It then kills its own group, so even SIGKILL leaves nothing behind, and no saved process id is
# ever trusted. Every acknowledged write is already on disk.
_GUARD = ["/bin/sh", "-c", "read line; kill -s KILL 0"]

# Time for the requests in flight. Writes are atomic, so one that needs longer leaves no half.
_STOP_SECONDS = 12
_LEAST_ROOM_BYTES = 256 * 1024


@dataclass
class Child:
    name: str
    command: list[str]
    environment: dict[str, str] = field(repr=False)
    folder: Path | None
    inherits: list[int]
    # Its TMPDIR, emptied for each run because a killed process cannot tidy up.
    scratch: Path
    log: Log
    # Further arguments, with which it is launched while its folder's disk is full.
    when_full: list[str] = field(default_factory=list)
    launched_at: float = 0
    launched_full: bool = False
    _guard: subprocess.Popen[bytes] | None = None
    _process: subprocess.Popen[bytes] | None = None

    def launch(self) -> None:
        self.launched_at, self.launched_full = time.monotonic(), self.lacks_room()
        shutil.rmtree(self.scratch, ignore_errors=True)
        self.scratch.mkdir(parents=True, exist_ok=True)
        self._guard = subprocess.Popen(_GUARD, stdin=subprocess.PIPE, process_group=0)
        self._process = subprocess.Popen(
            self.command + (self.when_full if self.launched_full else []),
            env=self.environment | {"TMPDIR": str(self.scratch)},
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            pass_fds=self.inherits,
            process_group=self._guard.pid,
        )
        self.log.follow(cast(io.BufferedReader, self._process.stdout))

    def lacks_room(self) -> bool:
        if not (self.when_full and self.folder):
            return False
        return shutil.disk_usage(self.folder).free < _LEAST_ROOM_BYTES

    @property
    def launched(self) -> bool:
        return self._guard is not None

    def ending(self) -> str | None:
        """How the program ended, or None while it runs."""
        status = self._process.poll() if self._process else None
        if status is None:
            return None
        return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"

    def stop(self) -> None:
        """Ask the program to finish, then kill what is left of its group, such as its workers."""
        if self._process:
            self._process.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(_STOP_SECONDS)
        if self._guard:
            # The guard has not been waited for, so the group's id cannot be anyone else's yet.
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._guard.pid, signal.SIGKILL)
            guard, self._guard = self._guard, None
            guard.communicate()
        if self._process:
            self._process.wait()
            self._process = None
        shutil.rmtree(self.scratch, ignore_errors=True)
