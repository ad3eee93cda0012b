from functools import partial

from flask import Flask

from scoreline_predictions.accounts import routes as accounts
from scoreline_predictions.accounts.access import caller_or_stranger
from scoreline_predictions.automatic.picker import Picker
from scoreline_predictions.backup.contents import CONTENTS
from scoreline_predictions.following import routes as following
from scoreline_predictions.following.sweep import Sweep
from scoreline_predictions.imports import routes as imports
from scoreline_predictions.leaderboard import routes as leaderboard
from scoreline_predictions.mail import routes as mail_routes
from scoreline_predictions.mail.addresses import CONFIRMATION, write_confirmations
from scoreline_predictions.mail.resets import RESET, write_resets
from scoreline_predictions.next_season import routes as next_season
from scoreline_predictions.next_season.rolling import start_finishing
from scoreline_predictions.organising import routes as organising
from scoreline_predictions.outbox.channel import Channel
from scoreline_predictions.outbox.letters import Writer
from scoreline_predictions.outbox.posting import Outbox
from scoreline_predictions.picks import routes as picks
from scoreline_predictions.players import internal_routes, key_routes
from scoreline_predictions.players import routes as players
from scoreline_predictions.predictors import routes as predictors
from scoreline_predictions.push import routes as push_routes
from scoreline_predictions.push.channel import Push
from scoreline_predictions.push.vapid import public_key
from scoreline_predictions.questions import routes as questions
from scoreline_predictions.recap import routes as recap
from scoreline_predictions.reminders import routes as reminders
from scoreline_predictions.reminders.players import write_reminders
from scoreline_predictions.reminders.recaps import write_recaps
from scoreline_predictions.reminders.timer import ReminderTimer
from scoreline_predictions.repair.replay import replay
from scoreline_predictions.screens import routes as screens
from scoreline_predictions.seasons.table import TableService
from scoreline_predictions.settings import Settings
from scoreline_shared.background import surviving
from scoreline_shared.backup.gate import GatedStore
from scoreline_shared.backup.routes import backup_routes
from scoreline_shared.peer import Peer
from scoreline_shared.repair.routes import repair_routes
from scoreline_shared.web.app import new_store_app

_SUBJECTS = (
    players, accounts, internal_routes, organising, predictors, picks, imports, leaderboard,
    following, next_season, questions, recap, reminders, screens, key_routes, mail_routes,
    push_routes,
)  # fmt: skip


def create_app(settings: Settings) -> Flask:
    store = GatedStore(settings.store())
    secret = settings.admin_token.get_secret_value()
    table = TableService(Peer("table", settings.table_url, secret))
    routes = [
        *(subject.routes for subject in _SUBJECTS),
        repair_routes(partial(replay, table)),
        backup_routes(CONTENTS),
    ]
    app = new_store_app(settings, store, routes, _caller)
    sweep = Sweep(store, table)
    app.extensions.update(table=table, sweep=sweep, ready=store.ping)
    sweep.start()
    Picker(store, table).start()

    mail = settings.mail()
    channels: list[Channel] = [mail] if mail else []
    push = app.extensions["push"] = Push(settings.push_hosts, settings.public_url)
    if push.hosts:
        channels.append(push)
        # Made now, so that every backup has it. A store that is away gets it when it is needed.
        with surviving("push key not made"):
            public_key(store)
    writers: dict[str, Writer] = {
        CONFIRMATION: partial(write_confirmations, secret),
        RESET: partial(write_resets, secret),
        "reminder": write_reminders,
        "recap": write_recaps,
    }
    outbox = Outbox(store, channels)
    app.extensions.update(mail=mail, outbox=outbox, collectors=[outbox])
    app.before_request(outbox.pace.note_request)
    outbox.start(writers)
    ReminderTimer(store, outbox).start()
    start_finishing(store, outbox)
    return app


def _caller() -> str:
    """An account is one caller, whichever of its tokens it sends."""
    caller = caller_or_stranger()
    return caller.account.id if caller.account else "operator" if caller.operator else "stranger"
