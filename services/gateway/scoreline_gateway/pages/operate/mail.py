"""How the site's e-mail is doing, for the operator's pages."""

from contextlib import suppress
from typing import Any

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.pages.base.patience import given_up_after
from scoreline_shared.messages import Message
from scoreline_shared.problems import Problem


def mail_status(patience: float | None = None) -> dict[str, Any] | None:
    """None if mail is not set up, or if the predictions service is away."""
    with suppress(Problem), given_up_after(patience):
        status: dict[str, Any] = Visitor().get("/mail/status")
        failure = status["last_failure"]
        status["why"] = failure and Message.read(failure["message"]).text("page")
        return status if status["server"] else None
    return None
