"""Sort a sheet's rows into matches, headings for the matches below them, and the rest."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice, pairwise

from scoreline_shared.problems import InvalidFile, LimitExceeded
from scoreline_shared.sheets.dates import is_date
from scoreline_shared.sheets.headings import header_key
from scoreline_shared.sheets.limits import MAX_TITLE_ROWS
from scoreline_shared.sheets.listed import Skipped
from scoreline_shared.sheets.matches import has_sides, is_totals, side_cells
from scoreline_shared.sheets.rows import Cell, Row
from scoreline_shared.sheets.tables import Table
from scoreline_shared.sheets.values import is_blank, round_heading, split_match
from scoreline_shared.team_names import team_key
from scoreline_table.exports.sheets import FIXTURE_COLUMNS, FURTHER_COLUMNS
from scoreline_table.imports.readers.labels import read_label
from scoreline_table.imports.readers.sides import visitors_and_hosts
from scoreline_table.limits import MAX_FILE_ROWS

_BYE = (
    "bye|no (?:game|match|fixture)|free week|spielfrei|freilos|descans[ao]|libre|folga|exempt[ée]?"
    "|ripos[ao]|vrij"
)
# Alone, or before or after the name of the team that rests.
_WITH_A_BYE = re.compile(rf"(^|\W)({_BYE})\W*$|^\W*({_BYE})\W", re.IGNORECASE)
_NO_OPPONENT = re.compile(rf"\W*({_BYE})\W*", re.IGNORECASE)
_BREAK = re.compile(
    r"\b(break|half.?term|holidays?|christmas|xmas|easter|no (games?|match(es)?|fixtures?)"
    r"|(free|blank|reserve|catch.?up|spare|rest|cup) (week(end)?|date|day)|\w*pause|\w*ferien"
    r"|spielfrei|descanso|parón|festivo|navidad|folga|pausa|feriado|trêve|vacances|repos|sosta"
    r"|riposo|\w+stop|\w*vakantie|inhaal\w*)\b",
    re.IGNORECASE,
)
DIVISION = r"(div\.?|divisi(on|ón|one|e)|divisão|s[ée]rie|staffel|klasse)"
_DIVISION_HEADING = re.compile(rf"{DIVISION} \w{{1,7}}|\w+\.? {DIVISION}", re.IGNORECASE)
_STAGE_HEADING = re.compile(
    r"playoff|semi|quarter|roundof|last[0-9]|third|3rd|(the|grand)?final$|group|gruppe|pool"
    r"|leaguephase|(achtel|viertel|halb)?finale"
)
_WORDS_OF_HEADING = 5
_UNDECIDED = re.compile(r"[-?\u2013\u2014]+|t\.?b\.?[acd]\.?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class MatchRow:
    table: Table
    row: Row
    home: Cell
    away: Cell
    round: Cell
    date: Cell
    time: Cell
    stage: Cell
    group: Cell
    division: Cell
    # As in "Elm @ Oak". `home` and `away` are in the order written all the same.
    visitors_first: bool = False
    # Why it is no match after all. It may still hold the merged cells of the rows below it.
    problem: InvalidFile | None = None


def is_export(header: Row) -> bool:
    first, further = header.values[: len(FIXTURE_COLUMNS)], header.values[len(FIXTURE_COLUMNS) :]
    return tuple(first) == FIXTURE_COLUMNS and tuple(further) in FURTHER_COLUMNS


@dataclass
class _Headings:
    """The rows that stand alone above a match, and apply to it."""

    stage: Cell | None = None
    round: Cell | None = None
    date: Cell | None = None
    division: Cell | None = None

    def take(self, cell: Cell) -> bool:
        """Whether it is one."""
        if _DIVISION_HEADING.fullmatch(cell.text):
            self.division, self.stage = cell, None
        elif _is_stage_heading(cell.text):
            self.stage, self.round, self.date = cell, None, None
        elif round_heading(cell.row):
            self.round, self.date = cell, None
            if self.stage and read_label(self.stage.text).is_ties:
                self.stage = None
        elif is_date(cell.text):
            self.date = cell
        else:
            return False
        return True


@dataclass
class _Seen:
    """What the matches so far have in common."""

    teams: set[str] = field(default_factory=set)
    in_every_match: set[str] = field(default_factory=set)
    all_visitors_first: bool = True

    def add(self, *names: str, visitors_first: bool) -> None:
        keys = set(map(team_key, names))
        self.in_every_match = self.in_every_match & keys if self.teams else keys
        self.teams |= keys
        self.all_visitors_first &= visitors_first


def _in_titles(table: Table, first_rows: list[Row]) -> _Headings:
    """A date there may be that of printing, unless dates head the later matches too."""
    above = _Headings()
    titles = list(filter(None, map(only_cell, table.titles)))
    last = [title for title in titles if title.row is table.titles[-1]]
    if any(is_date(cell.text) for cell in map(only_cell, first_rows) if cell):
        last = titles[-2:]
    else:
        last = [title for title in last if not is_date(title.text)]
    for title in titles:
        is_near = title in last and ("round" not in table.columns or not round_heading(title.row))
        if is_near or _DIVISION_HEADING.fullmatch(title.text):
            above.take(title)
    return above


def match_rows(table: Table) -> Iterator[MatchRow | Skipped]:
    first_rows = list(islice(table.rows, MAX_TITLE_ROWS))
    above = _in_titles(table, first_rows)
    seen = _Seen()
    footnotes: list[Row] = []
    for row in chain(first_rows, table.rows):
        try:
            if row.fault:
                raise row.refusal(row.fault)
            alone = only_cell(row)
            if alone and team_key(alone.text) not in seen.teams and above.take(alone):
                continue
            if reason := _why_no_match(table, row, above.stage, seen.teams):
                yield Skipped.row(row, reason)
            elif alone and seen.teams and _is_sentence(table, alone.text, seen):
                footnotes.append(row)
                if len(footnotes) > MAX_FILE_ROWS:
                    raise LimitExceeded("import.max-rows", limit=MAX_FILE_ROWS)
            else:
                turned = _visitors_first(table, row)
                match = _under(above, table, row, turned or side_cells(table, row))
                # It may head another division or a cup, whose matches must not join the table.
                for note in footnotes:
                    stray = note.refusal("import.stray-row", text=note.filled()[0])
                    yield _spoilt(above, table, note, stray)
                footnotes = []
                seen.add(match.home.text, match.away.text, visitors_first=bool(turned))
                yield replace(match, visitors_first=True) if turned else match
        except InvalidFile as problem:
            yield _spoilt(above, table, row, problem)
    yield from (Skipped.row(row, "skipped.footnote") for row in footnotes)


def _under(above: _Headings, table: Table, row: Row, sides: tuple[Cell, Cell]) -> MatchRow:
    date, time = _when_cells(table, row, above.date)
    round_cell = _or_else(table.cell(row, "round"), above.round)
    stage, group = _or_else(table.cell(row, "stage"), above.stage), table.cell(row, "group")
    division = _or_else(table.cell(row, "division"), above.division)
    return MatchRow(table, row, *sides, round_cell, date, time, stage, group, division)


def _spoilt(above: _Headings, table: Table, row: Row, problem: InvalidFile) -> MatchRow:
    """A sentence lends the rows below it nothing, in whichever column it stands."""
    nothing = row.cell(None)
    cells = row if len(row.filled()) > 1 else replace(row, values=[])
    return replace(_under(above, table, cells, (nothing, nothing)), row=row, problem=problem.copy())


def filled_down(rows: list[MatchRow], name: str) -> list[MatchRow]:
    """Merged cells leave a round or a date on the first row of each block only."""
    given = [i for i, each in enumerate(rows) if getattr(each, name).text]
    blocks = list(pairwise([*given, len(rows)]))
    # A final is a block of one.
    short = [getattr(rows[start], name).text for start, end in blocks if end - start < 2]
    if len(given) < 2 or given[0] != 0 or not all(read_label(text).is_ties for text in short):
        return rows
    return [
        replace(each, **{name: getattr(rows[start], name)})
        for start, end in blocks
        for each in rows[start:end]
    ]


def result_texts(table: Table, row: Row) -> list[str]:
    return [table.cell(row, name).text for name in ("score", "home_score", "away_score")]


def _visitors_first(table: Table, row: Row) -> tuple[Cell, Cell] | None:
    cell = table.cell(row, "match")
    if has_sides(table.columns) or split_match(cell.text):
        return None
    sides = visitors_and_hosts(cell.text)
    return sides and (replace(cell, text=sides[0]), replace(cell, text=sides[1]))


def only_cell(row: Row) -> Cell | None:
    filled = [column for column, value in enumerate(row.values) if value.strip()]
    return row.cell(filled[0]) if len(filled) == 1 else None


def _or_else(cell: Cell, heading: Cell | None) -> Cell:
    return cell if cell.text or heading is None else heading


def _is_stage_heading(text: str) -> bool:
    """It starts as such a heading does, and is no sentence or match that mentions a stage."""
    starts_so = _STAGE_HEADING.match(header_key(text[:100]))
    is_short = len(text.split()) <= _WORDS_OF_HEADING and not split_match(text.replace(" - ", " "))
    return bool(starts_so) and is_short and read_label(text).kind != "league"


def _why_no_match(table: Table, row: Row, stage_above: Cell | None, teams: set[str]) -> str | None:
    if _is_break(table, row, teams):
        return "skipped.break"
    if _is_bye(table, row):
        return "skipped.bye"
    if is_totals(table, row):
        return "skipped.totals"
    fields = ("home", "away") if has_sides(table.columns) else ("match",)
    sides = [row.cell(column).text for name in fields for column in table.columns[name]]
    stage = (
        f"{_or_else(table.cell(row, 'stage'), stage_above).text} {table.cell(row, 'round').text}"
    )
    in_a_stage = table.cell(row, "group").text or read_label(stage).kind not in ("league", "phase")
    if is_export(table.header) or (in_a_stage and any(sides)):
        return None
    is_a_rule = not any(map(str.isalnum, "".join(row.values)))
    if is_a_rule or (not any(sides) and not table.cell(row, "score").text):
        return "skipped.no-teams"
    if any(map(_UNDECIDED.fullmatch, sides)):
        if not all(map(is_blank, result_texts(table, row))):
            raise row.refusal("import.result-without-teams")
        return "skipped.one-team"
    return None


def why_no_opponent(name: str) -> str | None:
    """The reason to skip a match against "BYE" or "TBC"."""
    if _NO_OPPONENT.fullmatch(name):
        return "skipped.bye"
    return "skipped.one-team" if _UNDECIDED.fullmatch(name) else None


def _is_break(table: Table, row: Row, teams: set[str]) -> bool:
    """A row such as "Half-term", which names no two teams and no result."""
    if has_sides(table.columns):
        names = {table.cell(row, side).text for side in ("home", "away")}
    else:
        names = {table.cell(row, "match").text}
    names = {name for name in names if not is_blank(name)}
    if len(names) != 1 or any(team_key(name) in teams or split_match(name) for name in names):
        return False
    has_result = any(c.isdigit() for text in result_texts(table, row) for c in text)
    texts = (*names, *(table.cell(row, name).text for name in ("date", "round")))
    return not has_result and any(_BREAK.search(text[:200]) for text in texts)


def _is_sentence(table: Table, text: str, seen: _Seen) -> bool:
    """Rather than a match, or a team whose opponent was left out."""
    is_match = not has_sides(table.columns) and (split_match(text) or _is_away_match(text, seen))
    return len(text.split()) > 1 and team_key(text) not in seen.teams and not is_match


def _is_away_match(text: str, seen: _Seen) -> bool:
    """As "Oak at Ash" is, and "Presentation at Oak" is not."""
    if not (sides := visitors_and_hosts(text)):
        return False
    is_usual = seen.all_visitors_first or team_key(sides[0]) in seen.in_every_match
    return seen.teams.issuperset(map(team_key, sides)) or (is_usual and not sides[1][0].islower())


def _is_bye(table: Table, row: Row) -> bool:
    if has_sides(table.columns):
        sides = [table.cell(row, side).text for side in ("home", "away")]
        texts = row.filled()
    else:
        texts = [row.cell(column).text for column in table.columns["match"]]
        sides = [side for text in texts for side in split_match(text) or ()]
    if sides and all(sides):
        return any(map(_NO_OPPONENT.fullmatch, sides))
    return any(_WITH_A_BYE.search(text[:200]) for text in texts)


def _when_cells(table: Table, row: Row, day_above: Cell | None) -> tuple[Cell, Cell]:
    """A column headed "kickoff" or "time" holds the date too in some sheets, and not in others."""
    date, kickoff, time = (table.cell(row, name) for name in ("date", "kickoff", "time"))
    has_no_day = "date" not in table.columns and day_above is None
    if kickoff.text and (has_no_day or is_date(kickoff.text)):
        return kickoff, time
    if "date" not in table.columns and is_date(time.text):
        return time, row.cell(None)
    return _or_else(date, day_above), kickoff if kickoff.text else time
