"""Take one season from a file that holds several, or several divisions."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date
from typing import TypeVar

from scoreline_shared.problems import InvalidFile
from scoreline_shared.sheets.headings import header_key
from scoreline_table.imports.listing import ListedMatch

Item = TypeVar("Item")

_LONGEST_SEASON_DAYS = 430
_PARTS_NAMED = 50


class ManySeasons(InvalidFile):
    kind, title = "many-seasons", "The file holds several seasons"


def choose_part(
    items: list[Item], labels: Callable[[Item], tuple[str, ...]], wanted: str | None
) -> list[Item]:
    """A part is named by those of its labels, such as league and season, that tell it apart."""
    groups: dict[tuple[str, ...], list[Item]] = defaultdict(list)
    for item in items:
        groups[labels(item)].append(item)
    telling = [len(set(column)) > 1 for column in zip(*groups, strict=True)]
    if len(groups) == 1:
        [only] = groups
        telling = [header_key(label) == header_key(wanted or "") for label in only]
        if wanted is None or any(telling) or not any(only):
            return items
        telling = [True] * len(only)
    parts: dict[str, list[Item]] = defaultdict(list)
    for key, group in groups.items():
        name = " ".join(label for label, tells in zip(key, telling, strict=True) if tells and label)
        parts[name or "unnamed"] += group
    for name, group in parts.items():
        if wanted and header_key(name) == header_key(wanted):
            return group
    names = list(parts)[:_PARTS_NAMED]
    if wanted:
        raise ManySeasons("import.no-such-part", part=wanted, parts=names).adding(parts=names)
    raise ManySeasons("import.many-parts", count=len(parts), parts=names).adding(parts=names)


def choose_year(matches: list[ListedMatch], wanted: str | None) -> list[ListedMatch]:
    """For a file that labels no seasons, but whose pairs meet again after each summer's break."""
    days = [match.day for match in matches if match.day]
    if (
        len(days) < len(matches)
        or (max(days) - min(days)).days <= _LONGEST_SEASON_DAYS
        or len({(match.home, match.away) for match in matches}) == len(matches)
    ):
        return matches
    months = {day.month for day in days}
    break_month = next((month for month in (7, 6, 8, 1, 12, 2) if month not in months), None)
    if break_month is None:
        return matches

    def season_of(day: date | None) -> tuple[str]:
        assert day
        year = day.year - (day.month < break_month)
        return (f"{year}-{(year + 1) % 100:02}" if 6 <= break_month <= 8 else str(day.year),)

    return choose_part(matches, lambda match: season_of(match.day), wanted)
