"""Forecasts. Each route answers 202 until its forecast is ready, and the gateway asks again."""

from flask import Response, current_app, request

from scoreline_shared.expected_goals import ExpectedGoals
from scoreline_shared.web.routes import ANYONE, INTERNAL_PREFIX, OPERATOR, Routes
from scoreline_table.forecasts.forecaster import Forecaster, Wanted
from scoreline_table.forecasts.models import FixtureForecast, Forecast, ForecastQuery, TitleRace

routes = Routes()
internal_routes = Routes(INTERNAL_PREFIX)


@routes.get("/seasons/<slug:season>/forecast", ANYONE, answer=Forecast)
def show_forecast(season: str, query: ForecastQuery) -> Response:
    """The chances in every match still to play, and each team's chance of each place."""
    return _answer(Wanted(season, query.date.isoformat() if query.date else "odds"))


@routes.get("/seasons/<slug:season>/forecast/fixtures", ANYONE, answer=FixtureForecast)
def show_fixture_forecast(season: str) -> Response:
    """The matches alone, which are quicker to work out."""
    return _answer(Wanted(season, "fixtures"))


@routes.get("/seasons/<slug:season>/forecast/title-race", ANYONE, answer=TitleRace)
def show_title_race(season: str) -> Response:
    """Each team's chance of the title, as it was after each round."""
    return _answer(Wanted(season, "title-race"))


@internal_routes.get("/seasons/<slug:season>/expected-goals", OPERATOR, answer=ExpectedGoals)
def read_expected_goals(season: str) -> Response:
    return _answer(Wanted(season, "goals"))


def _answer(wanted: Wanted) -> Response:
    forecaster: Forecaster = current_app.extensions["forecaster"]
    kept = forecaster.ask(wanted)
    if kept is None:
        return Response(status=202)
    headers = {"ETag": f'"{kept.version}"', "Cache-Control": "no-cache"}
    if request.if_none_match.contains_weak(kept.version):
        return Response(status=304, headers=headers)
    return Response(kept.answer, headers=headers, content_type="application/json")
