"""openfootball: a competition a file, as one list of `matches` or in `rounds` that hold them."""

from collections import Counter
from dataclasses import replace
from typing import Any

from pydantic import AliasChoices, AliasPath, BaseModel, Field, model_validator

from scoreline_shared.fields import Goals, Name
from scoreline_shared.sheets.values import Score, named_round, whole_number
from scoreline_table.imports.listing import ListedMatch, Listing
from scoreline_table.imports.readers.feed import FeedMatch, JsonObject, each_match, readable
from scoreline_table.imports.readers.labels import group_name, read_label
from scoreline_table.records.stages import MatchNumber

_FULL_TIME = 90
# No stoppage time runs on so long.
_SURELY_EXTRA_TIME = 105
# In a group of an odd size, a team sits out a matchday in each half.
_MATCHDAYS_OFF = 2

_Score = tuple[Goals, Goals] | None


def _name_or_object(key: str) -> AliasChoices:
    return AliasChoices(AliasPath(key, "name"), key)


class _Match(BaseModel):
    team1: Name | None = Field(validation_alias=_name_or_object("team1"))
    team2: Name | None = Field(validation_alias=_name_or_object("team2"))
    round: str | int | None = None
    stage: str | None = Field(None, validation_alias=_name_or_object("stage"))
    group: Name | None = Field(None, validation_alias=_name_or_object("group"))
    num: MatchNumber | None = None
    date: str | None = None
    time: str | None = None
    status: str | None = None
    ground: Any = Field(None, validation_alias=AliasChoices("ground", AliasPath("stadium", "name")))
    ft: _Score = None
    et: _Score = None
    p: _Score = None
    goals1: Any = None
    goals2: Any = None

    @model_validator(mode="before")
    @classmethod
    def _scores(cls, fields: Any) -> Any:
        """Mostly `{"ft": [2, 1]}`, but perhaps a bare `[0, 0]`, or `score1` and `score2`."""
        if not isinstance(fields, dict):
            return fields
        score = fields.get("score")
        scores = dict(score) if isinstance(score, dict) else {"ft": score}
        for part, suffix in (("ft", ""), ("et", "et"), ("p", "p")):
            flat = [fields.get(f"score{side}{suffix}") for side in (1, 2)]
            scores[part] = scores.get(part) or (None if None in flat else flat)
        return fields | {part: scores[part] for part in ("ft", "et", "p")}

    @property
    def heading(self) -> str:
        text = f"{self.stage or ''}, {self.round or ''}".strip(", ")
        return text.replace("League,", "League phase,") if text.startswith("League,") else text

    @property
    def ran_long(self) -> bool:
        """Whether a goal surely came in extra time: very late, or after one at 90+5."""
        goals = [goal for side in self.minutes() or [] for goal in side]
        last = max((minute for minute, _ in goals), default=0)
        return last >= _SURELY_EXTRA_TIME or (last > _FULL_TIME and (_FULL_TIME, True) in goals)

    def minutes(self) -> list[list[tuple[int, bool]]] | None:
        """Each side's goals: the minute, and whether stoppage time is written apart from it."""
        try:
            return [
                [
                    (int(minute), bool(plus or goal.get("offset")))
                    for goal in goals or []
                    for minute, plus, _ in [str(goal["minute"]).partition("+")]
                ]
                for goals in (self.goals1, self.goals2)
            ]
        except (KeyError, TypeError, ValueError):
            return None


def matches_in_rounds(rounds: list[Any]) -> list[Any]:
    """Those of the nested layout, each with the name of its round."""
    matches = []
    for each in rounds:
        if isinstance(each, dict) and isinstance(each.get("matches"), list):
            for match in each["matches"]:
                if isinstance(match, JsonObject):
                    match.setdefault("round", each.get("name"))
                matches.append(match)
    return matches


def read_openfootball(name: object, matches: list[Any]) -> Listing:
    listing = Listing("openfootball", league=str(name) if name else None, in_league_zone=True)
    read = readable(matches, _Match, listing)
    by_sides = {(match.heading, match.team1, match.team2): match for _, match in read}
    # Then a goal in the 93rd minute is likelier to be in extra time than in stoppage time.
    hides_extra_time = any(match.ft and match.ran_long and not match.et for _, match in read)

    def listed(source: FeedMatch, match: _Match) -> ListedMatch:
        label, text = read_label(match.heading), str(match.round or "")
        score, longer = match.ft, match.et
        if label.is_ties:
            other_leg = by_sides.get((match.heading, match.team2, match.team1))
            if at_90 := _before_extra_time(match, other_leg, hides_extra_time):
                score, longer = at_90, longer or score
        number = whole_number(text) or named_round(text)
        when = (match.date, match.time)
        return replace(
            source.listed(
                (match.team1, match.team2), number, when, match.status, score, longer, match.p
            ),
            label=label,
            group=group_name(match.group or ""),
            number=match.num,
            venue=match.ground if isinstance(match.ground, str) else None,
        )

    each_match(read, listed, listing)
    listing.matches = _without_calendar_days(listing.matches)
    return listing


def _before_extra_time(
    match: _Match, other_leg: _Match | None, hides_extra_time: bool
) -> Score | None:
    """`ft` may hold the score after extra time. The goals' minutes show it, if all are there."""
    minutes, last = match.minutes(), match.et or match.ft
    if minutes is None or tuple(map(len, minutes)) != last or match.ft not in (None, last):
        return None
    is_late = any(minute > _FULL_TIME for side in minutes for minute, _ in side)
    if not (is_late and (hides_extra_time or match.et)):
        return None
    home, away = (sum(minute <= _FULL_TIME for minute, _ in side) for side in minutes)
    first = other_leg.ft if other_leg and other_leg.ft else (0, 0)
    return (home, away) if home + first[1] == away + first[0] else None


def _without_calendar_days(matches: list[ListedMatch]) -> list[ListedMatch]:
    """In a World Cup, "Matchday 14" is the fourteenth day, and no team's fourteenth match."""
    grouped = [match for match in matches if match.group]
    games = Counter(name for match in grouped for name in (match.home, match.away))
    most = max(games.values(), default=0) + _MATCHDAYS_OFF
    if all((match.round or 0) <= most for match in grouped):
        return matches
    return [replace(match, round=None) if match.group else match for match in matches]
