"""A club's own list or calendar may name the club first, and mark each match (H) or (A)."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from scoreline_shared.messages import Message
from scoreline_shared.names import name_key
from scoreline_shared.sheets.notes import listed
from scoreline_shared.team_names import UnknownTeams, team_key
from scoreline_table.imports.listing import ListedMatch, Listing
from scoreline_table.imports.models import ImportOptions
from scoreline_table.imports.readers.sides import named_side
from scoreline_table.records.season import Records

_MARKED = re.compile(r"(.*\S) ?[(\[](\w+)[)\]]")


def without_side_marks(listing: Listing, records: Records, options: ImportOptions) -> Listing:
    """With each match's home team first, and no mark left in a name."""
    if not listing.is_kept_by_hand:
        return listing
    marks = _marks(listing.matches, records, options)
    matches = [_unmarked(match, marks) for match in listing.matches]
    marked = [(was, it) for was, it in zip(listing.matches, matches, strict=True) if it.side]
    # A mark on the first name of every match is about that name. Any other is about the club.
    club_is_first = all(was.home in marks for was, _ in marked) or _club_is_first(matches)
    turned = {
        it: it.turned()
        for _, it in marked
        if club_is_first is not None and it.side == ("away" if club_is_first else "home")
    }
    told = [Message("note.at-line", match=it.title, line=it.line) for it in turned.values()]
    notes = [*listing.notes, *listed("note.turned", told)]
    return replace(listing, matches=[turned.get(it, it) for it in matches], notes=notes)


def _marks(
    matches: list[ListedMatch], records: Records, options: ImportOptions
) -> dict[str, re.Match[str]]:
    """The names that end in a mark. "Oak (A)" may as well be a club's A team."""
    names = dict.fromkeys(name for match in matches for name in match.teams)
    ends = {name: found for name in names if (found := _MARKED.fullmatch(name))}
    taken = {name_key(team.name) for team in records.teams.values()}
    taken |= {name_key(found[1]) for found in ends.values()}
    lettered = {it[1] for it in ends.values() if len(it[2]) == 1 and not named_side(it[2])}
    marks = {
        name: found
        for name, found in ends.items()
        if named_side(found[2]) and name_key(name) not in taken
        if len(found[2]) > 1 or found[1] not in lettered
    }
    # No match has two home teams or two away teams, so there the first letter is in a name.
    both = (m for m in matches if m.home in marks and m.away in marks)
    named = {m.home for m in both if marks[m.home][2] == marks[m.away][2] != "N"}
    if named and len({found[2] for found in marks.values()}) == 1:
        return {}
    marks = {name: found for name, found in marks.items() if name not in named}
    if any(found[2].upper() not in ("A", "N") for found in marks.values()):
        return marks
    aliases = {team_key(it): team.name for team in records.teams.values() for it in team.aliases}
    aliases |= {team_key(it.partition("=")[0]): it.partition("=")[2] for it in options.alias}
    answered = {name: ours for name in marks if (ours := aliases.get(team_key(name)))}
    if not (answered or options.add_teams or lettered):
        _ask_of_a_clubs_list(matches, marks, names.keys())
    return {n: marks[n] for n, ours in answered.items() if team_key(ours) == team_key(marks[n][1])}


def _ask_of_a_clubs_list(
    matches: list[ListedMatch], marks: dict[str, re.Match[str]], names: Collection[str]
) -> None:
    """Where there is no (H). A team is on both sides in time, but a mark keeps to one."""
    bare = {name: marks[name][1] if name in marks else name for name in names}
    counts = Counter(bare[name] for match in matches for name in match.teams)
    on_both_sides = {it.home for it in matches} & {it.away for it in matches}
    if marks and len(matches) in counts.values() and on_both_sides.isdisjoint(marks):
        cause = Message("import.mark-or-name", names=list(marks))
        raise UnknownTeams.proposing({name: bare[name] for name in marks}, counts, cause)


def _unmarked(match: ListedMatch, marks: dict[str, re.Match[str]]) -> ListedMatch:
    first, second = marks.get(match.home), marks.get(match.away)
    if not (mark := first or second):
        return match
    home, away = first[1] if first else match.home, second[1] if second else match.away
    return replace(match, home=home, away=away, side=named_side(mark[2]))


def _club_is_first(matches: list[ListedMatch]) -> bool | None:
    """None if the club changes places with its opponents, so that the home team is first."""
    at_home, away = ([it for it in matches if it.side == side] for side in ("home", "away"))
    firsts, seconds = {it.home for it in at_home}, {it.away for it in at_home}
    stays = sum((it.home in firsts) + (it.away in seconds) for it in away)
    changes = sum((it.home in seconds) + (it.away in firsts) for it in away)
    if changes > stays:
        return None
    return len(firsts | {it.home for it in away}) < 2 * len(seconds | {it.away for it in away})
