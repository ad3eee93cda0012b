import logging

from flask import Flask

from scoreline_gateway.admin import league_secretaries
from scoreline_gateway.admin import routes as admin
from scoreline_gateway.api.answers import Answer
from scoreline_gateway.api.crowds import CrowdLane
from scoreline_gateway.api.memory import BorrowedMemory
from scoreline_gateway.api.openapi import openapi_routes
from scoreline_gateway.api.services import Services
from scoreline_gateway.api.views import add_listed_routes
from scoreline_gateway.arrival import refuse_abandoned_writes
from scoreline_gateway.live import routes as live
from scoreline_gateway.live.relay import Relay
from scoreline_gateway.origins import refuse_foreign_writes_and_sockets
from scoreline_gateway.pages.play.drawings.views import VIEWS
from scoreline_gateway.pages.site import add_pages
from scoreline_gateway.proxies import behind_proxies
from scoreline_gateway.screens.reading import Screens
from scoreline_gateway.settings import Settings
from scoreline_gateway.token_guesses import TokenGuesses
from scoreline_shared.limits import MAX_JSON_BYTES
from scoreline_shared.web.app import new_app
from scoreline_shared.web.idempotency import Idempotency


def create_app(settings: Settings) -> Flask:
    services = Services(settings)

    def ready() -> None:
        services.ask_all(lambda service: Answer.of(service.read("/readyz", {})).raise_refusal())
        relay.require_subscribed()

    routes = [admin.routes, league_secretaries.routes, live.routes, openapi_routes(services)]
    app = new_app("gateway", settings, routes, ready)
    screens = app.extensions["screens"] = Screens(app, services, VIEWS)
    relay, guesses = Relay(settings, services, screens), TokenGuesses()
    # The gateway's own POSTs are the operator's alone.
    own_posts = Idempotency(lambda: BorrowedMemory([*services.by_name.values()]), lambda: "admin")
    app.extensions.update(services=services, relay=relay, idempotency=own_posts)
    app.extensions.update(operator_sessions=services.sessions, token_guesses=guesses)
    # A view that takes a file raises this for its own request.
    app.config["MAX_CONTENT_LENGTH"] = MAX_JSON_BYTES
    app.before_request(refuse_foreign_writes_and_sockets)
    app.before_request(refuse_abandoned_writes)
    app.before_request(guesses.check_request)
    add_listed_routes(app, services)
    live.add_sockets(app)
    add_pages(app)
    if settings.trusted_proxies:
        app.wsgi_app = behind_proxies(app.wsgi_app, settings)  # type: ignore[assignment]
    app.wsgi_app = CrowdLane(app, services)  # type: ignore[method-assign]
    # It would warn of every connection beyond its pool, in lines that are not JSON.
    logging.getLogger("urllib3").setLevel(logging.ERROR)
    return app
