"""Which team of a league's cup is which team of its divisions, so that one link serves both."""

from collections import Counter, defaultdict

from scoreline_shared.names import name_key
from scoreline_shared.storage.store import Store
from scoreline_table.records.leagues import leagues_in, told_apart
from scoreline_table.records.season import Outline, Season
from scoreline_table.storage.seasons import read_all, read_outline

# The id of a division, and of one of its teams.
Entrant = tuple[str, int]


def alongside(store: Store, season: Season) -> list[Season]:
    """The divisions and then the cups of its league's edition, itself among them."""
    if season.league is None:
        return [season]
    others = (each for each, _ in read_all(store)[1] if season.is_alongside(each))
    return [s for it in leagues_in(others).values() for s in it.editions[0].seasons]


def entrants(store: Store, cup: Outline) -> dict[int, Entrant]:
    """By the id of each team in the cup. Empty for a season that is not a league's cup.

    They go by name, or by the cup's other names for a team. One that could be two teams is neither.
    """
    if cup.season.tier:
        return {}
    divisions = [each for each in alongside(store, cup.season) if each.tier]
    named = [(it, team) for it in divisions for team in read_outline(store, it.id).teams.values()]
    found: dict[int, list[Entrant]] = defaultdict(list)
    uses = Counter(name_key(team.name) for _, team in named)
    for division, team in named:
        own = cup.find_team(told_apart(team.name, division))
        if uses[name_key(team.name)] == 1:
            own = own or cup.find_team(team.name)
        if own:
            found[own.id].append((division.id, team.id))
    return {own: teams[0] for own, teams in found.items() if len(teams) == 1}
