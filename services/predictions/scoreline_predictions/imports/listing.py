"""What a file of picks says, whatever its layout."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Literal, get_args

from scoreline_predictions.imports.limits import MAX_FILE_PICKS
from scoreline_predictions.pools.models import Kind, PickingKind
from scoreline_shared.messages import Message
from scoreline_shared.names import name_key
from scoreline_shared.problems import InvalidFile, LimitExceeded
from scoreline_shared.sheets.layout import Columns
from scoreline_shared.sheets.listed import NamedMatch, Skipped
from scoreline_shared.sheets.mapping import IGNORE, Sample
from scoreline_shared.sheets.rows import Cell, Row
from scoreline_shared.sheets.tables import Table
from scoreline_shared.sheets.values import Score, plain

KINDS: tuple[Kind, ...] = get_args(PickingKind)
# The `team_key` of every name that the season's teams go by.
Teams = frozenset[str]


@dataclass(frozen=True)
class Given:
    """What is known apart from the file: from the organiser, the pool and its season."""

    # These three stand in for what the file does not say.
    predictor: str | None = None
    kind: Kind | None = None
    round: int | None = None
    encoding: str | None = None
    zone: str | None = None
    columns: Collection[str] = ()
    remembered_columns: Collection[str] = ()
    teams: Teams = frozenset()
    # The season's rounds that have more than a number, which a file may then go by.
    round_names: Mapping[int, str] = field(default_factory=dict)
    # The `name_key` of each name that is no player's.
    not_players: frozenset[str] = frozenset()
    has_predictor: Callable[[str], bool] = lambda _: False

    def round_called(self, text: str) -> int | None:
        return next((n for n, name in self.round_names.items() if plain(name) == plain(text)), None)


@dataclass(frozen=True, slots=True)
class Answer:
    """A player's row in a form, and its timestamp."""

    row: Row
    sent: Cell | None


@dataclass(frozen=True, slots=True)
class ListedPick:
    match: NamedMatch
    predictor: str
    # None where the file does not say.
    kind: Kind | None
    score: Score
    joker: bool = False
    answer: Answer | None = None

    @property
    def source(self) -> NamedMatch:
        """The match, placed where the pick stands. In a form, the match itself is in the header."""
        if self.answer is None:
            return self.match
        return replace(self.match, line=self.answer.row.line, place=self.answer.row.place)


@dataclass
class Listing:
    given: Given
    format: Literal["sheet", "grid", "form", "text"] = "sheet"
    matches: list[NamedMatch] = field(default_factory=list)
    picks: list[ListedPick] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    # A grid's players, those with no pick too.
    players: dict[str, Kind | None] = field(default_factory=dict)
    # The headings of columns that were not read.
    set_aside: list[str] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    # The names in the file that the organiser has said are no player's.
    passed_over: dict[str, None] = field(default_factory=dict)
    # What the columns of the table that is being read were taken for.
    columns: Columns = field(default_factory=dict)
    # The top of the first table with picks, and what the pool is to remember of its columns.
    sheet: Sample | None = None
    mapped: tuple[str, ...] | None = None
    # The refusal to give if no table has a pick.
    why_empty: InvalidFile | None = None

    @property
    def names(self) -> list[str]:
        """Every name that stands where a player's does."""
        picking = (pick.predictor for pick in self.picks)
        return list(dict.fromkeys(chain(self.players, picking, self.passed_over)))

    def read(self, table: Table, found: Columns, *fields: str) -> None:
        """Notes that the columns `found` and those of `fields` are read, and the rest set aside."""
        self.columns = {name: table.columns[name] for name in fields if name in table.columns}
        self.columns |= found
        read = {index for indexes in self.columns.values() for index in indexes}
        headings = (text.strip() for i, text in enumerate(table.header.values) if i not in read)
        self.set_aside = list(dict.fromkeys([*self.set_aside, *filter(None, headings)]))
        self.columns[IGNORE] = table.columns.get(IGNORE, [])

    def passes_over(self, name: str) -> bool:
        if self.given.not_players and name_key(name) in self.given.not_players:
            self.passed_over[" ".join(name.split())] = None
            return True
        return False

    def check_size(self) -> None:
        if max(len(self.picks), len(self.matches) + len(self.skipped)) > MAX_FILE_PICKS:
            raise LimitExceeded("picks-file.too-long", limit=MAX_FILE_PICKS)
