from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.backup.story import sign_in
from tests.browser.pools import new_account
from tests.harness.client import Client
from tests.harness.push import PushService, new_device
from tests.harness.stack import Stack
from tests.predictions.game import PASSWORD, unique


def endpoints(player):
    return [each["endpoint"] for each in player.get("/me/export")["push_subscriptions"]]


def owned(stack, player):
    account = player.token.partition(".")[0]
    return stack.predictions_redis.client.hvals("{accounts}:push-owners").count(account)


def test_a_test_arrives_signed_and_encrypted_and_not_twice_at_once(player):
    assert player.post("/me/push/test", status=409)["code"] == "push.not-subscribed"
    device = new_device().subscribe(player)
    assert player.get("/me/push")["subscribed"]
    player.post("/me/push/test")
    assert player.post("/me/push/test", status=429)["code"] == "push.tested-just-now"
    [pushed] = device.got
    assert pushed.shown["body"] == "Notifications work on this device."


def test_a_test_that_is_refused_says_so(player):
    new_device().subscribe(player).answers = [503]
    assert "status 503" in player.post("/me/push/test", status=409)["detail"]


def test_an_address_that_is_not_allowed_or_a_bad_key_is_not_stored(player):
    good = new_device().subscription
    for endpoint in (PushService().device().endpoint, good["endpoint"].replace("https", "http")):
        refusal = player.put("/me/push", good | {"endpoint": endpoint}, status=422)
        assert refusal["code"] == "push.unknown-host"
    for bad in ({"p256dh": "B" + "A" * 86}, {"p256dh": "short"}, {"auth": "short"}):
        player.put("/me/push", good | {"keys": good["keys"] | bad}, status=422)
    assert endpoints(player) == []


@pytest.mark.parametrize("way_out", ["/tokens/current", "/me/push"])
def test_signing_out_or_turning_off_ends_only_that_devices(stack, player, way_out):
    laptop = sign_in(player, player.name)
    new_device().subscribe(player)
    kept = new_device().subscribe(laptop)
    player.delete(way_out)
    assert (endpoints(laptop), owned(stack, player)) == ([kept.endpoint], 1)


def test_a_new_address_replaces_the_old_and_a_new_token_takes_the_device_along(player):
    new_device().subscribe(player)
    device = new_device().subscribe(player)
    later = sign_in(player, player.name)
    device.subscribe(later)
    assert endpoints(player) == [device.endpoint]
    later.delete("/tokens/current")
    assert endpoints(player) == []


def test_a_shared_phone_belongs_to_one_account_even_if_both_ask_at_once(operator, player):
    device, other = new_device().subscribe(player), new_account(operator, unique("Bob"))
    device.subscribe(other)
    assert (endpoints(player), endpoints(other)) == ([], [device.endpoint])
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(device.subscribe, [player, other] * 10))
    assert endpoints(player) + endpoints(other) == [device.endpoint]


def test_an_eleventh_device_ends_the_one_that_was_renewed_longest_ago(stack, player):
    tokens = [sign_in(player, player.name) for _ in range(10)]
    devices = [new_device().subscribe(token) for token in tokens]
    devices[0].subscribe(tokens[0])
    latest = new_device().subscribe(player)
    assert endpoints(player) == [each.endpoint for each in (*devices[2:], devices[0], latest)]
    assert owned(stack, player) == 10


def test_a_new_password_and_deleting_the_account_end_them_all(stack, player):
    new_device().subscribe(sign_in(player, player.name))
    change = {"password": PASSWORD, "new_password": PASSWORD}
    player = player.using(player.put("/me/password", change)["token"])
    assert (endpoints(player), owned(stack, player)) == ([], 0)

    new_device().subscribe(player)
    player.delete("/me", {"password": PASSWORD})
    assert owned(stack, player) == 0
    assert not stack.predictions_redis.client.exists(
        f"{{accounts}}:account:{player.token.partition('.')[0]}:push"
    )


def test_the_key_is_made_at_the_start_or_else_once_by_whoever_needs_it(tmp_path):
    with Stack(tmp_path, only=["predictions"], twice=["predictions"]) as stack:
        player = new_account(stack.direct("predictions"), "Ann")
        assert stack.predictions_redis.client.delete("{accounts}:push-key") == 1
        urls = [stack.predictions.url, stack.twins["predictions"].url] * 4
        with ThreadPoolExecutor(8) as threads:
            found = threads.map(lambda url: Client(url, player.token).get("/me/push"), urls)
        assert len({state["key"] for state in found}) == 1
