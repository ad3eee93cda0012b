"""Enter the picks of a member who has agreed to it. The form never shows what is stored."""

from flask import Response

from scoreline_gateway.pages.base.forms import Form, marking
from scoreline_gateway.pages.base.notices import done
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.base.wording import counted
from scoreline_gateway.pages.organise.access import ORGANISER, managed_pool
from scoreline_gateway.pages.play.pick_form import read_changes
from scoreline_gateway.pages.play.visit import RoundChoice, round_numbers
from scoreline_shared.limits import MAX_GOALS
from scoreline_shared.messages import Message
from scoreline_shared.problems import Conflict, InvalidInput
from scoreline_shared.web.inputs import read_query

pages = Pages("/pools/<slug:pool>/organise/picks")


@pages.page("/<int:number>", ORGANISER)
def for_member_page(pool: str, number: int) -> str:
    visit = managed_pool()
    member, rounds = visit.get(f"/predictors/{number}"), visit.get("/rounds")
    chosen = read_query(RoundChoice).round or rounds["current"] or "none"
    picks = visit.get(f"/predictors/{number}/picks", round=chosen)["picks"]
    fixtures = [each for each in picks if each["open"]]
    return visit.render(
        "organise/for_member.html",
        member=member,
        consents=visit.has_consent_of(number),
        rounds=rounds,
        numbers=round_numbers(rounds),
        chosen=chosen,
        fixtures=fixtures,
        matches=[(each["fixture"], f"{each['home']} v {each['away']}") for each in fixtures],
    )


@for_member_page.form("enter")
def enter_picks(form: Form, pool: str, number: int) -> Response:
    visit, changes = managed_pool(), read_changes(form)
    name, picks, errors = visit.get(f"/predictors/{number}")["name"], [], {}
    for fixture in changes.typed:
        if body := changes.of_score(fixture):
            joker = form.text("joker") == str(fixture) or None
            picks.append(
                body["score"] | {"fixture": fixture, "joker": joker, "sides": body["sides"]}
            )
        else:
            errors[f"pick-{fixture}"] = Message("form.bad-score", limit=MAX_GOALS)
    if errors:
        raise marking("form.no-pick-saved", errors)
    if not picks:
        raise InvalidInput("form.no-picks-typed")
    if form.text("joker") and not any(pick["joker"] for pick in picks):
        raise InvalidInput.at("joker", "form.joker-needs-score")
    saved = visit.api.put(f"{visit.path}/picks", {"predictor": name, "picks": picks})["picks"]
    if refused := [each["detail"] for each in saved if each["detail"]]:
        raise Conflict("form.some-picks-refused", count=len(saved) - len(refused), causes=refused)
    return done(f"{counted(len(saved), 'pick')} saved for {name}.")


@for_member_page.form("clear")
def clear_pick(form: Form, pool: str, number: int) -> Response:
    visit, fixture = managed_pool(), form.required_number("fixture")
    name = visit.get(f"/predictors/{number}")["name"]
    visit.api.delete(f"{visit.path}/picks/{fixture}", predictor=name)
    return done(f"{name} now has no pick on that match.")
