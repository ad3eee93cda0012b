"""A league has no record of its own: it is the seasons that name it, year by year."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from scoreline_shared.limits import MAX_NAME_LENGTH
from scoreline_shared.names import league_id, name_key
from scoreline_table.records.season import Season

_YEARS = re.compile(r"\b((?:18|19|20|21)\d\d)(?:([-/\N{EN DASH}])(\d\d|\d{4}))?\b")


@dataclass(frozen=True)
class Edition:
    """One year of a league. Its divisions come first, from the top, and then its cups."""

    league: str
    label: str
    seasons: tuple[Season, ...]

    @property
    def divisions(self) -> list[Season]:
        return [season for season in self.seasons if season.tier]

    @property
    def core(self) -> list[Season]:
        """Whoever manages all of these is the secretary of the edition."""
        return self.divisions or list(self.seasons)

    def follows(self, other: "Edition") -> bool:
        links = [season.link for season in other.seasons]
        return any(season.previous in links for season in self.seasons)


@dataclass(frozen=True)
class League:
    id: str
    # The oldest first.
    editions: tuple[Edition, ...]

    @property
    def name(self) -> str:
        return self.editions[-1].league

    def edition(self, label: str) -> Edition | None:
        """2026-27 is 2026/27."""
        return next((each for each in self.editions if _key(each.label) == _key(label)), None)


def leagues_in(seasons: Iterable[Season]) -> dict[str, League]:
    """By id."""
    found: dict[str, dict[str, list[Season]]] = defaultdict(lambda: defaultdict(list))
    for season in sorted(seasons, key=lambda it: (it.tier is None, it.tier, it.name, it.id)):
        if season.league:
            found[league_id(season.league)][season.edition or ""].append(season)
    return {
        id_: League(
            id_,
            _in_order(
                [Edition(its[0].league or id_, label, (*its,)) for label, its in years.items()]
            ),
        )
        for id_, years in sorted(found.items())
    }


def _in_order(editions: list[Edition]) -> tuple[Edition, ...]:
    """By the year in the label, but never before one that it was rolled over from."""
    left, ordered = sorted(editions, key=lambda it: (_first_year(it.label), it.label)), []
    while left:
        free = (it for it in left if not any(it.follows(o) for o in left if o is not it))
        ordered.append(next(free, left[0]))
        left.remove(ordered[-1])
    return tuple(ordered)


def _first_year(label: str) -> str:
    return years[1] if (years := _YEARS.search(label)) else ""


def _key(label: str) -> str:
    return _YEARS.sub(lambda it: it[1] + (it[3] or "")[-2:], name_key(label))


def short_name(season: Season) -> str:
    """Such as "Division 1": the name without the league's and the year."""
    name = season.name.removeprefix(f"{season.league} ").removesuffix(f" {season.edition}")
    return " ".join(_YEARS.sub("", name).split()).strip(" ,:-()") or season.name


def told_apart(team: str, division: Season) -> str:
    """A team's name in a cup, if another division has a team of that name."""
    suffix = f" ({short_name(division)[:40]})"
    return team[: MAX_NAME_LENGTH - len(suffix)] + suffix


def next_label(label: str) -> str | None:
    """2027/28 after 2026/27. None for a label without a year."""

    def later(years: re.Match[str]) -> str:
        end = years[3] and years[2] + f"{int(years[3]) + 1:02}"[-len(years[3]) :]
        return f"{int(years[1]) + 1}{end or ''}"

    return _YEARS.sub(later, label) if _YEARS.search(label) else None


def label_of_years(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}/{last % 100:02}"
