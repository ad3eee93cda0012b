"""A league's secretary is the secretary of each of its seasons. A repeat finishes a change."""

from typing import Any

from flask import Response
from pydantic import BaseModel, Field

from scoreline_gateway.admin.routes import OPERATOR
from scoreline_gateway.api import secretaries
from scoreline_gateway.api.answers import PRIVATE_HEADERS
from scoreline_gateway.api.services import current_services
from scoreline_gateway.api.visitor import Visitor
from scoreline_shared.fields import Body, Name
from scoreline_shared.web.routes import Routes, json_response

routes = Routes()
SECRETARIES = "/leagues/<slug:league>/secretaries"


class Appointment(Body):
    name: Name = Field(description="Of an account.")


class LeagueSecretary(BaseModel):
    id: str
    name: str
    seasons: list[str] = Field(description="Those of the league's that the account manages.")
    whole_league: bool = Field(description="Whether those are all that are not past.")


class LeagueSecretaries(BaseModel):
    secretaries: list[LeagueSecretary]


def secretaries_of(league: str) -> LeagueSecretaries:
    seasons = _seasons(league)
    found = {season: secretaries.secretaries_of(current_services(), season) for season in seasons}
    accounts = {account: name for its in found.values() for account, name in its.items()}
    return LeagueSecretaries(
        secretaries=[
            LeagueSecretary(
                id=account,
                name=name,
                seasons=[season for season in seasons if account in found[season]],
                whole_league=all(account in found[s] for s, past in seasons.items() if not past),
            )
            for account, name in sorted(accounts.items(), key=lambda each: each[1])
        ]
    )


def appoint(league: str, name: str) -> None:
    for season in _seasons(league):
        secretaries.appoint(current_services(), season, name)


@routes.get(SECRETARIES, OPERATOR, answer=LeagueSecretaries)
def list_league_secretaries(league: str) -> Response:
    response = json_response(secretaries_of(league))
    response.headers.update(PRIVATE_HEADERS)
    return response


@routes.post(SECRETARIES, OPERATOR)
def appoint_league_secretary(league: str, body: Appointment) -> LeagueSecretaries:
    """The account may then manage every season of the league, and those that it adds."""
    appoint(league, body.name)
    return secretaries_of(league)


@routes.delete(f"{SECRETARIES}/<slug:secretary>", OPERATOR)
def dismiss_league_secretary(league: str, secretary: str) -> None:
    for season in _seasons(league):
        secretaries.dismiss(current_services(), season, secretary)


def _seasons(league: str) -> dict[str, bool]:
    """Whether each is past."""
    editions: list[Any] = Visitor().get(f"/leagues/{league}")["editions"]
    return {each["season"]: edition["past"] for edition in editions for each in edition["seasons"]}
