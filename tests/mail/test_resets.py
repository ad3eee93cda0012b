"""A forgotten password."""

import secrets

import pytest

from scoreline_predictions import limits
from tests.harness.mail import SITE, new_address
from tests.predictions.game import PASSWORD
from tests.predictions.guesser import from_address

REQUESTS = "/password-resets/requests"
NEW = "a newer password"


@pytest.fixture
def stranger(stack):
    """From an address of its own, as each has only so many requests."""
    return from_address(stack, f"2001:db8:{secrets.token_hex(2)}:{secrets.token_hex(2)}::1")


@pytest.fixture
def link(stranger, mailbox):
    def ask(address):
        stranger.post(REQUESTS, {"email": address}, status=202)
        return {"reset": mailbox.wait_for(address).code}

    return ask


def test_any_of_the_links_sets_the_password_once(player, mailbox, stranger, link):
    address = mailbox.confirm(player, f"Sam.{new_address()}")
    player.patch("/me/email", {"subscribed": False})
    stranger.post(REQUESTS, {"email": address.upper()}, status=202)
    mail = mailbox.wait_for(address)
    assert mail.links == [f"{SITE}/reset/{mail.code}"]
    second = link(address)

    assert stranger.post("/passwords", {"reset": mail.code, "password": NEW})["name"] == player.name
    player.get("/me", status=401)
    stranger.post("/tokens", {"name": player.name, "password": NEW})
    for used in ({"reset": mail.code}, second):
        stranger.post("/password-resets/check", used, status=403)


def test_the_answer_and_the_limit_are_the_same_for_any_address(new_player, mailbox, stranger):
    known, unconfirmed, unknown = mailbox.confirm(new_player()), new_address(), new_address()
    new_player().put("/me/email", {"email": unconfirmed})
    mailbox.wait_for(unconfirmed)

    def answers(address):
        tries = range(limits.RESET_REQUESTS_FOR_ADDRESS + 1)
        got = [stranger.request("POST", REQUESTS, json={"email": address}) for _ in tries]
        return [(each.status_code, each.ok and each.text) for each in got]

    expected = [(202, '{"minutes":60}')] * limits.RESET_REQUESTS_FOR_ADDRESS + [(429, False)]
    assert answers(unknown) == answers(unconfirmed) == answers(known) == expected
    for _ in range(limits.RESET_REQUESTS_FOR_ADDRESS):
        mailbox.wait_for(known)
    assert mailbox.to(unknown) == mailbox.to(unconfirmed) == []


def test_one_caller_cannot_ask_for_every_address(stranger):
    for _ in range(limits.RESET_REQUESTS_OF_NETWORK):
        stranger.post(REQUESTS, {"email": new_address()}, status=202)
    stranger.post(REQUESTS, {"email": new_address()}, status=429)


@pytest.mark.parametrize("change", ["password", "address", "removal"])
def test_a_change_of_password_or_address_ends_every_link(player, mailbox, operator, link, change):
    by_hand = {"reset": operator.post("/password-resets", {"name": player.name})["reset"]}
    codes = [by_hand, link(mailbox.confirm(player))]
    for code in codes:
        player.post("/password-resets/check", code)
    if change == "password":
        player.put("/me/password", {"password": PASSWORD, "new_password": NEW})
    elif change == "address":
        mailbox.confirm(player, password=PASSWORD)
    else:
        player.delete("/me/email", {"password": PASSWORD})
    for code in codes:
        player.post("/passwords", code | {"password": NEW}, status=403)


def test_accounts_that_share_an_address_each_get_a_link(new_player, mailbox, stranger):
    family, address = [new_player(), new_player()], new_address()
    for player in family:
        mailbox.confirm(player, address)
    stranger.post(REQUESTS, {"email": address})
    codes = [{"reset": link.rpartition("/")[2]} for link in mailbox.wait_for(address).links]
    names = [stranger.post("/password-resets/check", code)["name"] for code in codes]
    assert sorted(names) == sorted(player.name for player in family)
