"""Plan a league's fixtures: a round robin with its dates, and what to warn of."""

import hashlib
from dataclasses import dataclass, replace
from itertools import count

from scoreline_shared.limits import MAX_FIXTURES
from scoreline_shared.messages import Message
from scoreline_shared.problems import Conflict, InvalidInput
from scoreline_table.fixtures.bookings import Diary
from scoreline_table.records.changes import Changes, require_at_most
from scoreline_table.records.season import Fixture, Records
from scoreline_table.records.venues import pitch
from scoreline_table.schedules import clashes
from scoreline_table.schedules.dates import idle_skips, spaced
from scoreline_table.schedules.models import RoundRobin
from scoreline_table.schedules.round_robin import round_robin
from scoreline_table.schedules.seating import seated


@dataclass(frozen=True)
class Plan:
    changes: Changes
    # The same for two plans that a person would see as the same.
    draw: str
    warnings: list[Message]
    # Those of the warnings that tell of more teams at a ground than can take turns.
    crowded: list[Message]


def plan(records: Records, wanted: RoundRobin, diary: Diary) -> Plan:
    """The fixtures of a round robin, and rules that expect that many meetings."""
    if records.fixtures:
        raise Conflict("schedule.has-fixtures")
    grounds = {team.id: team.ground for team in records.teams.values() if not team.withdrawn}
    if len(grounds) < 2:
        raise InvalidInput("schedule.too-few-teams")
    season, size = records.season, len(grounds)
    meetings = wanted.meetings or season.rules.meetings
    require_at_most(size * (size - 1) // 2 * meetings, "season.max-fixtures", limit=MAX_FIXTURES)
    kickoffs = spaced(wanted, meetings * (size if size % 2 else size - 1), season)
    blanks = [Fixture(0, 0, 0, round=n, kickoff=kickoff) for n, kickoff in enumerate(kickoffs, 1)]
    booked = {
        pitch(ground): sum(
            1 << n for n, it in enumerate(blanks) if clashes.holder(records, diary, it, ground)
        )
        for ground in set(grounds.values())
    }
    order = seated({team: pitch(ground) for team, ground in grounds.items()}, meetings, booked)
    ids = count(records.next_fixture_id)
    fixtures = [
        Fixture(next(ids), home, away, round=blank.round, kickoff=blank.kickoff)
        for blank, pairings in zip(blanks, round_robin(order, meetings), strict=True)
        for home, away in pairings
    ]
    crowded = [
        Message("schedule.crowded-ground", teams=teams, ground=ground, rounds=len(rounds))
        for ground, teams, rounds in clashes.crowded(records, fixtures)
    ]
    warnings = [*crowded, *clashes.with_others(records, diary, fixtures)]
    if idle := idle_skips(wanted, kickoffs):
        warnings.append(Message("schedule.idle-skips", days=list(map(str, idle)), count=len(idle)))
    shown = ([records.teams[team].name for team in order], kickoffs, list(map(str, warnings)))
    draw = hashlib.blake2b(repr(shown).encode(), digest_size=8).hexdigest()
    rules = season.rules.model_copy(update={"meetings": meetings})
    return Plan(Changes(replace(season, rules=rules), fixtures=fixtures), draw, warnings, crowded)


def require_agreed(planned: Plan, draw: str | None) -> None:
    """A list that overbooks a ground is saved only for someone who has seen it."""
    if draw is None and planned.crowded:
        raise InvalidInput("schedule.crowded", causes=planned.crowded)
    if draw not in (None, planned.draw):
        raise Conflict("schedule.not-as-shown")


def undoing(records: Records) -> Changes:
    """Every fixture goes, so that the list can be made again."""
    if any(each.stage for each in records.fixtures.values()):
        raise Conflict("schedule.has-stages")
    if played := sum(each.has_result for each in records.fixtures.values()):
        raise Conflict("schedule.has-results", count=played)
    return Changes(removed_fixtures=list(records.fixtures))
