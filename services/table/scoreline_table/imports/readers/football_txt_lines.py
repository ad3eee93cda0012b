"""One line of openfootball's text format, in its older and newer spellings."""

import re
from dataclasses import dataclass

from scoreline_shared.sheets.dates import is_date
from scoreline_shared.sheets.values import Score
from scoreline_table.imports.readers.statuses import named_state

_NUMBER = re.compile(r"\(([0-9]{1,3})\) +")
_WORD = r"[^\W\d]{2,10}"
_DATE = (
    r"(?:[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{1,2}\.[0-9]{1,2}\.(?:[0-9]{4})?"
    rf"|(?:{_WORD}[/ ]+[0-9]{{1,2}}|[0-9]{{1,2}}[./ ]+{_WORD})(?:,? (?:18|19|20)[0-9]{{2}})?)"
)
_DAYS = [
    re.compile(rf"{day}(?= |$)")
    for day in (r"\[([^]]+)\]", rf"({_WORD}[.,]* +{_DATE})", f"({_DATE})")
]
_TIME = re.compile(r"([0-9]{1,2})[.:h]([0-9]{2})(?: (UTC[+-][0-9:]+))?(?: +\([^)]*\))?(?: +|$)")
_OFFSET = re.compile(r"\((UTC[+-][0-9:]+)\)")

_GOALS = r"[0-9]{1,3}[-:][0-9]{1,3}"
_SPACED_GOALS = re.compile(r"(?<= )(0|[1-9][0-9]?) [-x] (0|[1-9][0-9]?)(?= |$)")
_AET, _PENS = r"(?:a\.?e\.?t\.?(?:/[gs]g)?|n\.?V\.?)", r"(?:pens?\.?|i\.?E\.?)"
_PIECE = rf"{_GOALS}(?: ?{_AET}| ?{_PENS})?|\((?:{_GOALS}|{_AET}|{_PENS}|[, ])+\)"
_RESULT = rf"(?:{_PIECE})(?:,? *(?:{_PIECE}))*+"
_STATE = re.compile(r" +(awd|abd|ppd|canc|postp|awarded|abandoned|cancell?ed|postponed)\.?(?= |$)")
_TEAM = r"\S(?:[^,;|\s]| (?! )){0,60}?"
_LAYOUTS = [
    re.compile(layout)
    for layout in (
        rf"(?P<home>{_TEAM}) +vs?\.? +(?P<away>{_TEAM})(?: +(?P<result>{_RESULT}))?",
        rf"(?P<home>{_TEAM}) +(?P<result>{_RESULT}) +(?P<away>{_TEAM})(?: +(?P<more>{_RESULT}))?",
        rf"(?P<home>{_TEAM}) +(?:-|-:-) +(?P<away>{_TEAM})(?: +(?P<result>{_RESULT}))?",
    )
]


@dataclass(frozen=True)
class When:
    number: int | None
    day: str | None
    time: str | None
    rest: str


@dataclass(frozen=True)
class MatchLine:
    home: str
    away: str
    # By the JSON's names for them: ft, et and p.
    score: dict[str, Score | None]
    status: str | None
    ground: str | None
    offset: str | None


def split_when(text: str) -> When:
    """A line may start with the match's number, its day and its time."""
    number = day = clock = None
    if found := _NUMBER.match(text):
        number, text = int(found[1]), text[found.end() :]
    for found in filter(None, [pattern.match(text) for pattern in _DAYS]):
        written = re.sub(r"(?<=[^\W\d])/|/(?=[^\W\d])", " ", found[1])
        if is_date(written):
            day, text = written, text[found.end() :].lstrip()
            break
    if found := _TIME.match(text):
        clock, text = f"{found[1]}:{found[2]} {found[3] or ''}".strip(), text[found.end() :]
    return When(number, day, clock, text)


def read_match(text: str) -> MatchLine | None:
    remarks = re.findall(r"\[([^]]*)\]", text)
    text = re.sub(r" *\[[^]]*\]", "", text)
    if ground_first := re.fullmatch(r"@ *(.+?) {2,}(.+)", text):
        ground, text = ground_first.groups()
    else:
        text, _, ground = text.partition("@")
    text = _SPACED_GOALS.sub(r"\1-\2", text.strip()) if " v " not in text else text.strip()
    if state := _STATE.search(text):
        before, after = text[: state.start()], text[state.end() :]
        stands_for_score = after and not re.search(_GOALS, text)
        text = f"{before}  {'-' if stands_for_score else ''} {after}".strip()
        remarks.append(state[1])
    found = next(filter(None, (layout.fullmatch(text) for layout in _LAYOUTS)), None)
    if not found or re.search(_GOALS, found["home"] + " " + found["away"]):
        return None
    parts, offset = found.groupdict(), _OFFSET.search(ground)
    words = (re.split("[;,:]| (?:in|at|after|due|because) ", remark)[0] for remark in remarks)
    return MatchLine(
        found["home"],
        found["away"],
        _scores(f"{parts['result'] or ''} {parts.get('more') or ''}"),
        next(filter(named_state, words), None),
        _OFFSET.sub("", ground).strip() or None,
        offset and offset[1],
    )


def _scores(text: str) -> dict[str, Score | None]:
    """In "4-2 pen. 2-2 a.e.t. (1-1, 0-1)" the brackets have 90 minutes, and then half time."""
    kicks = re.search(rf"({_GOALS}) ?{_PENS}", text)
    scores = re.findall(_GOALS, text.replace(kicks[0], "") if kicks else text)
    first, second = (*map(_score, scores), None, None)[:2]
    penalties = _score(kicks[1]) if kicks else None
    if re.search(_AET, text):
        return {"ft": second, "et": first, "p": penalties}
    return {"ft": first, "p": penalties}


def _score(text: str) -> Score:
    home, away = re.split("[-:]", text)
    return int(home), int(away)
