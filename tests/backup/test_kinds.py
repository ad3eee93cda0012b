"""A new kind of key must be backed up, or be declared as one that a backup can do without."""

import gzip
import inspect
import json
import re

import pytest

from scoreline_predictions import keys as predictions_keys
from scoreline_predictions.backup import contents as predictions
from scoreline_shared.backup.contents import kinds
from scoreline_table import keys as table_keys
from scoreline_table.backup.contents import CONTENTS as TABLE
from tests.backup import story
from tests.backup.answers import download

RECORDS = [TABLE.records, predictions.RECORDS]
# Neither backed up nor removed by a restore: they are about the installation, not its data.
TRANSIENT = kinds(
    *("*:format", "*:upgrading", "*:restore", "*:rebuild:*", "*:abandoned:*"),
    *("{guesses}:*", "{outbox}:*:*"),
)
# Never backed up. A restore removes the answers, and leaves the claims of what is running.
ANSWERS = kinds("{*:answers}:kept", "{*:answers}:ends", "{*:answers}:running:*")
DECLARED = [*RECORDS, ANSWERS, TABLE.left_out, predictions.LEFT_OUT, TRANSIENT]


def undeclared(keys):
    return [key for key in keys if sum(bool(kind.fullmatch(key)) for kind in DECLARED) != 1]


def keys_named_by(owner):
    """Call whatever in a keys.py, or in one of its classes, gives a key."""
    for name, member in inspect.getmembers(owner):
        if name.startswith("_") or name == "id":
            continue
        if isinstance(member, str):
            yield member
        elif inspect.isclass(member) and member.__module__ == owner.__name__:
            yield from keys_named_by(member("x"))
        elif inspect.isroutine(member) and member.__annotations__.get("return") is str:
            yield member(*[1] * len(inspect.signature(member).parameters))


@pytest.mark.parametrize("module", [table_keys, predictions_keys])
def test_every_key_that_a_service_can_name_is_declared(module):
    named = list(keys_named_by(module))
    assert len(named) > 10
    assert undeclared(named) == []


def test_every_key_written_is_declared_and_every_record_is_in_the_backup(site):
    story.play(site.operator)
    written = site.redis.keys()
    assert undeclared(written) == []

    text = gzip.decompress(download(site.operator))
    in_file = {line[1] for line in map(json.loads, text.splitlines()) if isinstance(line, list)}
    assert in_file == {key for key in written if any(kind.fullmatch(key) for kind in RECORDS)}
    assert b'"reset' not in text
    # So that the story, and with it the round trip, covers every kind of record.
    for kind in RECORDS:
        for shape in kind.pattern.split("|"):
            assert any(re.fullmatch(shape, key) for key in in_file), shape
