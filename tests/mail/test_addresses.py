"""Adding, confirming, changing and removing an address."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from scoreline_predictions import keys, limits
from scoreline_predictions.accounts.mailed_links import new_code
from scoreline_predictions.mail.channel import Mail
from scoreline_predictions.mail.lookup import accounts_with, check_lookup
from scoreline_predictions.outbox.letters import Letter, Link, Notice
from scoreline_predictions.outbox.posting import Outbox
from tests.harness.mail import SENDER, SITE, new_address
from tests.predictions.game import PASSWORD, Season


def ask(player, mailbox, address, **more):
    player.put("/me/email", {"email": address, **more})
    return {"code": mailbox.wait_for(address).code}


def tell(store, player, id_):
    """Post a letter, which the running service then sends."""
    notice = Notice(title="News", lines=["Hello"], links=[Link(label="Look", path="/pools")])
    deadline = datetime.now(UTC) + timedelta(minutes=5)
    letter = Letter(id=f"{player.id}:{id_}", account=player.id, deadline=deadline, notice=notice)
    return Outbox(store, [Mail(None, None, SITE)]).post([letter])


def test_an_address_is_used_only_once_it_is_confirmed(player, mailbox, store, stranger):
    address = new_address()
    lies = {"Host": "elsewhere.example", "X-Forwarded-Host": "elsewhere.example"}
    answer = player.put("/me/email", {"email": f" {address} "}, headers=lies)
    assert answer == {"email": None, "pending": address, "subscribed": False}
    mail = mailbox.wait_for(address)
    assert (mail.sender, mail.links) == (SENDER, [f"{SITE}/confirm/{mail.code}"])
    assert f'href="{mail.links[0]}"' in mail.html
    assert player.name in mail.text
    assert tell(store, player, "early") == 0

    confirmed = stranger.post("/emails/confirm", {"code": mail.code})
    assert confirmed == {"name": player.name, "email": address}
    stranger.post("/emails/confirm", {"code": mail.code}, status=403)
    assert (tell(store, player, "news"), tell(store, player, "news")) == (1, 0)
    assert mailbox.wait_for(address).subject == "News"


def test_a_link_confirms_only_the_address_that_it_went_to(player, mailbox):
    first, second = new_address(), new_address()
    old = ask(player, mailbox, first)
    new = ask(player, mailbox, second)
    player.post("/emails/confirm", old, status=403)
    # Asking again does not spoil the mail that is already on its way.
    ask(player, mailbox, second)
    assert player.post("/emails/confirm", new)["email"] == second


def test_a_link_expires_and_cannot_be_given_more_time(stack, player, store):
    player.put("/me/email", {"email": new_address()})
    seed = store.redis.hget(keys.AccountKeys(player.id).account, "confirm_seed")
    now = datetime.now(UTC)
    expired, live = (new_code(stack.token, player.id, seed, now + timedelta(d)) for d in (-1, 1))
    stretched = f"{live.rpartition('.')[0]}.{expired.rpartition('.')[2]}"
    for code in (expired, stretched, "nonsense"):
        player.post("/emails/confirm", {"code": code}, status=403)
    player.post("/passwords", {"reset": live, "password": PASSWORD}, status=403)
    player.post("/emails/confirm", {"code": live})


def test_changing_or_removing_a_confirmed_address_needs_the_password(player, mailbox):
    old, new = mailbox.confirm(player), new_address()
    for wrong in ({}, {"password": "not the password"}):
        player.put("/me/email", {"email": new, **wrong}, status=403)
        player.delete("/me/email", wrong, status=403)
    code = ask(player, mailbox, new, password=PASSWORD)
    assert player.get("/me/email") == {"email": old, "pending": new, "subscribed": True}
    player.post("/emails/confirm", code)
    assert player.get("/me/email") == {"email": new, "pending": None, "subscribed": True}
    player.delete("/me/email", {"password": PASSWORD})
    assert player.get("/me/email")["email"] is None


def test_a_first_address_needs_it_too_unless_the_sign_in_is_fresh(player, mailbox, store):
    waiting, tokens = new_address(), keys.AccountKeys(player.id).tokens
    ask(player, mailbox, waiting)
    [token] = store.redis.zrange(tokens, 0, -1)
    store.redis.zincrby(tokens, -limits.FRESH_TOKEN_AGE.total_seconds() * 1000 - 1000, token)
    signed_in = player.post("/tokens", {"name": player.name, "password": PASSWORD})

    for _ in range(limits.CONFIRMATIONS_OF_ACCOUNT):
        refusal = player.put("/me/email", {"email": new_address()}, status=403)
        assert refusal["code"] == "mail.needs-password"
    # The old token may still ask for the same link again, or call it off.
    ask(player, mailbox, waiting)
    player.delete("/me/email", {})
    player.put("/me/email", {"email": waiting}, status=403)
    ask(player, mailbox, new_address(), password=PASSWORD)
    mailbox.confirm(player.using(signed_in["token"]))


def test_a_new_password_calls_off_an_address_that_is_waiting(player, mailbox):
    code = ask(player, mailbox, new_address())
    player.put("/me/password", {"password": PASSWORD, "new_password": "another password"})
    player.post("/emails/confirm", code, status=403)


@pytest.mark.parametrize(
    "text",
    [
        *("", "sam", "sam@host", "a@b.example, c@d.example", "Sam <a@b.example>", "a b@c.example"),
        *("a@b.example\r\nBcc: c@d.example", "a%c.example@b.example", "é@b.example", "a@[::1]"),
        "a" * 250 + "@b.example",
    ],
)
def test_what_is_not_one_plain_address_is_refused(stranger, text):
    stranger.post("/password-resets/requests", {"email": text}, status=422)


def test_the_site_cannot_be_used_to_flood_a_mailbox(new_player, mailbox):
    name, _, domain = new_address().partition("@")
    *floods, last = (new_player() for _ in range(3))
    for player in floods:
        for number in range(limits.CONFIRMATIONS_OF_ACCOUNT_TO_MAILBOX):
            player.put("/me/email", {"email": f"{name}+{number}@{domain}"})
        player.put("/me/email", {"email": f"{name.upper()}@{domain}"}, status=429)
    # A third account is told nothing of the others, and nothing is sent for it.
    assert last.put("/me/email", {"email": f"{name}@{domain}"})["pending"]
    mailbox.confirm(floods[0])
    assert not mailbox.to(f"{name}@{domain}")


def test_one_click_stops_the_mail_until_the_player_starts_it_again(
    player, mailbox, store, stranger
):
    address = mailbox.confirm(player)
    tell(store, player, 1)
    mail = mailbox.wait_for(address)
    assert mail.message["List-Unsubscribe"] == f"<{mail.links[-1]}>"
    assert mail.message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    code = mail.links[-1].removeprefix(f"{SITE}/unsubscribe/")
    stranger.using(code).get("/me", status=401)
    stranger.post("/emails/unsubscribe", {"code": f"{player.id}.{'x' * 43}"}, status=403)
    for _ in range(2):
        stranger.post("/emails/unsubscribe", {"code": code})
    assert tell(store, player, 2) == 0
    assert player.patch("/me/email", {"subscribed": True})["subscribed"]
    assert tell(store, player, 3) == 1


def test_an_address_is_its_owners_alone_and_goes_with_the_account(stack, mailbox, store):
    pool = Season(stack.operator).pool()
    player = pool.sign_up()
    address = mailbox.confirm(player)
    assert player.get("/me/export")["mail"]["email"] == address
    for path in ("", "/predictors", "/leaderboard", "/log", "/yet-to-pick"):
        assert address not in json.dumps(stack.operator.get(pool.path + path))
    player.delete("/me", {"password": PASSWORD})
    assert accounts_with(store, address) == []
    assert address not in stack.predictions.log.read_text()


def test_a_drift_check_finds_a_wrong_lookup_and_a_rebuild_mends_it(player, mailbox, store):
    def found(repair):
        steps = check_lookup(store, repair=repair)
        return [(each.stored, each.expected) for step in steps for each in step]

    address = mailbox.confirm(player)
    store.redis.zrem(keys.ACCOUNT_EMAILS, f"{address} {player.id}")
    store.redis.zadd(keys.ACCOUNT_EMAILS, {f"other@players.example {player.id}": 0})
    assert found(False) == found(True) == [(player.id, None), (None, player.id)]
    assert (found(False), accounts_with(store, address)) == ([], [player.id])
