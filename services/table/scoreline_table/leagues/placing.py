"""Which season of a league each part of a file belongs to."""

import re
from collections.abc import Mapping
from dataclasses import replace

from scoreline_shared.problems import InvalidFile, InvalidInput
from scoreline_shared.sheets.headings import header_key
from scoreline_shared.team_names import team_key
from scoreline_table.imports.listing import ListedMatch, Listing
from scoreline_table.imports.readers.labels import is_cup_or_friendly
from scoreline_table.limits import MAX_SEASONS_OF_EDITION
from scoreline_table.records.leagues import short_name
from scoreline_table.records.season import Records

SKIP, CUP = "skip", "cup"

_TOP = re.compile(r"premier")
_REGION = re.compile(r"\b((north|south|east|west)\w*|central|nord|süd|sud|ost|norte|sur)\b")
_NUMBERS = ("one first i", "two second ii", "three third iii", "four fourth iv", "five fifth")


def place_parts(
    parts: Mapping[str, Listing], seasons: list[Records], given: list[str]
) -> dict[str, str]:
    """For each part: a season's id, the tier of a new division, CUP or SKIP.

    Only an edition's first file makes divisions unasked, so that a slip in a label makes none.
    """
    chosen = _read_choices(given, parts, [each.season.id for each in seasons])
    places = {} if any(each.teams for each in seasons) else _tiers(list(parts))
    for part, listing in parts.items():
        choice, named = chosen.get(part), _by_name(part, seasons)
        # A new division that has the part's name already was made by an earlier try.
        is_new = choice not in (SKIP, *(each.season.id for each in seasons))
        if found := (is_new and named) or choice or _by_teams(listing, seasons):
            places[part] = found
    if unplaced := [part for part in parts if part not in places]:
        problem = InvalidFile("league.which-division", parts=unplaced, part=unplaced[0])
        raise problem.adding(divisions={part: places.get(part) for part in parts})
    for each in seasons:
        if len(both := [part for part in parts if places[part] == each.season.id]) > 1:
            name = short_name(each.season)
            problem = InvalidFile("league.parts-clash", parts=both, part=both[-1], division=name)
            raise problem.adding(divisions=places)
    return {part: places[part] for part in parts}


def _read_choices(given: list[str], parts: Mapping[str, Listing], ids: list[str]) -> dict[str, str]:
    """One for a part that the file lacks is ignored, so a weekly command can stay the same."""
    by_key, chosen = {header_key(part): part for part in parts}, {}
    tiers = map(str, range(1, MAX_SEASONS_OF_EDITION + 1))
    allowed = {SKIP, CUP, *ids, *tiers}
    for option in given:
        part, _, where = option.rpartition("=")
        if not part or where not in allowed:
            raise InvalidInput.at("division", "league.bad-place", option=option)
        if header_key(part) in by_key:
            chosen[by_key[header_key(part)]] = where
    return chosen


def _by_name(part: str, seasons: list[Records]) -> str | None:
    for season in (each.season for each in seasons):
        made = f"{season.league} {part} {season.edition}"
        names = map(header_key, (short_name(season), season.name))
        if season.name == made or (header_key(part) and header_key(part) in names):
            return season.id
    return None


def _by_teams(listing: Listing, seasons: list[Records]) -> str | None:
    """The division that has most of the part's teams, if most of its own are in the part too."""
    names = {team_key(name) for match in listing.matches for name in match.teams}
    for each in seasons:
        shared = len(names & _team_keys(each))
        if each.season.tier and 2 * shared > max(len(names), len(each.teams)):
            return each.season.id
    return None


def _team_keys(season: Records) -> set[str]:
    return {team_key(name) for team in season.teams.values() for name in (team.name, *team.aliases)}


def _tiers(parts: list[str]) -> dict[str, str]:
    """By their numbers, or else in the file's order. North and South share a tier."""
    names = {part: part.casefold() for part in parts if not _is_cup(part)}
    numbers = {part: n for part, name in names.items() if (n := _number(name)) is not None}
    keys: Mapping[str, object] = {p: header_key(_REGION.sub("", n)) for p, n in names.items()}
    order = list(dict.fromkeys(keys.values()))
    if len(numbers) == len(names):
        keys, order = numbers, [*sorted(set(numbers.values()))]
    return {part: str(order.index(keys[part]) + 1) if part in keys else CUP for part in parts}


def _is_cup(part: str) -> bool:
    return is_cup_or_friendly(part) or "plate" in part.casefold().split()


def _number(name: str) -> int | None:
    if digits := re.search(r"(?<!\d)\d\d?(?!\d)", name):
        return int(digits[0])
    words = set(name.split())
    spelt = (n for n, spellings in enumerate(_NUMBERS, 1) if words & set(spellings.split()))
    return next(spelt, 0 if _TOP.search(name) else None)


def split_by_teams(listing: Listing, seasons: list[Records]) -> dict[str, Listing]:
    """For a file that names no divisions: each match goes where its teams play. By season id."""
    teams = {each.season.id: _team_keys(each) for each in seasons if each.season.tier}
    if not teams:
        raise InvalidFile("league.no-parts")
    matches: dict[str, list[ListedMatch]] = {}
    for match in listing.matches:
        keys = set(map(team_key, match.teams))
        homes = [season for season, its in teams.items() if keys <= its]
        homes = homes or [season for season, its in teams.items() if keys & its]
        if len(homes) != 1:
            raise InvalidFile("league.stray-match", place=match.place, match=match.title)
        matches.setdefault(homes[0], []).append(match)
    return {season: replace(listing, matches=its) for season, its in matches.items()}
