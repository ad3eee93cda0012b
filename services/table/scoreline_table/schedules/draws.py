"""A planned tournament as clients get it, whether or not it is saved."""

from collections.abc import Iterable

from scoreline_shared.messages import Message
from scoreline_table.records.changes import applied
from scoreline_table.records.rounds import by_round, round_names
from scoreline_table.records.season import SIDES, Fixture, Records
from scoreline_table.records.sides import match_number, side_names
from scoreline_table.schedules.models import Draw, DrawnGroup, DrawnMatch, DrawnRound
from scoreline_table.schedules.tournaments import Plan


def draw_of(
    before: Records, plan: Plan, *, dry_run: bool, warnings: Iterable[Message] = ()
) -> Draw:
    records, fixtures = applied(before, plan.changes), plan.changes.fixtures
    season, names = records.season, round_names(records.season, fixtures)
    groups: dict[str, set[str]] = {}
    for fixture in fixtures:
        if fixture.group:
            groups.setdefault(fixture.group, set()).update(side_names(fixture, records))
    return Draw(
        dry_run=dry_run,
        draw=plan.draw,
        stages=list(season.stages),
        groups=[DrawnGroup(name=name, teams=sorted(teams)) for name, teams in groups.items()],
        byes=_byes(records, fixtures),
        rounds=[
            DrawnRound(
                round=number,
                name=names[number],
                kickoff=its[0].starts_at(season.clock),
                kickoff_time_known=its[0].kickoff_time_known,
                date=its[0].day(season.clock),
                matches=[_match(fixture, records) for fixture in its],
            )
            for number, its in by_round(fixtures).items()
        ],
        notes=[note.document() for note in plan.notes],
        warnings=[each.document() for each in warnings],
    )


def _match(fixture: Fixture, records: Records) -> DrawnMatch:
    home, away = side_names(fixture, records)
    number = match_number(fixture)
    return DrawnMatch(id=fixture.id, number=number, group=fixture.group, home=home, away=away)


def _byes(records: Records, fixtures: list[Fixture]) -> list[str]:
    """The sides that enter after the first knock-out stage."""
    ties = [each for each in fixtures if records.season.is_knockout(each) and not each.first_leg]
    return [
        name
        for tie in ties
        for side, name in zip(SIDES, side_names(tie, records), strict=True)
        if tie.stage != ties[0].stage and not ((slot := tie.slot(side)) and slot.fixture)
    ]
