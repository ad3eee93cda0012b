from datetime import timedelta

from flask import current_app

from scoreline_predictions import limits
from scoreline_predictions.accounts.access import ACCOUNT, OPERATOR
from scoreline_predictions.accounts.models import Account
from scoreline_predictions.mail import addresses, models, resets
from scoreline_predictions.mail.channel import MAIL, Mail
from scoreline_predictions.outbox.channel import Failure
from scoreline_predictions.outbox.queue import Queue
from scoreline_shared.problems import Conflict
from scoreline_shared.storage.store import Store
from scoreline_shared.web.credentials import bearer_token
from scoreline_shared.web.routes import ANYONE, Routes

routes = Routes()


def _mail() -> Mail | None:
    mail: Mail | None = current_app.extensions["mail"]
    return mail


def _require_mail() -> Mail:
    if mail := _mail():
        return mail
    raise Conflict("mail.not-set-up")


@routes.get("/mail", ANYONE)
def read_mail_offer() -> models.MailOffer:
    """Whether this site sends e-mail."""
    return models.MailOffer(enabled=_mail() is not None)


@routes.get("/mail/status", OPERATOR)
def read_mail_status(store: Store) -> models.MailStatus:
    mail = _mail()
    return models.MailStatus(
        **dict(Queue(store, MAIL).status()),
        server=str(mail.server) if mail else None,
        sender=str(mail.sender) if mail else None,
        links_begin=mail.site if mail else None,
    )


@routes.post("/mail/test", OPERATOR)
def send_test_mail(store: Store, body: models.EmailAddress) -> None:
    """Answers once the mail server has taken the message, or with why it has not."""
    try:
        _require_mail().send_test(body.email)
    except Failure as failure:
        Queue(store, MAIL).settle("failed", failure=failure.message)
        raise Conflict(failure.message) from None
    Queue(store, MAIL).settle("sent")


@routes.get("/me/email", ACCOUNT)
def read_my_email(store: Store, account: Account) -> models.OwnEmail:
    return addresses.read_address(store, account)


@routes.put("/me/email", ACCOUNT)
def set_my_email(store: Store, account: Account, body: models.EmailChange) -> models.OwnEmail:
    """Mails a link that confirms the address.

    It needs the password, except for a first address within 10 minutes of signing in.
    """
    _require_mail()
    addresses.change_address(store, account, body.email, body.password, bearer_token() or "")
    return addresses.read_address(store, account)


@routes.patch("/me/email", ACCOUNT)
def set_my_subscription(
    store: Store, account: Account, body: models.Subscription
) -> models.OwnEmail:
    addresses.subscribe(store, account.id, subscribed=body.subscribed)
    return addresses.read_address(store, account)


@routes.delete("/me/email", ACCOUNT)
def remove_my_email(store: Store, account: Account, body: models.EmailRemoval) -> None:
    """To remove a confirmed address needs the password."""
    addresses.change_address(store, account, None, body.password, bearer_token() or "")


@routes.post("/emails/confirm", ANYONE)
def confirm_email(store: Store, body: models.MailedCode) -> models.Confirmed:
    return addresses.confirm_address(store, body.code)


@routes.post("/emails/unsubscribe", ANYONE)
def unsubscribe(store: Store, body: models.MailedCode) -> None:
    addresses.unsubscribe(store, body.code)


@routes.post("/password-resets/requests", ANYONE, status=202)
def request_reset(store: Store, body: models.EmailAddress) -> models.ResetRequested:
    """Mails a reset link if an account has confirmed the address. The answer is the same if not."""
    _require_mail()
    resets.request_reset(store, body.email)
    return models.ResetRequested(minutes=limits.MAILED_RESET_LIFE // timedelta(minutes=1))
