"""The match that heads a column, as in "3) Arsenal vs Chelsea [Home]"."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from scoreline_shared.sheets.headings import HEADINGS, header_key, header_keys
from scoreline_shared.sheets.values import named_round, plain, split_match
from scoreline_shared.team_names import team_key

_LONGEST = 300
_VERSUS = re.compile(r" (?:vs?\.?|versus|gegen|contra|contre|contro|tegen) ", re.IGNORECASE)
# What sets a remark apart. Round brackets may be part of a name, as in "Oak (B)".
_BREAK = re.compile(r"[\[\]\n|?]|[:,](?: |$)")
_DASH = re.compile(r" [-\u2013\u2014] ")
_BRACKETS = re.compile(r"\(([^()]*)\)")
_WHEN = r"[0-9][:./h][0-9]|[0-9] ?[ap]m\b|\b(mon|tues?|wed|thu|fri|sat|sun)\b|day\b|[0-9] [a-z]{3}"
_REMARK = re.compile(rf"{_WHEN}|^(group|gruppe|grupo|groupe|girone|groep|e\.g|match)\b|[0-9]-[0-9]")
# A question's number (but not that of 1. FC Köln), a weekday, a date or a time.
_LEAD_IN = re.compile(
    r"^(?:(?:(?:match|game|spiel|gw|[mq#]) ?[0-9]{1,3}[.)]?|[0-9]{1,3}[.)](?! ?FC| ?FSV)"
    r"|(?:mon|tue|wed|thu|fri|sat|sun)|[0-9]{1,2}[:/.][0-9/.]+(?:[ap]m)?) +)+",
    re.IGNORECASE,
)
_GOALS = r"(?:goals|score|tore|goles|gols|golos|buts|gol|doelpunten)"
_OF_GOALS = re.compile(rf"^{_GOALS} (?:(?:for|de|do|da|van) )?| {_GOALS}$", re.IGNORECASE)
_LAST_WORD = re.compile(
    r" ((?:(?:home|away)(?: team)? )?(?:goals|score)|home|away)$", re.IGNORECASE
)
# A quiz has further columns for each question, and a form may ask for more than the final score.
_NOT_THE_PICK = re.compile(r"\b(points?|pts|punkte|puntos|feedback|half.?time|ht|halbzeit)\b")
SIDES = (
    header_keys(HEADINGS["home"], HEADINGS["home_score"], "h"),
    header_keys(HEADINGS["away"], HEADINGS["away_score"], "a"),
)


@dataclass(frozen=True, slots=True)
class MatchHeading:
    home: str
    away: str
    round: int | None = None
    # Where the column has only one side's goals: 0 for the home side's, 1 for the away side's.
    side: int | None = None
    asks_for_the_pick: bool = True


def says_versus(text: str) -> bool:
    """A dash may stand between any two things."""
    return _VERSUS.search(text[:_LONGEST]) is not None


def team_of_goals(text: str) -> str:
    """The team of a heading such as "Arsenal goals"."""
    return _OF_GOALS.sub("", " ".join(text[:_LONGEST].split()))


def match_headings(texts: Mapping[int, str]) -> dict[int, MatchHeading | None]:
    """Of a header's columns. "(A)" is the away side only beside "(H)", as it may be an A team."""
    stems = {text.removesuffix("(H)") for text in texts.values() if text.endswith("(H)")}
    return {
        column: match_heading(
            f"{text[:-3]}[{text[-2]}]" if text[:-3] in stems and text[-1] == ")" else text
        )
        for column, text in texts.items()
    }


def match_heading(text: str) -> MatchHeading | None:
    """What is not known to be a remark stays in a team's name, and so is asked about."""
    text = _VERSUS.sub(" v ", re.sub(r"[^\S\n]+", " ", text[:_LONGEST]))
    text = _BRACKETS.sub(lambda it: f"[{it[1]}]" if _is_remark(it[1], text) else it[0], text)
    parts = _BREAK.split(_without_last_dash(text))
    if " v " in text:
        parts = [each for part in parts for each in _DASH.split(part)]
    parts = [part.strip() for part in parts if part.strip()]
    for part in sorted(parts, key=lambda it: " v " not in it):
        if sides := _teams(_LEAD_IN.sub("", part)):
            remarks = [each for each in parts if each is not part]
            home, away = sides
            if last := _LAST_WORD.search(away):
                away, remarks = away[: last.start()], [*remarks, last[1]]
            side = next(
                (it for each in remarks if (it := _side(each, home, away)) is not None), None
            )
            is_other = _NOT_THE_PICK.search(plain(" ".join(remarks)))
            return MatchHeading(home, away, named_round(text), side, not is_other)
    return None


def _without_last_dash(text: str) -> str:
    """In "Oak - Elm - Home", only the first dash stands between teams."""
    *rest, last = _DASH.split(text)
    return f"{' - '.join(rest)}|{last}" if len(rest) > 1 and _is_remark(last, "") else text


def _teams(text: str) -> tuple[str, str] | None:
    sides = split_match(text) or re.split("[-\u2013]", text)
    if len(sides) == 2 and all(re.search(r"[^\W\d]", side) for side in sides):
        return sides[0], sides[1]
    return None


def _is_remark(words: str, heading: str) -> bool:
    """A letter alone may be a club's second team."""
    key = header_key(words)
    is_side = len(key) > 1 and any(key in side for side in SIDES)
    names_a_team = len(key) > 2 and heading.count(team_of_goals(words)) > 1
    said = plain(words)
    return bool(
        is_side
        or names_a_team
        or " v " in words
        or named_round(said)
        or _REMARK.search(said)
        or _NOT_THE_PICK.search(said)
        or re.fullmatch(_GOALS, said)
    )


def _side(remark: str, *teams: str) -> int | None:
    for side, team in enumerate(teams):
        if header_key(remark) in SIDES[side] or team_key(team_of_goals(remark)) == team_key(team):
            return side
    return None
