"""The sheet that organisers keep: a row for each match, and a column for each player."""

from dataclasses import dataclass, replace
from itertools import islice

from scoreline_predictions.imports.limits import MAX_FILE_PICKS
from scoreline_predictions.imports.listing import ListedPick, Listing
from scoreline_predictions.imports.readers.cells import (
    ABOUT_THE_MATCH,
    ACTUAL_SCORE,
    are_goals,
    are_kickoffs,
    may_be_a_pick,
    read_pick,
    without_kind,
)
from scoreline_predictions.imports.readers.rows import (
    filled_cells,
    match_rows,
    names_a_match,
    note_outcomes,
)
from scoreline_predictions.pools.models import Kind
from scoreline_shared.names import name_key
from scoreline_shared.problems import InvalidFile
from scoreline_shared.sheets.listed import NamedMatch
from scoreline_shared.sheets.mapping import PICKS
from scoreline_shared.sheets.matches import side_cells
from scoreline_shared.sheets.rows import Row
from scoreline_shared.sheets.tables import Table
from scoreline_shared.sheets.values import Score, is_score, plain, read_goals

# The heading of any other field may be a player's name, such as KO, MD or User. The cells decide.
_NEVER_PLAYERS = ("match", "home", "away", "score", "pick")
_ROWS_OF_OUTCOMES = 20


@dataclass(frozen=True, slots=True)
class _Player:
    name: str
    kind: Kind | None
    column: int
    # True where the name stands over two cells, one for each side's goals.
    two_cells: bool

    def score(self, row: Row, match: NamedMatch) -> Score | None:
        try:
            cell = row.cell(self.column)
            if self.two_cells:
                return read_goals(cell, row.cell(self.column + 1))
            return read_pick(cell, match)
        except InvalidFile as problem:
            # The cure may be to say that this is no player.
            raise problem.adding(player=self.name) from None


def is_grid(table: Table, first_rows: list[Row]) -> bool:
    names = {table.cell(row, "predictor").text for row in first_rows} - {""}
    return "predictor" not in table.columns or _are_picks(names)


def read_grid(table: Table, listing: Listing, kind: Kind | None, round_number: int | None) -> None:
    rows = list(islice(table.rows, MAX_FILE_PICKS + 1))
    filled = filled_cells(row for row in rows if names_a_match(table, row))
    table = _without_players_in_disguise(table, filled)
    players = _players(table, filled, listing, kind)
    if not players:
        _note_outcomes(table, rows, listing)
        return
    listing.format = "grid"
    listing.players |= {player.name: player.kind for player in players.values()}
    picks = [*players, *(column + 1 for column, it in players.items() if it.two_cells)]
    listing.read(table, {PICKS: picks}, "home", "away", "match", "round")
    for row, match in match_rows(table, rows, listing, round_number):
        for column in range(len(row.values)):
            if (player := players.get(column)) and (score := player.score(row, match)):
                listing.picks.append(ListedPick(match, player.name, player.kind, score))
    listing.check_size()


def _note_outcomes(table: Table, rows: list[Row], listing: Listing) -> None:
    named = [row for row in rows[:_ROWS_OF_OUTCOMES] if names_a_match(table, row)]
    matches = [
        (row, NamedMatch(row.line, row.place, home.text, away.text, None))
        for row in named
        for home, away in [side_cells(table, row)]
    ]
    for column in table.other_columns():
        note_outcomes(listing, [(row.cell(column), match) for row, match in matches])


def _without_players_in_disguise(table: Table, filled: dict[int, set[str]]) -> Table:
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


def _players(
    table: Table, filled: dict[int, set[str]], listing: Listing, kind: Kind | None
) -> dict[int, _Player]:
    _refuse_picks_without_a_name(table, filled)
    players: dict[str, _Player] = {}
    headings = set(map(name_key, table.header.filled()))
    for column in table.other_columns():
        heading, texts = table.header.cell(column), filled[column]
        two_cells = (
            are_goals(texts)
            and are_goals(filled[column + 1])
            and not table.header.cell(column + 1).text
        )
        if column not in table.mapped and not _is_players(heading.text, texts, two_cells):
            continue
        named, own_kind = without_kind(heading, listing, headings)
        if listing.passes_over(named.text):
            continue
        name = named.name("role.player")
        player = _Player(name, own_kind or kind, column, two_cells)
        if players.setdefault(name_key(name), player) is not player:
            raise heading.refusal("cell.twin-players").adding(player=name)
    return {player.column: player for player in players.values()}


def _is_players(heading: str, texts: set[str], two_cells: bool) -> bool:
    words = plain(heading)
    if ACTUAL_SCORE.search(words) or (ABOUT_THE_MATCH.search(words) and not _are_picks(texts)):
        return False
    return not texts or two_cells or (any(map(may_be_a_pick, texts)) and not are_kickoffs(texts))


def _refuse_picks_without_a_name(table: Table, filled: dict[int, set[str]]) -> None:
    """Between the two teams, such a column is the actual score."""
    last_team_column = max(table.columns.get("away") or table.columns["match"])
    for column, texts in filled.items():
        heading = table.header.cell(column)
        if column > last_team_column and not heading.text and any(map(is_score, texts)):
            raise heading.refusal("cell.no-player")
