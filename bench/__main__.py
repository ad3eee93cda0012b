"""usage: python -m bench [PART ...]"""

import resource
import signal
import sys
import tempfile
from pathlib import Path

from bench import (
    crowd,
    forecast,
    goals,
    idle,
    imports,
    large_season,
    memory,
    pages,
    picks,
    pools,
    reads,
    reminders,
    rush,
    scoring,
    sockets,
)
from bench.machine import describe_machine
from bench.report import HEADER

PARTS = {
    part.__name__.removeprefix("bench."): part.measure
    for part in (
        reads,
        sockets,
        pages,
        crowd,
        scoring,
        goals,
        pools,
        picks,
        rush,
        reminders,
        forecast,
        imports,
        large_season,
        memory,
        idle,
    )
}

if unknown := set(sys.argv[1:]) - PARTS.keys():
    sys.exit(f"No such part: {', '.join(sorted(unknown))}. There are: {', '.join(PARTS)}.")

# Leave by the ordinary way, which stops the servers.
signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped."))

_, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

# Beside the checkout's own files, as the system's temporary folder may be in memory.
with tempfile.TemporaryDirectory(prefix=".bench-", dir=Path.cwd()) as folder:
    print(describe_machine(Path(folder)), HEADER, sep="\n\n", flush=True)
    missed = 0
    for name in sys.argv[1:] or PARTS:
        for row in PARTS[name](Path(folder) / name):
            print(row, flush=True)
            missed += not row.met
print(f"\n{missed} missed" if missed else "\nAll targets met")
sys.exit(bool(missed))
