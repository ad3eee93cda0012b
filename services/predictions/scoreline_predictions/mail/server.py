"""Talk to the operator's SMTP server."""

import contextlib
import re
import smtplib
import ssl
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache
from ipaddress import ip_address
from urllib.parse import unquote, urlsplit

from scoreline_predictions.outbox.channel import Refused, TryLater, Unreachable
from scoreline_shared.messages import Fault, Message

_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}
_REPLY_SECONDS = 15
# To give up on a message that the server is still checking may be to send it twice.
_ACCEPT_SECONDS = 45
_GO_ON, _CLOSING = 354, 421
_PLAIN_WORD = re.compile(r"[\w.,:;'()\[\]-]{1,30}", re.ASCII)
_LONGEST_REPLY = 200

_Reply = tuple[int, bytes]


@dataclass(frozen=True)
class Server:
    scheme: str
    host: str
    port: int
    user: str = field(repr=False)
    password: str = field(repr=False)

    @classmethod
    def parse(cls, url: str) -> "Server":
        """Its faults quote no part of the URL."""
        try:
            parts = urlsplit(url)
            port = parts.port or _PORTS[parts.scheme]
            known = parts.scheme in _PORTS and (parts.hostname or "").encode("idna")
        except (KeyError, ValueError):
            raise Fault("mail.bad-url") from None
        # A / ? or # in a password ends the host there.
        if not known or parts.path.strip("/") or parts.query or parts.fragment:
            raise Fault("mail.bad-url")
        user, password = unquote(parts.username or ""), unquote(parts.password or "")
        server = cls(parts.scheme, parts.hostname or "", port, user, password)
        if not (user + password).isascii():
            raise Fault("mail.login-not-ascii")
        if (user or password) and server.scheme == "smtp" and not _is_local(server.host):
            raise Fault("mail.login-in-clear")
        return server

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{self.scheme}://{host}:{self.port}"


def _is_local(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@cache
def _tls() -> ssl.SSLContext:
    """Unless it is given one, smtplib checks neither the certificate nor the host's name."""
    return ssl.create_default_context()


class Connection:
    """It raises only the outbox's failures."""

    def __init__(self, server: Server, own_name: str) -> None:
        self._server, self._own_name = server, own_name
        self._smtp: smtplib.SMTP | None = None

    def open(self) -> smtplib.SMTP:
        self.close()
        server = self._server
        where = (server.host, server.port, self._own_name)
        with self._explaining():
            if server.scheme == "smtps":
                self._smtp = smtplib.SMTP_SSL(*where, timeout=_REPLY_SECONDS, context=_tls())
            else:
                self._smtp = smtplib.SMTP(*where, timeout=_REPLY_SECONDS)
            self._smtp.ehlo_or_helo_if_needed()
            if server.scheme == "smtp+starttls":
                if not self._smtp.has_extn("starttls"):
                    raise Unreachable(Message("mail.no-starttls"))
                self._smtp.starttls(context=_tls())
                self._smtp.ehlo_or_helo_if_needed()
            if server.user:
                if not self._smtp.has_extn("auth"):
                    raise Unreachable(Message("mail.no-login"))
                self._smtp.login(server.user, server.password)
        return self._smtp

    def close(self) -> None:
        if smtp := self._smtp:
            self._smtp = None
            # Its answer is not waited for, as this may be a server that hangs.
            with contextlib.suppress(OSError):
                smtp.putcmd("quit")
            smtp.close()

    def send(self, sender: str, to: str, message: bytes, deadline: datetime | None = None) -> None:
        # Not smtplib's mail() and rcpt(), which take long to parse an address that is checked.
        commands = (f"MAIL FROM:<{sender}>\r\n", f"RCPT TO:<{to}>\r\n", "DATA\r\n")
        with self._explaining():
            smtp, replies = self._begin(commands)
            code, reply = next(replies)
            if _is_yes(code):
                code, reply = next(replies)
                if code == _GO_ON and deadline and datetime.now(UTC) >= deadline:
                    # By now, only hanging up calls the message off.
                    self.close()
                    raise TryLater(Message("mail.no-answer"))
                if code == _GO_ON:
                    code, reply = _hand_over(smtp, message)
                elif _is_yes(code):
                    # Whatever it says, it has no message.
                    code = _CLOSING
            if _is_yes(code):
                return
            said = Message("mail.refused", reply=self._quote(code, reply, *to.split("@")))
            if code == _CLOSING:
                raise Unreachable(said)
            with contextlib.suppress(OSError):
                # A DATA that was sent ahead has its reply too.
                if smtp.has_extn("pipelining") and any(late == _GO_ON for late, _ in replies):
                    self.close()
                else:
                    smtp.rset()
            raise Refused(said) if code // 100 == 5 else TryLater(said)

    def _begin(self, commands: Sequence[str]) -> tuple[smtplib.SMTP, Iterator[_Reply]]:
        """A connection that has taken the first command, and its replies to the others."""
        # Servers end a connection after so many messages. That is a failure only on a new one.
        with contextlib.suppress(smtplib.SMTPServerDisconnected):
            if self._smtp and _is_yes(next(replies := _replies(self._smtp, commands))[0]):
                return self._smtp, replies
        smtp = self.open()
        code, reply = next(replies := _replies(smtp, commands))
        if not _is_yes(code):
            # Even a 5xx says nothing of this message, which waits for the settings to be mended.
            raise Unreachable(Message("mail.sender-refused", reply=self._quote(code, reply)))
        return smtp, replies

    @contextlib.contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise Unreachable(self._explain(error)) from None

    def _explain(self, error: OSError) -> Message:
        # smtplib reports a timeout as a lost connection.
        if isinstance(error, TimeoutError) or isinstance(error.__context__, TimeoutError):
            return Message("mail.no-answer")
        if isinstance(error, ssl.SSLCertVerificationError):
            return Message("mail.bad-certificate", reason=error.verify_message.rstrip("."))
        if isinstance(error, ssl.SSLError):
            return Message("mail.no-tls")
        if isinstance(error, smtplib.SMTPAuthenticationError):
            # Its words may repeat what it was sent.
            return Message("mail.login-refused", status=error.smtp_code)
        if isinstance(error, smtplib.SMTPResponseException):
            return Message("mail.turned-away", reply=self._quote(error.smtp_code, error.smtp_error))
        if isinstance(error, smtplib.SMTPServerDisconnected):
            return Message("mail.hung-up")
        return Message("mail.no-connection", reason=(error.strerror or str(error)).rstrip("."))

    def _quote(self, code: int, reply: bytes | str, *private: str) -> str:
        """A reply may repeat an address, or a link from the message. Only plain words are kept."""
        text = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
        for each in filter(None, (*private, self._server.user, self._server.password)):
            text = re.sub(rf"(?<!\w){re.escape(each)}(?!\w)", "@", text, flags=re.IGNORECASE)
        words = [word if _PLAIN_WORD.fullmatch(word) else "…" for word in text.split()]
        return " ".join([str(code), *words])[:_LONGEST_REPLY].rstrip(".")


def _replies(smtp: smtplib.SMTP, commands: Sequence[str]) -> Iterator[_Reply]:
    """Most servers take the commands together (RFC 2920), which halves a message's round trips."""
    if together := smtp.has_extn("pipelining"):
        smtp.send("".join(commands))
    for command in commands:
        if not together:
            smtp.send(command)
        yield smtp.getreply()


def _hand_over(smtp: smtplib.SMTP, message: bytes) -> _Reply:
    if smtp.sock:
        smtp.sock.settimeout(_ACCEPT_SECONDS)
    try:
        smtp.send(message.replace(b"\r\n.", b"\r\n..") + b".\r\n")
        return smtp.getreply()
    finally:
        if smtp.sock:
            smtp.sock.settimeout(_REPLY_SECONDS)


def _is_yes(code: int) -> bool:
    return code // 100 == 2
