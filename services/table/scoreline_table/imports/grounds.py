"""Read a row's venue, and learn each team's ground from where its home matches are."""

from collections import Counter, defaultdict
from dataclasses import replace

from scoreline_shared.messages import Fault, Message
from scoreline_table.imports.effects import Effect
from scoreline_table.imports.listing import ListedMatch, Listing
from scoreline_table.imports.teams import TeamPlan
from scoreline_table.imports.versions import last_imported
from scoreline_table.records.season import Fixture, Records
from scoreline_table.records.venues import clean_venue, pitch, placed

# What files put where they know no venue, or mean a side and not a place.
_NO_PLACE = {"", "tba", "tbc", "tbd", "na", "unknown", "home", "away", "neutral"}


def venue_in(match: ListedMatch, listing: Listing) -> str | None:
    if match.venue is None:
        return None
    is_word = any(map(str.isalnum, match.venue)) and pitch(match.venue) not in _NO_PLACE
    try:
        return clean_venue(match.venue) if is_word or (listing.is_export and match.venue) else ""
    except Fault as fault:
        problem = match.refusal(Message("import.not-a-venue", fault=fault.message))
        listing.spoil_part(match.title, problem)
        return None


def with_grounds_learned(
    effects: list[Effect], plan: TeamPlan, records: Records, listing: Listing
) -> tuple[list[Effect], TeamPlan]:
    """Only from a league, as a tournament's "home" teams travel too."""
    fixtures: dict[int, Fixture | None] = dict(records.fixtures)
    placed_anew = set()
    for each in effects:
        if known := each.after or each.before:
            fixtures[known.id] = each.after
        if each.after and each.after.venue != (each.before and each.before.venue):
            placed_anew.add(each.after.home)
    at_home: dict[int, list[Fixture]] = defaultdict(list)
    for fixture in fixtures.values():
        if fixture and not fixture.stage and fixture.home in placed_anew:
            at_home[fixture.home].append(fixture)
    grounds = {
        team: ground
        for team, its in at_home.items()
        if (ground := _usual(its)) and _may_learn(team, its, records, listing)
    }
    teams = {n: replace(plan.teams[n], ground=ground) for n, ground in grounds.items()}
    return [
        replace(each, after=placed(each.after, each.after.venue, grounds[each.after.home]))
        if each.after and each.after.home in grounds
        else each
        for each in effects
    ], replace(plan, teams=plan.teams | teams)


def _usual(fixtures: list[Fixture]) -> str | None:
    """The venue of more than half of them, in its commonest spelling."""
    usual, times = Counter(pitch(each.venue) for each in fixtures).most_common(1)[0]
    spellings = Counter(each.venue for each in fixtures if pitch(each.venue) == usual)
    return spellings.most_common(1)[0][0] if 2 * times > len(fixtures) else None


def _may_learn(team: int, at_home: list[Fixture], records: Records, listing: Listing) -> bool:
    """A ground gives way only if a file gave it, and no match is left at it."""
    all_placed = all(each.venue for each in at_home)
    if ground := records.ground_of(team):
        stored = (each for each in records.fixtures.values() if each.home == team)
        return all_placed and any(pitch(last_imported(it).venue) == pitch(ground) for it in stored)
    # In an export, a blank shows that the team has no ground.
    return all_placed or not listing.is_export
