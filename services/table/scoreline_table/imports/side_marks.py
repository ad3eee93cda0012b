"""A club's own list or calendar may name the club first, and mark each match (H) or (A)."""

import re
from dataclasses import replace

from scoreline_shared.messages import Message
from scoreline_shared.names import name_key
from scoreline_shared.sheets.notes import listed
from scoreline_shared.team_names import UnknownTeams, team_key
from scoreline_table.imports.listing import ListedMatch, Listing
from scoreline_table.imports.models import ImportOptions
from scoreline_table.imports.readers.sides import is_a_clubs_list, named_side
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
    in_names = _in_names(matches, ends)
    lettered = {it[1] for it in ends.values() if len(it[2]) == 1 and not named_side(it[2])}
    marks = {
        name: found
        for name, found in ends.items()
        if named_side(found[2]) and name_key(name) not in taken and name not in in_names
        if len(found[2]) > 1 or found[1] not in lettered
    }
    bare = [_unmarked(match, marks) for match in matches]
    is_a_clubs = is_a_clubs_list([(it.home, it.away) for it in bare])
    if any(found[2].upper() not in ("A", "N") for found in marks.values()):
        are_usual = 2 * sum(bool(it.side) for it in bare) > len(matches)
        return marks if is_a_clubs or are_usual else {}
    aliases = {team_key(it): team.name for team in records.teams.values() for it in team.aliases}
    aliases |= {team_key(it.partition("=")[0]): it.partition("=")[2] for it in options.alias}
    answered = {name: ours for name in marks if (ours := aliases.get(team_key(name)))}
    if marks and is_a_clubs and not (answered or options.add_teams or lettered):
        cause = Message("import.mark-or-name", names=list(marks))
        teams = dict.fromkeys(name for match in bare for name in match.teams)
        proposals = {name: found[1] for name, found in marks.items()}
        raise UnknownTeams.proposing(proposals, teams, cause).adding(may_be_marks=True)
    return {n: marks[n] for n, ours in answered.items() if team_key(ours) == team_key(marks[n][1])}


def _in_names(matches: list[ListedMatch], ends: dict[str, re.Match[str]]) -> set[str]:
    """A mark keeps to one side. And no match has two home teams, or a team against itself."""
    names = {it.home for it in matches} & {it.away for it in matches}
    has_one_ending = len({found[2] for found in ends.values()}) == 1
    for match in matches:
        if (first := ends.get(match.home)) and (second := ends.get(match.away)):
            if first[1] == second[1]:
                names.update(match.teams)
            elif first[2] == second[2] != "N":
                if has_one_ending:
                    return set(ends)
                names.add(match.home)
    return {name for name in names & ends.keys() if ends[name][2] != "N"}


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
