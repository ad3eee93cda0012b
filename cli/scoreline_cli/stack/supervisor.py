"""Start the stack's processes in order, keep them running, and stop them in reverse."""

import math
import time
from collections.abc import Mapping
from typing import NoReturn

from scoreline_cli.api import Api, ApiError, Unreachable
from scoreline_cli.stack.child import Child
from scoreline_cli.terminal import Refusal, announce, warn

_POLL_SECONDS = 0.25
_EXPLAIN_WAIT_AFTER_SECONDS = 5
_NOT_READY_FOR_SECONDS = 15
# A process that lasted this long is restarted at once. One that did not waits longer each time.
_STEADY_SECONDS = 5
_LONGEST_PAUSE_SECONDS = 10


class Supervisor:
    def __init__(self, children: Mapping[str, Child], urls: Mapping[str, str]) -> None:
        self._children = children
        self._urls = urls
        self._pauses = dict.fromkeys(children, 0.0)
        self._restart_at = dict.fromkeys(children, 0.0)

    def __enter__(self) -> "Supervisor":
        return self

    def __exit__(self, *_: object) -> None:
        for child in reversed(list(self._children.values())):
            child.stop()

    def start(self) -> None:
        for name, child in self._children.items():
            child.launch()
            if name in self._urls:
                self._wait_until_ready(name)

    def _wait_until_ready(self, name: str) -> None:
        service = Api(self._urls[name])
        # Our own Redis is either loading, which takes as long as its data needs, or has ended.
        patience = math.inf if "redis" in self._children else _NOT_READY_FOR_SECONDS
        first_refused, explained = math.inf, False
        while True:
            self._require_all_running()
            try:
                service.require_ready()
            except Unreachable:
                pass
            except ApiError as problem:
                first_refused = min(first_refused, time.monotonic())
                waited = time.monotonic() - first_refused
                if problem.kind == "unfit-store" or waited > patience:
                    raise Refusal(f"The {name} service cannot start: {problem.message}") from None
                if waited > _EXPLAIN_WAIT_AFTER_SECONDS and not explained:
                    warn(f"Waiting for the {name} service: {problem.message}")
                    explained = True
            else:
                return
            time.sleep(0.05)

    def _require_all_running(self) -> None:
        for child in self._children.values():
            if ending := child.ending():
                child.stop()
                raise Refusal(
                    f"The {child.name} process {ending} while starting. "
                    f"The end of {child.log.path}:\n{child.log.last_words()}"
                )

    def keep_running(self) -> NoReturn:
        while True:
            for child in self._children.values():
                self._revive(child)
            time.sleep(_POLL_SECONDS)

    def _revive(self, child: Child) -> None:
        if ending := child.ending():
            self._plan_restart(child, f"{ending}; see {child.log.path}")
        elif child.launched and child.launched_full and not child.lacks_room():
            self._plan_restart(child, "has room on its disk again")
        if not child.launched and time.monotonic() >= self._restart_at[child.name]:
            try:
                child.launch()
                if child.launched_full:
                    warn(f"The disk of {child.folder} is full. Nothing is saved until it has room.")
            except OSError as error:
                self._plan_restart(child, f"could not be run: {error}")

    def _plan_restart(self, child: Child, cause: str) -> None:
        child.stop()
        steady = time.monotonic() - child.launched_at > _STEADY_SECONDS
        pause = 0 if steady else min(2 * self._pauses[child.name] + 0.25, _LONGEST_PAUSE_SECONDS)
        self._pauses[child.name] = pause
        self._restart_at[child.name] = time.monotonic() + pause
        announce(f"The {child.name} process {cause}. Starting it again.", err=True)
