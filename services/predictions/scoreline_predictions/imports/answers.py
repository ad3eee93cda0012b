"""Which of a player's answers to a form counts: the last one before the match locked."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time, timedelta, timezone
from typing import get_args
from zoneinfo import ZoneInfo

from scoreline_predictions.imports.listing import ListedPick, Listing
from scoreline_predictions.pools.models import Predictor
from scoreline_shared.messages import Message
from scoreline_shared.names import name_key
from scoreline_shared.sheets.dates import DateOrder, date_order, parse_when
from scoreline_shared.sheets.listed import NamedMatch, Skipped
from scoreline_shared.sheets.notes import listed
from scoreline_shared.sheets.rows import Cell
from scoreline_shared.sheets.values import plain

# Where Google Forms does not write "GMT+1", it names the zone in the language of the form's owner.
_ZONE_HOURS = {
    **{"wet": 0, "wez": 0, "west": 1, "wesz": 1, "mez": 1, "mesz": 2, "eet": 2, "oez": 2},
    **{"eest": 3, "oesz": 3, "ast": -4, "adt": -3, "est": -5, "edt": -4, "cst": -6, "cdt": -5},
    **{"mst": -7, "mdt": -6, "pst": -8, "pdt": -7, "brt": -3, "aest": 10, "aedt": 11},
}
_RESPELT = (
    (re.compile(r"\b([ap])\. ?m\."), r"\1m"),
    (re.compile(r"\b(vorm\.|da manhã)"), "am"),
    (re.compile(r"\b(nachm\.|da tarde)"), "pm"),
    (re.compile(r" ([0-9]{1,2})\.([0-9]{2})\.([0-9]{2})\b"), r" \1:\2:\3"),
)
_HOUR, _DAY = 3600, 86400


@dataclass(frozen=True, slots=True)
class _Sent:
    """In Unix seconds. The two differ if the timestamp lacks its zone or its time."""

    earliest: float
    latest: float
    names_its_zone: bool


@dataclass(frozen=True)
class Deadlines:
    # The id of the fixture that each match is.
    fixtures: Mapping[NamedMatch, int]
    # By that id. None for a fixture that has no lock yet.
    locks: Mapping[int, int | None]
    # Of the timestamps that name none.
    zone: str | None
    dates: DateOrder | None
    now: float


def with_counting_answers(
    listing: Listing, named: Mapping[str, Predictor], deadlines: Deadlines
) -> Listing:
    """The others are skipped. A blank is no answer, so it leaves an earlier one standing."""
    cells = (pick.answer.sent for pick in listing.picks if pick.answer)
    stamps = {cell.text: cell for cell in cells if cell}
    if not stamps:
        return listing
    stamps = {text: replace(cell, text=_respelt(text)[0]) for text, cell in stamps.items()}
    readings = _readings(stamps, deadlines)
    left_out, *others = (_left_out(listing.picks, named, sent, deadlines) for sent in readings)
    if any(other != left_out for other in others):
        # It is refused only now, as the order of day and month seldom matters.
        date_order(stamps.values(), None)
    skipped = [_skipped(listing.picks[at], code) for at, code in sorted(left_out.items())]
    notes = list(listing.notes)
    if deadlines.zone and not all(sent.names_its_zone for sent in readings[0].values()):
        notes.append(Message("picks-note.timestamps", zone=deadlines.zone))
    untimed = (it.answer.row.line for it in listing.picks if it.answer and not it.answer.sent)
    notes += listed("picks-note.untimed", list(dict.fromkeys(untimed)))
    picks = [pick for at, pick in enumerate(listing.picks) if at not in left_out]
    return replace(listing, picks=picks, skipped=[*listing.skipped, *skipped], notes=notes)


def _readings(stamps: Mapping[str, Cell], deadlines: Deadlines) -> list[dict[str, _Sent]]:
    """When each answer was sent, in each order of day and month that the file allows."""
    usual: tuple[DateOrder, ...] = (deadlines.dates,) if deadlines.dates else get_args(DateOrder)
    orders = dict.fromkeys(date_order(stamps.values(), order) for order in usual)
    readings = [
        {text: _sent(text, cell, order, deadlines.zone) for text, cell in stamps.items()}
        for order in orders
    ]
    past = [it for it in readings if all(s.earliest < deadlines.now + _DAY for s in it.values())]
    return past or readings


def _respelt(text: str) -> tuple[str, int | None]:
    """As `parse_when` reads it, and apart from that the hours of a zone that it does not know."""
    text = plain(text)
    for pattern, spelling in _RESPELT:
        text = pattern.sub(spelling, text)
    rest, _, last = text.rpartition(" ")
    return (rest, _ZONE_HOURS[last]) if last in _ZONE_HOURS else (text, None)


def _sent(text: str, cell: Cell, order: DateOrder, zone: str | None) -> _Sent:
    spelt, hours = _respelt(text)
    try:
        day, clock = parse_when(spelt, order, cell.row.day_zero)
    except ValueError:
        raise replace(cell, text=text).refusal("cell.not-a-date") from None
    own = timezone(timedelta(hours=hours)) if hours is not None else clock and clock.tzinfo
    at = datetime.combine(
        day, clock or time(), own or (ZoneInfo(zone) if zone else UTC)
    ).timestamp()
    latest = at if clock or ":" in spelt else at + _DAY - 1
    if own or zone:
        return _Sent(at, latest, bool(own))
    return _Sent(at - 14 * _HOUR, latest + 12 * _HOUR, names_its_zone=False)


def _left_out(
    picks: list[ListedPick],
    named: Mapping[str, Predictor],
    sent: Mapping[str, _Sent],
    deadlines: Deadlines,
) -> dict[int, str]:
    """The places in `picks` of those that do not count, each with the code of the reason."""
    names = {pick.predictor for pick in picks}
    players = {name: name_key(named[name].name if name in named else name) for name in names}
    left_out = {}
    in_time: dict[tuple[str, int], list[tuple[float, int]]] = defaultdict(list)
    for at, pick in enumerate(picks):
        if not (pick.answer and pick.answer.sent):
            continue
        fixture = deadlines.fixtures[pick.match]
        when, lock = sent[pick.answer.sent.text], deadlines.locks[fixture]
        if lock is None or when.latest < lock:
            in_time[players[pick.predictor], fixture].append((when.earliest, at))
        elif when.earliest >= lock:
            left_out[at] = "picks-skipped.too-late"
        elif when.names_its_zone or deadlines.zone:
            raise pick.answer.sent.refusal("cell.sent-no-time", fixture=pick.match.title)
        else:
            raise pick.answer.sent.refusal("cell.sent-no-zone", fixture=pick.match.title)
    for answers in in_time.values():
        left_out |= {at: "picks-skipped.replaced" for _, at in sorted(answers)[:-1]}
    return left_out


def _skipped(pick: ListedPick, code: str) -> Skipped:
    home, away = pick.score
    text = f"{pick.predictor}: {pick.match.home} {home}-{away} {pick.match.away}"
    return Skipped(pick.source.line, text, code)
