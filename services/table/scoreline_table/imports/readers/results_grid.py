"""A results grid: a row for each team's home matches, and a column for each opponent."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from scoreline_shared.limits import MAX_TEAMS
from scoreline_shared.messages import Message
from scoreline_shared.sheets.headings import header_key
from scoreline_shared.sheets.limits import MAX_COLUMNS, MAX_TITLE_ROWS
from scoreline_shared.sheets.rows import Cell, Row
from scoreline_shared.sheets.values import is_blank, is_score, plain
from scoreline_shared.team_names import team_key
from scoreline_table.imports.listing import ListedMatch, Listing, Outcome
from scoreline_table.imports.readers.sheet_results import result_in
from scoreline_table.imports.readers.statuses import outcome_of

_FEWEST_TEAMS = 3
# A grid may have the teams' numbers to the left of their names.
_NAME_COLUMNS = (0, 1, 2)
_NO_MATCH = re.compile(r"[\W_x]*|n/a", re.IGNORECASE)
_AWAY_TEAMS_IN_ROWS = re.compile(r"away ?[\\/] ?home|gast ?[\\/] ?heim")

# Each team's cell, and the column of its away matches.
_Teams = list[tuple[Cell, int]]


def grids_in(rows: Iterator[Row]) -> Iterator[tuple[str, Listing]]:
    """Each grid near the top of a sheet, with its tab or else its title."""
    top: list[Row] = []
    cells = 0
    for row in islice(rows, MAX_TITLE_ROWS + MAX_TEAMS):
        top.append(row)
        if (cells := cells + len(row.values)) > 4 * MAX_COLUMNS:
            break
    at = 0
    while at < len(top):
        header, below = top[at], top[at + 1 :]
        teams = next(filter(None, (_teams(header, below, i) for i in _NAME_COLUMNS)), [])
        if teams:
            above = top[at - 1].filled() if at else []
            title = above[0] if len(above) == 1 else f"line {header.line}"
            yield f"{header.tab or ''} {title}".strip(), _read(header, teams)
        at += 1 + len(teams)


def _teams(header: Row, below: list[Row], names_in: int) -> _Teams:
    """Columns headed by codes or numbers are in the rows' order. The empty diagonal proves it."""
    first = names_in + 1
    names: list[Cell] = []
    for row in islice(below, len(header.values) - first if len(header.values) > first else 0):
        name = "".join(row.values[names_in:first])
        if not any(map(str.isalpha, name)) or not header.cell(first + len(names)).text:
            break
        names.append(row.cell(names_in))
    headed = {team_key(text[:200]): i for i, text in enumerate(header.values) if i >= first}
    teams = [(name, headed.get(team_key(name.text), -1)) for name in names]
    named = [team for team in teams if team[1] >= 0]
    # Below the teams there may be a row of totals. A further team has a score to show.
    further = (is_score(text) for name, _ in teams[len(named) :] for text in name.row.values)
    if len(named) >= _FEWEST_TEAMS and named == teams[: len(named)] and not any(further):
        teams = named
    if teams != named:
        teams = [(name, first + n) for n, name in enumerate(names)]
        if not any(is_score(name.row.cell(i).text) for name, _ in teams for _, i in teams):
            return []
    is_square = len({team_key(name.text) for name, _ in teams}) == len(teams) >= _FEWEST_TEAMS
    diagonal = (name.row.cell(own).text for name, own in teams)
    return teams if is_square and all(map(_NO_MATCH.fullmatch, diagonal)) else []


def _read(header: Row, teams: _Teams) -> Listing:
    listing = Listing("sheet")
    outcomes = {
        (h, a): _outcomes(home.row.cell(column))
        for h, (home, _) in enumerate(teams)
        for a, (_, column) in enumerate(teams)
        if h != a
    }
    _refuse_unlisted_teams(header, teams)
    pairs = _pairs_that_meet(outcomes)
    if len(pairs) < len(outcomes):
        listing.notes.append(Message("note.grid-once"))
    turned = any(_AWAY_TEAMS_IN_ROWS.search(plain(text)) for text in header.values[:3])
    listing.notes.append(Message("note.grid-turned" if turned else "note.grid"))
    for h, a in pairs:
        row = teams[h][0].row
        sides = [teams[i][0].name("role.home-team") for i in ((a, h) if turned else (h, a))]
        for outcome in outcomes[h, a] or [Outcome()]:
            match = ListedMatch(row.line, row.place, sides[0], sides[1], None, outcome)
            listing.matches.append(match)
    return listing


def _refuse_unlisted_teams(header: Row, teams: _Teams) -> None:
    """A column of scores whose team has no row. Totals, such as goals 12:7, are not that."""
    after = max(column for _, column in teams) + 1
    is_total = re.match("goal|tore|gol|buts|reti|doel|total", header_key(header.cell(after).text))
    if not is_total and any(is_score(name.row.cell(after).text) for name, _ in teams):
        raise header.cell(after).refusal("cell.team-without-row")


def _outcomes(cell: Cell) -> list[Outcome]:
    """Where pairs meet twice at each ground, a cell holds two scores."""
    if is_blank(cell.text) or _NO_MATCH.fullmatch(cell.text) or cell.text == "a":
        return []
    parts = re.split(r"(?<=[0-9])\s*[/,;\s]\s*(?=[0-9]+ ?[-:\u2013])", cell.text[:100])
    texts = parts if all(map(is_score, parts)) else [cell.text]
    return [outcome_of(*result_in(replace(cell, text=it)), None, None)[0] for it in texts]


def _pairs_that_meet(outcomes: dict[tuple[int, int], list[Outcome]]) -> list[tuple[int, int]]:
    """Where pairs meet once, a grid fills one half, or shows each result from both sides."""
    upper, lower = ([(h, a) for h, a in outcomes if (h < a) == half] for half in (True, False))
    mirrored = all(outcomes[h, a] == [it.mirrored() for it in outcomes[a, h]] for h, a in upper)
    if mirrored and any(outcomes.values()):
        return upper
    for half, other in ((upper, lower), (lower, upper)):
        if all(outcomes[pair] for pair in half) and not any(outcomes[pair] for pair in other):
            return half
    return list(outcomes)
