"""A fixture's sides in words, for those that have no team yet."""

from scoreline_shared.messages import Message
from scoreline_shared.ordinals import ordinal
from scoreline_table.records.season import NOBODY, OTHER, SIDES, Fixture, Outline, Side, fixtures_of
from scoreline_table.records.stages import Slot


def match_number(fixture: Fixture) -> int:
    return fixture.number or fixture.id


def side_names(fixture: Fixture, records: Outline) -> list[str]:
    """Home and away: each a team's name, or else where it will come from."""
    first_leg = fixtures_of(records).get(fixture.first_leg or 0)

    def name(side: Side) -> str:
        team = fixture.team(side) or (first_leg.team(OTHER[side]) if first_leg else NOBODY)
        slot = fixture.slot(side) or (first_leg.slot(OTHER[side]) if first_leg else None)
        return records.teams[team].name if team else slot_words(slot, records)

    return [name(side) for side in SIDES]


def slot_words(slot: Slot | None, records: Outline) -> str:
    if slot is None:
        return str(Message("slot.undecided"))
    if slot.fixture:
        fed_by = fixtures_of(records).get(slot.fixture)
        match = match_number(fed_by) if fed_by else slot.fixture
        return str(Message("slot.winner" if slot.kind == "winner" else "slot.loser", match=match))
    return slot.words or str(_place(slot))


def _place(slot: Slot) -> Message:
    place = ordinal(slot.place or 1)
    if slot.kind == "best":
        if slot.rank:
            return Message("slot.best-ranked", place=place, rank=slot.rank)
        if slot.groups:
            return Message("slot.best-of-groups", place=place, groups="/".join(slot.groups))
        return Message("slot.best", place=place)
    if slot.group and slot.place == 1:
        return Message("slot.group-winner", group=slot.group)
    if slot.group and slot.place == 2:
        return Message("slot.group-runner-up", group=slot.group)
    return Message("slot.place", place=place, table=table_words(slot.stage, slot.group))


def table_words(stage: str | None, group: str | None) -> str | Message:
    return Message("slot.group", group=group) if group else stage or Message("slot.own-table")
