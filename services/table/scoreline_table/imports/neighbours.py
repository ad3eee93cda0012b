"""Link a season to the same competition's year before and year after.

It is done once, by the first import that names the competition, and only where no person has
chosen and just one season can be meant.
"""

from dataclasses import dataclass, field, replace

from scoreline_shared.messages import Message
from scoreline_shared.storage.store import Store
from scoreline_table.access import Author
from scoreline_table.imports.leagues import League
from scoreline_table.records.season import Season
from scoreline_table.storage.previous import may_follow
from scoreline_table.storage.seasons import read_all


@dataclass
class Neighbours:
    # With its competition, and any link to the year before.
    season: Season
    # Those that are to have it as their previous season.
    later: list[Season] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)


def neighbours_of(
    store: Store, season: Season, league: League | None, year: int | None, author: Author
) -> Neighbours:
    if season.competition or league is None or year is None:
        return Neighbours(season)
    found = Neighbours(replace(season, competition=league.title(year)))
    others = [each for each, _ in read_all(store)[1] if each.uid != season.uid]
    # A season from release 0.1.0 has only the name that its import gave it.
    earlier, same, later = (
        [each for each in others if (each.competition or each.name) == league.title(year + step)]
        for step in (-1, 0, 1)
    )
    if len(earlier) == 1 and may_follow(store, season, earlier[0]):
        found.season = replace(found.season, previous=earlier[0].link)
        found.notes.append(Message("note.follows", season=earlier[0].name))
    elif len(earlier) > 1 and season.awaits_previous:
        found.notes.append(Message("note.follows-which", seasons=[each.id for each in earlier]))
    # A secretary may change no other season.
    if author.role == "operator" and not same:
        found.later = [each for each in later if may_follow(store, each, found.season)]
        found.notes += [Message("note.precedes", season=each.name) for each in found.later]
    return found
