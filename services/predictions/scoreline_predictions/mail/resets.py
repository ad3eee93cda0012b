"""Mail a reset link to whoever has forgotten their password."""

import secrets
from collections.abc import Sequence

from scoreline_predictions import keys, limits
from scoreline_predictions.accounts import guesses, mailed_links
from scoreline_predictions.mail.channel import Answer, post_answer, too_many
from scoreline_predictions.mail.lookup import accounts_with
from scoreline_predictions.outbox.letters import Letter, Link
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import Store

_SEED_RESET = Script("scoreline_predictions/mail/seed_reset.lua")

RESET = "reset"


def request_reset(store: Store, email: str) -> None:
    """It looks nothing up, so neither its answer nor its time can tell a known address."""
    allowed = {
        ("forgot", "to", email.lower()): limits.RESET_REQUESTS_FOR_ADDRESS,
        ("forgot", guesses.network()): limits.RESET_REQUESTS_OF_NETWORK,
    }
    # The window is a link's life, so others' requests cannot leave the owner without a live one.
    if wait := guesses.count(store, allowed, limits.MAILED_RESET_LIFE):
        raise too_many(wait)
    post_answer(store, RESET, "", email.lower(), limits.MAILED_RESET_LIFE)


def write_resets(secret: str, store: Store, letters: Sequence[Letter]) -> list[Answer | None]:
    return [_reset(secret, store, letter) for letter in letters]


def _reset(secret: str, store: Store, letter: Letter) -> Answer | None:
    """A family may share an address, so there is a link for each account that has confirmed it."""
    email, to, links = letter.data["email"], None, []
    for account in accounts_with(store, email):
        named = {"account": keys.AccountKeys(account).account}
        if found := store.run(_SEED_RESET, named, {"email": email, "seed": secrets.token_hex(16)}):
            # The address as it was confirmed: its capitals may matter to its server.
            name, to, seed = found
            code = mailed_links.new_code(secret, account, seed, letter.deadline)
            links.append(Link(label=f"Choose a new password for {name}", path=f"/reset/{code}"))
    lines = [
        "Someone has asked for a way back into your account. The link works once, within an hour"
        " of their asking.",
        "If that was not you, ignore this message. Your password stays as it is.",
    ]
    return Answer(to=to, title="Choose a new password", lines=lines, links=links) if to else None
