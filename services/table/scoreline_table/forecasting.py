"""The process that works forecasts out: a job on each line in, its answer on a line out.

Only this process imports numpy. Someone is waiting while it starts, so it imports no more than it
must: the first line says where the store is, which spares it the service's settings.
"""

import gc

# Imports make little garbage, and looking for it would add a sixth to their time.
gc.disable()

# ruff: noqa: E402
import json
import logging
import sys
from collections.abc import Callable, Sequence
from datetime import date

from pydantic import BaseModel

from scoreline_shared.limits import MAX_FIXTURES
from scoreline_shared.problems import NotFound
from scoreline_shared.storage.store import Store
from scoreline_shared.web.logs import log_as_json
from scoreline_table.forecasts import answers
from scoreline_table.records.season import Records
from scoreline_table.storage.seasons import read_records

_KINDS: dict[str, Callable[[Sequence[Records], str], BaseModel]] = {
    "odds": answers.forecast,
    "fixtures": answers.fixture_forecast,
    "title-race": answers.title_race,
    "goals": answers.expected_goals,
}


def main() -> None:
    gc.freeze()
    gc.enable()
    log_as_json("table")
    store = Store(**json.loads(sys.stdin.readline()))
    for line in sys.stdin:
        answer = ""
        try:
            answer = _answer(store, **json.loads(line)).model_dump_json()
        except NotFound:
            pass  # Deleted meanwhile, so nobody will ask for this version.
        except Exception:
            logging.getLogger("scoreline").exception("forecast failed")
        sys.stdout.buffer.write(answer.encode() + b"\n")
        sys.stdout.flush()


def _answer(store: Store, seasons: list[str], kind: str, version: str) -> BaseModel:
    records = [read_records(store, each) for each in seasons]
    while sum(len(each.fixtures) for each in records[:-1]) > MAX_FIXTURES:
        del records[0]
    if kind in _KINDS:
        return _KINDS[kind](records, version)
    return answers.forecast(records, version, date.fromisoformat(kind))


if __name__ == "__main__":
    main()
