"""What each process of the stack is run with."""

import os
import shutil
import socket
import sys
from collections.abc import Mapping
from pathlib import Path

from scoreline_cli.data_folder import DataFolder
from scoreline_cli.stack.child import Child
from scoreline_cli.stack.listeners import local_url
from scoreline_cli.stack.logs import Log
from scoreline_cli.terminal import Refusal
from scoreline_shared.feeds.manners import TOKEN_VARIABLE

# In the order of starting: each needs only those before it.
SERVICES = ("table", "predictions", "gateway")
# It holds a password, so only the service that sends mail gets it.
SMTP_VARIABLE = "SCORELINE_SMTP_URL"

# A socket's path holds about 100 bytes, so this one is relative and the processes run beside it.
_SOCKET = "redis.sock"
_PRIVATE_URLS = {
    "SCORELINE_TABLE_REDIS_URL": f"unix://?path={_SOCKET}&db=0",
    "SCORELINE_PREDICTIONS_REDIS_URL": f"unix://?path={_SOCKET}&db=1",
}
_REDIS_OPTIONS = {
    "port": "0",
    "unixsocket": _SOCKET,
    "unixsocketperm": "600",
    "appendonly": "yes",
    "appendfsync": "always",
    "save": "",
    "maxmemory-policy": "noeviction",
}
# On a full disk each write makes Redis exit, and timers and expiring keys write all the time. So it
# then waits for a replica that it never has: it refuses every write, and goes on serving reads.
_REFUSING_WRITES = ["--min-replicas-to-write", "1", "--appendfsync", "everysec"]


def needs_private_redis() -> bool:
    return not all(os.environ.get(variable) for variable in _PRIVATE_URLS)


def lay_out(
    folder: DataFolder,
    lock: int,
    listeners: Mapping[str, socket.socket],
    settings: Mapping[str, str],
) -> dict[str, Child]:
    """The stack's processes by name, in the order of starting."""
    logs, scratch = folder.private_folder("logs"), folder.private_folder(".scratch")
    redis_folder: Path | None = folder.private_folder("redis") if needs_private_redis() else None
    environment = _service_environment(listeners) | dict(settings)

    def child(name: str, command: list[str], variables: dict[str, str], *files: int) -> Child:
        log = Log(logs / f"{name}.log")
        return Child(name, command, variables, redis_folder, [lock, *files], scratch / name, log)

    children = {}
    if redis_folder:
        children["redis"] = child("redis", _redis_command(), {})
        children["redis"].when_full = _REFUSING_WRITES
    for name in SERVICES:
        listener = listeners[name].fileno()
        variables = environment | {"SCORELINE_BIND": f"fd://{listener}"}
        if name != "table":
            variables.pop(TOKEN_VARIABLE, None)
        if name != "predictions":
            variables.pop(SMTP_VARIABLE, None)
        command = [sys.executable, "-m", f"scoreline_{name}"]
        children[name] = child(name, command, variables, listener)
    return children


def _service_environment(listeners: Mapping[str, socket.socket]) -> dict[str, str]:
    return (
        dict(os.environ)
        | {name: os.environ.get(name) or url for name, url in _PRIVATE_URLS.items()}
        | {
            "SCORELINE_TABLE_URL": local_url(listeners["table"]),
            "SCORELINE_PREDICTIONS_URL": local_url(listeners["predictions"]),
            # Otherwise `python -m` would import whatever lies in the current folder.
            "PYTHONSAFEPATH": "1",
        }
    )


def _redis_command() -> list[str]:
    program = shutil.which("redis-server")
    if program is None:
        raise Refusal(
            "redis-server is not installed. Install Redis 7.0 or later (`sudo apt-get install "
            "redis-server`, or `brew install redis`), or set SCORELINE_TABLE_REDIS_URL and "
            "SCORELINE_PREDICTIONS_REDIS_URL to use your own."
        )
    options = (word for name, value in _REDIS_OPTIONS.items() for word in (f"--{name}", value))
    return [str(Path(program).absolute()), *options]
