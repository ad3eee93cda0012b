"""A pool's settings, and its end."""

from flask import Response

from scoreline_gateway.pages.base.forms import Form
from scoreline_gateway.pages.base.notices import done
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.organise.access import ORGANISER, managed_pool
from scoreline_gateway.pages.organise.doubts import new_doubts
from scoreline_gateway.pages.organise.knockouts import MULTIPLIERS, changed_knockout_rules
from scoreline_gateway.pages.play.visit import round_choices, round_numbers
from scoreline_shared.messages import Message
from scoreline_shared.names import name_key
from scoreline_shared.problems import InvalidInput

pages = Pages("/pools/<slug:pool>/organise")

_TIERS = ("exact", "goal_difference", "outcome")
_SWITCHES = ("joker", "lock_round", "show_public_picks", "show_chances")


@pages.page("/rules", ORGANISER)
def rules_page(pool: str) -> str:
    visit = managed_pool()
    rounds = visit.get("/rounds")
    numbers = range(1, max(rounds["last"] or 1, visit.pool["first_round"]) + 1)
    return visit.render(
        "organise/rules.html",
        rounds=rounds,
        first_rounds=round_choices(rounds, numbers),
        raisable=[each for each in rounds["rounds"] if each["knockout"] or each["multiplier"] > 1],
        multipliers=MULTIPLIERS,
    )


@rules_page.form("rules", edits="/pools/{pool}")
def change_rules(form: Form, pool: str) -> Response:
    visit, audience = managed_pool(), form.text("audience")
    rounds = visit.get("/rounds")
    settings = {
        "name": form.text("name"),
        "visibility": "public" if audience in ("public", "open") else "private",
        "open_to_join": audience == "open",
        "scoring": {tier: form.required_number(f"scoring.{tier}") for tier in _TIERS},
        "ranking": form.text("ranking"),
        "first_round": form.required_number("first_round"),
        "lock_minutes": form.number("lock_minutes") or 0,
        "remind_hours": form.number("remind_hours"),
        **{name: form.checked(name) for name in _SWITCHES},
        **changed_knockout_rules(form, visit.pool, round_numbers(rounds)),
    }
    if doubts := new_doubts(visit.pool, settings, rounds["last"]):
        form.ask(Message("doubt.pool-rules", doubts=doubts), yes="Save these rules")
    visit.api.matching(form.etag).patch(visit.path, settings)
    return done("The rules are saved.")


@rules_page.form("delete")
def delete_pool(form: Form, pool: str) -> Response:
    visit = managed_pool()
    if name_key(form.text("confirm")) != name_key(visit.pool["name"]):
        raise InvalidInput.at("confirm", "form.wrong-pool-name")
    visit.api.delete(visit.path)
    return done(f"{visit.pool['name']} is deleted.", "/")
