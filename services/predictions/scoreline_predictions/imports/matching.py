"""Which of the season's fixtures each row of picks is about."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

from scoreline_predictions.imports.listing import Listing
from scoreline_predictions.imports.teams import Pairs, short_names, unknown_teams
from scoreline_predictions.seasons.models import FixtureCopy, SeasonCopy
from scoreline_shared.limits import MAX_TEAMS
from scoreline_shared.messages import Message
from scoreline_shared.problems import LimitExceeded
from scoreline_shared.sheets.listed import NamedMatch
from scoreline_shared.team_names import TeamNames, team_key


@dataclass(frozen=True)
class Matching:
    fixtures: dict[NamedMatch, FixtureCopy]
    # The team that each short name or remembered alias was taken for.
    read_as: dict[str, str]
    new_aliases: dict[str, str]
    # The rows that have their fixture as it was before its sides were swapped.
    turned: set[NamedMatch]

    def score(self, match: NamedMatch, listed: tuple[int, int]) -> tuple[int, int]:
        """With the goals of the fixture's present home team first."""
        return (listed[1], listed[0]) if match in self.turned else listed


def match_fixtures(
    listing: Listing, season: SeasonCopy, aliases: list[str], remembered: Mapping[str, str]
) -> Matching:
    """`aliases` are options, "THEIRS=OURS". They win over those `remembered`."""
    remembered = {team_key(name): team for name, team in remembered.items()}
    names = TeamNames({team.name: team.aliases for team in season.details.teams})
    given = [names.split_alias(option) for option in aliases]
    learnt = {theirs: team for theirs, ours in given if (team := names.learn(theirs, ours))}
    new_aliases = {a: team for a, team in learnt.items() if remembered.get(team_key(a)) != team}
    fixtures = [fixture for fixture in season.fixtures if fixture.teams_known]
    listing = _without_matches_to_come(listing, season, names)
    pairs: Pairs = defaultdict(list)
    for fixture in fixtures:
        pairs[fixture.home, fixture.away].append(fixture)

    spellings = dict.fromkeys(name for m in listing.matches for name in (m.home, m.away))
    found = {name: team for name in spellings if (team := names.find(name))}
    read_as = {
        name: team
        for name in spellings
        if name not in found and (team := names.find(remembered.get(team_key(name), "")))
    }
    if len(spellings) - len(found) - len(read_as) > MAX_TEAMS:
        raise LimitExceeded("picks-file.too-many-teams", limit=MAX_TEAMS)
    if listing.format == "text":
        read_as |= short_names(listing, found | read_as, names.teams, pairs)
    found |= read_as
    usual_round = _round_of_the_rest(listing.matches, found, fixtures)
    if unknown := [name for name in spellings if name not in found]:
        raise unknown_teams(unknown, found, listing.matches, season, usual_round)
    if len(fixtures) < len(season.fixtures):
        _refuse_picks_ahead(listing, found, pairs)
    matched = _fixtures(listing, found, pairs, usual_round)
    turned = {match for match, fixture in matched.items() if fixture.home != found[match.home]}
    return Matching(matched, read_as, new_aliases, turned)


def _without_matches_to_come(listing: Listing, season: SeasonCopy, names: TeamNames) -> Listing:
    """A sheet for a whole tournament has rows such as "Winner of match 74 v Spain", left empty."""
    sides = {side for f in season.fixtures if not f.teams_known for side in (f.home, f.away)}
    if not sides:
        return listing
    words = {team_key(side) for side in sides if not names.find(side)}
    to_come = {m for m in listing.matches if {team_key(m.home), team_key(m.away)} & words}
    if picked := next((pick.match for pick in listing.picks if pick.match in to_come), None):
        raise picked.refusal("picks-file.teams-unknown", home=picked.home, away=picked.away)
    return replace(listing, matches=[match for match in listing.matches if match not in to_come])


def _refuse_picks_ahead(listing: Listing, found: dict[str, str], pairs: Pairs) -> None:
    """Two teams that have no fixture may yet meet in one that waits for its sides."""
    for match in listing.matches:
        home, away = found[match.home], found[match.away]
        if (home, away) not in pairs and (away, home) not in pairs:
            raise match.refusal("picks-file.no-fixture-yet", home=home, away=away)


def _fixtures(
    listing: Listing, found: dict[str, str], pairs: Pairs, usual_round: int | None
) -> dict[NamedMatch, FixtureCopy]:
    rows: dict[tuple[str, str], list[NamedMatch]] = defaultdict(list)
    for match in listing.matches:
        rows[found[match.home], found[match.away]].append(match)
    is_one_round = listing.format in ("text", "form")
    matched: dict[NamedMatch, FixtureCopy] = {}
    for pair, listed in rows.items():
        meetings = pairs.get(pair, [])
        in_order = listing.format in ("grid", "form") and len(listed) == len(meetings) > 1
        if in_order and not any(match.round for match in listed):
            matched |= dict(zip(listed, meetings, strict=True))
            continue
        # A line or a question with its teams swapped would otherwise go to the return match.
        implied = usual_round if is_one_round and pair[::-1] not in rows else None
        matched |= {m: _fixture(m, pair, pairs, m.round or implied, listing.format) for m in listed}
    return matched


def _fixture(
    match: NamedMatch, pair: tuple[str, str], pairs: Pairs, number: int | None, layout: str
) -> FixtureCopy:
    """A sheet's weeks may be its own, so its round decides only where there is a doubt."""
    meetings, reverse = pairs.get(pair, []), pairs.get((pair[1], pair[0]), [])
    pasted = layout == "text"
    sides = {"home": pair[0], "away": pair[1]}
    in_round = [each for each in meetings if number and each.round == number]
    if len(in_round) == 1:
        return in_round[0]
    # A sheet may have been drawn up before the secretary swapped a fixture's sides.
    swapped = [each for each in reverse if each.swapped and each.uid == each.first_uid]
    swapped = [each for each in swapped if (each.round == number if number else not meetings)]
    if len(swapped) == 1 and not in_round:
        return swapped[0]
    if number and not in_round and any(each.round == number for each in reverse):
        raise match.refusal("picks-file.swapped-in-round", round=number, **sides)
    if not meetings:
        raise match.refusal("picks-file.swapped" if reverse else "picks-file.no-fixture", **sides)
    if len(meetings) == 1 and not (pasted and match.round and meetings[0].round):
        return meetings[0]
    rounds = [each.round or Message("picks-file.no-round") for each in meetings]
    if match.round and not in_round:
        raise match.refusal("picks-file.wrong-round", round=match.round, rounds=rounds, **sides)
    has_no_column = layout in ("text", "form")
    code = "picks-file.which-pasted-round" if has_no_column else "picks-file.which-round"
    raise match.refusal(code, count=len(meetings), rounds=rounds, **sides)


def _round_of_the_rest(
    matches: list[NamedMatch], found: dict[str, str], fixtures: list[FixtureCopy]
) -> int | None:
    """The round of the rows that are understood, if nearly all of them are in one."""
    understood = {(found.get(match.home), found.get(match.away)) for match in matches}
    rounds = Counter(each.round for each in fixtures if (each.home, each.away) in understood)
    commonest = rounds.most_common(1)
    return commonest[0][0] if commonest and 3 * commonest[0][1] > 2 * rounds.total() else None
