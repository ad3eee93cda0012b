"""The pages, over plain HTTP."""

import requests

from scoreline_gateway.limits import READ_SECONDS
from tests.browser.tabs import Tab
from tests.harness.mail import SITE, new_address
from tests.harness.waiting import eventually
from tests.mail.test_addresses import tell
from tests.predictions.game import PASSWORD


def opened(who, mail, link=0):
    return Tab(who, mail.links[link].removeprefix(SITE))


def test_a_player_adds_an_address_and_later_gets_back_in(player, stranger, mailbox):
    address = new_address()
    assert (
        "one e-mail address"
        in Tab(player, "/account").submit("email", email="sam", password=PASSWORD).text
    )
    for password, status in (("", 422), ("a guess", 403)):
        page = Tab(player, "/account")
        assert page.submit("email", email=address, password=password).status == status
    assert player.get("/me/email")["pending"] is None
    Tab(player, "/account").submit("email", email=address, password=PASSWORD)
    mailbox.wait_for(address)
    Tab(player, "/account").submit("email-again")
    page = opened(stranger, mailbox.wait_for(address))
    assert player.get("/me/email")["email"] is None
    assert [page.submit("confirm").status for _ in range(2)] == [303, 303]
    assert f"Your address is {address}" in Tab(player, "/account").text
    assert "has been used" in Tab(stranger, page.path).submit("confirm").text

    assert 'href="/forgot"' in Tab(stranger, "/sign-in").response.text
    assert Tab(stranger, "/forgot").submit("forgot", email=address).status == 303
    opened(stranger, mailbox.wait_for(address)).submit("reset", password="a newer password")
    stranger.post("/tokens", {"name": player.name, "password": "a newer password"})


def test_a_change_can_be_called_off_and_an_address_removed(player, mailbox):
    address = mailbox.confirm(player)
    page = Tab(player, "/account")
    assert page.submit("email", email=new_address(), password="wrong").status == 403
    page.submit("email", email=new_address(), password=PASSWORD)
    Tab(player, "/account").submit("email-again", cancel="yes")
    page.submit("subscription", subscribed="no")
    assert player.get("/me/email") == {"email": address, "pending": None, "subscribed": False}
    page.submit("remove-email", password=PASSWORD)
    assert player.get("/me/email")["email"] is None


def test_opening_the_link_stops_nothing_but_one_click_does(player, stranger, mailbox, store):
    address = mailbox.confirm(player)
    tell(store, player, "news")
    page = opened(stranger, mailbox.wait_for(address), -1)
    assert player.get("/me/email")["subscribed"]
    assert "no longer sent" in page.submit("unsubscribe").text
    click = {"List-Unsubscribe": "One-Click"}
    for body in ({"data": click}, {"files": {"List-Unsubscribe": (None, "One-Click")}}):
        player.patch("/me/email", {"subscribed": True})
        answer = requests.post(stranger.url + page.path, allow_redirects=False, timeout=60, **body)
        assert (answer.status_code, player.get("/me/email")["subscribed"]) == (200, False)


def test_the_operator_sends_a_test_and_sees_the_last_failure(operator, mailbox):
    address = new_address()
    mailbox.refuse(address, "554 5.7.1 Relay access denied")
    page = Tab(operator, "/operate/accounts")
    assert "Relay access denied" in page.submit("test-mail", email=address).text
    assert "Relay access denied" in Tab(operator, page.path).text
    eventually(lambda: "Relay access denied" in Tab(operator, "/operate").text)
    assert Tab(operator, page.path).submit("test-mail", email=address).status == 303
    assert mailbox.wait_for(address).links == [f"{SITE}/"]
    assert "Relay access denied" not in Tab(operator, "/operate").text


def test_a_site_without_mail_shows_none_of_this(own_stack):
    operator, stranger = own_stack.operator, own_stack.stranger
    token = operator.post("/accounts", {"name": "Sam", "password": PASSWORD})["token"]
    player = stranger.using(token)
    pages = {"/account": player, "/operate/accounts": operator}
    for path in (*pages, "/sign-in", "/forgot", "/reset/dead"):
        html = Tab(pages.get(path, stranger), path).response.text
        assert ('type="email"' in html, 'href="/forgot"' in html) == (False, False), path
    player.put("/me/email", {"email": new_address()}, status=409)
    stranger.post("/password-resets/requests", {"email": new_address()}, status=409)


def test_the_operators_first_page_does_not_wait_out_a_frozen_predictions_service(own_stack):
    def seconds_taken():
        page = Tab(own_stack.operator, "/operate")
        assert page.response.status_code == 200
        return page.response.elapsed.total_seconds()

    with own_stack.predictions.frozen():
        assert min(seconds_taken() for _ in range(2)) < READ_SECONDS
    assert own_stack.operator.get("/mail") == {"enabled": False}
