"""The match page's one form, as a change to its fixture: all that was edited, and no more."""

from contextlib import suppress
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from scoreline_gateway.pages.base.forms import Form
from scoreline_gateway.pages.league.rounds import Fixture
from scoreline_gateway.pages.operate import ties
from scoreline_gateway.pages.operate.fields import read_kickoff
from scoreline_shared.limits import MAX_GOALS
from scoreline_shared.problems import InvalidInput

_SCORE = ("home_score", "away_score")
_LATER = (*(f"{part}-{side}" for part in ties.LATER_PARTS for side in ("home", "away")), "through")
_STILL_TO_PLAY = ("scheduled", "postponed")

# With `teams`, a score is not saved unseen on a match whose sides were swapped meanwhile.
# With `postponed`, a new time does not end a postponement that the page never showed.
TOGETHER = {
    "outcome": ("teams", "outcome", *_SCORE, *_LATER, "reason"),
    "date": ("date", "time", "postponed"),
}


def read_change(
    form: Form, fixture: Fixture, decider: ties.Decider | None, zone: str | None
) -> dict[str, Any]:
    change = _read_outcome(form, fixture) if form.changed("outcome", *_SCORE, *_LATER) else {}
    if "home_score" in change and fixture["knockout"]:
        change |= _read_tie(form, fixture, decider, (change["home_score"], change["away_score"]))
    # A reason that was left in the box goes with a new ruling, but not with a match that is on.
    is_ruling = change.get("status") not in (None, "scheduled", "finished")
    if form.changed("reason") or is_ruling:
        change["reason"] = form.optional("reason")
    if form.changed("date", "time"):
        change["kickoff"] = read_kickoff(form, zone)
    if form.changed("venue"):
        change["venue"] = form.optional("venue")
    if form.changed("round"):
        change["round"] = form.number("round")
    return change


def _read_outcome(form: Form, fixture: Fixture) -> dict[str, Any]:
    outcome = form.text("outcome")
    typed = any(form.changed(name) and form.text(name) for name in (*_SCORE, *_LATER))
    # As on the Results sheet, a score is enough to say that the match was played.
    if typed and outcome in _STILL_TO_PLAY and outcome == fixture["status"]:
        outcome = "finished"
    if outcome in ("finished", "awarded"):
        return {"status": outcome} | {name: form.required_number(name) for name in _SCORE}
    if typed:
        raise InvalidInput.at("home_score", "form.score-without-outcome")
    if outcome in ("home", "away", "neither"):
        return {"status": "awarded", "walkover": outcome}
    if outcome in _STILL_TO_PLAY and (gone := fixture["withdrawal"]):
        raise InvalidInput.at("outcome", "form.team-has-withdrawn", team=gone["team"])
    return {"status": outcome}


def _read_tie(
    form: Form, fixture: Fixture, decider: ties.Decider | None, score: ties.Score
) -> dict[str, Any]:
    typed = {"full_time": score}
    for part in ties.LATER_PARTS:
        goals = form.text(f"{part}-home"), form.text(f"{part}-away")
        if later := ties.read_score(*goals):
            typed[part] = later
        elif any(goals):
            raise InvalidInput.at(part, "form.half-a-later-score", limit=MAX_GOALS)
    result = ties.without_leftovers(typed, fixture, decider)
    is_open = "penalties" not in result and (
        not decider or "penalties" in decider.parts_after(result)
    )
    through = form.optional("through") if is_open or form.changed("through") else None
    return ties.as_body(result) | {"through": through}


def moved(fixture: Fixture, change: dict[str, Any], zone: str | None) -> Fixture:
    """The fixture at its new kickoff. One that cannot be read is the service's to refuse."""
    typed = change.get("kickoff", "")
    if typed is None:
        return {**fixture, "kickoff": None}
    with suppress(ValueError, OverflowError):
        kickoff = datetime.fromisoformat(typed).replace(tzinfo=ZoneInfo(zone or "UTC"))
        return {**fixture, "kickoff": kickoff.isoformat(), "kickoff_time_known": "T" in typed}
    return fixture
