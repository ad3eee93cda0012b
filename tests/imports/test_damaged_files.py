"""Whatever is done to a good file, the answer is a result or a refusal, never a crash."""

import contextlib
import json
import random

import pytest

from scoreline_predictions.imports.listing import Given
from scoreline_predictions.imports.readers.recognise import read_picks
from scoreline_shared.problems import Problem
from tests.imports.planning import PlannedSeason
from tests.imports.workbooks import xlsx

MATCH = {"round": "Matchday 1", "date": "2025-08-16", "time": "15:00", "team1": "A", "team2": "B"}
FILES = {
    "sheet": b"Week,Date,KO,Home,Score,Away\n1,16/08/25,3pm,A,P-P,B\n2,23 Aug 2025,15:00,A,2-1,B\n",
    "export": b"round,kickoff,home,away,home_score,away_score,status,walkover,timezone\n"
    b"1,2025-08-16T14:00:00+01:00,A,B,,,awarded,home,UTC\n2,2025-08-17,B,A,1,0,finished,,\n",
    "openfootball": json.dumps({"name": "EPL", "matches": [MATCH | {"score": [0, 0]}]}).encode(),
    "grid": b"Round,Match,Result,Ann,Bo (ai),\n1,A v B,1-1,2-1,0,0\nTotal,,,10,40\n",
    "text": b"Round 1\n1. A 2-1 B\nC v D: 0-0\nE 1 F 2\n",
    "workbook": xlsx(League=[["Home", "Away", "Score", "Ann"], ["A", "B", "2-1", "1-0"]]),
}
PIECES = [*(bytes([c]) for c in b'\n\r,;"-:/.{}[] 09\0\xff\\'), b"null", b"9" * 30, "²٣".encode()]


def damaged(data, chance):
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(data) + 1)
        data = data[:at] + chance.choice([b"", *PIECES]) + data[at + chance.choice([0, 1, 2, 9]) :]
    return data


@pytest.mark.parametrize("name", FILES)
def test_a_damaged_file_is_read_or_refused(name):
    chance, read = random.Random(name), 0
    for _ in range(200):
        data = damaged(FILES[name], chance)
        with contextlib.suppress(Problem):
            season = PlannedSeason()
            season.load(data, timezone="UTC")
            read += 1
            again = season.load(data, timezone="UTC")
            assert (again.added, again.changed) == (0, 0), data
        with contextlib.suppress(Problem):
            read += bool(read_picks(data, Given("Sam" if name == "text" else None)).picks)
    assert read
