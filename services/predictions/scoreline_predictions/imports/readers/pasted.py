"""One predictor's picks as pasted text: "Arsenal 2-1 Spurs", a line each."""

import re
import unicodedata

from scoreline_predictions.imports.limits import MAX_PASTED_LINES
from scoreline_predictions.imports.listing import ListedPick, Listing
from scoreline_predictions.imports.readers.rows import announced_round
from scoreline_shared.problems import LimitExceeded
from scoreline_shared.sheets.listed import NamedMatch, Skipped
from scoreline_shared.sheets.rows import Cell, Row
from scoreline_shared.sheets.values import read_score

_LONGEST_LINE = 300
_LINE_END = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")

# A bullet, a list's number (but not that of 1. FC Köln) or a kickoff time.
_LEAD_IN = re.compile(r"^(?:[-*\u2022\u2013>] |[0-9]{1,2}[.)] (?!FC|FSV)|[012]?[0-9]:[0-5][0-9] )+")
_DASH = r" ?[-:\u2010-\u2014\u2212] ?"
_HOME, _AWAY = r"(?P<home>.*?[^\W\d].*?)", r"(?P<away>.*[^\W\d].*?)"
_FOR, _AGAINST = r"(?P<for>[0-9]+)", r"(?P<against>[0-9]+)"
_VERSUS = r" (?:vs?\.?|[-\u2013]) "
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{_HOME} {_FOR}(?:{_DASH}| vs? ){_AGAINST} {_AWAY}",
        rf"{_HOME}{_VERSUS}{_AWAY}(?:[:,]| [-\u2013])? \(?{_FOR}{_DASH}{_AGAINST}\)?\.?",
        r"(?P<home>[^0-9]+) (?P<for>[0-9]),? (?P<away>[^0-9]+) (?P<against>[0-9])",
    )
]
_A_SCORE = re.compile(rf"(?<![0-9])[0-9]{{1,2}}{_DASH}[0-9](?![0-9])")
_A_DIGIT_ALONE = re.compile(r"(?<![0-9])[0-9](?![0-9a-z])")
_A_MONTH = re.compile(
    r"\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|\w+day\b)", re.IGNORECASE
)


def is_pasted(text: str) -> bool:
    return any(_parts(_tidy(line)) for line in text[:10_000].splitlines())


def read_pasted(text: str, listing: Listing, predictor: str) -> None:
    lines = _LINE_END.split(text.rstrip(), maxsplit=MAX_PASTED_LINES)
    if len(lines) > MAX_PASTED_LINES:
        raise LimitExceeded("picks-file.too-many-lines", limit=MAX_PASTED_LINES)
    listing.format, heading = "text", None
    for number, line in enumerate(map(_tidy, lines), 1):
        row = Row(number, [line])
        if parts := _parts(line):
            home = Cell(parts["home"], row, None).name("role.home-team")
            away = Cell(parts["away"], row, None).name("role.away-team")
            score = read_score(Cell(f"{int(parts['for'])}-{int(parts['against'])}", row, None))
            assert score
            match = NamedMatch(number, row.place, home, away, listing.given.round or heading)
            listing.matches.append(match)
            listing.picks.append(ListedPick(match, predictor, listing.given.kind, score))
        elif _A_SCORE.search(line) is None and (announced := announced_round(listing, row)):
            heading = announced
        elif _A_SCORE.search(line) or (_A_DIGIT_ALONE.search(line) and not _A_MONTH.search(line)):
            raise row.refusal("picks-file.not-one-pick", text=line)
        elif line:
            listing.skipped.append(Skipped.row(row, "picks-skipped.empty-line"))


def _tidy(line: str) -> str:
    return _LEAD_IN.sub("", " ".join(unicodedata.normalize("NFKC", line).split()))


def _parts(line: str) -> re.Match[str] | None:
    if len(line) > _LONGEST_LINE or len(_A_SCORE.findall(line)) > 1:
        return None
    return next(filter(None, (form.fullmatch(line) for form in _FORMS)), None)
