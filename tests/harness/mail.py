"""A real SMTP server that keeps what it gets."""

import asyncio
import email
import email.policy
import re
import secrets
import socket
import threading

from aiosmtpd.smtp import SMTP

from tests.harness.waiting import eventually

SITE = "https://league.example"
SENDER = "pools@league.example"


class Mail:
    def __init__(self, envelope):
        self.sender, self.recipients = envelope.mail_from, envelope.rcpt_tos
        self.raw = envelope.content
        self.message = email.message_from_bytes(self.raw, policy=email.policy.default)
        self.subject = self.message["Subject"]
        self.text = self.message.get_body("plain").get_content().replace("\r\n", "\n")
        self.html = self.message.get_body("html").get_content()
        self.links = re.findall(r"^https?://\S+$", self.text, re.MULTILINE)

    @property
    def code(self):
        return self.links[0].rpartition("/")[2]


class Mailbox:
    """`tls` is for smtps://. The other options are those of aiosmtpd's SMTP."""

    def __init__(self, tls=None, **options):
        self._socket = socket.create_server(("127.0.0.1", 0))
        self.port = self._socket.getsockname()[1]
        self.variables = {
            "SCORELINE_SMTP_URL": f"smtp://127.0.0.1:{self.port}",
            "SCORELINE_MAIL_FROM": f"The League <{SENDER}>",
            "SCORELINE_PUBLIC_URL": SITE,
        }
        self.mails, self.offers, self.hanging, self.connections = [], [], 0, 0
        self._tls, self._options = tls, options
        self._refusals, self._hang = {}, False
        self._ready = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)

    async def _serve(self):
        self._loop, self._over = asyncio.get_running_loop(), asyncio.Event()
        sessions = []

        def session():
            self.connections += 1
            sessions.append(SMTP(self, hostname="mail.test", **self._options))
            return sessions[-1]

        server = await self._loop.create_server(session, sock=self._socket, ssl=self._tls)
        self._ready.set()
        await self._over.wait()
        server.close()
        for transport in filter(None, (each.transport for each in sessions)):
            transport.abort()
        await asyncio.sleep(0)

    def __enter__(self):
        self._thread.start()
        self._ready.wait()
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._over.set)
        self._thread.join()

    async def handle_RCPT(self, _server, _session, envelope, address, _options):
        self.offers.append(address)
        self.hanging += 1
        try:
            while self._hang:
                await asyncio.sleep(0.02)
        finally:
            self.hanging -= 1
        if replies := self._refusals.get(address):
            return replies.pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, _server, _session, envelope):
        self.mails.append(Mail(envelope))
        return "250 OK"

    def hang(self):
        """Answer no recipient until `resume`. `hanging` counts the connections that wait."""
        self._hang = True

    def resume(self):
        self._hang = False

    def refuse(self, address, *replies):
        """Give each reply once. `offers` lists every recipient that was tried."""
        self._refusals[address] = list(replies)

    def to(self, address):
        """Those that `wait_for` has not taken."""
        return [mail for mail in self.mails if address in mail.recipients]

    def wait_for(self, address, seconds=30):
        mail = eventually(lambda: self.to(address), seconds)[0]
        self.mails.remove(mail)
        return mail

    def confirm(self, player, address=None, **more):
        """Give a player a confirmed address, and return it."""
        address = address or new_address()
        player.put("/me/email", {"email": address, **more})
        player.post("/emails/confirm", {"code": self.wait_for(address).code})
        return address


def new_address():
    return f"p{secrets.token_hex(5)}@players.example"
