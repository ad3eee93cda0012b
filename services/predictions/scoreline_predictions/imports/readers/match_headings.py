"""The match that heads a column, as in "3) Arsenal vs Chelsea [Home]"."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, product

from scoreline_predictions.imports.listing import Teams
from scoreline_shared.sheets.headings import HEADINGS, header_key, header_keys
from scoreline_shared.sheets.values import VERSUS_WORD, named_round, plain, split_match
from scoreline_shared.team_names import team_key

PICK_WORDS = (
    "pick, prediction, predicted score, predicted, pred, tip, tipp, guess, pronóstico, predicción, "
    "palpite, prognóstico, pronostic, prono, pronostico, voorspelling"
)
SIDES = (
    header_keys(HEADINGS["home"], HEADINGS["home_score"], "h"),
    header_keys(HEADINGS["away"], HEADINGS["away_score"], "a"),
)

_LONGEST = 300
_MOST_CUTS = 6
# A flag such as England's goes on in invisible tags.
_PARTS_OF_PICTURES = frozenset({"\ufe0f", *map(chr, range(0xE0020, 0xE0080))})
# Any two things may stand around these, so they make a match only of two of the season's teams.
_BETWEEN = re.compile(r" (?:x|or|oder|ou|o|of) |\.?vs\.|[-\u2013\u2014:/\u00d7]", re.IGNORECASE)
# What sets a remark apart. Round brackets may be part of a name, as in "Oak (B)".
_BREAK = re.compile(r"[\[\]\n|?]|[:,](?: |$)")
_DASH = re.compile(r" [-\u2013\u2014] ")
_BRACKETS = re.compile(r"\(([^()]*)\)")
_TIME = r"[0-9]{1,2}(?:[:./h][0-9]|h\b| ?[ap]m\b|(?:st|nd|rd|th)? (?:jan|feb|ma|apr|ju|aug|[sond]))"
_DAY = r"(?:(?:mon|tues?|wed|thu|fri|sat|sun)|\w+day)\b"
_REMARK = re.compile(
    rf"{_TIME}|\b{_DAY}|^(group|gruppe|grupo|groupe|girone|groep|e\.g|match)\b|[0-9]-[0-9]"
)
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
# Where a team's name may start and end in a question. Any other word may be part of the name of
# another team: "Paris Saint-Germain" is not Paris.
_ASKING = f"{PICK_WORDS}, {HEADINGS['score']}, {HEADINGS['match']}, placar, marcador, jogo, predict"
_WORD = rf"(?:{_GOALS}|{_ASKING.replace(', ', '|')}|points|be|will|endet|uhr)\b"
_BEFORE_A_TEAM = re.compile(
    rf"(?:\b{_WORD}|\b{_DAY}|[0-9](?:[ap]m|h)?\b|[\[(:,?]| [-\u2013]|^)[-.) ]*"
    r"(?:(?:of|for|in|für|de|del|do|da|du|di|van) )?",
    re.IGNORECASE,
)
_AFTER_A_TEAM = re.compile(
    rf" (?:{_WORD}|{_DAY}|{_TIME}|[-\u2013])|[\]):,?]|\[|$"
    r"|\((?!(?:\w{1,3}|reserves?|women|ladies)\))",
    re.IGNORECASE,
)
# A quiz has further columns for each question, and a form may ask for more than the final score.
_NOT_THE_PICK = re.compile(r"^(points?|pts|punkte|puntos)$|\b(feedback|half.?time|ht|halbzeit)\b")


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
    return VERSUS_WORD.search(text[:_LONGEST]) is not None


def team_of_goals(text: str, teams: Teams) -> str:
    """The team of a heading such as "Arsenal goals" or "Match 1 [Arsenal]"."""
    text = _tidy(text)
    return _team_in(text, teams) or _OF_GOALS.sub("", text)


def match_headings(texts: Mapping[int, str], teams: Teams) -> dict[int, MatchHeading | None]:
    """Of a header's columns. "(A)" is the away side only beside "(H)", as it may be an A team."""
    stems = {text.removesuffix("(H)") for text in texts.values() if text.endswith("(H)")}
    return {
        column: match_heading(
            f"{text[:-3]}[{text[-2]}]" if text[:-3] in stems and text[-1] == ")" else text, teams
        )
        for column, text in texts.items()
    }


def match_heading(text: str, teams: Teams) -> MatchHeading | None:
    """What is not known to be a remark stays in a team's name, and so is asked about."""
    text = _with_versus(_tidy(text), teams)
    text = _BRACKETS.sub(lambda it: f"[{it[1]}]" if _is_remark(it[1], text) else it[0], text)
    parts = _BREAK.split(_without_last_dash(text))
    if " v " in text:
        parts = [each for part in parts for each in _DASH.split(part)]
    parts = [part.strip() for part in parts if part.strip()]
    for part in sorted(parts, key=lambda it: " v " not in it):
        if sides := _two_names(_LEAD_IN.sub("", part)):
            remarks = [each for each in parts if each is not part]
            home, away = sides
            if last := _LAST_WORD.search(away):
                away, remarks = away[: last.start()], [*remarks, last[1]]
            is_other = any(_NOT_THE_PICK.search(plain(each)) for each in (*remarks, *sides))
            home, away = (_team_in(name, teams) or name for name in (home, away))
            side = next(
                (it for each in remarks if (it := _side(each, home, away)) is not None), None
            )
            return MatchHeading(home, away, named_round(text), side, not is_other)
    return None


def _tidy(text: str) -> str:
    """Without flags and other pictures, and with "v" for any word that means it."""
    text = text[:_LONGEST].replace("\N{SQUARED VS}", " v ").replace("_", " ")
    if not text.isascii():
        text = "".join(" " if _is_picture(it) else it for it in text)
    return VERSUS_WORD.sub(" v ", re.sub(r"[^\S\n]+", " ", text)).strip()


def _is_picture(character: str) -> bool:
    return unicodedata.category(character) in ("So", "Sk") or character in _PARTS_OF_PICTURES


@lru_cache(maxsize=4096)
def _team_in(text: str, teams: Teams) -> str | None:
    """As it is spelt in `text`, if that names just one of `teams`."""
    if team_key(text) in teams:
        return text
    starts = [it.end() for it in _BEFORE_A_TEAM.finditer(text)][-_MOST_CUTS:]
    ends = [it.start() for it in _AFTER_A_TEAM.finditer(text)][:_MOST_CUTS]
    names = (text[start:end].strip(" [],:?") for start, end in product(starts, ends) if start < end)
    found = {key: name for name in names if (key := team_key(name)) in teams}
    return found.popitem()[1] if len(found) == 1 else None


@lru_cache(maxsize=4096)
def _with_versus(text: str, teams: Teams) -> str:
    if " v " not in text:
        for sign in islice(_BETWEEN.finditer(text), _MOST_CUTS):
            before, after = text[: sign.start()].strip(), text[sign.end() :].strip()
            home = _team_in(before, teams)
            away = home and _team_in(after, teams)
            # The hyphen of "Guinea-Bissau - Ghana" has no team right after it.
            if home and away and before.endswith(home) and after.startswith(away):
                return f"{before} v {after}"
    return text.replace(" x ", " v ") if " v " not in text else text


def _without_last_dash(text: str) -> str:
    """In "Oak - Elm - Home", only the first dash stands between teams."""
    *rest, last = _DASH.split(text)
    return f"{' - '.join(rest)}|{last}" if len(rest) > 1 and _is_remark(last, "") else text


def _two_names(text: str) -> tuple[str, str] | None:
    sides = split_match(text) or re.split("[-\u2013]", text)
    if len(sides) == 2 and all(re.search(r"[^\W\d]", side) for side in sides):
        return sides[0], sides[1]
    return None


def _is_remark(words: str, heading: str) -> bool:
    """A letter alone may be a club's second team."""
    key = header_key(words)
    is_side = len(key) > 1 and any(key in side for side in SIDES)
    names_a_team = len(key) > 2 and heading.count(_OF_GOALS.sub("", words)) > 1
    said = plain(words)
    return bool(
        is_side
        or names_a_team
        or " v " in words
        or _DASH.search(words)
        or named_round(said)
        or _REMARK.search(said)
        or _NOT_THE_PICK.search(said)
        or re.fullmatch(_GOALS, said)
    )


def _side(remark: str, *teams: str) -> int | None:
    named = team_key(_OF_GOALS.sub("", remark))
    for side, team in enumerate(teams):
        if header_key(remark) in SIDES[side] or named == team_key(team):
            return side
    return None
