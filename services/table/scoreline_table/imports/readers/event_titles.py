"""The match in an event's title, such as "League: Oak v Elm (2-1)", judged beside the others."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from scoreline_shared.problems import InvalidFile
from scoreline_shared.sheets.rows import Row
from scoreline_shared.sheets.values import VERSUS_WORD, is_score
from scoreline_table.imports.listing import Outcome
from scoreline_table.imports.readers.labels import is_cup_or_friendly
from scoreline_table.imports.readers.sheet_endings import ending_in_cell
from scoreline_table.imports.readers.sheet_results import result_in
from scoreline_table.imports.readers.sides import named_side
from scoreline_table.imports.readers.statuses import named_state, outcome_of

_SCORE = r"(?:0|[1-9][0-9]?) ?[-:\u2013] ?(?:0|[1-9][0-9]?)"
# Surest first. With "at" and "@" the visitors come first.
_BETWEEN = (
    VERSUS_WORD,
    re.compile(rf" ({_SCORE}) (?![-\u2013(\[])"),
    re.compile(" ([-\u2013\u2014:x]) "),
    re.compile(" (@|at) "),
)
_SURE = 2
_BEFORE = re.compile(r"\[([^]]*)\] ?|\(([^)]*)\) ?|([^:|]+) ?[:|] |(.+?) [-\u2013\u00b7] ")
_AFTER = re.compile(
    rf" ?\(([^()]*)\)$| ?\[([^]]*)\]$|(?:,| [-\u2013|\u00b7@]) ([^,|\u00b7]+)(?<![])])$"
    rf"| ({_SCORE})$"
)
_PICTURES = re.compile("[\u2600-\u27bf\ufe0f\u200d\U0001f000-\U0001faff\U000e0000-\U000e007f]")
# "KO 10:30" is no score.
_TIME = re.compile(
    r"(?:[-,@] |at )?\(?(?:ko |kick.?off )?(?<![0-9])"
    r"(?:[0-9]{1,2}(?:[:.][0-9]{2})? ?[ap]m\b|[0-9]{1,2}[:.][0-5][05](?![0-9]))(?: ko| uhr)?\)?",
    re.IGNORECASE,
)
_COMPETITION = re.compile(
    r"league|liga|ligue|divisi|serie|klasse|premier|championship|round|match ?day|spieltag"
    r"|jornada|journ[ée]e|giornata|rodada|speelronde|penalties|extra time"
    r"|^(match|game|fixture|spiel|tb[acd]|j[0-9]+)$",
    re.IGNORECASE,
)
_NO_MATCH = re.compile(
    r"\b(training|practice|meeting|agm|social|party|presentation|registration|entrenamiento"
    r"|treino|entra[iî]nement|allenamento|vergadering|\w*versammlung)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Title:
    home: str
    away: str
    between: str
    # "Quiz - Clubhouse" need not be a match.
    is_sure: bool
    # What stood before and after the teams.
    remarks: tuple[str, ...] = ()
    outcome: Outcome = field(default_factory=Outcome)
    score_assumed: bool = False
    # It has a code, such as [CL], that most of the calendar's matches do not.
    is_tagged: bool = False


def read_titles(texts: list[str], *, exact: bool) -> list[Title | None]:
    """None for an event that is no match. In an `exact` title, only a result follows the teams."""
    split = [
        _split(it if exact else _TIME.sub("", _PICTURES.sub("", it[:300])), exact) for it in texts
    ]
    remarks = _Remarks([title for title in split if title], exact)
    titles = [title and _with_outcome(remarks.taken_from(title)) for title in split]
    return titles if exact else _as_a_clubs(_matches_among(titles))


def _matches_among(titles: list[Title | None]) -> list[Title | None]:
    """A title with only a dash or "at" needs a name that is known for a team's."""
    found = [title for title in titles if title]
    counts = Counter(
        name for home, away in {(it.home, it.away) for it in found} for name in (home, away)
    )
    sure = {name for it in found if it.is_sure for name in (it.home, it.away)}
    teams = sure or {name for name, count in counts.items() if count > 1}
    # One round of a league has each name once.
    is_a_round = not sure and max(counts.values(), default=0) <= max(1, len(found) / 2)

    def is_match(it: Title) -> bool:
        has_names = it.between != "at" and not (it.home[0].islower() or it.away[0].islower())
        return bool(teams & {it.home, it.away}) or (is_a_round and has_names)

    return [title if title and is_match(title) else None for title in titles]


class _Remarks:
    """Tells "(League One)" after a name from "(Reserves)" in it, by the other titles."""

    def __init__(self, titles: list[Title], exact: bool) -> None:
        self._exact = exact
        self._names_with: dict[str, set[str]] = defaultdict(set)
        for title in titles:
            for part in filter(None, (_BEFORE.match(title.home), _AFTER.search(title.away))):
                self._names_with[_remark(part)].add(part.string)
        self._on_both_sides = {it.home for it in titles} & {it.away for it in titles}
        # What ends a home side's name too, as "(W)" does, is part of a name.
        self._in_names = {_remark(it) for title in titles if (it := _AFTER.search(title.home))}

    def taken_from(self, title: Title) -> Title:
        home, away = title.home, title.away
        remarks: list[str] = []
        while (part := _BEFORE.match(home)) and home[part.end() :] and self._is_one(part):
            home, remarks = home[part.end() :], [*remarks, _remark(part)]
        while (part := _AFTER.search(away)) and part.start() and self._is_one(part):
            away, remarks = away[: part.start()], [*remarks, _remark(part)]
        return replace(title, home=home, away=away, remarks=tuple(remarks))

    def _is_one(self, part: re.Match[str]) -> bool:
        text = _remark(part)
        if is_score(text) or (len(text) > 2 and named_state(text)):
            return True
        if self._exact:
            return text.endswith((" on penalties", "after extra time"))
        if part.string in self._on_both_sides:
            return False
        if named_side(text):
            return True
        if part.re is _AFTER and text in self._in_names:
            return False
        is_usual = len(self._names_with[text]) > 1 or any(sign in part[0] for sign in "[@|:")
        return bool(is_usual or _COMPETITION.search(text) or is_cup_or_friendly(text))


def _split(text: str, exact: bool) -> Title | None:
    text = " ".join(text[:300].split())
    for rank, pattern in enumerate(_BETWEEN):
        if (found := pattern.search(text)) and (exact or not _NO_MATCH.search(text)):
            return Title(text[: found.start()], text[found.end() :], found[1], rank < _SURE)
    return None


def _remark(part: re.Match[str]) -> str:
    return part[part.lastindex or 0].strip()


def _with_outcome(title: Title) -> Title:
    score = next(filter(is_score, (title.between, *title.remarks)), "")
    state = next(filter(None, (named_state(it) for it in title.remarks if len(it) > 2)), None)
    ending = next((it for it in title.remarks if it.endswith(("penalties", "extra time"))), "")
    cell = Row(0, [f"{score} ({ending})"]).cell(0)
    try:
        told = ending_in_cell(cell, is_a_tie=True) if score and ending else None
        goals = (told.score, told.extra_time, told.penalties) if told else None
        goals = goals or (result_in(replace(cell, text=score))[1], None, None)
    except InvalidFile:
        goals = None, None, None
    outcome, assumed = outcome_of(state, *goals)
    title = replace(title, outcome=outcome, score_assumed=assumed)
    if title.between.lower() in ("@", "at"):
        remarks = tuple(it for it in title.remarks if not named_side(it))
        return replace(
            title, home=title.away, away=title.home, remarks=remarks, outcome=outcome.mirrored()
        )
    return title


def _as_a_clubs(titles: list[Title | None]) -> list[Title | None]:
    """(H) and (A) go after the names, as a sheet has them, for side_marks.py to judge."""
    found = [title for title in titles if title]
    codes = Counter(code for it in found for code in _codes(it))

    def settled(title: Title) -> Title:
        marks = "".join(f" ({it})" for it in reversed(title.remarks) if named_side(it))
        is_tagged = any(2 * codes[it] < len(found) for it in _codes(title))
        return replace(title, away=title.away + marks, is_tagged=is_tagged)

    return [title and settled(title) for title in titles]


def _codes(title: Title) -> list[str]:
    codes = (it for it in title.remarks if re.fullmatch("[A-Z]{2,4}", it))
    return [it for it in codes if not (named_state(it) or named_side(it))]
