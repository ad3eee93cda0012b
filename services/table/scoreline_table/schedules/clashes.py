"""What a whole list of new fixtures would book twice, in a few sentences."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from scoreline_shared.messages import Message
from scoreline_table.fixtures.bookings import Booking, Diary
from scoreline_table.records.season import Fixture, Records
from scoreline_table.records.venues import pitch


def holder(records: Records, diary: Diary, fixture: Fixture, ground: str | None) -> Booking | None:
    """The match that has that ground when the fixture would need it."""
    others = diary.on(fixture.day(records.season.clock))
    return next((it for it in others if it.takes_pitch(ground, fixture.kickoff)), None)


def with_others(records: Records, diary: Diary, fixtures: Sequence[Fixture]) -> Iterator[Message]:
    """Teams and pitches that the diary has elsewhere. A day that teams rule out needs no more."""
    clock = records.season.clock
    if busy := _busy_days(records, diary, fixtures):
        yield Message("schedule.busy-teams", days=sorted(map(str, busy)))
    for ground, its in _by_ground(records, [it for it in fixtures if it.day(clock) not in busy]):
        taken = [
            Message("schedule.booked-by", day=str(each.day(clock)), match=other.title)
            for each in its
            if (other := holder(records, diary, each, ground))
        ]
        if taken:
            yield Message("schedule.booked", ground=ground, count=len(taken), matches=taken)


def crowded(
    records: Records, fixtures: Sequence[Fixture]
) -> Iterator[tuple[str, list[str], list[int]]]:
    """Each ground with several matches in a round, the teams that host there, and those rounds."""
    for ground, its in _by_ground(records, fixtures):
        if rounds := [n or 0 for n, times in Counter(it.round for it in its).items() if times > 1]:
            hosts = {records.teams[each.home].name for each in its if each.round in rounds}
            yield ground, sorted(hosts), rounds


def of_draw(records: Records, diary: Diary, fixtures: Sequence[Fixture]) -> Iterator[Message]:
    """Lots may put two teams of one ground at home together."""
    for ground, teams, _ in crowded(records, [each for each in fixtures if each.kickoff]):
        yield Message("schedule.drawn-together", teams=teams, ground=ground)
    yield from with_others(records, diary, fixtures)


def _busy_days(records: Records, diary: Diary, fixtures: Sequence[Fixture]) -> set[date | None]:
    """A side that is not known yet may be any of the list's teams."""
    everyone = {team for each in fixtures for team in (each.home, each.away) if team}
    needed: dict[date | None, set[int]] = defaultdict(set)
    for each in fixtures:
        sides = {each.home, each.away} if each.teams_known else everyone
        needed[each.day(records.season.clock)] |= sides
    return {
        day
        for day, teams in needed.items()
        if any(it.takes_team(records.teams[team]) for it in diary.on(day) for team in teams)
    }


def _by_ground(
    records: Records, fixtures: Sequence[Fixture]
) -> Iterator[tuple[str, list[Fixture]]]:
    at: dict[str, tuple[str, list[Fixture]]] = {}
    for fixture in fixtures:
        if ground := records.venue_of(fixture):
            at.setdefault(pitch(ground), (ground, []))[1].append(fixture)
    return iter(at.values())
