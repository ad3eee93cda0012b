"""Plan a league's next year. The plan is what is still missing, so a repeat finishes it."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from scoreline_shared.names import name_key
from scoreline_shared.problems import Conflict, InvalidInput
from scoreline_table.leagues.making import brought_together, new_season
from scoreline_table.leagues.models import (
    Destination,
    LeagueRollOver,
    Move,
    Newcomer,
    RolledDivision,
)
from scoreline_table.leagues.promotion import Member, Proposal
from scoreline_table.records import looks
from scoreline_table.records.changes import Changes, check
from scoreline_table.records.leagues import Edition, League, next_label, short_name
from scoreline_table.records.season import Records, Team
from scoreline_table.schedules.rules import carried, following
from scoreline_table.teams.rules import removal


@dataclass(frozen=True)
class Step:
    """One division, and what is to be written for its next year."""

    answer: RolledDivision
    # The next season as it is stored, or a new one. None if the division folds.
    before: Records | None
    changes: Changes

    @property
    def replaces(self) -> bool:
        return bool(self.before and not self.before.is_new and self.changes != Changes())


def editions_of(league: League, wanted: LeagueRollOver) -> tuple[Edition, Edition]:
    """This year and the next, which has no seasons unless an earlier roll-over made them."""
    made = league.edition(wanted.edition) if wanted.edition else None
    if wanted.after:
        last = league.edition(wanted.after)
        if last is None:
            raise InvalidInput.at("after", "league.no-edition", edition=wanted.after)
    else:
        last = next(
            (it for it in league.editions if made and made.follows(it)), league.editions[-1]
        )
    if not last.divisions:
        raise Conflict("league.no-divisions")
    later = league.editions[league.editions.index(last) + 1 :]
    if made and not made.follows(last):
        raise Conflict.at("edition", "league.edition-exists", edition=made.label)
    if later and wanted.edition and made is not later[0]:
        raise Conflict.at("edition", "league.rolled-over", after=last.label, edition=later[0].label)
    if later and not later[0].follows(last):
        raise Conflict("league.edition-exists", edition=later[0].label)
    label = wanted.edition or next_label(last.label) or ""
    return last, later[0] if later else Edition(league.name, label, ())


def plan(
    divisions: list[Records],
    proposal: Proposal,
    wanted: LeagueRollOver,
    edition: Edition,
    made: list[Records],
    taken: Collection[str],
) -> list[Step]:
    """`made` are the seasons that the new edition has already, and `taken` all the ids in use."""
    by_id = {each.season.id: each for each in divisions}
    nexts = {
        season: each
        for season, last in by_id.items()
        for each in made
        if each.season.previous == last.season.link
    }
    to, newcomers = _as_made(by_id, nexts, proposal)
    for move in wanted.moves:
        season, n = _member(move, by_id)
        to[season, n] = move.to and _known(move.to, by_id, "moves")
        # A correction that broke off may have left the team in two divisions.
        moved = name_key(by_id[season].teams[n].name)
        newcomers = [each for each in newcomers if name_key(each.team) != moved]
    teams: dict[str | None, list[Team]] = {None: [], **{season: [] for season in by_id}}
    for (season, team), goal in to.items():
        teams[goal].append(carried(by_id[season].teams[team], by_id[season]))
    playing = {name_key(team.name) for season in by_id for team in teams[season]}
    for newcomer in wanted.newcomers or ():
        if name_key(newcomer.team) in playing:
            raise InvalidInput.at("newcomers", "league.not-new", team=newcomer.team)
        playing.add(name_key(newcomer.team))
    newcomers = newcomers if wanted.newcomers is None else wanted.newcomers
    for newcomer in newcomers:
        its = teams[_known(newcomer.to, by_id, "newcomers")]
        its.append(looks.newcomer(newcomer.team, its))

    steps, ids = [], set(taken)
    for season, last in by_id.items():
        name, its, before = short_name(last.season), teams[season], nexts.get(season)
        if before is None and its:
            new = new_season(edition, name, last.season.tier, ids)
            ids.add(new.id)
            before = Records(following(last.season, new))
        answer = RolledDivision(
            season=season,
            name=name,
            tier=last.season.tier,
            teams=_destinations(last, proposal, to),
            newcomers=[each.team for each in newcomers if each.to == season],
            next_season=before.season.id if before else None,
            next_teams=sorted((team.name for team in its), key=name_key),
        )
        steps.append(Step(answer, before, _changes(before, its, name) if before else Changes()))
    if not any(step.before for step in steps):
        raise InvalidInput("league.nobody-left")
    return steps


def _as_made(
    divisions: dict[str, Records], nexts: dict[str, Records], proposal: Proposal
) -> tuple[dict[Member, str | None], list[Newcomer]]:
    """The proposal, except where the next season exists and so has settled it."""
    to = dict(proposal.to)
    unclaimed = {(season, n): team for season, it in nexts.items() for n, team in it.teams.items()}
    for (season, n), proposed in proposal.to.items():
        name = divisions[season].teams[n].name
        places = [
            (goal, team.id)
            for goal in (proposed, season, *nexts)
            if goal in nexts and (team := nexts[goal].find_team(name))
            if (goal, team.id) in unclaimed
        ]
        if places:
            to[season, n] = places[0][0]
            del unclaimed[places[0]]
        elif proposed in nexts:
            to[season, n] = None if season in nexts else season
    return to, [Newcomer(team=team.name, to=season) for (season, _), team in unclaimed.items()]


def _known(season: str, divisions: Collection[str], field: str) -> str:
    if season not in divisions:
        raise InvalidInput.at(field, "league.no-division", season=season, seasons=list(divisions))
    return season


def _member(move: Move, divisions: dict[str, Records]) -> Member:
    among = [_known(move.division, divisions, "moves")] if move.division else divisions
    found = [(it, team.id) for it in among if (team := divisions[it].find_team(move.team))]
    if not found:
        raise InvalidInput.at("moves", "league.no-team", team=move.team)
    if len(found) > 1:
        raise InvalidInput.at("moves", "league.which-team", team=move.team)
    return found[0]


def _changes(before: Records, teams: list[Team], division: str) -> Changes:
    """A team that is there already stays as it is, under any name that it has been given since."""
    uses = Counter(name_key(team.name) for team in teams)
    if twice := [team.name for team in teams if uses[name_key(team.name)] > 1]:
        raise InvalidInput("league.same-name", team=twice[0], division=division)
    there = {team.name: before.find_team(team.name) for team in teams}
    leaving = [team for team in before.teams.values() if team not in there.values()]
    coming = [team for team in brought_together(teams) if not there[team.name]]
    if before.fixtures and (leaving or coming):
        raise Conflict("league.has-fixtures", season=before.season.name)
    changes = Changes(
        teams=brought_together(coming, before.next_team_id),
        removed_teams=[n for team in leaving for n in removal(before, team).removed_teams],
    )
    check(before, changes)
    return changes


def _destinations(
    last: Records, proposal: Proposal, to: dict[Member, str | None]
) -> list[Destination]:
    """In the order of the table."""
    season = last.season.id
    rows = {row.team_id: row for row in proposal.rows[season]}
    return [
        Destination(
            team=last.teams[n].name,
            position=rows[n].position if n in rows else None,
            points=rows[n].points if n in rows else None,
            withdrawn=bool(last.teams[n].withdrawn),
            level=(season, n) in proposal.level,
            proposed=proposal.to[season, n],
            to=to[season, n],
        )
        for n in dict.fromkeys([*rows, *last.teams])
    ]
