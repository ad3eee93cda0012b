"""Who goes up and who goes down, as the tables and their zones have it."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from scoreline_shared.messages import Message
from scoreline_table.records.leagues import short_name
from scoreline_table.records.rules import RELEGATION
from scoreline_table.records.season import Records
from scoreline_table.records.withdrawals import fixtures_as_shown
from scoreline_table.standings.models import TableRow, View
from scoreline_table.standings.views import table_in_view

# A division's season id, and a team's id in it.
Member = tuple[str, int]

_PROMOTION = "promotion"
# Where no zone says otherwise two teams go each way, or one if a division has fewer than this.
_TEAMS_FOR_TWO = 6


@dataclass
class Proposal:
    # Each division's table. It is empty if the division has no one table.
    rows: dict[str, list[TableRow]]
    # The division that each team goes to. None leaves the league.
    to: dict[Member, str | None]
    level: set[Member] = field(default_factory=set)
    # What a person must look at first, and what they may like to know.
    doubts: list[Message] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)


def propose(divisions: list[Records]) -> Proposal:
    """The divisions come from the top."""
    proposal = Proposal(
        rows={each.season.id: _rows(each) for each in divisions},
        to={
            (each.season.id, team.id): None if team.withdrawn else each.season.id
            for each in divisions
            for team in each.teams.values()
        },
    )
    tiers = [list(tier) for _, tier in groupby(divisions, key=lambda each: each.season.tier)]
    for upper, lower in pairwise(tiers):
        _exchange(upper, lower, proposal)
    for each in divisions:
        _doubt(each, proposal)
    return proposal


def _rows(division: Records) -> list[TableRow]:
    if division.season.stages and all(each.stage for each in division.fixtures.values()):
        return []
    table = table_in_view(division, View())
    return [] if table.stage or table.groups else table.rows


def _exchange(upper: list[Records], lower: list[Records], proposal: Proposal) -> None:
    """A side without zones sends as many teams as the other, so that sizes stay as they are."""
    down, up = [_relegated(each) for each in upper], [_promoted(each) for each in lower]
    falling, rising = sum(filter(None, down)), sum(filter(None, up))
    if all(places is None for places in (*down, *up)):
        usual = 2 if all(len(each.teams) >= _TEAMS_FOR_TWO for each in (*upper, *lower)) else 1
        falling = rising = max(usual, len(upper), len(lower))
        names = [short_name(each.season) for each in (*upper, *lower)]
        proposal.notes.append(Message("promotion.no-zones", divisions=names, count=falling))
    for divisions, places, other_way, goal in (
        (upper, down, rising or falling, lower),
        (lower, up, falling or rising, upper),
    ):
        share = max(other_way // len(divisions), min(other_way, 1))
        leaving = [
            member
            for each, count in zip(divisions, places, strict=True)
            for member in _end_of(each, share if count is None else count, proposal, goal is upper)
        ]
        _send(leaving, goal, proposal)
    for tier in (upper, lower):
        doubt = Message("promotion.parallel", divisions=[short_name(it.season) for it in tier])
        if len(tier) > 1 and str(doubt) not in map(str, proposal.doubts):
            proposal.doubts.append(doubt)


def _relegated(division: Records) -> int | None:
    """None where the rules do not say."""
    if division.season.relegation is not None:
        return division.season.relegation
    return len(_places(division, RELEGATION)) or None


def _promoted(division: Records) -> int | None:
    return max(_places(division, _PROMOTION), default=None)


def _places(division: Records, name: str) -> list[int]:
    zones = [zone for zone in division.season.zones if zone.name.casefold() == name]
    teams = sum(team.withdrawn != "struck_out" for team in division.teams.values())
    return [n for n in range(1, teams + 1) if any(zone.holds(n, teams) for zone in zones)]


def _end_of(division: Records, count: int, proposal: Proposal, top: bool) -> list[Member]:
    """A team that withdrew takes a relegation place, as the table shows, but is not promoted."""
    season = division.season.id
    rows = proposal.rows[season]
    if not any(row.played for row in rows):
        return []
    ends = [row for row in rows if not row.withdrawn][:count] if top else rows[::-1][:count]
    return [(season, row.team_id) for row in ends if proposal.to[season, row.team_id] == season]


def _send(leaving: list[Member], tier: list[Records], proposal: Proposal) -> None:
    """Parallel divisions take them in turn."""
    taken = Counter({each.season.id: 0 for each in tier})
    for member in leaving:
        proposal.to[member] = goal = min(taken, key=taken.__getitem__)
        taken[goal] += 1


def _doubt(division: Records, proposal: Proposal) -> None:
    season, name = division.season.id, short_name(division.season)
    rows = [row for row in proposal.rows[season] if not row.withdrawn]
    if not any(row.played for row in rows):
        proposal.doubts.append(Message("promotion.no-table", division=name))
        return
    if left := sum(each.is_to_play for each in fixtures_as_shown(division)):
        proposal.doubts.append(Message("promotion.unfinished", division=name, count=left))
    if division.season.stages or any("play-off" in zone.name for zone in division.season.zones):
        proposal.doubts.append(Message("promotion.play-offs", division=name))
    for _, place in groupby(rows, key=lambda row: row.position):
        level = {(season, row.team_id): row.team for row in place}
        if len({proposal.to[member] for member in level}) > 1:
            proposal.level |= level.keys()
            proposal.doubts.append(
                Message("promotion.level", teams=[*level.values()], division=name)
            )
