"""Results as each team saw them, and what they add up to."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from typing import Literal
from zoneinfo import ZoneInfo

from scoreline_table.limits import FIXTURES_KEPT_IN_MEMORY
from scoreline_table.records.rules import Points
from scoreline_table.records.season import Fixture, Side

Letter = Literal["W", "D", "L"]


@dataclass(frozen=True, slots=True)
class Game:
    """One team's side of a result. A walkover has a letter and no goals."""

    team: int
    opponent: int
    venue: Side
    letter: Letter
    goals_for: int
    goals_against: int
    round: int | None
    day: date | None
    # Its fixture's turn.
    when: tuple[datetime, int, int]


def games_in(fixtures: Iterable[Fixture], clock: ZoneInfo) -> list[Game]:
    """Two for each result, in the order played."""
    pairs = [_games_of(fixture, clock) for fixture in fixtures if fixture.has_result]
    return sorted(chain.from_iterable(pairs), key=attrgetter("when"))


# Every table counts all of a season's results, and from one table to the next only one is new.
@lru_cache(FIXTURES_KEPT_IN_MEMORY)
def _games_of(fixture: Fixture, clock: ZoneInfo) -> tuple[Game, Game]:
    home, away = fixture.home_score or 0, fixture.away_score or 0
    winner = fixture.walkover or ("home" if home > away else "away" if away > home else None)
    played = (fixture.round, fixture.day(clock), fixture.turn(clock))
    return (
        Game(fixture.home, fixture.away, "home", _letter(winner, "home"), home, away, *played),
        Game(fixture.away, fixture.home, "away", _letter(winner, "away"), away, home, *played),
    )


def _letter(winner: str | None, side: Side) -> Letter:
    return "D" if winner is None else "W" if winner == side else "L"


@dataclass(slots=True)
class Tally:
    played: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    goals_for: int = 0
    goals_against: int = 0
    adjustment: int = 0

    @classmethod
    def of(cls, games: Iterable[Game], adjustment: int = 0) -> "Tally":
        tally = cls(adjustment=adjustment)
        for game in games:
            tally.add(game)
        return tally

    def add(self, game: Game, times: int = 1) -> None:
        self.played += times
        self.won += times * (game.letter == "W")
        self.drawn += times * (game.letter == "D")
        self.lost += times * (game.letter == "L")
        self.goals_for += times * game.goals_for
        self.goals_against += times * game.goals_against

    @property
    def goal_difference(self) -> int:
        return self.goals_for - self.goals_against

    def points(self, worth: Points) -> int:
        earned = self.won * worth.win + self.drawn * worth.draw + self.lost * worth.loss
        return earned + self.adjustment


@dataclass(slots=True)
class Standing:
    """A team's figures, and the games behind them."""

    team: int
    tally: Tally
    games: list[Game]
