"""Files that would cost far more to read than to send are refused, within caps on the reader."""

import io
import struct
import subprocess
import sys
import zipfile

import pytest

from tests.imports.workbooks import row, written_by_hand

MB = 2**20
HEADER = row("Home", "Away", "Ann")
GRID = "home,away," + ",".join(f"P{n}" for n in range(2_000)) + "\n"

# The caps are set once the code is loaded: 200 MB more memory, the file included, and a second of
# CPU time for each reading. Each reading has a process of its own.
READER = """
import os, resource, signal, sys, traceback
from pathlib import Path
import psutil
from scoreline_predictions.imports.readers.recognise import read_picks
from scoreline_shared.problems import Problem
from scoreline_table.imports.readers.recognise import read_fixtures

cap = psutil.Process().memory_info().vms + 200 * 10**6
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
for line in sys.stdin:
    reader, path = line.rstrip().split(" ", 1)
    if os.fork() == 0:
        signal.setitimer(signal.ITIMER_VIRTUAL, 1)
        try:
            globals()[reader](Path(path).read_bytes())
        except Problem as problem:
            print(problem.message.code, end="", flush=True)
        except BaseException:
            traceback.print_exc()
        os._exit(0)
    print("", os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
"""


def many_parts():
    data = written_by_hand(HEADER)
    start, end = data.index(b"PK\x01\x02"), data.index(b"PK\x05\x06")
    directory = data[start:end] * 100_000
    return (
        data[:start] + directory + struct.pack("<4s8xLLH", b"PK\x05\x06", len(directory), start, 0)
    )


def understated(method):
    """The first part unpacks to 250 MB, and says that it is 100 bytes."""
    saved = io.BytesIO()
    with (
        zipfile.ZipFile(saved, "w", method, compresslevel=1) as archive,
        archive.open("_rels/.rels", "w") as part,
    ):
        for _ in range(250):
            part.write(bytes(MB))
    data = bytearray(saved.getvalue())
    struct.pack_into("<L", data, data.rindex(b"PK\x01\x02") + 24, 100)
    return data


def entities():
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("_rels/.rels", f'<!DOCTYPE a [<!ENTITY e0 "ha">{laughs}]><a>&e9;</a>')
    return saved.getvalue()


def tab(rows, **parts):
    return written_by_hand(HEADER + rows, **parts)


DAMAGED = "damaged-workbook"
FILES = {
    "a row of empty cells": (lambda: tab(row("<c/>" * 3_000_000)), "too-many-elements"),
    "a shorter one": (lambda: tab(row("<c/>" * 2_000_000)), "too-wide"),
    "rows of empty cells": (lambda: tab(row("<c/>" * 1_000) * 3_000), "too-many-elements"),
    "empty rows": (lambda: tab("<row/>" * 3_000_000), "too-many-elements"),
    "far cells": (lambda: tab(row('<c r="XFD1" t="str"><v> </v></c>') * 9_000), "too-many-cells"),
    "styles": (lambda: tab("", styles="<xf/>" * 800_000), "too-many-styles"),
    "shared texts": (lambda: tab("", texts="<si><t>a</t></si>" * 900_000), "too-many-styles"),
    "one text in many cells": (
        lambda: tab(row('<c t="s"><v>0</v></c>' * 9_000), texts=f"<si><t>{'a' * 30_000}</t></si>"),
        "too-large-unpacked",
    ),
    "a long text": (lambda: tab(row("a" * 45 * MB)), DAMAGED),
    "deep elements": (lambda: tab("<a>" * 2_000_000), DAMAGED),
    "many names": (lambda: tab("".join(f"<a{n}/>" for n in range(1_000_000))), DAMAGED),
    "one tab many times": (lambda: tab("<row/>" * 100_000, tabs=50_000), DAMAGED),
    "many parts": (many_parts, "too-many-parts"),
    "a zip bomb": (lambda: tab(" " * 60 * MB), "too-large-unpacked"),
    "one that hides its size": (lambda: understated(zipfile.ZIP_DEFLATED), DAMAGED),
    "another method": (lambda: tab("", method=zipfile.ZIP_BZIP2), DAMAGED),
    "entities": (entities, DAMAGED),
    "one line": (lambda: b"ab," * (50 * MB // 3), "line-too-long"),
    "one line, with an emoji": (lambda: "🏆".encode() + b"a" * 49 * MB, "line-too-long"),
    "empty lines": (lambda: b"home,away" + b"\n" * 49 * MB, "too-many-lines"),
    "lines of commas": (lambda: (b"," * 15_999 + b"\n") * 3_000, "too-many-cells"),
    "wide titles": (lambda: (b"ab,;|\t" * 15_999 + b"\n") * 60, "no-header"),
    "filled cells": (
        lambda: (GRID + f"A,B{',1-1' * 2_000}\n" * 1_500).encode(),
        "too-many-filled-cells",
    ),
}
JSON = {
    "numbers": lambda: b'{"matches":[' + b"0," * 24 * MB,
    "objects": lambda: b"[" + b"{}," * 16 * MB,
    "depth": lambda: b'{"a":' + b"[" * 49 * MB,
}


@pytest.fixture(scope="module")
def refusal(tmp_path_factory):
    path = tmp_path_factory.mktemp("costly") / "file"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen([sys.executable, "-c", READER], **pipes) as process:

        def refusal(data, reader):
            path.write_bytes(data)
            print(reader, path, file=process.stdin)
            return process.stdout.readline().split()

        yield refusal
    path.unlink()


@pytest.mark.parametrize("name", FILES)
def test_a_costly_sheet_is_refused_cheaply(refusal, name):
    make, code = FILES[name]
    data = make()
    said = "column.asking" if code == "no-header" else f"file.{code}"
    assert refusal(data, "read_fixtures") == [said, "0"]
    assert refusal(data, "read_picks") == [said, "0"]


@pytest.mark.parametrize("name", JSON)
def test_so_is_a_costly_feed(refusal, name):
    assert refusal(JSON[name](), "read_fixtures") == ["file.too-many-values", "0"]


@pytest.mark.parametrize(
    ("rows", "code"),
    [
        ("x" + "@" * 100_000 + ",\nAsh v Elm,\n", "file.on"),
        ("Ash v Elm" + "," * 16_000 + "\n" + "Oak 2-1 Elm,\n" * 2_000, "file.too-many-cells"),
    ],
    ids=["one sign", "one wide row"],
)
def test_a_costly_column_of_matches_is_refused_cheaply(refusal, rows, code):
    assert refusal(f"match,score\nOak v Elm,\n{rows}".encode(), "read_fixtures") == [code, "0"]
