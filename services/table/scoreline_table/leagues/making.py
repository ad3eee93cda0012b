"""New seasons of a league, and the teams that they take over."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import count

from scoreline_shared.limits import MAX_NAME_LENGTH
from scoreline_shared.names import league_id, name_key, slug_of
from scoreline_shared.problems import Duplicate, InvalidInput
from scoreline_table.leagues.models import NewDivision
from scoreline_table.records.leagues import Edition, short_name, told_apart
from scoreline_table.records.season import Outline, Season, Team
from scoreline_table.schedules.rules import carried

# Leaves room in an id for a number that tells it from another.
_ID_STEM = MAX_NAME_LENGTH - 6


def new_season(edition: Edition, name: str, tier: int | None, taken: Collection[str]) -> Season:
    """In the time zone of the edition's other seasons. `taken` are the ids in use."""
    full = f"{edition.league} {name} {edition.label}"
    stem = slug_of(f"{league_id(edition.league)} {name} {edition.label}")[:_ID_STEM]
    ids = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    return Season(
        id=next(each for each in ids if each not in taken),
        name=full if len(full) <= MAX_NAME_LENGTH else name[:MAX_NAME_LENGTH],
        timezone=next((each.timezone for each in edition.seasons if each.timezone), None),
        league=edition.league,
        edition=edition.label,
        tier=tier,
    )


def brought_together(teams: list[Team], first_id: int = 1) -> list[Team]:
    """Numbered afresh, and without any alias that would now mean two of them."""
    uses = Counter(name_key(name) for team in teams for name in (team.name, *team.aliases))
    return [
        replace(team, id=n, aliases=tuple(a for a in team.aliases if uses[name_key(a)] == 1))
        for n, team in enumerate(teams, first_id)
    ]


def added(
    edition: Edition, divisions: list[Outline], wanted: NewDivision, taken: Collection[str]
) -> tuple[Season, list[Team]]:
    """A cup, or a further division with the rules of the lowest."""
    if any(name_key(short_name(each)) == name_key(wanted.name) for each in edition.seasons):
        raise Duplicate.at("name", "league.name-taken", name=wanted.name)
    season = new_season(edition, wanted.name, wanted.tier, taken)
    if wanted.tier is None:
        return season, brought_together(_entrants(divisions, wanted.teams))
    if divisions:
        lowest = divisions[-1].season
        rules = lowest.rules.model_copy(update={"zones": ()})
        season = replace(season, rules=rules, rules_chosen=lowest.rules_chosen)
    return season, brought_together([Team(0, name) for name in wanted.teams or ()])


def _entrants(divisions: list[Outline], names: Iterable[str] | None) -> list[Team]:
    """Two teams of one name are told apart by their divisions. An unknown name is a guest."""
    playing = [(it, team) for it in divisions for team in it.teams.values() if not team.withdrawn]
    uses = Counter(name_key(team.name) for _, team in playing)
    teams = {}
    for division, team in playing:
        is_shared = uses[name_key(team.name)] > 1
        name = told_apart(team.name, division.season) if is_shared else team.name
        teams[name_key(name)] = replace(carried(team, division), name=name)
    if names is None:
        return list(teams.values())
    for name in names:
        if uses[name_key(name)] > 1:
            raise InvalidInput.at("teams", "league.two-entrants", team=name)
    return [teams.get(name_key(name), Team(0, name)) for name in names]
