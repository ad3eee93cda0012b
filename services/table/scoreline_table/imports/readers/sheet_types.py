"""A sheet that lists cup matches among the league's, and tells them apart by a type: L or CC."""

from collections import defaultdict
from dataclasses import replace

from scoreline_shared.sheets.headings import header_key, header_keys
from scoreline_shared.sheets.limits import MAX_MAPPED_COLUMNS
from scoreline_shared.sheets.rows import Row
from scoreline_shared.sheets.tables import Table
from scoreline_table.imports.listing import Label
from scoreline_table.imports.readers.labels import is_cup_or_friendly, read_label
from scoreline_table.imports.readers.sheet_rows import MatchRow, is_export

_LEAGUE = header_keys("l, lg, lge, league, liga, ligue, championnat, campionato, competitie")
_CUP_CODES = header_keys("cc, lc, fac")
_HEADINGS = header_keys("competition type, fixture type, game type, spielart, spieltyp")
_LONGEST_CODE = 4


def column_of_types(table: Table, rows: list[Row]) -> list[int]:
    """One that would not be read otherwise: by its heading, or as it has both L and a cup."""
    # "Kind" is read only in an export.
    known = {column for name, its in table.columns.items() if name != "kind" for column in its}
    for column in sorted(set(range(min(len(table.header.values), MAX_MAPPED_COLUMNS))) - known):
        texts = {text[:100] for row in rows[:2000] for text in row.values[column : column + 1]}
        keys = set(map(header_key, texts))
        has_both = keys & _LEAGUE and (keys & _CUP_CODES or any(map(is_cup_or_friendly, texts)))
        if has_both or table.heading(column) in _HEADINGS:
            return [column]
    return []


def without_other_types(
    rows: list[MatchRow], part: str | None
) -> tuple[list[MatchRow], list[MatchRow]]:
    """Those that may be the league's, and the rest. Types that are not known become parts."""
    types = [_type_of(each) for each in rows]
    has_league = not _LEAGUE.isdisjoint(types)
    kept, others = [], []
    for each, kind in zip(rows, types, strict=True):
        is_coded = kind and len(kind) <= _LONGEST_CODE and kind not in _LEAGUE
        is_other = kind in _CUP_CODES or (has_league and (is_coded or _is_cup(each)))
        is_wanted = part and header_key(part) in (kind, header_key(each.division.text))
        if is_other and not is_wanted:
            others.append(each)
        else:
            kept.append((each, kind or ("l" if has_league else "")))
    return _parted(kept), others


def _is_cup(each: MatchRow) -> bool:
    return is_cup_or_friendly(each.stage.text) and not read_label(each.stage.text).is_ties


def _type_of(each: MatchRow) -> str:
    """Nothing for what names a stage or a round. A column of stages may have any words."""
    cell, key = each.stage, header_key(each.stage.text)
    if not key or cell.row is not each.row or is_export(each.table.header):
        return ""
    of_stages = each.table.heading(cell.column or 0) in ("stage", "phase")
    is_known = read_label(cell.text) != Label() or is_cup_or_friendly(cell.text)
    if is_known or (of_stages and key not in _LEAGUE | _CUP_CODES):
        return ""
    return "l" if key in _LEAGUE else key


def _parted(rows: list[tuple[MatchRow, str]]) -> list[MatchRow]:
    """Where one division has several types, each is named after the division's name."""
    types: dict[str, set[str]] = defaultdict(set)
    for each, kind in rows:
        if kind or not each.stage.text:
            types[each.division.text].add(kind)

    def named(each: MatchRow) -> MatchRow:
        text = f"{each.division.text} {each.stage.text}".strip()
        return replace(each, division=replace(each.division, text=text))

    return [named(it) if len(types[it.division.text]) > 1 else it for it, _ in rows]
