"""A season's records together, as they are read."""

from dataclasses import dataclass, field
from functools import cached_property

from scoreline_shared.names import name_key
from scoreline_shared.problems import InvalidInput
from scoreline_shared.team_names import team_key
from scoreline_table.records.live import StoredLive
from scoreline_table.records.season.fixture import Fixture
from scoreline_table.records.season.settings import Season
from scoreline_table.records.season.team import Adjustment, Team


@dataclass(frozen=True)
class Outline:
    """A season without its fixtures, as read in one atomic step. Dicts are by id, in id order."""

    season: Season
    # Changes with any change to the season. Empty for a season that is not stored yet.
    version: str = ""
    # Changes with each commit, but not with a result, so that results hold up no other change.
    revision: str = ""
    teams: dict[int, Team] = field(default_factory=dict)
    adjustments: dict[int, Adjustment] = field(default_factory=dict)
    next_team_id: int = 1
    next_fixture_id: int = 1
    next_adjustment_id: int = 1
    # By fixture id. Not all of them hold; see in_play.py.
    live: dict[int, StoredLive] = field(default_factory=dict)

    @property
    def is_new(self) -> bool:
        return not self.version

    def ground_of(self, team: int) -> str | None:
        return self.teams[team].ground if team in self.teams else None

    def venue_of(self, fixture: Fixture) -> str | None:
        return fixture.venue or self.ground_of(fixture.home)

    def find_team(self, name: str) -> Team | None:
        """By its name or an alias, in any case or spacing."""
        return self._teams_by_key.get(name_key(name))

    def team_named(self, name: str, field: str) -> Team:
        """The team that a request names in `field`, spelt as loosely as an import may spell it."""
        if team := self.find_team(name):
            return team
        key = team_key(name)
        alike = [t for t in self.teams.values() if key in map(team_key, (t.name, *t.aliases))]
        if len(alike) == 1:
            return alike[0]
        raise InvalidInput.at(field, "team.unknown", season=self.season.name, name=name)

    @cached_property
    def _teams_by_key(self) -> dict[str, Team]:
        teams = self.teams.values()
        return {name_key(name): team for team in teams for name in (team.name, *team.aliases)}


@dataclass(frozen=True)
class Records(Outline):
    """A whole season, as read in one atomic step."""

    fixtures: dict[int, Fixture] = field(default_factory=dict)


def fixtures_of(outline: Outline) -> dict[int, Fixture]:
    return outline.fixtures if isinstance(outline, Records) else {}
