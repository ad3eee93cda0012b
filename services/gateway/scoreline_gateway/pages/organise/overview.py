"""The organiser's first page: the invite, and who has yet to pick."""

from flask import Response, request

from scoreline_gateway.pages.base.forms import Form
from scoreline_gateway.pages.base.notices import done
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.organise.access import ORGANISER, managed_pool
from scoreline_gateway.pages.organise.chasing import chasing_text
from scoreline_gateway.pages.organise.links import InviteLink
from scoreline_gateway.pages.organise.next_season import Offer
from scoreline_gateway.pages.organise.starting import make_pool
from scoreline_gateway.pages.play.limits import ROWS_ON_A_PAGE

pages = Pages("/pools/<slug:pool>/organise")


@pages.page("", ORGANISER)
def overview_page(pool: str) -> str:
    visit, after = managed_pool(), request.args.get("after")
    waiting = visit.get("/yet-to-pick", after=after, limit=ROWS_ON_A_PAGE)
    return visit.render(
        "organise/overview.html",
        link=InviteLink.of(visit.pool["invite"]),
        waiting=waiting,
        chasing=None if after else chasing_text(visit, waiting),
        after=after,
        offer=Offer.to(visit),
    )


@overview_page.form("roll-over")
def roll_over(form: Form, pool: str) -> Response:
    visit, season = managed_pool(), form.text("season")
    name = form.text("name") or Offer.to(visit).name_for(season)
    made = make_pool(f"{visit.path}/roll-over", {"name": name, "season": season})
    return done(
        "The new pool is ready. Members see that on their next visit.", f"/pools/{made}/organise"
    )


@overview_page.form("replace")
def replace_invite(_form: Form, pool: str) -> Response:
    visit = managed_pool()
    visit.api.post(f"{visit.path}/invite")
    return done("This is the new invite. The old one no longer works.")
