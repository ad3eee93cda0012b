"""A cell that holds both teams may hold their score too, or the ground: "Oak 2-1 Elm @ Rec"."""

import re
from dataclasses import replace

from scoreline_shared.problems import LimitExceeded
from scoreline_shared.sheets.limits import MAX_CELLS
from scoreline_shared.sheets.matches import has_sides
from scoreline_shared.sheets.rows import Row
from scoreline_shared.sheets.tables import Table
from scoreline_shared.sheets.values import is_blank, split_match

_GOALS = "(?:0|[1-9][0-9]?)"
_FIGURES = rf"(?:(?P<time>[0-2]?[0-9]:[0-5][05])|(?P<score>{_GOALS} ?[-:\u2013] ?{_GOALS}))"
_GROUND = "(?: @ (?P<venue>.+))?"
_BETWEEN = re.compile(rf"(?!.* vs?\.? )(?P<home>.+?) {_FIGURES} (?P<away>\w.*?){_GROUND}", re.I)
_AFTER = re.compile(rf"(?P<match>.+?)(?: \(?{_FIGURES}\)?)?{_GROUND}")
_NUMBERED_TEAM = re.compile(r" [0-9]+-[0-9]+ (vs?\.?|[-\u2013x]) ", re.I)
_LONGEST = 300


def with_matches_apart(table: Table, rows: list[Row]) -> Table:
    """As if the score, the time and the ground had columns of their own."""
    if has_sides(table.columns):
        return table
    at = table.columns["match"][0]
    texts = [" ".join("".join(row.values[at : at + 1])[:_LONGEST].split()) for row in rows]
    # Dutch youth teams have names such as "Oak 13-2".
    if any(map(_NUMBERED_TEAM.search, texts)):
        return table
    pairs = list(map(split_match, texts))
    names = _whole_names([pair for pair in pairs if pair])
    found = [
        {} if it and it[1] in names else _parts(text) for text, it in zip(texts, pairs, strict=True)
    ]
    # Beside another score, what looks like one is in a name.
    if any(_has_another_score(table, row, it) for row, it in zip(rows, found, strict=True)):
        return table
    fields = [name for name in ("time", "score", "venue") if any(it.get(name) for it in found)]
    width = max((len(row.values) for row in (table.header, *rows)), default=0)
    if fields and width * len(rows) > MAX_CELLS:
        raise LimitExceeded("file.too-many-cells", limit=MAX_CELLS)
    columns = {name: [width + n] for n, name in enumerate(fields)} | table.columns

    def apart(row: Row, parts: dict[str, str]) -> Row:
        values = [*row.values, *[""] * (width + len(fields) - len(row.values))]
        values[at] = parts["match"]
        for name in fields:
            if is_blank(values[columns[name][0]]):
                values[columns[name][0]] = parts[name]
        return replace(row, values=values)

    changed = {row.line: apart(row, it) for row, it in zip(rows, found, strict=True) if it}
    return replace(table, columns=columns, rows=(changed.get(it.line, it) for it in table.rows))


def _whole_names(pairs: list[tuple[str, str]]) -> set[str]:
    """Dog @ Duck is a team if it plays at home too, or if it alone takes its "ground" along."""
    hosts = {home for home, _ in pairs}
    placed = [away for _, away in pairs if " @ " in away]
    travels = len(placed) > len(set(placed)) == 1 and placed[0].partition(" @ ")[0] not in hosts
    return hosts | set(placed) if travels else hosts


def _has_another_score(table: Table, row: Row, parts: dict[str, str]) -> bool:
    if not parts.get("score"):
        return False
    cells = " ".join(table.cell(row, it).text for it in ("score", "home_score", "away_score"))
    goals = re.findall("[0-9]+", cells)[:2]
    return bool(goals) and sorted(goals) != sorted(re.findall("[0-9]+", parts["score"]))


def _parts(text: str) -> dict[str, str]:
    """None at all if the cell has only the teams, or no match."""
    if found := _BETWEEN.fullmatch(text):
        return found.groupdict("") | {"match": f"{found['home']} v {found['away']}"}
    found = _AFTER.fullmatch(text)
    if found and found["match"] != text and split_match(found["match"]):
        return found.groupdict("")
    return {}
