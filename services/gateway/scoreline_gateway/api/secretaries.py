"""One service makes seasons, and the other knows their secretaries."""

import json
from dataclasses import replace
from typing import Any

from scoreline_gateway.api.answers import Answer
from scoreline_gateway.api.services import Services
from scoreline_gateway.limits import WRITE_SECONDS
from scoreline_shared.problems import Problem
from scoreline_shared.web.routes import API_PREFIX


def secretaries_of(services: Services, season: str) -> dict[str, str]:
    """Names by account id."""
    answer = Answer.of(services.predictions.read(_path(season), services.as_operator))
    return {each["id"]: each["name"] for each in answer.json()["secretaries"]}


def appoint(services: Services, season: str, name: str) -> None:
    _write(services, "POST", _path(season), json.dumps({"name": name}).encode())


def dismiss(services: Services, season: str, account: str) -> None:
    _write(services, "DELETE", f"{_path(season)}/{account}", b"")


def with_secretaries(services: Services, made: Answer, last_season: str | None) -> Answer:
    """A new season that has no secretary yet takes those common to the seasons that it comes from.

    The seasons stand whatever happens here. On a failure the answer's `secretaries` stay null.
    """
    answer: dict[str, Any] = made.json()
    sources = {answer["id"]: [last_season]} if last_season else answer["secretaries_from"]
    names: set[str] = set()
    try:
        for season, others in sources.items():
            if not (its := set(secretaries_of(services, season).values())) and others:
                its = set.intersection(*({*secretaries_of(services, s).values()} for s in others))
                for name in its:
                    appoint(services, season, name)
            names |= its
    except Problem:
        return made
    return replace(made, body=json.dumps(answer | {"secretaries": sorted(names)}).encode())


def _path(season: str) -> str:
    return f"{API_PREFIX}/seasons/{season}/secretaries"


def _write(services: Services, method: str, path: str, body: bytes) -> None:
    headers = services.as_operator | {"Content-Type": "application/json"}
    response = services.predictions.write(method, path, headers, body, WRITE_SECONDS)
    Answer.of(response).raise_refusal()
