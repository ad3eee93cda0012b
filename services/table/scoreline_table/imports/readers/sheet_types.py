"""A sheet that lists cup matches among the league's, and tells them apart by a type: L or CC."""

from scoreline_shared.messages import Message
from scoreline_shared.sheets.headings import header_key, header_keys
from scoreline_shared.sheets.limits import MAX_MAPPED_COLUMNS
from scoreline_shared.sheets.notes import listed
from scoreline_shared.sheets.rows import Row
from scoreline_shared.sheets.tables import Table
from scoreline_table.imports.listing import Label
from scoreline_table.imports.readers.labels import is_cup_or_friendly, read_label
from scoreline_table.imports.readers.sheet_rows import MatchRow, is_export

_LEAGUE = header_keys("l, lg, lge, league, liga, ligue, championnat, campionato, competitie")
_CUP_CODES = header_keys("cc, lc, fac")
_HEADINGS = header_keys("competition type, fixture type, game type, spielart, spieltyp")
_FULL_TIME = {"type", "datetime", "hometeam", "awayteam", "competition"}


def column_of_types(table: Table, rows: list[Row]) -> list[int]:
    """One that would not be read otherwise: by its heading, or as it has a cup among L's."""
    # "Kind" is read only in an export.
    known = {column for name, its in table.columns.items() if name != "kind" for column in its}
    for column in sorted(set(range(min(len(table.header.values), MAX_MAPPED_COLUMNS))) - known):
        texts = [text[:100] for row in rows[:2000] for text in row.values[column : column + 1]]
        is_usual = 2 * sum(header_key(text) in _LEAGUE for text in texts) >= len(texts)
        has_cups = is_usual and any(
            header_key(it) in _CUP_CODES or is_cup_or_friendly(it) for it in texts
        )
        if has_cups or table.heading(column) in _HEADINGS:
            return [column]
    return []


def is_full_time(table: Table) -> bool:
    return set(map(header_key, table.header.values)) >= _FULL_TIME


def without_other_types(
    rows: list[MatchRow], part: str | None
) -> tuple[list[MatchRow], list[MatchRow]]:
    """Those that may be the league's, and the rest. Only in Full-Time is each type a cup."""
    types = [_type_of(each) for each in rows]
    has_league, are_alike = not _LEAGUE.isdisjoint(types), len(set(types)) == 1
    kept: list[MatchRow] = []
    others: list[MatchRow] = []
    for each, kind in zip(rows, types, strict=True):
        if kind and kind not in _LEAGUE and is_full_time(each.table):
            is_other = has_league or kind in _CUP_CODES
        else:
            is_other = (kind in _CUP_CODES and not are_alike) or (has_league and _is_cup(each))
        is_wanted = part and header_key(part) == header_key(each.division.text)
        (others if is_other and not is_wanted else kept).append(each)
    return kept, others


def notes_on_types(rows: list[MatchRow]) -> list[Message]:
    """A type that is not known may as well say how or where a league match is played."""
    types = {kind: each.stage.text for each in rows if (kind := _type_of(each))}
    return listed("note.types", [*types.values()]) if len(types) > 1 else []


def _is_cup(each: MatchRow) -> bool:
    return is_cup_or_friendly(each.stage.text) and not read_label(each.stage.text).is_ties


def _type_of(each: MatchRow) -> str:
    """Nothing for what names a stage or a round."""
    cell = each.stage
    if not cell.text or cell.row is not each.row or is_export(each.table.header):
        return ""
    is_known = read_label(cell.text) != Label() or is_cup_or_friendly(cell.text)
    return "" if is_known else header_key(cell.text)
