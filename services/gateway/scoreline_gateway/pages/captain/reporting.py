"""Report the scores of one team's matches."""

from typing import Any

from flask import Response, after_this_request, render_template

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.callers import Caller
from scoreline_gateway.pages.base.forms import Form, blaming
from scoreline_gateway.pages.base.notices import done
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.league import rounds
from scoreline_gateway.pages.league.parts import read_season
from scoreline_shared.problems import Forbidden, InvalidInput
from scoreline_shared.web.limited_tokens import holder_of
from scoreline_shared.web.routes import Access

pages = Pages()

_PARTS = ("full_time", "extra_time", "penalties")


def _keep_address_private() -> None:
    @after_this_request
    def restrict(response: Response) -> Response:
        # Not even this site is told the address. With no-referrer, forms would send `Origin: null`.
        response.headers["Referrer-Policy"] = "strict-origin"
        response.headers["X-Robots-Tag"] = "noindex"
        return response


@pages.page("/report/<slug:season>/<token>", Access("anyone", _keep_address_private))
def matches(season: str, token: str) -> str:
    found = _captain(token).get(f"/seasons/{season}/captain")
    by_id = {match["fixture"]["id"]: match for match in found["matches"]}
    in_order = rounds.in_order([match["fixture"] for match in found["matches"]])
    closed = [fixture for fixture in in_order if not by_id[fixture["id"]]["can_report"]]
    coming = [fixture for fixture in closed if fixture["status"] in ("scheduled", "postponed")]
    return render_template(
        "captain/matches.html",
        season=read_season(season),
        team=found["team"],
        competitions=_competitions(found.get("seasons", []), token),
        to_report=[by_id[each["id"]] for each in reversed(in_order) if each not in closed],
        coming=coming,
        over=[fixture for fixture in reversed(closed) if fixture not in coming],
    )


def _competitions(seasons: list[dict[str, str]], token: str) -> list[dict[str, Any]]:
    """A division and its cups, each with the number of matches that the captain has to report."""
    found = []
    for each in seasons if len(seasons) > 1 else []:
        its = _captain(token).get(f"/seasons/{each['season']}/captain")["matches"]
        due = sum(match["can_report"] and not match["own"] for match in its)
        found.append(each | {"address": f"/report/{each['season']}/{token}", "due": due})
    return found


@matches.form("report")
def report(form: Form, season: str, token: str) -> Response:
    with blaming(dict.fromkeys(("home_score", "away_score", *_PARTS), "score")):
        score, extra_time, penalties = (_score(form, part) for part in _PARTS)
        if score is None:
            raise InvalidInput.at("score", "report.both-scores")
        body = score | {"extra_time": extra_time, "penalties": penalties}
        body["between"] = form.all("between")
        match = _captain(token).put(f"/seasons/{season}/fixtures/{form.key}/report", body)
    if match["fixture"]["home_score"] is not None:
        return done("Thank you. That score is now the result.")
    if match["other"]:
        return done("Your report is saved, but the other captain's differs.")
    return done("Your report is saved. It is the result once the other captain agrees.")


@matches.form("withdraw")
def withdraw(form: Form, season: str, token: str) -> Response:
    _captain(token).delete(f"/seasons/{season}/fixtures/{form.key}/report")
    return done("Your report is taken back.")


def _captain(token: str) -> Visitor:
    """Whoever is signed in on this phone, the link alone counts."""
    if holder_of("captain", token) is None:
        raise Forbidden("captain.dead-link")
    return Visitor(Caller.holding(token))


def _score(form: Form, part: str) -> dict[str, Any] | None:
    home, away = form.number(f"{part}.home"), form.number(f"{part}.away")
    if (home is None) != (away is None):
        raise InvalidInput.at("score", "report.both-scores")
    return None if home is None else {"home_score": home, "away_score": away}
