"""One predictor, and what the organiser can do about them."""

from flask import Response

from scoreline_gateway.pages.base.forms import Form
from scoreline_gateway.pages.base.notices import done
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.organise.access import ORGANISER, managed_pool
from scoreline_gateway.pages.organise.links import InviteLink
from scoreline_gateway.pages.play.visit import Answer, PoolVisit, RoundChoice, round_numbers
from scoreline_shared.messages import Message
from scoreline_shared.problems import Conflict, InvalidInput
from scoreline_shared.web.inputs import read_query

pages = Pages("/pools/<slug:pool>/organise/members")

_PREDICTOR = "/pools/{pool}/predictors/{number}"


@pages.page("/<int:number>", ORGANISER)
def member_page(pool: str, number: int) -> str:
    visit = managed_pool()
    member, rounds = visit.get(f"/predictors/{number}"), visit.get("/rounds")
    chosen = read_query(RoundChoice).round or rounds["current"] or "none"
    picks = visit.get(f"/predictors/{number}/picks", round=chosen)["picks"] if number else []
    return visit.render(
        "organise/member.html",
        member=member,
        consents=visit.has_consent_of(number),
        link=_personal_link(visit, number),
        rounds=rounds,
        numbers=round_numbers(rounds),
        chosen=chosen,
        entered=[pick for pick in picks if _was_entered(pick, member)],
    )


@member_page.form("details", edits=_PREDICTOR)
def change_details(form: Form, pool: str, number: int) -> Response:
    change = {name: form.text(name) for name in ("name", "kind") if form.changed(name)}
    visit = managed_pool()
    changed = visit.api.matching(form.etag).patch(f"{visit.path}/predictors/{number}", change)
    return done(f"{changed['name']} is saved.")


@member_page.form("starting-points", edits=_PREDICTOR)
def set_starting_points(form: Form, pool: str, number: int) -> Response:
    visit, change = managed_pool(), {"starting_points": form.number("starting_points") or 0}
    visit.api.matching(form.etag).patch(f"{visit.path}/predictors/{number}", change)
    # Without guests or starting points, the Guests row is gone.
    members = None if number else f"{visit.path}/organise/members"
    return done("The starting points are saved.", members)


@member_page.form("automatic")
def switch_automatic(form: Form, pool: str, number: int) -> Response:
    visit, on = managed_pool(), form.key == "on"
    name = visit.api.patch(f"{visit.path}/predictors/{number}", {"automatic": on})["name"]
    return done(f"{name} now picks by itself." if on else f"You now enter the picks of {name}.")


@member_page.form("clear")
def clear_pick(form: Form, pool: str, number: int) -> Response:
    visit = managed_pool()
    theirs = visit.get(f"/predictors/{number}/picks")
    pick = next((each for each in theirs["picks"] if str(each["fixture"]) == form.key), None)
    if pick is None or not pick["made_at"]:
        return done("That pick was cleared already.")
    title, score = f"{pick['home']} v {pick['away']}", f"{pick['home_score']}-{pick['away_score']}"
    if score != form.text("score"):
        form.ask(Message("form.pick-changed", score=score), yes="Clear the pick")
    if not pick["open"]:
        form.ask(Message("form.clear-locked-pick", fixture=title), yes="Clear the pick")
    path = f"{visit.path}/picks/{pick['fixture']}"
    visit.api.delete(path, predictor=theirs["predictor"], late=not pick["open"])
    return done(f"The pick on {title} is cleared.")


@member_page.form("invite")
def issue_personal_invite(_form: Form, pool: str, number: int) -> Response:
    visit = managed_pool()
    visit.api.post(f"{visit.path}/predictors/{number}/invite")
    return done("The personal invite is ready to send.")


@member_page.form("end-invite")
def end_personal_invite(_form: Form, pool: str, number: int) -> Response:
    visit = managed_pool()
    visit.api.delete(f"{visit.path}/predictors/{number}/invite")
    if (row := visit.get(f"/predictors/{number}"))["has_account"]:
        raise Conflict("form.invite-used", name=row["name"])
    return done("The personal invite no longer works.")


@member_page.form("release")
def release_claim(form: Form, pool: str, number: int) -> Response:
    visit, holder = managed_pool(), _confirmed_name(form, number)
    row = visit.api.post(
        f"{visit.path}/predictors/{number}/release", {"name": form.optional("name")}
    )
    return done(f"The row is back as {row['name']}, and {holder} has a row of their own.")


@member_page.form("hand-over")
def hand_over(form: Form, pool: str, number: int) -> Response:
    visit, heir = managed_pool(), _confirmed_name(form, number)
    visit.api.patch(visit.path, {"organiser": heir})
    return done(f"{heir} is now the organiser.", f"{visit.path}/about")


@member_page.form("remove")
def remove(form: Form, pool: str, number: int) -> Response:
    visit, name = managed_pool(), _confirmed_name(form, number)
    visit.api.delete(f"{visit.path}/predictors/{number}")
    return done(f"{name} is removed.", f"{visit.path}/organise/members")


def _personal_link(visit: PoolVisit, number: int) -> InviteLink | None:
    first = visit.get("/invites", after=max(number - 1, 0), limit=1)["invites"]
    return next(
        (InviteLink.of(each["invite"]) for each in first if each["predictor"] == number), None
    )


def _was_entered(pick: Answer, member: Answer) -> bool:
    """Of a member's picks, or an automatic AI's, the organiser can have entered only late ones."""
    is_late_entry = pick["late"] and not pick["void"]
    return bool(
        pick["made_at"] and (is_late_entry or not (member["has_account"] or member["automatic"]))
    )


def _confirmed_name(form: Form, number: int) -> str:
    """The box names whom it was ticked for, as the row may have changed hands since."""
    name = str(managed_pool().get(f"/predictors/{number}")["name"])
    if not form.checked("sure"):
        raise InvalidInput.at("sure", "form.unconfirmed")
    if form.text("sure") not in ("on", name):
        raise Conflict.at("sure", "form.row-changed", name=name)
    return name
