"""Sign in with the admin token, and choose a season."""

from flask import Response, render_template

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.operator_sessions import operator_sessions
from scoreline_gateway.pages.base.forms import Form
from scoreline_gateway.pages.base.notices import done, next_address
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.base.session import current_viewer, keep_token
from scoreline_gateway.pages.league.divisions import leagues_of
from scoreline_gateway.pages.limits import AWAIT_MAIL_STATUS_SECONDS
from scoreline_gateway.pages.operate.captains import waiting_counts
from scoreline_gateway.pages.operate.feeds import on_page
from scoreline_gateway.pages.operate.mail import mail_status
from scoreline_gateway.token_guesses import token_guesses
from scoreline_shared.limits import OPERATOR_SESSION_LIFE
from scoreline_shared.problems import InvalidInput
from scoreline_shared.web.routes import ANYONE

pages = Pages()


@pages.page("/operate", ANYONE)
def home() -> str:
    viewer = current_viewer()
    if not (viewer.operator or viewer.secretary_of):
        return render_template("operate/door.html", wanted=next_address("/operate"))
    seasons = [s for s in Visitor().get("/seasons")["seasons"] if viewer.manages(s["id"])]
    feeds = Visitor().get("/feeds")["feeds"] if viewer.operator else []
    followed = {feed["season"]: feed for feed in feeds}
    leagues = [
        (league, edition)
        for league in leagues_of(seasons)
        for edition in league["editions"]
        if not edition["past"] and viewer.manages_all(edition)
    ]
    past = [season for season in seasons if season.get("past") and season["id"] not in followed]
    apart = {each["season"] for _, edition in leagues for each in edition["seasons"]}
    apart = (apart - followed.keys()) | {season["id"] for season in past}
    return render_template(
        "operate/home.html",
        leagues=leagues,
        seasons=[season for season in seasons if season["id"] not in apart],
        past=past,
        followed=followed,
        reported=waiting_counts(seasons),
        on_page=on_page,
        mail=mail_status(AWAIT_MAIL_STATUS_SECONDS) if viewer.operator else None,
    )


@home.form("operator")
def sign_in_as_operator(form: Form) -> Response:
    if not token_guesses().is_right(form.text("token"), typed=True):
        raise InvalidInput.at("token", "form.wrong-token")
    session = operator_sessions().open()
    return keep_token(done(to=next_address("/operate")), session, OPERATOR_SESSION_LIFE)
