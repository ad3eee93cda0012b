from flask import Flask

from scoreline_shared.backup.gate import GatedStore
from scoreline_shared.backup.routes import backup_routes
from scoreline_shared.repair.routes import repair_routes
from scoreline_shared.web.app import new_store_app
from scoreline_table import snapshots
from scoreline_table.adjustments import routes as adjustments
from scoreline_table.backup.contents import CONTENTS
from scoreline_table.exports import routes as exports
from scoreline_table.feeds import routes as feeds
from scoreline_table.feeds.metrics import FeedAges
from scoreline_table.feeds.reading import Reader
from scoreline_table.feeds.timer import Timer
from scoreline_table.fixtures import routes as fixtures
from scoreline_table.forecasts import routes as forecasts
from scoreline_table.forecasts.forecaster import Forecaster
from scoreline_table.history import routes as history
from scoreline_table.imports import routes as imports
from scoreline_table.in_play import routes as in_play
from scoreline_table.in_play.expiry import start_expiry
from scoreline_table.leagues import routes as leagues
from scoreline_table.repair.replay import replay
from scoreline_table.reports import routes as reports
from scoreline_table.schedules import routes as schedules
from scoreline_table.seasons import routes as seasons
from scoreline_table.sessions import routes as sessions
from scoreline_table.settings import Settings
from scoreline_table.tables import routes as tables
from scoreline_table.teams import routes as teams


def create_app(settings: Settings) -> Flask:
    routes = [
        seasons.routes,
        teams.routes,
        fixtures.routes,
        in_play.routes,
        reports.routes,
        history.routes,
        adjustments.routes,
        tables.routes,
        forecasts.routes,
        forecasts.internal_routes,
        imports.routes,
        feeds.routes,
        exports.routes,
        schedules.routes,
        leagues.routes,
        snapshots.routes,
        sessions.routes,
        repair_routes(replay),
        backup_routes(CONTENTS),
    ]
    store = GatedStore(settings.store())
    app = new_store_app(settings, store, routes)
    reader = Reader(
        store, settings.football_data_url, settings.feed_token(), settings.predictions()
    )
    app.extensions.update(ready=store.ping, feed_reader=reader, collectors=[FeedAges(store)])
    Timer(reader).start()
    start_expiry(store)
    forecaster = app.extensions["forecaster"] = Forecaster(store)
    forecaster.start()
    return app
