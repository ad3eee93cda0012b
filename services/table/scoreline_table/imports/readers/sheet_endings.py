"""How a sheet tells of extra time and penalties: in the score's cell, or in other columns."""

import re
from dataclasses import dataclass, replace

from scoreline_shared.sheets.headings import header_key
from scoreline_shared.sheets.rows import Cell, Row
from scoreline_shared.sheets.tables import Table
from scoreline_shared.sheets.values import Score, is_blank, plain, read_goals, read_score
from scoreline_table.records.season import SIDES, Side

_SCORE = r"[0-9]{1,4} ?[-:] ?[0-9]{1,4}"
_AET = r"(?<![a-z])(?:a\.? ?e\.? ?t|e\.?t|after extra[ -]time|n\. ?v)(?![a-z])\.?"
_PENS = r"(?<![a-z])(?:on |after )?(?:penalties|pens?|pso|p|i\. ?e)(?![a-z])\.?"
_AT_90 = r"(?:ft|(?:at|after) 90(?: min[a-z]*)?|at full[ -]time)"
_SHOOT_OUTS = (
    re.compile(rf"{_PENS}:? ?({_SCORE})(?! ?{_AET})"),
    re.compile(rf"(?<![0-9])({_SCORE}) ?{_PENS}"),
)
_AFTER_EXTRA_TIME = (
    re.compile(rf"(?<=[(,] ){_AET}:? ?({_SCORE})|(?<=\(){_AET}:? ?({_SCORE})"),
    re.compile(rf"(?<![0-9])({_SCORE})[ (,]*{_AET}"),
)
_THE_REST = re.compile(rf"[ (),;]*(?:{_AT_90} )?(?:({_SCORE})(?: {_AT_90})?)?[ (),;]*")
# One side of "(4) 1-1 (2)" or "1 (4) - 1 (2)".
_GOALS_AND_KICKS = re.compile(r"([0-9]+) ?\(([0-9]+)\)|\(([0-9]+)\) ?([0-9]+)")
_IN_BRACKETS = re.compile(rf"({_SCORE})[^0-9]*\(({_SCORE})\)")
_YES, _NO = ("yes", "y", "true", "x", "1", "aet", "et"), ("no", "n", "false", "0")


@dataclass(frozen=True, slots=True)
class Ending:
    # At 90 minutes. None where only the score after extra time is given.
    score: Score | None
    extra_time: Score | None = None
    penalties: Score | None = None
    through: Side | None = None


def ending_in_cell(cell: Cell, *, is_a_tie: bool) -> Ending | None:
    """As in "2-1 aet", "1-1 (4-2 pens)" and "2-2 (3-3 aet, 4-2 pens)". None if it is no such."""
    text = plain(cell.text[:100])
    text, kicks = _take(_SHOOT_OUTS, _with_kicks_named(text, cell) if is_a_tie else text, cell)
    text, longer = _take(_AFTER_EXTRA_TIME, text, cell)
    rest = _THE_REST.fullmatch(text)
    if not (rest and (longer or (kicks and rest[1]))):
        return None
    return Ending(read_score(replace(cell, text=rest[1] or "")), longer, kicks)


def _with_kicks_named(text: str, cell: Cell) -> str:
    """Figures in brackets are a shoot-out, unless they could be the score earlier in the match."""
    sides = [_GOALS_AND_KICKS.fullmatch(side.strip()) for side in text.split("-")]
    if len(sides) == 2 and all(sides):
        (home, scored), (away, conceded) = ((it[1] or it[4], it[2] or it[3]) for it in sides if it)
        return f"{home}-{away} ({scored}-{conceded} pens)"
    if (found := _IN_BRACKETS.fullmatch(text)) and not re.search(_PENS, text):
        score, other = (read_score(replace(cell, text=it)) or (0, 0) for it in found.groups())
        if other[0] > score[0] or other[1] > score[1]:
            return f"{text[:-1]} pens)"
    return text


def _take(patterns: tuple[re.Pattern[str], ...], text: str, cell: Cell) -> tuple[str, Score | None]:
    for pattern in patterns:
        if found := pattern.search(text):
            score = read_score(replace(cell, text=found[found.lastindex or 0]))
            return text[: found.start()] + text[found.end() :], score
    return text, None


def with_columns(ending: Ending, table: Table, row: Row) -> Ending:
    def in_two_cells(field: str) -> Score | None:
        return read_goals(table.cell(row, f"home_{field}"), table.cell(row, f"away_{field}"))

    score, longer, cell = ending.score, ending.extra_time, table.cell(row, "extra_time")
    if plain(cell.text) in _YES or header_key(table.cell(row, "status").text) == "aet":
        score, longer = (score, longer) if longer else (None, score)
    elif plain(cell.text) not in _NO:
        longer = longer or read_score(cell) or in_two_cells("extra_time")
    cell = table.cell(row, "penalties")
    kicks = None if plain(cell.text) in _NO else read_score(cell) or in_two_cells("penalties")
    return Ending(score, longer, ending.penalties or kicks, _side(table.cell(row, "through")))


def _side(cell: Cell) -> Side | None:
    side = next((side for side in SIDES if side == plain(cell.text)), None)
    if side is None and not is_blank(cell.text):
        raise cell.refusal("cell.not-through")
    return side
