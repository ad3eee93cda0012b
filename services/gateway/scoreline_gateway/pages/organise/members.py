"""Who is in the pool, who is invited to take a row, and who is kept out."""

from flask import Response, request

from scoreline_gateway.pages.base.forms import Form
from scoreline_gateway.pages.base.notices import done
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.organise.access import ORGANISER, managed_pool
from scoreline_gateway.pages.organise.starting import THE_AI, add_classic_line_up
from scoreline_gateway.pages.play.limits import ROWS_ON_A_PAGE
from scoreline_gateway.pages.play.visit import Place
from scoreline_shared.problems import InvalidInput, NotFound
from scoreline_shared.web.inputs import read_query

pages = Pages("/pools/<slug:pool>/organise/members")


@pages.page("", ORGANISER)
def members_page(pool: str) -> str:
    visit, after = managed_pool(), request.args.get("after")
    place = read_query(Place)
    # Pundits, AIs and guests come first among those without an account.
    entered = visit.get("/predictors", entered=True, limit=ROWS_ON_A_PAGE)["predictors"]
    kinds = {each["kind"] for each in entered}
    return visit.render(
        "organise/members.html",
        members=visit.get("/predictors", after=after, limit=ROWS_ON_A_PAGE),
        after=after,
        invited=visit.get("/invites", after=request.args.get("invited"), limit=ROWS_ON_A_PAGE),
        removed=visit.get("/removed", **place.rows),
        place=place,
        has_line_up=bool(kinds - {"user", "crowd"}),
        has_ai="ai" in kinds,
        has_crowd="crowd" in kinds,
    )


@members_page.form("add")
def add_predictor(form: Form, pool: str) -> Response:
    visit = managed_pool()
    new = {"name": form.text("name"), "kind": form.text("kind")}
    return done(f"{visit.api.post(f'{visit.path}/predictors', new)['name']} is added.")


@members_page.form("classic")
def add_line_up(_form: Form, pool: str) -> Response:
    add_classic_line_up(managed_pool().path)
    return done("The Pundit and The AI are added. The AI picks by itself; you paste the rest.")


@members_page.form("ai")
def add_ai(_form: Form, pool: str) -> Response:
    visit = managed_pool()
    visit.api.post(f"{visit.path}/predictors", THE_AI)
    return done("The AI is added. It picks by itself.")


@members_page.form("crowd")
def add_crowd(_form: Form, pool: str) -> Response:
    visit = managed_pool()
    visit.api.post(f"{visit.path}/predictors", {"name": "The Crowd", "kind": "crowd"})
    return done("The Crowd is added. It picks by itself.")


@members_page.form("find")
def find_member(form: Form, pool: str) -> Response:
    visit = managed_pool()
    try:
        [row] = visit.standing(form.text("around") or " ")["rows"]
    except NotFound:
        raise InvalidInput.at("around", "form.no-such-member") from None
    return done(to=f"{visit.path}/organise/members/{row['id']}")


@members_page.form("let-back")
def let_back(form: Form, pool: str) -> Response:
    visit = managed_pool()
    visit.api.delete(f"{visit.path}/removed/{form.key}")
    return done("They can join again, with the pool's invite.")
