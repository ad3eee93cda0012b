"""Scores, goals, rounds and pairs of teams, as people write them in a cell."""

import re
import unicodedata

from scoreline_shared.limits import MAX_GOALS, MAX_ROUND
from scoreline_shared.sheets.rows import Cell, Row

Score = tuple[int, int]

_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))
_NOTHING = frozenset(
    {"", "-", "--", "---", "-:-", ":", "?", "?-?"}
    | {"v", "v.", "vs", "vs.", "tba", "tbc", "tbd", "n/a", "na"}
)

# No leading zeros: 02-01 and 2:01 are what a spreadsheet makes of 2-1 and 2:1.
_SCORE = re.compile(r"(0|[1-9][0-9]{0,3}) ?[-:x] ?(0|[1-9][0-9]{0,3})")
_DATE_OR_TIME = re.compile(
    r"""[0-9]{1,4}([-/.:][0-9]{1,4}){1,2}\.?([ t][0-9:.]+)?(\ ?[ap]m)?  # 02/01/2025, 2:01 AM
      | [0-9]{1,2}[-/.\ ]+[^\W\d]{3,9}\.?([-/\ ][0-9]{2,4})?            # 2-Jan
      | (jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])\w*[-/.\ ]+[0-9]{1,4}
      | [34][0-9]{4} | 0\.[0-9]{4,}                  # the number that it keeps for either
    """,
    re.VERBOSE,
)
_WHOLE = re.compile(r"[0-9]{1,9}([.,]0+)?|[0-9](\.[0-9]{1,15})?e\+?0?[0-3]")
_ROUND_WORD = (
    r"round|match ?day|match ?week|game ?week|week|spieltag|jornada|giornata|journ[ée]e|rodada"
    r"|speelronde|speeldag|runde|rond[ae]|turno"
)
_ROUND = re.compile(
    rf"\b(?:{_ROUND_WORD}|gw|md|mw|wk|rd|r)[ .#-]*([0-9]{{1,9}})\b"
    rf"|\b([0-9]{{1,9}})(?:[.^ao°e]|st|nd|rd|th|[èe]?[rm]e)? ?(?:{_ROUND_WORD})"
)
# These mean a round only as a whole cell: "J3" is in the name of a league too.
_SHORT_WORD = (
    r"j|jor|jorn|journ|giorn|gior|rod|sp|spt|sptg|sr|fecha|sem|semana|semaine|settimana|tour|day"
)
_ORDINAL = r"(?:\.?[ao°]|[.^e]|st|nd|rd|th|er|[èe]?[rm]e|ste|de)"
_ROUND_ALONE = re.compile(
    rf"(?:{_SHORT_WORD})[ .#-]*([0-9]{{1,9}})|([0-9]{{1,9}}){_ORDINAL}? ?(?:{_SHORT_WORD})\.?"
)
# And these only in a column of rounds.
_ROUND_IN_COLUMN = re.compile(
    rf"(?:[gsw]|st)[ .#-]*([0-9]{{1,9}})|([0-9]{{1,9}}){_ORDINAL}? ?(?:(?:[gr]|st)\.?)?"
)
# As a calendar or a form words it, in any of the languages. The group is the word.
VERSUS_WORD = re.compile(r" (vs?\.?|versus|gegen|tegen|contr[aeo]) ", re.IGNORECASE)
_VERSUS = (re.compile(r" (?:vs?\.?|versus) ", re.IGNORECASE), re.compile(" [-\u2013\u2014x] "))


def plain(text: str) -> str:
    """Lower case, with ordinary digits, dashes and spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_DASHES).lower().split())


def is_blank(text: str) -> bool:
    """Empty, or holding what people put where a score is yet to come."""
    return plain(text).replace(" ", "") in _NOTHING


def is_score(text: str) -> bool:
    return _SCORE.fullmatch(plain(text)) is not None


def is_date_or_time(text: str) -> bool:
    return not is_score(text) and _DATE_OR_TIME.fullmatch(plain(text)) is not None


def whole_number(text: str) -> int | None:
    text = plain(text)
    if not _WHOLE.fullmatch(text):
        return None
    number = round(float(text.replace(",", ".")), 9)
    return int(number) if number.is_integer() else None


def read_score(cell: Cell) -> Score | None:
    if is_blank(cell.text):
        return None
    if found := _SCORE.fullmatch(plain(cell.text)):
        return _within_limit(int(found[1]), cell), _within_limit(int(found[2]), cell)
    if is_date_or_time(cell.text):
        raise cell.refusal("cell.score-became-date")
    raise cell.refusal("cell.not-a-score")


def read_goals(home: Cell, away: Cell) -> Score | None:
    """A score in two cells."""
    if is_blank(home.text) and is_blank(away.text):
        return None
    return _goals(home), _goals(away)


def _goals(cell: Cell) -> int:
    if not cell.text:
        raise cell.refusal("cell.half-a-score")
    goals = whole_number(cell.text)
    if goals is None:
        raise cell.refusal("cell.not-goals")
    return _within_limit(goals, cell)


def _within_limit(goals: int, cell: Cell) -> int:
    if goals > MAX_GOALS:
        raise cell.refusal("cell.too-many-goals", limit=MAX_GOALS)
    return goals


def named_round(text: str) -> int | None:
    """The number in "Matchday 3", "3. Spieltag" or "J3"."""
    found = _ROUND.search(plain(text)) or _ROUND_ALONE.fullmatch(plain(text))
    return int(found[1] or found[2]) if found else None


def read_round(cell: Cell) -> int | None:
    if is_blank(cell.text):
        return None
    number = whole_number(cell.text)
    if number is None:
        found = _ROUND_IN_COLUMN.fullmatch(plain(cell.text))
        number = int(found[1] or found[2]) if found else named_round(cell.text)
    if number is None or not 1 <= number <= MAX_ROUND:
        raise cell.refusal("cell.not-a-round", limit=MAX_ROUND)
    return number


def round_heading(row: Row) -> int | None:
    """The round that a row such as "Week 3" announces for the rows below it."""
    filled = row.filled()
    number = named_round(filled[0]) if len(filled) == 1 and not split_match(filled[0]) else None
    return number if number and number <= MAX_ROUND else None


def split_match(text: str) -> tuple[str, str] | None:
    """The teams of "Arsenal v Stoke"."""
    for versus in _VERSUS:
        sides = versus.split(" ".join(text.split()))
        if len(sides) == 2:
            return sides[0], sides[1]
    return None
