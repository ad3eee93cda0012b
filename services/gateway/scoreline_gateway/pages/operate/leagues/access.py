"""Who may open a league's pages, and what they all say of new seasons."""

from typing import Any
from urllib.parse import urlencode

from flask import render_template, request

from scoreline_gateway.pages.base.session import require_signed_in
from scoreline_gateway.pages.league.divisions import read_league
from scoreline_shared.problems import Forbidden
from scoreline_shared.web.routes import Access

LEAGUE_PAGES = "/operate/leagues/<slug:league>"


def _require_secretary() -> None:
    viewer = require_signed_in()
    if not viewer.manages_all(read_league((request.view_args or {})["league"])[1]):
        raise Forbidden("league.not-secretary")


SECRETARY = Access("secretary", _require_secretary)


def league_page(template: str, league: str, **context: Any) -> str:
    found, edition = read_league(league)
    return render_template(f"operate/leagues/{template}", league=found, edition=edition, **context)


def address_of(made: dict[str, Any]) -> str:
    return f"/operate/leagues/{made['league']}?{urlencode({'edition': made['edition']})}"


def about_secretaries(made: dict[str, Any]) -> str:
    if made["secretaries"] is None:
        return " The secretaries could not be carried over: ask the operator to appoint them."
    return ""
