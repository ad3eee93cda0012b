"""What the JSON formats have in common: objects that know their line, and checked matches."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, time
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError

from scoreline_shared.fields import Name
from scoreline_shared.limits import MAX_ROUND
from scoreline_shared.messages import Message
from scoreline_shared.problems import InvalidFile, LimitExceeded
from scoreline_shared.sheets.dates import parse_clock, parse_when
from scoreline_shared.sheets.limits import MAX_JSON_VALUES
from scoreline_shared.sheets.rows import refusal_on
from scoreline_shared.sheets.values import Score
from scoreline_shared.web.inputs import invalid_input
from scoreline_table.imports.listing import ListedMatch, Listing
from scoreline_table.imports.readers.statuses import named_state, outcome_of
from scoreline_table.teams.models import Code

Model = TypeVar("Model", bound=BaseModel)
Item = TypeVar("Item")
Made = TypeVar("Made")

_SIDES = (("team1", "homeTeam"), ("team2", "awayTeam"))
_NAME, _CODE = TypeAdapter[str](Name), TypeAdapter[str](Code)
_STRING_OR_BRACE = re.compile(r'"(?:[^"\\]++|\\.)*+"|[{}]')


class JsonObject(dict[str, Any]):
    __slots__ = ("line",)
    line: int


def check_values(data: bytes) -> None:
    """Every value but the first of an object or an array comes after a comma."""
    if sum(map(data.count, (b"{", b"[", b","))) > MAX_JSON_VALUES:
        raise LimitExceeded("file.too-many-values", limit=MAX_JSON_VALUES)


def parse_json(text: str) -> Any:
    lines = _opening_lines(text)

    def located(fields: list[tuple[str, Any]]) -> JsonObject:
        found = JsonObject(fields)
        found.line = next(lines)
        return found

    try:
        return json.loads(text, object_pairs_hook=located)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at")
        problem = InvalidFile("json.broken", line=error.lineno, column=error.colno, cause=cause)
        raise problem.adding(line=error.lineno) from None
    except (RecursionError, ValueError):
        raise InvalidFile("json.too-deep") from None


def _opening_lines(text: str) -> Iterator[int]:
    """The line on which each object opens, in the order in which they close."""
    line, position, open_objects = 1, 0, []
    for token in _STRING_OR_BRACE.finditer(text):
        if token[0] == "{":
            line += text.count("\n", position, token.start())
            position = token.start()
            open_objects.append(line)
        elif token[0] == "}":
            yield open_objects.pop()


@dataclass(frozen=True)
class FeedMatch:
    """One match of a feed. Feeds often come on a single line, so it has a number too."""

    number: int
    fields: Any

    @property
    def line(self) -> int:
        return self.fields.line if isinstance(self.fields, JsonObject) else 1

    @property
    def place(self) -> Message:
        return Message("place.match-of-feed", line=self.line, number=self.number)

    def refusal(self, said: str | Message, /, **values: Any) -> InvalidFile:
        return refusal_on(self.place, Message.of(said, **values), line=self.line)

    def read(self, model: type[Model]) -> Model:
        try:
            return model.model_validate(self.fields)
        except ValidationError as error:
            raise self.refusal(invalid_input(error).message) from None

    @property
    def title(self) -> str:
        """Whatever can be made out of its teams, for a match that cannot be read."""
        fields = self.fields if isinstance(self.fields, dict) else {}
        sides = (fields.get(a, fields.get(b)) for a, b in _SIDES)
        names = (it.get("name", it.get("teamName")) if isinstance(it, dict) else it for it in sides)
        return " v ".join(name[:100] if isinstance(name, str) else "?" for name in names)

    def listed(
        self,
        teams: tuple[str | None, str | None],
        round_number: int | None,
        when: tuple[str | None, str | None],
        status: str | None,
        score: Score | None,
        extra_time: Score | None,
        penalties: Score | None,
    ) -> ListedMatch:
        state = named_state(status) if status else None
        if status and state is None:
            raise self.refusal("json.unknown-status", status=status)
        if round_number is not None and not 1 <= round_number <= MAX_ROUND:
            raise self.refusal("json.bad-round", round=round_number, limit=MAX_ROUND)
        outcome, assumed = outcome_of(state, score, extra_time, penalties)
        sides, (day, clock) = (teams[0] or "", teams[1] or ""), self._when(*when)
        return ListedMatch(
            self.line, self.place, *sides, round_number, outcome, day, clock, score_assumed=assumed
        )

    def _when(self, day_text: str | None, time_text: str | None) -> tuple[date | None, time | None]:
        if not day_text:
            return None, None
        try:
            if not re.match("[0-9]{4}-", day_text):
                raise ValueError(day_text)
            day, clock = parse_when(day_text)
            return day, parse_clock(time_text) if time_text else clock
        except ValueError:
            given = f"{day_text} {time_text or ''}".strip()
            raise self.refusal("json.bad-date", text=given) from None


def readable(
    matches: list[Any], model: type[Model], listing: Listing
) -> list[tuple[FeedMatch, Model]]:
    sources = [(FeedMatch(number, fields), model) for number, fields in enumerate(matches, 1)]
    return _all_that_can(sources, lambda source, _: (source, source.read(model)), listing)


def each_match(
    read: list[tuple[FeedMatch, Model]],
    listed: Callable[[FeedMatch, Model], ListedMatch],
    listing: Listing,
) -> None:
    listing.matches = _all_that_can(read, listed, listing)
    sides = (source.fields.get(key) for source, _ in read for keys in _SIDES for key in keys)
    teams = {str(it.get("name", it.get("teamName"))): it for it in sides if isinstance(it, dict)}
    for given, team in teams.items():
        if name := _if_valid(_NAME, given):
            code = _if_valid(_CODE, team.get("tla", team.get("code")))
            listing.looks[name] = _if_valid(_NAME, team.get("shortName")), code


def _if_valid(kind: TypeAdapter[str], value: object) -> str | None:
    """A match is not lost for the sake of its teams' looks."""
    try:
        return kind.validate_python(value)
    except ValidationError:
        return None


def _all_that_can(
    items: list[tuple[FeedMatch, Item]], step: Callable[[FeedMatch, Item], Made], listing: Listing
) -> list[Made]:
    """A bad match spoils only itself. If all are bad, so is the file."""
    made, first = [], None
    for source, item in items:
        try:
            made.append(step(source, item))
        except InvalidFile as problem:
            first = first or problem
            listing.spoil(source.line, source.title, problem)
    if first and not made:
        raise first
    return made
