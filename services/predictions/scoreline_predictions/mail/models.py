import re
from typing import Annotated

from pydantic import AfterValidator, BaseModel

from scoreline_predictions.accounts.models import Code, Password
from scoreline_predictions.outbox.queue import QueueStatus
from scoreline_shared.fields import Body
from scoreline_shared.messages import Fault

# RFC 5321's plain form, less what a server may read as a route (% !) or an encoded word (?).
_ATOM = r"[\w#$&'*+/=^`{|}~-]+"
_LABEL = r"[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?"
ADDRESS = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@{_LABEL}(?:\.{_LABEL})*", re.ASCII | re.IGNORECASE)
_LONGEST_ADDRESS = 254


def _address(text: str) -> str:
    text = text.strip()
    name, _, domain = text.partition("@")
    if not text.isascii():
        raise Fault("mail.not-ascii")
    if len(text) > _LONGEST_ADDRESS or not ADDRESS.fullmatch(text) or "." not in domain:
        raise Fault("mail.not-an-address")
    return f"{name}@{domain.lower()}"


Address = Annotated[str, AfterValidator(_address)]


class EmailAddress(Body):
    email: Address


class EmailChange(EmailAddress):
    password: Password | None = None


class EmailRemoval(Body):
    password: Password | None = None


class Subscription(Body):
    subscribed: bool


class MailedCode(Body):
    code: Code


class OwnEmail(BaseModel):
    """`email` is the confirmed address. `pending` takes its place once that is confirmed."""

    email: str | None
    pending: str | None
    # Whether reminders and other news are mailed. A reset link is mailed regardless.
    subscribed: bool


class Confirmed(BaseModel):
    name: str
    email: str


class ResetRequested(BaseModel):
    # How long the link works, if one is sent.
    minutes: int


class MailOffer(BaseModel):
    enabled: bool


class MailStatus(QueueStatus):
    """`server` has no user or password. It is null where mail is not set up."""

    server: str | None
    sender: str | None
    links_begin: str | None
