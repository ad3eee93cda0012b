"""What is allowed but is probably a slip, and so is asked about before it is saved."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from itertools import product
from typing import Any

from scoreline_gateway.pages.base.forms import Form
from scoreline_gateway.pages.base.wording import moment
from scoreline_gateway.pages.league.rounds import Fixture
from scoreline_shared.messages import Message

RELEGATION = "relegation"
# A referee may start this much early without anyone being asked.
_EARLY_START = timedelta(minutes=10)

Rules = Mapping[str, Any]


def about_rules(rules: Rules, teams: int) -> list[Message]:
    """A season with no teams yet may be any size."""
    points = rules["points"]
    doubts = []
    if points["win"] <= points["draw"]:
        doubts.append(Message("doubt.win-worth-no-more"))
    if points["loss"] > points["draw"]:
        doubts.append(Message("doubt.loss-worth-more"))
    if teams:
        doubts += [*_about_zones(rules["zones"], teams), *_about_split(rules, teams)]
    return doubts


def _about_zones(zones: Sequence[Mapping[str, Any]], teams: int) -> Iterator[Message]:
    fitting = []
    for zone in zones:
        places = max(abs(zone["first"]), abs(zone["last"]))
        if places > teams:
            yield Message("doubt.zone-too-large", zone=zone["name"], places=places, teams=teams)
        elif zone["name"] == RELEGATION and zone["last"] - zone["first"] + 1 == teams:
            yield Message("doubt.all-relegated")
        else:
            fitting.append(zone)
    for top, bottom in product(fitting, repeat=2):
        first, last = (teams + 1 + bottom[end] for end in ("first", "last"))
        if bottom["first"] < 0 < top["first"] <= last and first <= top["last"]:
            yield Message("doubt.zones-meet", teams=teams, top=top["name"], bottom=bottom["name"])


def _about_split(rules: Rules, teams: int) -> Iterator[Message]:
    if split := rules["split"]:
        if split["top"] >= teams:
            yield Message("doubt.split-too-wide", top=split["top"], teams=teams)
        elif (placed := split["top"] + sum(split.get("middle", ()))) >= teams:
            yield Message("doubt.groups-too-wide", placed=placed, teams=teams)
        if split["after_games"] > (played := (teams - 1) * rules["meetings"]):
            yield Message("doubt.split-too-late", games=split["after_games"], played=played)


def with_relegation(rules: Rules, places: int | None) -> Rules:
    """A season's number of relegation places replaces its rules' relegation zone."""
    own = [zone for zone in rules["zones"] if zone["name"] == RELEGATION]
    if places in (None, sum(zone["last"] - zone["first"] + 1 for zone in own)):
        return rules
    down = [{"name": RELEGATION, "first": -places, "last": -1}] if places else []
    return {**rules, "zones": down + [zone for zone in rules["zones"] if zone not in own]}


def ask_about(form: Form, doubts: Sequence[Message], settled: Sequence[Message] = ()) -> None:
    """`settled` are those of what is stored, which were somebody's choice."""
    if new := [doubt for doubt in doubts if str(doubt) not in map(str, settled)]:
        form.ask(Message("ask.several", doubts=new), "Yes, save it")


def ask_about_round(form: Form, number: int | None, rounds: Sequence[int]) -> None:
    if number and rounds and number > max(rounds) + 1:
        form.ask(Message("ask.far-round", last=max(rounds), round=number), "Yes, save it")


def ask_about_repeat(form: Form, new: Mapping[str, Any], fixtures: Sequence[Fixture]) -> None:
    """A colleague may have added the match since this page was drawn."""
    teams = new["home"], new["away"]
    for each in fixtures if all(teams) else ():
        same = [name for name in ("round", "date") if each[name] == new[name]]
        at_once = len(same) == 2 or any(new[name] for name in same)
        if at_once and (each["home"], each["away"]) == teams:
            question = Message("ask.same-match", home=each["home"], away=each["away"])
            form.ask(question, "Yes, add another")


def ask_about_clashes(form: Form, trial: Fixture) -> None:
    """`trial` is the answer to a dry run of what is about to be saved."""
    if clashes := [Message.read(each) for each in trial["warnings"]]:
        form.ask(Message("clash.ask", clashes=clashes), "Yes, book it twice")


def ask_about_results(form: Form, fixtures: Sequence[Fixture], zone: str | None) -> None:
    """`fixtures` are about to be given a result."""
    early = [
        Message("ask.match-at", home=each["home"], away=each["away"], kickoff=_when(each, zone))
        for each in fixtures
        if is_to_come(each)
    ]
    if early:
        form.ask(Message("ask.early-result", matches=early, count=len(early)), "Yes, save anyway")


def ask_about_kick_off(form: Form, fixture: Fixture, zone: str | None) -> None:
    if is_to_come(fixture, _EARLY_START):
        form.ask(Message("touchline.ask-early", kickoff=_when(fixture, zone)), "Yes, it has")


def ask_about_move(form: Form, before: Fixture, after: Fixture, zone: str | None) -> None:
    if is_to_come(before) and after["kickoff"] and not is_to_come(after):
        form.ask(Message("ask.past-kickoff", kickoff=_when(after, zone)), "Yes, move it")


def is_to_come(fixture: Fixture, by: timedelta = timedelta()) -> bool:
    if (
        not fixture["kickoff"]
        or fixture.get("live")
        or fixture["status"] in ("finished", "awarded")
    ):
        return False
    return datetime.fromisoformat(fixture["kickoff"]) > datetime.now(UTC) + by


def _when(fixture: Fixture, zone: str | None) -> str:
    """With the year, as that may be the slip."""
    styles = ("date", "clock") if fixture["kickoff_time_known"] else ("date",)
    return ", ".join(moment(fixture["kickoff"], style, zone) for style in styles)
