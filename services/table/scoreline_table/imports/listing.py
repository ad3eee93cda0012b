"""What a file says, whatever its format."""

from dataclasses import dataclass, field, replace
from datetime import date, time
from typing import Literal

from scoreline_shared.messages import Message
from scoreline_shared.problems import InvalidFile
from scoreline_shared.sheets.listed import NamedMatch, Skipped
from scoreline_shared.sheets.mapping import Sample
from scoreline_shared.sheets.values import Score
from scoreline_shared.snapshot import Status
from scoreline_table.imports.bad_rows import LEFT_OUT, BadRow, refusal_of
from scoreline_table.records.live import Live
from scoreline_table.records.season import OTHER, Side, Walkover, mirrored
from scoreline_table.records.stages import Slot, Stage

Slots = tuple[Slot | None, Slot | None]
Ground = Literal["home", "away", "neutral"]

GROUP_STAGE, LEAGUE_PHASE, PLAY_OFFS = "Group stage", "League phase", "Play-offs"
SECOND_GROUP_STAGE = "Second group stage"
THIRD_PLACE, FINAL = "Third place", "Final"
# What some files call those two together.
FINALS = "Finals"
_LAST_ROUNDS = {8: "Quarter-finals", 4: "Semi-finals", 2: FINAL}


def round_of(teams: int) -> str:
    return _LAST_ROUNDS.get(teams, f"Round of {teams}")


@dataclass(frozen=True, slots=True)
class Outcome:
    status: Status = "scheduled"
    score: Score | None = None
    # The side that got the points of a match with no goals, or "neither".
    walkover: Walkover | None = None
    # The whole score after 120 minutes.
    extra_time: Score | None = None
    penalties: Score | None = None
    through: Side | None = None

    @property
    def is_result(self) -> bool:
        return self.status in ("finished", "awarded")

    def mirrored(self) -> "Outcome":
        """The same outcome, with home and away the other way round."""
        score, longer, kicks = (
            each and (each[1], each[0]) for each in (self.score, self.extra_time, self.penalties)
        )
        through = self.through and OTHER[self.through]
        return Outcome(self.status, score, mirrored(self.walkover), longer, kicks, through)

    def completed_by(self, other: "Outcome") -> "Outcome":
        """With what `other` adds of how the tie ended, if nothing that both tell differs."""
        both = ((self.extra_time, other.extra_time), (self.penalties, other.penalties))
        if self.at_90_minutes() != other.at_90_minutes() or any(
            a and b and a != b for a, b in both
        ):
            return self
        longer, kicks = (ours or theirs for ours, theirs in both)
        through = self.through or (other.through if kicks == other.penalties else None)
        return replace(self, extra_time=longer, penalties=kicks, through=through)

    def at_90_minutes(self) -> "Outcome":
        return Outcome(self.status, self.score, self.walkover)

    def __str__(self) -> str:
        if self.walkover:
            return "double forfeit" if self.walkover == "neither" else f"{self.walkover} walkover"
        if self.score is None:
            return self.status
        parts = ((self.score, ""), (self.extra_time, " aet"), (self.penalties, " pens"))
        told = ", ".join(f"{score[0]}-{score[1]}{word}" for score, word in parts if score)
        return told + (" awarded" if self.status == "awarded" else "")


@dataclass(frozen=True, slots=True)
class Label:
    """What a file calls a match's stage or round. Only the whole file settles what it means.

    A `phase` is part of a league that splits. `play-offs` are ties, unless they prove to be a
    table. A `league` label has a name, such as "Round 2", if it may as well be a cup's.
    """

    kind: Literal["league", "phase", "table", "knockout", "play-offs"] = "league"
    name: str | None = None
    matchday: int | None = None
    leg: int | None = None
    group: str | None = None

    @property
    def is_ties(self) -> bool:
        return self.kind in ("knockout", "play-offs")

    @property
    def is_own_round(self) -> bool:
        """Such as "Semi-finals", and not "Play-off semi-finals"."""
        return self.is_ties and (self.name or "").startswith(
            ("Round of", "Quarter-", "Semi-", FINAL)
        )

    @property
    def is_numbered(self) -> bool:
        return self.kind == "league" and self.name is not None


@dataclass(frozen=True, slots=True)
class Play:
    """What a feed with live scores says of a match that has no result."""

    # None if it is not being played.
    score: Live | None
    # The feed has no status, so the score is live only while the match should be on.
    by_the_clock: bool = False
    # The feed has no entry at all. That is 0-0 only if it has taken a score back.
    is_blank: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class ListedMatch(NamedMatch):
    """`home` or `away` is empty where the team is not known. Readers leave placeholders in them."""

    outcome: Outcome
    day: date | None = None
    # It has a zone only where the file gives one with the time.
    time_of_day: time | None = None
    label: Label = Label()
    group: str | None = None
    # The competition's own number for the match, and that of its first leg.
    number: int | None = None
    first_leg: int | None = None
    # The feed's id for the match.
    ref: int | None = None
    # Where each side comes from, in the file's words.
    origins: tuple[str, str] = ("", "")
    # Sides that an export names only because results have filled them.
    derived: tuple[Side, ...] = ()
    # The file has only the score after extra time, so the one at 90 minutes is assumed.
    score_assumed: bool = False
    # An export has it as cancelled only because a team was withdrawn at the time.
    withdrawn: bool = False
    # The season's name for the stage. It is None until stages/naming.py has settled it.
    stage: str | None = None
    play: Play | None = None
    # As the file has it: empty in a blank cell, and None where the file has no place for one.
    venue: str | None = None
    # Where a club's own list says that the club plays. See side_marks.py.
    side: Ground | None = None
    # The file gives the home side's goals as such, and not in the order of the names.
    home_goals_known: bool = False

    def turned(self) -> "ListedMatch":
        """For a row that named the visitors first. A walkover names its side."""
        stays = self.home_goals_known or self.outcome.walkover
        outcome = self.outcome if stays else self.outcome.mirrored()
        return replace(self, home=self.away, away=self.home, outcome=outcome, side=None)

    @property
    def title(self) -> str:
        home, away = self.sides
        return f"{home or '?'} v {away or '?'}"

    @property
    def sides(self) -> tuple[str, str]:
        return self.home or self.origins[0], self.away or self.origins[1]

    @property
    def teams(self) -> list[str]:
        return [name for name in (self.home, self.away) if name]


@dataclass
class Listing:
    format: str
    matches: list[ListedMatch] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    # The league as the file names it: a code or a title.
    league: str | None = None
    # The zone that the format's times are always in.
    format_zone: str | None = None
    # The league's zone, where the file has a column for it.
    zone: str | None = None
    # True where the format's times are those of the league's own country.
    in_league_zone: bool = False
    # True of a season's own export, in which nothing is a slip and nothing is left to work out.
    is_export: bool = False
    # False of a sheet that has no column for them.
    has_results: bool = True
    # An export defines its stages, and names its rules. Other files' stages are worked out.
    stages: list[Stage] = field(default_factory=list)
    preset: str | None = None
    # A feed's short name and code for each of its names for a team.
    looks: dict[str, tuple[str | None, str | None]] = field(default_factory=dict)
    # The top of a person's own sheet, and what they said of its columns.
    sheet: Sample | None = None
    columns: tuple[str, ...] = ()
    # Why matches were left out, wholly or in part.
    faults: list[Message] = field(default_factory=list)
    # A person has asked for that. A feed needs no asking.
    skips_bad_rows: bool = False

    def spoil(self, line: int, title: str, problem: InvalidFile) -> None:
        """A person can mend their sheet. A feed loses that match, and brings the others."""
        self.spoil_part(title, problem)
        self.skipped.append(Skipped(line, title, LEFT_OUT))

    def spoil_part(self, title: str, problem: InvalidFile) -> None:
        if not (self.is_feed or self.skips_bad_rows):
            raise refusal_of([BadRow(problem.members["line"], title, problem)])
        self.faults.append(Message("note.fault", match=title, cause=problem.message))

    @property
    def has_gaps(self) -> bool:
        return self.skips_bad_rows and any(each.code == LEFT_OUT for each in self.skipped)

    @property
    def is_feed(self) -> bool:
        """Whether a publisher made it, not a person who may be correcting their own mistakes."""
        return self.format != "sheet"

    @property
    def is_kept_by_hand(self) -> bool:
        return self.format in ("sheet", "iCalendar") and not self.is_export


# datahub.io's copies have football-data.co.uk's columns, but name no league.
DATAHUB = "football-data.co.uk columns"
FIXTURE_DOWNLOAD = "fixturedownload.com"
