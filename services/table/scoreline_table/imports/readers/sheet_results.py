"""Where a sheet keeps its results, and what each row's cells say of its match."""

import re
from collections import defaultdict
from dataclasses import replace

from scoreline_shared.sheets.headings import header_key
from scoreline_shared.sheets.rows import Cell, Row
from scoreline_shared.sheets.tables import Table
from scoreline_shared.sheets.values import Score, is_blank, is_score, read_goals, read_score
from scoreline_table.imports.listing import Outcome
from scoreline_table.imports.readers.sheet_columns import NOT_PLAYED, WINNERS
from scoreline_table.imports.readers.sheet_endings import Ending, ending_in_cell, with_columns
from scoreline_table.imports.readers.sheet_rows import result_texts
from scoreline_table.imports.readers.statuses import WALKOVERS, State, named_state, outcome_of

# "2-1 (1-0)" has its half-time score; "3-0 awarded" has its status.
_SCORE_AND_MORE = re.compile(r"([0-9]+ ?\W ?[0-9]+) ?(\(.*\)|[a-z][a-z /.]*)", re.IGNORECASE)
_GOALS_HEADING = re.compile(r"^$|home|away|score|goal|result|tore|gol|buts|reti|doelp")


class ResultColumns:
    def __init__(self, table: Table, rows: list[Row]) -> None:
        self._table = table
        self.are_there = bool(table.columns.keys() & {"home_score", "score"})
        if self.are_there:
            table.refuse_twin_columns("home", "away", "home_score", "away_score")
        else:
            _refuse_unread_scores(table, rows)
        # Some sheets start every match at 0-0. Any other score shows a column that nobody keeps up.
        to_play = [row for row in rows if self._is_said_to_be_unplayed(row)]
        goals = "".join(text for row in to_play for text in result_texts(table, row))
        self._starts_at_nil = not re.search("[1-9]", goals)

    def _is_said_to_be_unplayed(self, row: Row) -> bool:
        status, played = (self._table.cell(row, field).text for field in ("status", "played"))
        return named_state(status) == "scheduled" or header_key(played) in NOT_PLAYED

    def winner_differs(self, row: Row, outcome: Outcome) -> bool:
        """Whether a column of H, D and A says something else than the score does."""
        said = WINNERS.get(header_key(self._table.cell(row, "winner").text))
        if said is None or outcome.walkover:
            return False
        scores = filter(None, (outcome.score, outcome.extra_time, outcome.penalties))
        return all(said != (home > away) - (home < away) for home, away in scores)

    def outcome(self, row: Row, *, may_go_on: bool) -> tuple[Outcome, bool]:
        """As `outcome_of` gives it. Columns for a tie's ending count only if it `may_go_on`."""
        state, score = self._from_goals(row)
        ending = Ending(score)
        if state is None and score is None:
            cell = self._table.cell(row, "score")
            if told := ending_in_cell(cell, is_a_tie=may_go_on):
                ending = told
            else:
                state, score = result_in(cell)
                ending = Ending(score)
        if may_go_on:
            ending = with_columns(ending, self._table, row)
        is_a_stand_in = state is None and ending == Ending((0, 0)) and self._starts_at_nil
        if is_a_stand_in and self._is_said_to_be_unplayed(row):
            ending = Ending(None)
        score = ending.score or ending.extra_time
        stated = _stated(self._table.cell(row, "status")) or self._remarked(row)
        # A status column that nobody kept up does not undo a score.
        if stated and not (stated == "scheduled" and score):
            state = state if state in (*WALKOVERS, "awarded") else stated
        walkover = self._table.cell(row, "walkover")
        if header_key(walkover.text) not in ("", "no", "false", "0"):
            state = named_state(f"{walkover.text} walkover")
            if state is None:
                raise walkover.refusal("cell.not-a-side")
        if state in ("finished", "awarded") and score is None:
            raise row.refusal("import.no-score", status=state)
        outcome, assumed = outcome_of(state, ending.score, ending.extra_time, ending.penalties)
        return replace(outcome, through=ending.through if outcome.is_result else None), assumed

    def _remarked(self, row: Row) -> State | None:
        """From a column that holds other things too: "Postponed - pitch frozen"."""
        text = self._table.cell(row, "notes").text or self._table.cell(row, "winner").text
        state = named_state(text) or named_state(re.split(r"[:,.(]| - ", text)[0])
        return state if state in ("postponed", "cancelled", *WALKOVERS) else None

    def _from_goals(self, row: Row) -> tuple[State | None, Score | None]:
        home, away = (self._table.cell(row, name) for name in ("home_score", "away_score"))
        texts = [cell.text for cell in (home, away) if not is_blank(cell.text)]
        if texts and not any(c.isdigit() for text in texts for c in text):
            # "P" and "P", "H" and "W", or one word in either cell or both.
            state = named_state("".join(texts)) or named_state("".join(set(texts)))
            if state:
                return state, None
        return None, read_goals(home, away)


def result_in(cell: Cell) -> tuple[State | None, Score | None]:
    if not is_blank(cell.text) and not is_score(cell.text):
        if state := named_state(cell.text):
            return state, None
        if found := _SCORE_AND_MORE.fullmatch(cell.text[:100]):
            state = None if header_key(found[2]) == "p" else named_state(found[2])
            if state or is_score(found[2].strip("()").removeprefix("HT").strip(": ")):
                return state, read_score(replace(cell, text=found[1]))
    return None, read_score(cell)


def _stated(cell: Cell) -> State | None:
    state = named_state(cell.text)
    if state is None and not is_blank(cell.text):
        raise cell.refusal("cell.not-a-status")
    return state


def _refuse_unread_scores(table: Table, rows: list[Row]) -> None:
    """Results under a heading that is not known would otherwise import as unplayed matches."""
    known = {column for columns in table.columns.values() for column in columns}
    values: dict[int, set[str]] = defaultdict(set)
    for row in rows:
        for column, value in enumerate(row.values):
            if column not in known and value and not is_blank(value):
                values[column].add(value.strip())
    scores = [c for c, texts in values.items() if any(map(_is_surely_a_score, texts))]
    goals = [c for c, texts in values.items() if all(len(t) < 3 and t.isdigit() for t in texts)]
    # Numbers of pitches and of matches start at 1, and have headings of their own.
    likely = [c for c in goals if "0" in values[c] or _GOALS_HEADING.search(table.heading(c))]
    sides = [table.columns[side][0] for side in ("home", "away") if side in table.columns]
    likely += [c for c in goals if sides and min(sides) < c < max(sides) and c - 1 in goals]
    if scores or (len(goals) > 1 and likely):
        heading = table.header.cell(min(scores or goals))
        raise heading.refusal("cell.unread-results" if heading.text else "cell.unheaded-results")


def _is_surely_a_score(text: str) -> bool:
    return is_score(text) and len(text.replace(" ", "")) == len("2-1")
