"""The switch for notifications, and what the service worker does with a push.

To subscribe, Chromium would call Google. So a stand-in gives the page a loopback subscription,
and what that one decrypts is handed to the real worker through the developer tools.
"""

import json
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.pools import new_account
from tests.browser.screens import check_page, wait_for_worker
from tests.harness.push import new_device
from tests.harness.waiting import eventually
from tests.predictions.game import PASSWORD, unique

STAND_IN = """
const held = () => localStorage.getItem("stand-in") && {
  options: { applicationServerKey: Uint8Array.from(JSON.parse(localStorage.getItem("stand-in"))) },
  toJSON: () => (SUBSCRIPTION),
  unsubscribe: async () => localStorage.removeItem("stand-in"),
};
if (window.PushManager) {
  PushManager.prototype.getSubscription = async () => held();
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.setItem("stand-in", JSON.stringify([...applicationServerKey]));
    return held();
  };
}"""
RECORD_DRAWN = """() => {
  const show = registration.showNotification.bind(registration);
  self.drawn = [];
  registration.showNotification = (title, options) =>
    show(title, options).then(() => drawn.push(title));
}"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title, body, data }) => ({ title, body, path: data }))"""


@pytest.fixture
def player(operator):
    return new_account(operator, unique("Ann"))


@pytest.fixture
def device(player):
    device = new_device()
    device.site_key = player.get("/me/push")["key"]
    return device


@pytest.fixture
def page(profile, stack, player, device):
    """The account page, with notifications turned on."""
    profile.add_init_script(STAND_IN.replace("SUBSCRIPTION", json.dumps(device.subscription)))
    profile.grant_permissions(["notifications"])
    become(profile, player)
    page = profile.new_page()
    page.goto(f"{stack.gateway.url}/account")
    wait_for_worker(page)
    assert "stand-in" in page.evaluate("String(PushManager.prototype.subscribe)")
    press(page, "Turn on notifications", "Notifications are on")
    return page


def become(profile, player):
    profile.add_cookies([{"name": "scoreline_token", "value": player.token, "url": player.url}])


def press(page, button, then):
    page.get_by_role("button", name=button).click()
    expect(page.get_by_text(then)).to_be_visible()


def subscriptions(player):
    return player.get("/me/export")["push_subscriptions"]


def test_a_test_is_shown_once_by_the_worker_and_the_switch_turns_off(page, player, device):
    press(page, "Send me a test", "Sent.")
    check_page(page)
    devtools, registrations = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda event: registrations.extend(event["registrations"]),
    )
    devtools.send("ServiceWorker.enable")
    eventually(lambda: page.title() and registrations)
    to = {"origin": player.url, "registrationId": registrations[0]["registrationId"]}
    shown = device.wait().shown
    [worker] = page.context.service_workers
    worker.evaluate(RECORD_DRAWN)
    # One at a time: two that are drawn at once can end in either order. And Chromium forgets one
    # that is still being drawn when the list is asked for, so the list is not polled.
    for title in ("first", "scoreline"):
        data = json.dumps(shown | {"title": title})
        devtools.send("ServiceWorker.deliverPushMessage", to | {"data": data})
        eventually(partial(worker.evaluate, "(title) => drawn.includes(title)", title))
    wanted = {"title": "scoreline", "body": shown["body"], "path": "/account"}
    assert page.evaluate(SHOWN) == [wanted]

    press(page, "Turn off", "Get a reminder")
    assert subscriptions(player) == []
    assert page.evaluate("localStorage.getItem('stand-in')") is None


def test_they_stay_on_through_a_new_password_and_end_at_signing_out(page, player):
    page.get_by_text("Change your password").click()
    page.get_by_label("Current password").fill(PASSWORD)
    page.get_by_label("New password").fill(PASSWORD)
    press(page, "Change password", "Your password is changed")
    expect(page.get_by_text("Notifications are on")).to_be_visible()
    again = player.using(
        player.post("/tokens", {"name": player.name, "password": PASSWORD})["token"]
    )
    assert len(subscriptions(again)) == 1
    press(page, "Sign out", "You are signed out")
    assert subscriptions(again) == []


def test_the_next_person_to_sign_in_does_not_get_the_last_ones(page, operator):
    other = new_account(operator, unique("Bob"))
    become(page.context, other)
    page.goto(other.url)
    eventually(lambda: page.evaluate("localStorage.getItem('stand-in')") is None)
    assert subscriptions(other) == []


def test_an_iphone_is_told_to_install_the_app_first(screens, stack, player):
    page = screens.open(stack, "/sign-out", player.token)
    page.add_init_script("delete window.PushManager; navigator.standalone = false")
    page.goto("/account")
    expect(page.get_by_text("install the app first")).to_be_visible()
    expect(page.get_by_role("button", name="Turn on notifications")).to_be_hidden()
