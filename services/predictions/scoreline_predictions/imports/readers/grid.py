"""The sheet that organisers keep: a row for each match, and a column for each player."""

from dataclasses import dataclass, replace
from itertools import islice

from scoreline_predictions.imports.limits import MAX_FILE_PICKS
from scoreline_predictions.imports.listing import ListedPick, Listing
from scoreline_predictions.imports.readers.cells import (
    ABOUT_THE_MATCH,
    ACTUAL_SCORE,
    are_kickoffs,
    may_be_a_pick,
    without_kind,
)
from scoreline_predictions.imports.readers.match_headings import SIDES
from scoreline_predictions.imports.readers.pick_columns import (
    Filled,
    PickColumns,
    column_after,
    columns_under,
    filled_cells,
    hold_goals,
    pick_in,
)
from scoreline_predictions.imports.readers.rows import (
    match_rows,
    names_a_match,
    note_outcomes,
    team_cells,
)
from scoreline_predictions.pools.models import Kind
from scoreline_shared.messages import Message
from scoreline_shared.names import name_key
from scoreline_shared.problems import InvalidFile
from scoreline_shared.sheets.headings import header_key
from scoreline_shared.sheets.listed import NamedMatch
from scoreline_shared.sheets.mapping import PICKS, UnknownColumns
from scoreline_shared.sheets.rows import Row
from scoreline_shared.sheets.tables import Table
from scoreline_shared.sheets.values import Score, is_blank, is_score, plain

# The heading of any other field may be a player's name, such as KO, MD or User. The cells decide.
_NEVER_PLAYERS = ("match", "home", "away", "score", "pick")
_ROWS_OF_OUTCOMES = 20


@dataclass(frozen=True, slots=True)
class _Player:
    name: str
    kind: Kind | None
    columns: PickColumns

    def score(self, row: Row, match: NamedMatch) -> Score | None:
        try:
            return pick_in(row, self.columns, match)
        except InvalidFile as problem:
            # The cure may be to say that this is no player.
            raise problem.adding(player=self.name) from None


def is_grid(table: Table, first_rows: list[Row]) -> bool:
    names = {table.cell(row, "predictor").text for row in first_rows} - {""}
    return "predictor" not in table.columns or _are_picks(names)


def read_grid(table: Table, listing: Listing) -> None:
    rows = list(islice(table.rows, MAX_FILE_PICKS + 1))
    named = [row for row in rows if names_a_match(table, row, listing.given.teams)]
    filled = filled_cells(named)
    table = _with_merged_names(_without_players_in_disguise(table, filled), filled)
    players = _players(table, filled, listing)
    if not players:
        _note_why_empty(table, named, listing)
        return
    listing.format = "grid"
    listing.players |= {player.name: player.kind for player in players.values()}
    picks = [column for player in players.values() for column in player.columns]
    listing.read(table, {PICKS: picks}, "home", "away", "match", "round")
    _refuse_other_headers(table, rows, named, players)
    for row, match in match_rows(table, rows, listing):
        for column in range(len(row.values)):
            if (player := players.get(column)) and (score := player.score(row, match)):
                listing.picks.append(ListedPick(match, player.name, player.kind, score))
    listing.check_size()


def _note_why_empty(table: Table, named: list[Row], listing: Listing) -> None:
    matches = [
        (row, NamedMatch(row.line, row.place, home.text, away.text, None))
        for row in named[:_ROWS_OF_OUTCOMES]
        for home, away in [team_cells(table, row, listing.given.teams)]
    ]
    for column in table.other_columns():
        note_outcomes(listing, [(row.cell(column), match) for row, match in matches])
    if not listing.why_empty and table.columns.keys() & {"pick", "home_pick", "home_score"}:
        cause = Message("picks-file.no-name-column")
        listing.why_empty = UnknownColumns("column.asking", cause=cause)


def _refuse_other_headers(
    table: Table, rows: list[Row], named: list[Row], players: dict[int, _Player]
) -> None:
    """Below a header with other names, or another order, each pick would go to the wrong one."""
    teams = (table.columns.get("home") or table.columns["match"])[0]
    names = {table.heading(column) for column in players}
    lines = {row.line for row in named}
    last = max(lines, default=0)
    for row in (it for it in rows if it.line not in lines and it.line < last):
        cells = (row.cell(column) for column in range(len(row.values)) if column in players)
        keys = {it.column: header_key(it.text) for it in cells if not is_blank(it.text)}
        repeats = header_key(row.cell(teams).text) == table.heading(teams) != ""
        if repeats or len(names.intersection(keys.values())) > 1:
            for column, key in keys.items():
                if column is not None and not key.startswith(header_key(players[column].name)):
                    raise row.cell(column).refusal("cell.other-player", name=players[column].name)


def _with_merged_names(table: Table, filled: Filled) -> Table:
    """Makes one heading of "Ann home" and "Ann away"."""
    values = list(table.header.values)
    for column in table.other_columns():
        away = column_after(column, filled)
        name, _, side = values[column].strip().rpartition(" ")
        other, _, other_side = table.header.cell(away).text.rpartition(" ")
        are_sides = header_key(side) in SIDES[0] and header_key(other_side) in SIDES[1]
        if name and name == other and are_sides and hold_goals(filled[column]):
            values[column], values[away] = name, ""
    return replace(table, header=replace(table.header, values=values))


def _without_players_in_disguise(table: Table, filled: Filled) -> Table:
    def is_player(field: str, column: int) -> bool:
        if column in table.mapped:
            return field == PICKS
        return field not in _NEVER_PLAYERS and _are_picks(filled[column])

    columns = {
        field: kept
        for field, columns in table.columns.items()
        if (kept := [column for column in columns if not is_player(field, column)])
    }
    return replace(table, columns=columns)


def _are_picks(texts: set[str]) -> bool:
    return 2 * sum(is_score(text) and len(text) == len("2-1") for text in texts) > len(texts)


def _players(table: Table, filled: Filled, listing: Listing) -> dict[int, _Player]:
    _refuse_picks_without_a_name(table, filled)
    players: dict[str, _Player] = {}
    headings = set(map(name_key, table.header.filled()))
    taken: PickColumns = ()
    for column in (it for it in table.other_columns() if it not in taken):
        heading, texts = table.header.cell(column), filled[column]
        columns = columns_under(table, column, filled)
        taken = tuple(range(column, columns[-1] + 1))
        if column not in table.mapped and not _is_players(heading.text, texts, len(columns) == 2):
            continue
        named, own_kind = without_kind(heading, listing, headings)
        if listing.passes_over(named.text):
            continue
        name = named.name("role.player")
        player = _Player(name, own_kind or listing.given.kind, columns)
        if players.setdefault(name_key(name), player) is not player:
            raise heading.refusal("cell.twin-players").adding(player=name)
    return {player.columns[0]: player for player in players.values()}


def _is_players(heading: str, texts: set[str], two_cells: bool) -> bool:
    words = plain(heading)
    if ACTUAL_SCORE.search(words) or (ABOUT_THE_MATCH.search(words) and not _are_picks(texts)):
        return False
    return not texts or two_cells or (any(map(may_be_a_pick, texts)) and not are_kickoffs(texts))


def _refuse_picks_without_a_name(table: Table, filled: Filled) -> None:
    """Between the two teams, such a column is the actual score."""
    last_team_column = max(table.columns.get("away") or table.columns["match"])
    for column, texts in filled.items():
        heading = table.header.cell(column)
        if column > last_team_column and not heading.text and any(map(is_score, texts)):
            raise heading.refusal("cell.no-player")
