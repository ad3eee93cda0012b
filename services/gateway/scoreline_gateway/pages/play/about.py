"""A pool's rules and log, and the way out of it."""

from contextlib import suppress

from flask import Response

from scoreline_gateway.origins import public_url
from scoreline_gateway.pages.base.forms import Form
from scoreline_gateway.pages.base.notices import done
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.play.visit import Place, PoolVisit
from scoreline_shared.messages import Message
from scoreline_shared.problems import Conflict, Forbidden, InvalidInput, Problem
from scoreline_shared.web.inputs import read_query
from scoreline_shared.web.routes import ANYONE

pages = Pages("/pools/<slug:pool>")


@pages.page("/about", ANYONE)
def about_page(pool: str) -> str:
    visit, season = PoolVisit(pool), None
    # A pool goes on while its season is away, or deleted.
    with suppress(Problem):
        season = visit.api.get(f"/seasons/{visit.pool['season']}")
    me, rounds = visit.pool["me"], visit.get("/rounds")
    won = sum(each["winner"] == me for each in rounds["rounds"]) if me else 0
    return visit.render(
        "play/about.html",
        season=season,
        rounds=rounds,
        rounds_won=won,
        site=public_url(),
        titles=visit.get("/champions")["seasons"] if visit.pool.get("has_past") else [],
        consents=me and visit.has_consent_of(visit.pool["my_id"]),
    )


@about_page.form("leave")
def leave(form: Form, pool: str) -> Response:
    visit = _as_member(pool)
    if not form.checked("sure"):
        raise InvalidInput.at("sure", "form.unconfirmed")
    return _leave(visit)


@about_page.form("decline")
def decline(form: Form, pool: str) -> Response:
    """One tap, unless there is something to lose."""
    visit = _as_member(pool)
    picks = sum(bool(pick["made_at"]) for pick in visit.get("/picks")["picks"])
    if made := picks + sum(bool(question["answer"]) for question in visit.questions()):
        form.ask(Message("form.leave-with-picks", count=made), yes="Leave the pool")
    return _leave(visit)


@about_page.form("stay")
def stay(_form: Form, pool: str) -> Response:
    visit = _as_member(pool)
    visit.api.patch(f"{visit.path}/membership", {"staying": True})
    return done("You are in for the new season.", f"{visit.path}/picks")


@about_page.form("consent")
def consent(form: Form, pool: str) -> Response:
    visit, on = _as_member(pool), form.key == "on"
    # The button named an organiser, and the pool may have changed hands since.
    if on and form.text("organiser") != (visit.pool["organiser"] or ""):
        raise Conflict("form.other-organiser")
    visit.api.patch(f"{visit.path}/membership", {"organiser_may_pick": on})
    return done(f"The organiser can {'now' if on else 'no longer'} enter picks for you.")


def _as_member(pool: str) -> PoolVisit:
    visit = PoolVisit(pool)
    if not visit.pool["me"]:
        raise Forbidden("site.not-a-member")
    return visit


def _leave(visit: PoolVisit) -> Response:
    visit.api.delete(f"{visit.path}/predictors/{visit.pool['my_id']}")
    return done(f"You have left {visit.pool['name']}.", "/")


@pages.page("/log", ANYONE)
def log_page(pool: str) -> str:
    visit, place = PoolVisit(pool), read_query(Place)
    return visit.render("play/log.html", place=place, log=visit.get("/log", **place.rows))
