"""Start a pool."""

import secrets
from contextlib import suppress

from flask import Response, render_template, request

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.pages.base.forms import Form
from scoreline_gateway.pages.base.notices import done
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.base.session import SIGNED_IN
from scoreline_gateway.pages.league.divisions import as_offered
from scoreline_gateway.pages.organise.knockouts import first_knockout_rules, has_knockouts
from scoreline_gateway.pages.organise.questions import ask_offered
from scoreline_gateway.pages.play.visit import Answer
from scoreline_shared.names import slug_of
from scoreline_shared.problems import Duplicate

pages = Pages()

THE_AI = {"name": "The AI", "kind": "ai", "automatic": True}
# The week's guests complete it. They are named as their picks are pasted.
_CLASSIC_LINE_UP = ({"name": "The Pundit", "kind": "expert"}, THE_AI)
_ID_LENGTH = 40


@pages.page("/pools/new", SIGNED_IN)
def new_pool_page() -> str:
    seasons = as_offered(Visitor().get("/seasons")["seasons"])
    return render_template(
        "organise/new.html",
        seasons=seasons,
        with_knockouts=[each["id"] for each in seasons if has_knockouts(each)],
        chosen=request.args.get("season"),
    )


@new_pool_page.form("new")
def start_pool(form: Form) -> Response:
    settings = {name: form.text(name) for name in ("name", "season", "scoring")}
    path = f"/pools/{make_pool('/pools', settings | first_knockout_rules(form))}"
    # For a league the box is hidden, but still sent.
    if form.checked("champion") and has_knockouts(Visitor().get(f"/seasons/{settings['season']}")):
        ask_offered(path, "champion")
    if form.text("line_up") == "classic":
        add_classic_line_up(path)
    return done("Your pool is ready. Now send its invite.", f"{path}/organise")


def add_classic_line_up(path: str) -> None:
    for predictor in _CLASSIC_LINE_UP:
        with suppress(Duplicate):
            Visitor().post(f"{path}/predictors", predictor)


def make_pool(path: str, settings: Answer) -> str:
    """Pools may share a name, so nobody is asked to think of a free id."""
    plain = slug_of(settings["name"])[:_ID_LENGTH].rstrip("-")
    if plain not in ("", "new"):
        with suppress(Duplicate):
            return str(Visitor().post(path, settings | {"id": plain})["id"])
    unique = f"{plain or 'pool'}-{secrets.token_hex(4)}"
    return str(Visitor().post(path, settings | {"id": unique})["id"])
