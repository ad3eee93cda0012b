"""Who is at home, in a sheet that does not always name the home team first."""

from collections import Counter
from dataclasses import replace

from scoreline_shared.sheets.matches import has_sides
from scoreline_shared.sheets.tables import Table
from scoreline_shared.sheets.values import is_blank
from scoreline_table.imports.listing import ListedMatch
from scoreline_table.imports.readers.sheet_columns import LAYOUT
from scoreline_table.imports.readers.sheet_rows import MatchRow, is_export
from scoreline_table.imports.readers.sides import is_a_clubs_list, named_side


class SideColumns:
    def __init__(self, table: Table, rows: list[MatchRow]) -> None:
        in_one_cell, told = not has_sides(table.columns), set(table.mapped.values())
        headed = LAYOUT.columns(table.header, table.mapped)
        self._home_goals_known = in_one_cell and "home_score" in headed
        # Under Home and Away, a column of H and A only repeats what the order says.
        says_home = "home" in LAYOUT.columns(table.header) and not in_one_cell
        is_loose = says_home and table.heading(table.columns["home"][0]) in ("team1", "teama")
        self._is_told = "side" in told
        is_read = self._is_told or is_loose or not says_home
        is_a_venue = "venue" in told or is_export(table.header)
        self._in_venues = not is_a_venue and _has_sides_for_venues(table, rows)
        field = "side" if "side" in table.columns or not self._in_venues else "venue"
        self._field = field if is_read else ""
        self._counts = Counter(side.text for each in rows for side in (each.home, each.away))
        self._has_others = not all(each.visitors_first for each in rows)

    def placed(self, match: ListedMatch, each: MatchRow) -> ListedMatch:
        if self._home_goals_known:
            match = replace(match, home_goals_known=True)
        if self._in_venues and named_side(match.venue or ""):
            match = replace(match, venue="")
        if each.visitors_first:
            self._refuse_an_outing(each)
            return match.turned()
        cell = each.table.cell(each.row, self._field)
        if side := named_side(cell.text):
            return replace(match, side=side)
        if self._is_told and not is_blank(cell.text):
            raise cell.refusal("cell.not-home-or-away")
        return match

    def _refuse_an_outing(self, each: MatchRow) -> None:
        """Among matches, "Quiz at the Crown" names no team that plays again."""
        is_alone = self._counts[each.home.text] == self._counts[each.away.text] == 1
        if is_alone and self._has_others:
            raise each.table.cell(each.row, "match").refusal("cell.not-a-match")


def _has_sides_for_venues(table: Table, rows: list[MatchRow]) -> bool:
    """Pitches may be called A and H, so letters say home and away only in a club's own list."""
    texts = {table.cell(each.row, "venue").text.lower() for each in rows} - {"", "-", "?"}
    if not (letters := {text for text in texts if len(text) == 1}):
        return True
    pairs = [(each.home.text, each.away.text) for each in rows]
    return letters - {"n"} == {"h", "a"} and is_a_clubs_list(pairs)
