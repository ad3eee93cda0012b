"""What can be wrong with a fixture. A request is refused for it; a file loses only that part."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

from scoreline_shared.messages import Message
from scoreline_table.records.season import NOBODY, OTHER, SIDES, Fixture, Season, Team
from scoreline_table.records.sides import match_number
from scoreline_table.records.stages import Slot
from scoreline_table.records.ties import Tie, ahead, feeding, ties_in

_NEED_A_KNOCKOUT = ("extra_time", "penalties", "through", "first_leg")
_NEED_A_STAGE = ("group", "home_slot", "away_slot")


@dataclass(frozen=True, slots=True)
class Flaw:
    field: str
    message: Message


_Found = Iterator[tuple[Fixture, str, Message]]


def faults(
    season: Season, teams: Mapping[int, Team], fixtures: Mapping[int, Fixture]
) -> dict[int, Flaw]:
    """The first flaw of each fixture that has one. Mending it may bring another to light."""
    ties = list(ties_in(season, fixtures.values()))
    found: dict[int, Flaw] = {}
    for fixture, field, message in (
        *(each for one in fixtures.values() for each in _of_fixture(one, season, teams)),
        *_of_second_legs(season, fixtures),
        *_of_slots(season, fixtures),
        *_circle(ties),
        *_slots_used_twice(ties),
        *(each for tie in ties for each in _of_result(tie)),
    ):
        found.setdefault(fixture.id, Flaw(field, message))
    return found


def _of_fixture(fixture: Fixture, season: Season, teams: Mapping[int, Team]) -> _Found:
    if fixture.home == fixture.away != NOBODY:
        yield fixture, "away", Message("fixture.plays-itself", team=teams[fixture.home].name)
    if fixture.stage and not season.stage(fixture.stage):
        yield fixture, "stage", Message("stage.unknown", stage=fixture.stage)
    if not season.is_knockout(fixture):
        for field in _NEED_A_KNOCKOUT:
            if getattr(fixture, field):
                yield fixture, field, Message("tie.not-knockout")
    elif fixture.group:
        yield fixture, "group", Message("stage.group-in-knockout", stage=fixture.stage)
    elif fixture.walkover == "neither":
        yield fixture, "walkover", Message("tie.double-forfeit")
    yield from _of_sides(fixture)


def _of_sides(fixture: Fixture) -> _Found:
    if not fixture.stage:
        for field in _NEED_A_STAGE:
            if getattr(fixture, field):
                yield fixture, field, Message("stage.needed")
        if not fixture.teams_known:
            yield fixture, "away" if fixture.home else "home", Message("stage.needs-teams")
    if fixture.has_result and not fixture.teams_known:
        yield fixture, "home_score", Message("tie.teams-unknown")
    if (slot := fixture.home_slot) and slot == fixture.away_slot and not slot.is_vague:
        yield fixture, "away_slot", Message("slot.both-sides")


def _of_second_legs(season: Season, fixtures: Mapping[int, Fixture]) -> _Found:
    taken = set()
    for second in fixtures.values():
        if not second.first_leg:
            continue
        first, stage = fixtures.get(second.first_leg), season.stage(second.stage)
        if stage and stage.legs == 1:
            yield second, "first_leg", Message("tie.one-leg", stage=stage.name)
        elif not first or first.first_leg or first.stage != second.stage or first.id in taken:
            yield second, "first_leg", Message("tie.no-first-leg", fixture=second.first_leg)
        elif not _reverses(second, first):
            yield second, "first_leg", Message("tie.legs-differ", match=match_number(first))
        taken.add(second.first_leg)


def _reverses(second: Fixture, first: Fixture) -> bool:
    """As far as both say."""
    for side in SIDES:
        teams = {first.team(side), second.team(OTHER[side])} - {NOBODY}
        slots = {first.slot(side), second.slot(OTHER[side])} - {None}
        if len(teams) > 1 or len(slots) > 1 or first.team(side) == second.team(side) != NOBODY:
            return False
    return True


def _of_slots(season: Season, fixtures: Mapping[int, Fixture]) -> _Found:
    for fixture in fixtures.values():
        for side in SIDES if fixture.stage else ():
            slot = fixture.slot(side)
            if slot and (wrong := _of_slot(slot, fixture, season, fixtures)):
                yield fixture, f"{side}_slot", wrong


def _of_slot(
    slot: Slot, fixture: Fixture, season: Season, fixtures: Mapping[int, Fixture]
) -> Message | None:
    earlier = season.stages_before(fixture.stage)
    if slot.place and slot.stage:
        if not any(stage.name == slot.stage and stage.kind == "table" for stage in earlier):
            return Message("slot.no-table", stage=slot.stage)
    elif slot.fixture:
        source = fixtures.get(slot.fixture)
        if source is None:
            return Message("slot.no-fixture", fixture=slot.fixture)
        if (source.first_leg or source.id) == (fixture.first_leg or fixture.id):
            return Message("slot.itself")
        if not season.is_knockout(source):
            return Message("slot.not-a-tie", match=match_number(source))
        if source.stage not in (fixture.stage, *(stage.name for stage in earlier)):
            return Message("slot.later", match=match_number(source))
    return None


def _circle(ties: list[Tie]) -> _Found:
    """One at a time. Slots cannot look ahead, so a circle lies within one stage."""
    try:
        TopologicalSorter(feeding(ties)).prepare()
    except CycleError as error:
        by_id = {tie.id: tie for tie in ties}
        circle = [by_id[n] for n in error.args[1][1:]]
        said = Message("slot.circle", matches=sorted(match_number(tie.legs[0]) for tie in circle))
        within = {leg.id for tie in circle for leg in tie.legs}
        for leg in max(circle, key=lambda tie: tie.id).legs:
            for side in SIDES:
                if (slot := leg.slot(side)) and slot.fixture in within:
                    yield leg, f"{side}_slot", said


def _slots_used_twice(ties: list[Tie]) -> _Found:
    tie_ids = {leg.id: tie.id for tie in ties for leg in tie.legs}
    users: dict[object, tuple[Tie, str]] = {}
    for tie, side in ((tie, side) for tie in ties for side in SIDES):
        for leg, at in tie.places(side):
            if (slot := leg.slot(at)) and not slot.is_vague:
                source = (slot.kind, tie_ids.get(slot.fixture)) if slot.fixture else slot
                user, its_side = users.setdefault(source, (tie, side))
                if (user.id, its_side) != (tie.id, side):
                    match = match_number(user.legs[0])
                    yield leg, f"{at}_slot", Message("slot.used-twice", match=match)


def _of_result(tie: Tie) -> _Found:
    last = tie.last
    for leg in tie.legs:
        for field in ("extra_time", "penalties", "through"):
            if getattr(leg, field) and leg is not last:
                yield leg, field, Message("tie.first-leg")
            elif getattr(leg, field) and not (leg.has_result if field == "through" else leg.score):
                yield leg, field, Message("tie.needs-score")
    longer, score = last.extra_time, last.score
    if longer and score and (longer[0] < score[0] or longer[1] < score[1]):
        yield last, "extra_time", Message("tie.extra-time-lower", score=f"{score[0]}-{score[1]}")
    if last.penalties and not ahead(last.penalties):
        yield last, "penalties", Message("tie.level-shoot-out")
    if tie.is_played:
        yield from _past_the_end(tie)


def _past_the_end(tie: Tie) -> _Found:
    """Whatever was entered for a tie that was over by then."""
    last, over = tie.last, tie.on_results()
    if all(leg.score for leg in tie.legs):
        if last.extra_time and tie.on_goals(extra_time=False):
            yield last, "extra_time", Message("tie.extra-time-not-level", lead=_lead(tie, False))
        if last.penalties and tie.on_goals():
            yield last, "penalties", Message("tie.penalties-not-level", lead=_lead(tie, True))
    if last.through and over and over[0] != last.through:
        yield last, "through", Message("tie.already-settled")


def _lead(tie: Tie, extra_time: bool) -> Message:
    home, away = tie.aggregate(extra_time=extra_time) or (0, 0)
    if home == away:
        return Message("tie.on-away-goals")
    code = "tie.on-aggregate" if len(tie.legs) == 2 else "tie.on-the-day"
    return Message(code, score=f"{home}-{away}")
