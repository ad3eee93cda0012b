"""A pool's copy of its season."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from pydantic import BaseModel, ConfigDict, computed_field

from scoreline_shared.snapshot import Score, SnapshotGroup, SnapshotTeam, Status, TeamStanding

RoundState = Literal["waiting", "started", "complete"]

# The field of a pool's hash that says which version of the season its copy is of.
SEASON_VERSION_FIELD = "marker"
DAY_SECONDS = 24 * 60 * 60
CHAMPION, RELEGATED = "champion", "relegated"


class InPlay(Score):
    """A live score. It has no minute, so that a new minute changes no pool."""

    extra_time: Score | None = None
    penalties: Score | None = None


class FixtureCopy(BaseModel):
    """Times are Unix seconds. A fixture that the season no longer has stays, as `removed`.

    Picks belong to the two teams that they were made on. So a fixture in which one is replaced gets
    another uid here, and stays as `removed` under the old one, until the change is undone.
    """

    model_config = ConfigDict(frozen=True)

    uid: str
    id: int
    # A team's name or, while the side is not known, where it will come from.
    home: str
    away: str
    status: Status | Literal["removed"]
    teams_known: bool = True
    knockout: bool = False
    round: int | None = None
    kickoff: int | None = None
    kickoff_time_known: bool = True
    # Where only the date is known, the length of that day.
    day_seconds: int = DAY_SECONDS
    # The first kickoff of its round, unless it is played apart from the rest.
    round_kickoff: int | None = None
    # After 90 minutes, and then the whole score after 120.
    home_score: int | None = None
    away_score: int | None = None
    extra_time: Score | None = None
    penalties: Score | None = None
    # The team that goes through, on the match that settles a tie.
    winner: str | None = None
    # Whether home and away are the other way round from the order in which picks are stored.
    swapped: bool = False
    live: InPlay | None = None
    # Whether it has a live score, even one that was left hanging and no longer counts.
    under_way: bool = False
    # Whether that is so of any match that it is played together with.
    round_under_way: bool = False

    @property
    def first_uid(self) -> str:
        """The season's own uid for it, which stays the same whoever plays."""
        return self.uid.partition(".")[0]

    @property
    def sides(self) -> str:
        """A token that changes when a team is replaced or the two swap, but not with a name."""
        return f"{self.uid.partition('.')[2] or 0}{'b' if self.swapped else 'a'}"

    def turned(self, score: tuple[int, int]) -> tuple[int, int]:
        """From home and away to the stored order, or back."""
        return (score[1], score[0]) if self.swapped else score

    @property
    def full_time(self) -> Score | None:
        if self.home_score is None or self.away_score is None:
            return None
        return Score(home_score=self.home_score, away_score=self.away_score)

    @property
    def title(self) -> str:
        return f"{self.home} v {self.away}"

    @property
    def is_played_apart(self) -> bool:
        return self.kickoff is not None and self.round_kickoff is None

    def shows_picks(self, now: float) -> bool:
        """Whether everyone sees the picks: from kickoff, however much earlier they locked."""
        if self.under_way or self.status in ("finished", "awarded"):
            return True
        is_on = self.teams_known and self.status != "postponed"
        return is_on and self.kickoff is not None and now >= self.kickoff

    def stored(self) -> str:
        # Lua reads a null as true, so what is unknown is left out.
        return self.model_dump_json(exclude_defaults=True)


class SeasonDetails(BaseModel):
    name: str = ""
    timezone: str | None = None
    teams: list[SnapshotTeam] = []
    # Of the rounds that have more than a number.
    round_names: dict[int, str] = {}
    groups: list[SnapshotGroup] = []
    relegation_places: int = 0
    # Each only once it is certain.
    champion: str | None = None
    relegated: list[str] = []

    def stored(self) -> tuple[str, str]:
        """The JSON, and apart from it each team's place and form, as in "2 WDW,1 WWW".

        Every result changes those, and then only that short text is written to every pool.
        """
        known = (team.standing for team in self.teams)
        standings = ",".join(f"{it.position} {it.form}" if it else "" for it in known)
        return self.model_dump_json(exclude={"teams": {"__all__": {"standing"}}}), standings

    @classmethod
    def from_stored(cls, text: str, standings: str) -> "SeasonDetails":
        details = cls.model_validate_json(text)
        for team, standing in zip(details.teams, standings.split(","), strict=False):
            position, _, form = standing.partition(" ")
            team.standing = TeamStanding(position=int(position), form=form) if position else None
        return details

    @cached_property
    def tokens_of_team(self) -> dict[str, list[str]]:
        """An answer stores the first. A copy from an older table service has no ids, only names."""
        return {
            team.name: [
                *([] if team.id is None else [str(team.id)]),
                *(f"={name}" for name in (team.name, *team.aliases)),
            ]
            for team in self.teams
        }

    @cached_property
    def team_of_token(self) -> dict[str, str]:
        return {token: team for team, tokens in self.tokens_of_team.items() for token in tokens}

    @cached_property
    def groups_by_subject(self) -> dict[str, SnapshotGroup]:
        """A stage can be renamed, so groups of one name are told apart by their order."""
        found, seen = {}, Counter[str]()
        for group in self.groups:
            seen[group.name] += 1
            found[f"group {seen[group.name]} {group.name}"] = group
        return found

    @computed_field  # type: ignore[prop-decorator]
    @cached_property
    def outcomes(self) -> dict[str, dict[str, str]]:
        """What results have decided, as subject -> token -> team. It is stored for bonus.lua."""
        decided: dict[str, Sequence[str | None]] = {
            CHAMPION: [self.champion],
            RELEGATED: self.relegated,
            **{subject: [group.winner] for subject, group in self.groups_by_subject.items()},
        }
        return {
            subject: {t: name for name in names if name for t in self.tokens_of_team.get(name, ())}
            for subject, names in decided.items()
            if any(names)
        }


@dataclass(frozen=True)
class SeasonCopy:
    """The season as it stood at `version`. Fixtures are in order of kickoff."""

    version: str
    details: SeasonDetails
    fixtures: tuple[FixtureCopy, ...]

    def __hash__(self) -> int:
        return hash(self.version)

    @cached_property
    def by_id(self) -> dict[int, FixtureCopy]:
        return {fixture.id: fixture for fixture in self.fixtures}

    @cached_property
    def by_round(self) -> dict[int, list[FixtureCopy]]:
        rounds: dict[int, list[FixtureCopy]] = {}
        for fixture in self.fixtures:
            if fixture.round is not None:
                rounds.setdefault(fixture.round, []).append(fixture)
        return dict(sorted(rounds.items()))

    @cached_property
    def in_play(self) -> list[FixtureCopy]:
        return [fixture for fixture in self.fixtures if fixture.live]

    @cached_property
    def played_rounds(self) -> list[int]:
        """Those with a result. The last is the latest round."""
        return _rounds_of([each for each in self.fixtures if each.status == "finished"])

    @cached_property
    def played_or_live_rounds(self) -> list[int]:
        return _rounds_of([f for f in self.fixtures if f.live or f.status == "finished"])


def _rounds_of(fixtures: Sequence[FixtureCopy]) -> list[int]:
    """A match that was brought forward does not make its round the latest."""
    usual = {each.round for each in fixtures if not each.is_played_apart}
    return sorted({each.round for each in fixtures if each.round}, key=lambda n: (n in usual, n))


NO_COPY = SeasonCopy("", SeasonDetails(), ())
