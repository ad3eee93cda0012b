"""The settings, the conversation with a real SMTP server, and what a message holds."""

import contextlib
import socket
import ssl
from datetime import UTC, datetime
from unittest.mock import Mock

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from scoreline_predictions.mail import server
from scoreline_predictions.mail.composing import Sender, compose
from scoreline_predictions.outbox.channel import Refused, TryLater, Unreachable
from scoreline_predictions.outbox.letters import Link, Notice
from scoreline_predictions.settings import Settings
from scoreline_shared.settings import read_settings
from tests.harness.mail import SENDER, SITE, Mailbox

TO = "sam@players.example"
LOGIN = "league:s%2Fcret"
NOTICE = Notice(title="News", lines=["Hello"])


def message(notice=NOTICE, **more):
    return compose(notice, id_="1", sender=Sender("Löwen, 1860", SENDER), to=TO, site=SITE, **more)


def connection(url):
    return contextlib.closing(server.Connection(server.Server.parse(url), "league.example"))


def failure(url):
    with connection(url) as smtp, pytest.raises(Unreachable) as raised:
        smtp.send(SENDER, TO, message())
    assert "cret" not in str(raised.value.message)
    return raised.value.message.code


@pytest.fixture
def authority(tmp_path, monkeypatch):
    """One that this machine trusts."""
    made = trustme.CA()
    made.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    server._tls.cache_clear()
    yield made
    server._tls.cache_clear()


def secure_mailbox(scheme, authority, host="127.0.0.1"):
    context, logins = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), []
    authority.issue_cert(host).configure_cert(context)

    def check(_server, _session, _envelope, _mechanism, login):
        logins.append((login.login, login.password))
        return AuthResult(success=login.password == b"s/cret", handled=False)

    tls = {"tls": context, "auth_require_tls": False}
    box = Mailbox(authenticator=check, **(tls if scheme == "smtps" else {"tls_context": context}))
    box.logins, box.url = logins, f"{scheme}://{LOGIN}@127.0.0.1:{box.port}"
    return box


@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.parametrize("scheme", ["smtps", "smtp+starttls"])
def test_it_signs_in_only_to_a_server_whose_certificate_is_right(scheme, authority):
    for signer, host in ((trustme.CA(), "127.0.0.1"), (authority, "other.example")):
        with secure_mailbox(scheme, signer, host) as box:
            assert (failure(box.url), box.logins) == ("mail.bad-certificate", [])
    with secure_mailbox(scheme, authority) as box, connection(box.url) as smtp:
        smtp.send(SENDER, TO, message())
        assert (box.logins, len(box.to(TO))) == ([(b"league", b"s/cret")], 1)
        assert failure(box.url.replace("s%2F", "not-se")) == "mail.login-refused"


def test_encryption_is_never_given_up():
    with Mailbox() as box:
        assert failure(f"smtp+starttls://{LOGIN}@127.0.0.1:{box.port}") == "mail.no-starttls"
        assert failure(f"smtps://{LOGIN}@127.0.0.1:{box.port}") == "mail.no-tls"
        assert box.offers == []


def test_a_server_that_is_away_or_silent_is_given_up_on(monkeypatch):
    monkeypatch.setattr(server, "_REPLY_SECONDS", 0.2)
    with socket.socket() as mute:
        mute.bind(("127.0.0.1", 0))
        url = f"smtp://127.0.0.1:{mute.getsockname()[1]}"
        assert failure(url) == "mail.no-connection"
        mute.listen()
        assert failure(url) == "mail.no-answer"


class PipeliningMailbox(Mailbox):
    async def handle_EHLO(self, _server, session, _envelope, name, responses):
        session.host_name = name
        return [responses[0], "250-PIPELINING", *responses[1:]]


@pytest.mark.parametrize(("kind", "writes"), [(Mailbox, 4), (PipeliningMailbox, 2)])
def test_commands_go_together_only_to_a_server_that_offers_it(kind, writes):
    with kind() as box, connection(f"smtp://127.0.0.1:{box.port}") as smtp:
        link = smtp.open()
        link.send = Mock(wraps=link.send)
        smtp.send(SENDER, TO, message())
        assert (link.send.call_count, len(box.to(TO))) == (writes, 1)


@pytest.mark.parametrize("kind", [Mailbox, PipeliningMailbox])
def test_refusals_are_told_apart_and_name_no_player(kind):
    replies = {
        f"451 4.7.1 <{TO}>: try later": (TryLater, "451 4.7.1 … try later"),
        "550 5.1.1 No user Sam here": (Refused, "550 5.1.1 No user … here"),
        f"554 Spam at {SITE}/reset/x": (Refused, "554 Spam at …"),
        "421 Closing": (Unreachable, "421 Closing"),
    }
    with kind() as box, connection(f"smtp://127.0.0.1:{box.port}") as smtp:
        box.refuse(TO, *replies)
        for error, quoted in replies.values():
            with pytest.raises(error) as raised:
                smtp.send(SENDER, TO, message())
            assert raised.value.message.values == {"reply": quoted}
        with pytest.raises(TryLater):
            smtp.send(SENDER, TO, message(), deadline=datetime.now(UTC))
        smtp.send(SENDER, TO, message())
        # Only the 421 and the message that came too late cost a connection.
        assert (len(box.mails), box.connections) == (1, 3)


@pytest.mark.parametrize("kind", [Mailbox, PipeliningMailbox])
def test_a_connection_that_the_server_has_ended_is_made_again(kind):
    limited = kind(command_call_limit={"MAIL": 2})
    with limited as box, connection(f"smtp://127.0.0.1:{box.port}") as smtp:
        for _ in range(5):
            smtp.send(SENDER, TO, message())
        assert (len(box.mails), box.connections) == (5, 3)


@pytest.mark.parametrize(
    "text",
    [
        "x\r\nBcc: thief@players.example\r\n\r\nbody",
        '<a href="x">Zoë</a> & =?utf-8?q?other?=',
        "=?utf-8?q?other?=",
        "--=_part\n.\n--=_part--",
        " ".join(["Łódź"] * 100),
    ],
)
def test_a_players_text_stays_text(text, mailbox):
    notice = Notice(title=text, lines=[text], links=[Link(label=text, path="/pools/a?b=1&c=2")])
    stop = "/unsubscribe/" + "c" * 100
    with connection(f"smtp://127.0.0.1:{mailbox.port}") as smtp:
        smtp.send(SENDER, TO, message(notice, unsubscribe=stop))
    mail = mailbox.wait_for(TO)
    assert mail.subject == " ".join(text.split())
    assert (mail.message["Bcc"], len(mail.message.get_payload())) == (None, 2)
    assert mail.message["From"].addresses[0].display_name == "Löwen, 1860"
    assert mail.text.startswith(text.replace("\r", ""))
    assert mail.links == [f"{SITE}/pools/a?b=1&c=2", SITE + stop]
    assert mail.html.count("<a ") == 2
    assert f"List-Unsubscribe: <{SITE}{stop}>\r\n".encode() in mail.raw
    assert mail.raw.isascii()
    assert b"\n" not in mail.raw.replace(b"\r\n", b"")


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("SMTP_URL", "smtp://league:hunter2@mail.example", "unencrypted"),
        ("SMTP_URL", "smtps://league:hunter2/x@mail.example", "%2F"),
        ("SMTP_URL", "imap://league:hunter2@mail.example:25", "smtps://"),
        ("MAIL_FROM", "", "must be set"),
        ("MAIL_FROM", "League\nBcc: a@b.example", "a name and an address"),
        ("PUBLIC_URL", "", "must be set"),
    ],
)
def test_wrong_settings_stop_the_start_and_show_no_password(monkeypatch, name, value, words):
    right = {
        "ADMIN_TOKEN": "token",
        "PREDICTIONS_REDIS_URL": "redis://redis.example",
        "SMTP_URL": "smtps://league:hunter2@mail.example",
        "MAIL_FROM": SENDER,
        "PUBLIC_URL": SITE,
    }
    for each, text in right.items():
        monkeypatch.setenv(f"SCORELINE_{each}", text)
    settings = read_settings(Settings)
    assert str(settings.mail().server) == "smtps://mail.example:465"
    assert "hunter2" not in repr(settings)
    monkeypatch.setenv(f"SCORELINE_{name}", value)
    with pytest.raises(SystemExit, match=f"SCORELINE_{name}: .*{words}") as stopped:
        read_settings(Settings)
    assert "hunter2" not in str(stopped.value)
