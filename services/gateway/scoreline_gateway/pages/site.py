"""Put the pages on the app."""

from pathlib import Path

from flask import Flask
from jinja2 import FileSystemLoader, StrictUndefined

from scoreline_gateway.pages.account import joining, mail, own_account, program_keys, signing_in
from scoreline_gateway.pages.app import routes as installed_app
from scoreline_gateway.pages.base import sign_out, wording
from scoreline_gateway.pages.base.assets import Assets
from scoreline_gateway.pages.base.badges import flags_in
from scoreline_gateway.pages.base.charts import Line, line_chart
from scoreline_gateway.pages.base.errors import error_response
from scoreline_gateway.pages.base.flags.nations import national_flags
from scoreline_gateway.pages.base.forms import FormView, unshown_refusal
from scoreline_gateway.pages.base.fragments import Fragments
from scoreline_gateway.pages.base.identity import Identity
from scoreline_gateway.pages.base.notices import sign_in_address, take_notice
from scoreline_gateway.pages.base.session import current_viewer
from scoreline_gateway.pages.captain import reporting
from scoreline_gateway.pages.front import routes as front
from scoreline_gateway.pages.league import divisions
from scoreline_gateway.pages.league import routes as league
from scoreline_gateway.pages.operate import routes as operate
from scoreline_gateway.pages.organise import (
    entering,
    for_member,
    member,
    members,
    overview,
    questions,
    rules,
    starting,
)
from scoreline_gateway.pages.play import (
    about,
    bonus,
    come_true,
    embed,
    everyone,
    leaderboard,
    picking,
    recap,
)
from scoreline_shared.messages import notes_of

_FOLDER = Path(__file__).parent

SUBJECTS = [
    sign_out.pages,
    front.pages,
    installed_app.pages,
    league.pages,
    divisions.pages,
    *operate.SUBJECTS,
    signing_in.pages,
    joining.pages,
    mail.pages,
    own_account.pages,
    program_keys.pages,
    reporting.pages,
    picking.pages,
    everyone.pages,
    leaderboard.pages,
    recap.pages,
    come_true.pages,
    embed.pages,
    about.pages,
    bonus.pages,
    starting.pages,
    overview.pages,
    members.pages,
    member.pages,
    entering.pages,
    for_member.pages,
    questions.pages,
    rules.pages,
]


def add_pages(app: Flask) -> None:
    settings = app.extensions["settings"]
    assets = Assets(_FOLDER)
    assets.add_to(app)
    app.extensions["fragments"] = Fragments()
    app.jinja_loader = FileSystemLoader(_FOLDER)
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update(wording.FILTERS, notes_of=notes_of)
    app.jinja_env.globals.update(
        asset=assets.url,
        current_viewer=current_viewer,
        flags_in=flags_in,
        national_flags=national_flags,
        sign_in_address=sign_in_address,
        identity=Identity(settings.site_name, settings.contact),
        take_notice=take_notice,
        unshown_refusal=unshown_refusal,
        FormView=FormView,
        Line=Line,
        line_chart=line_chart,
    )
    app.jinja_env.globals["ui"] = app.jinja_env.get_template("base/ui.html").module
    app.register_error_handler(Exception, error_response)
    for pages in SUBJECTS:
        pages.add_to(app)
