"""openfootball's text format. Its lines become the matches that its JSON would have."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date

from scoreline_shared.messages import Message
from scoreline_shared.problems import LimitExceeded
from scoreline_shared.sheets.dates import parse_when, without_year
from scoreline_shared.sheets.day_names import weekdays_in
from scoreline_shared.sheets.listed import Skipped
from scoreline_shared.sheets.rows import Cell, Row
from scoreline_shared.sheets.values import named_round, plain
from scoreline_table.imports.listing import Listing
from scoreline_table.imports.readers.feed import JsonObject
from scoreline_table.imports.readers.football_txt_lines import MatchLine, read_match, split_when
from scoreline_table.imports.readers.labels import read_label
from scoreline_table.imports.readers.openfootball import read_openfootball
from scoreline_table.imports.readers.parts import choose_part
from scoreline_table.imports.readers.years import Years
from scoreline_table.limits import MAX_FILE_ROWS

_LONGEST_LINE = 300
_BULLETS = "\u00bb\u25aa\u2022"
_MARKS = re.compile(
    rf"^ *(= ?\w[^,;\t\n]*$|[{_BULLETS}] ?\w|\[\w+[.,]* \w+[^]\n]{{1,12}}\]"
    r"|(Matchday|Round) [0-9]+ *$|(\([0-9]+\) +)?\w{3} \w{3}/[0-9])",
    re.MULTILINE,
)
_SEASON = re.compile(r"\b((?:18|19|20)[0-9]{2})([/-][0-9]{2,4})?\b")
# Scorers, line-ups, cards and the like, and the lists of a group's teams.
_DETAIL = re.compile(r"[(\[]|[^\W\d][^:@\[(]{0,40}(?<![0-9]):(\s|$)|[^@\[]*[0-9]'|.*\|")
_ROUND = re.compile(r"\b(round|runde|regular season)\b", re.IGNORECASE)
_JULY, _SEPTEMBER = 7, 9


def is_football_txt(text: str) -> bool:
    return _MARKS.search(text[:5000].replace("\r", "\n")) is not None


@dataclass
class _Reading:
    """What the lines so far say of the next match."""

    title: str = ""
    stage: str = ""
    round: str = ""
    group: str | None = None
    day: Cell | None = None
    time: str | None = None
    ground: str | None = None
    # A list of names may run on over several lines.
    in_details: bool = False
    matches: list[tuple[str, Cell | None, JsonObject]] = field(default_factory=list)
    unread: list[Skipped] = field(default_factory=list)

    def take(self, number: int, line: str) -> None:
        text = re.sub(r"(^|\s)#.*", "", line).strip()
        runs_on = self.in_details
        self.in_details = runs_on and text.endswith((",", ";", "-"))
        if runs_on or not any(map(str.isalnum, text)):
            return
        if text.startswith("=="):
            self.stage, self.round = text.strip("= "), ""
        elif text.startswith("="):
            self.title, self.stage, self.round, self.group = text.strip("= "), "", "", None
        elif text[0] in _BULLETS:
            self._heading(text.lstrip(_BULLETS + " "))
        else:
            self._dated_line(number, text)

    def _dated_line(self, number: int, text: str) -> None:
        when = split_when(text)
        if when.day:
            self.day, self.time, self.ground = Cell(when.day, Row(number, []), None), None, None
        self.time = when.time or self.time
        if not when.rest or (when.rest[0] == "@" and not read_match(when.rest)):
            self.ground = when.rest[1:].strip() or None
        elif _DETAIL.match(when.rest.removesuffix(":")) and not when.time:
            self.in_details = text.endswith((",", ";", "-"))
        elif _is_heading(when.rest):
            self._heading(when.rest)
        elif match := read_match(when.rest):
            self._add(number, match, when.number)
        else:
            self.unread.append(Skipped(number, text[:200], "skipped.not-a-match"))

    def _heading(self, text: str) -> None:
        """With a bar it only announces a round's dates."""
        if "|" in text:
            return
        text = re.split(r" +/ +| {2,}|//", text)[0]
        text = re.sub("(?i)^regular season\\W+(?=[0-9])", "Matchday ", text.removesuffix(":"))
        label = read_label(text)
        if label.group and not label.matchday:
            self.group = label.group
        else:
            self.round, self.group = text, None if label.is_ties else label.group or self.group
        self.day = self.time = None

    def _add(self, line: int, match: MatchLine, number: int | None) -> None:
        clock = None if self.time == "00:00" else self.time
        if clock and match.offset and "UTC" not in clock:
            clock += f" {match.offset}"
        fields = JsonObject(
            team1=match.home,
            team2=match.away,
            score=match.score,
            status=match.status,
            stage=self.stage or (f"Group {self.group}" if self.group else None),
            round=self.round or None,
            group=self.group,
            num=number,
            time=clock,
            ground=match.ground or self.ground,
        )
        fields.line = line
        self.matches.append((self.title, self.day, fields))


def _is_heading(text: str) -> bool:
    names = re.split(r" +/ +", text)[0]
    is_label = named_round(names) or read_label(names).kind != "league" or _ROUND.search(names)
    is_match = re.search(r" vs?\.? |[0-9] ?[-:] ?[0-9]| {2,}| - (?![0-9]+$|.*[lL]eg)", names)
    return bool(is_label) and not is_match


def read_football_txt(text: str, part: str | None, years: Years) -> Listing | None:
    """None if no line is a match."""
    reading, lines = _Reading(), text.splitlines()
    if len(lines) > MAX_FILE_ROWS:
        raise LimitExceeded("import.max-rows", limit=MAX_FILE_ROWS)
    for number, line in enumerate(lines, 1):
        reading.take(number, line[:_LONGEST_LINE].replace("\t", "  ").replace("\xa0", " "))
    if not reading.matches:
        return None
    chosen = choose_part(reading.matches, lambda each: each[:1], part)
    title = chosen[0][0]
    notes: list[Message] = []
    days = [day for _, day, _ in chosen if day]
    cells = [_in_titles_year(day, title, days[0]) for day in days]
    dated = iter(years.given_to(cells, "day-first", notes) or cells)
    for _, day, fields in chosen:
        fields["date"] = day and _iso(next(dated))
    listing = read_openfootball(title, [fields for *_, fields in chosen])
    listing.skipped += reading.unread
    listing.notes += notes
    return listing


def _in_titles_year(cell: Cell, title: str, opening: Cell) -> Cell:
    """The title has the season. Its opening day, or a weekday, tells which summer is meant."""
    season, bare = _SEASON.search(title), without_year(cell.text, "day-first")
    if not (season and bare):
        return cell
    day, first = bare[0], int(season[1])
    start = without_year(opening.text.removesuffix(season[1]).strip(" ,"), "day-first")
    month = start[0].month if start else _JULY
    turn = month if _JULY <= month < _SEPTEMBER else _SEPTEMBER
    likeliest = first + bool(season[2] and day.month < turn)
    weekdays = weekdays_in(plain(cell.text))
    for year in (likeliest, first + 1, first):
        with suppress(ValueError):
            whole = date(year, day.month, day.day)
            if not weekdays or whole.weekday() in weekdays:
                return Cell(str(whole), cell.row, None)
    # The weekday is a slip.
    return Cell(f"{likeliest}-{day:%m-%d}", cell.row, None)


def _iso(cell: Cell) -> str:
    try:
        return str(parse_when(cell.text)[0])
    except ValueError:
        raise cell.refusal("cell.not-a-date") from None
