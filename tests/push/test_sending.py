"""Letters are posted from here, and the stack sends them. To see a refusal, a test sends itself."""

import socket
from datetime import UTC, datetime, timedelta

import pytest

from scoreline_predictions.outbox.channel import Refused, TryLater, Unwanted
from scoreline_predictions.outbox.letters import Letter, Link, Notice
from scoreline_predictions.outbox.posting import Outbox
from scoreline_predictions.push import channel
from scoreline_predictions.push.channel import Push
from scoreline_predictions.push.subscriptions import subscription_of_token
from scoreline_shared.storage.store import Store
from tests.backup.story import sign_in
from tests.harness.mail import SITE
from tests.harness.push import PushService, new_device, push_service
from tests.harness.waiting import eventually
from tests.predictions.game import unique

NOTICE = Notice(
    title="3 picks to make",
    lines=["Büro <b>pool</b>", "locks soon"],
    links=[Link(label="Pick", path="/pools/x/picks")],
)


def letter_to(player, notice=NOTICE, **life):
    deadline = datetime.now(UTC) + timedelta(**life or {"hours": 1})
    account = player.token.partition(".")[0]
    return Letter(id=unique("letter"), account=account, deadline=deadline, notice=notice)


@pytest.fixture
def store(stack):
    return Store("predictions", stack.predictions_redis.url)


@pytest.fixture
def push(monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", push_service().variables(tmp_path)["SSL_CERT_FILE"])
    return Push([push_service().host], None)


@pytest.fixture
def send(store, push, player):
    def send(notice=NOTICE, endpoint=None, **life):
        letter = letter_to(player, notice, **life)
        to = subscription_of_token(store, letter.account, player.token)
        to.endpoint = endpoint or to.endpoint
        push.send(store, to, letter, notice)

    return send


def test_a_letter_reaches_each_device_once_though_one_must_be_tried_again(store, push, player):
    phone = new_device().subscribe(player)
    laptop = new_device().subscribe(sign_in(player, player.name))
    laptop.answers = [503]
    Outbox(store, [push]).post([letter_to(player)] * 2)
    first, second = phone.wait(), laptop.wait()
    assert (phone.tries, laptop.tries) == (1, 2)
    assert first.shown == second.shown
    assert first.shown | {"tag": ""} == {
        "title": "3 picks to make",
        "body": "Büro <b>pool</b>\nlocks soon",
        "path": "/pools/x/picks",
        "tag": "",
    }
    assert first.claims["sub"] == SITE


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_has_gone_is_dropped(store, push, player, status):
    new_device().subscribe(player).answers = [status]
    Outbox(store, [push]).post([letter_to(player)])
    eventually(lambda: not player.get("/me/push")["subscribed"])


def test_a_push_service_keeps_a_message_no_longer_than_until_the_lock(send, player):
    device = new_device().subscribe(player)
    sooner = datetime.now(UTC) + timedelta(minutes=10)
    send()
    send(NOTICE.model_copy(update={"deadline": sooner}))
    send(days=100)
    hour, moved, far = (pushed.ttl for pushed in device.got)
    assert (3540 < hour < 3600, 540 < moved < 600, far) == (True, True, 28 * 86400)
    with pytest.raises(Unwanted):
        send(seconds=0.5)
    assert device.tries == 3


def test_a_long_notice_is_cut_to_fit(send, player):
    device = new_device().subscribe(player)
    send(Notice(title="\N{TROPHY}" * 500, lines=["\N{TROPHY}" * 100] * 200))
    assert device.wait().shown["body"].endswith("\N{TROPHY}\N{HORIZONTAL ELLIPSIS}")


def test_with_no_public_address_the_sender_is_the_page_that_subscribed(send, player):
    device = new_device().subscribe(player, site="https://pool.example:8443")
    send()
    assert device.wait().claims["sub"] == "https://pool.example:8443"


@pytest.mark.parametrize(("status", "outcome"), [(307, Refused), (403, Refused), (429, TryLater)])
def test_a_redirect_is_not_followed_and_a_refusal_drops_nothing(send, player, status, outcome):
    device = new_device().subscribe(player)
    device.answers = [status]
    with pytest.raises(outcome) as raised:
        send()
    assert (device.tries, player.get("/me/push")["subscribed"]) == (1, True)
    assert device.path not in str(raised.value.message)


def test_the_list_and_the_certificate_are_checked_at_each_send(send, push, player):
    new_device().subscribe(player)
    untrusted = PushService()
    device = untrusted.device()
    with pytest.raises(Refused):
        send(endpoint=device.endpoint)
    push.hosts = [untrusted.host]
    with pytest.raises(TryLater, match="SSLError"):
        send(endpoint=device.endpoint)
    assert device.tries == 0


def test_a_proxy_variable_is_ignored(send, player, monkeypatch):
    device = new_device().subscribe(player)
    with socket.create_server(("127.0.0.1", 0)) as deaf:
        monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "")
        send()
    assert len(device.got) == 1


def test_a_host_that_hangs_is_waited_for_only_once(send, push, player, monkeypatch):
    monkeypatch.setattr(channel, "_TIMEOUT_SECONDS", 2)
    device = new_device().subscribe(player)
    with socket.create_server(("127.0.0.1", 0)) as deaf:
        host = f"127.0.0.1:{deaf.getsockname()[1]}"
        push.hosts.append(host)
        for _ in range(3):
            with pytest.raises(TryLater):
                send(endpoint=f"https://{host}/x")
        deaf.setblocking(False)
        deaf.accept()[0].close()
        with pytest.raises(BlockingIOError):
            deaf.accept()
    send()
    assert len(device.got) == 1
