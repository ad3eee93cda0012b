"""A notice as an e-mail, with a text part and an HTML part."""

import binascii
import hashlib
import secrets
from dataclasses import dataclass
from email.header import Header
from email.utils import formataddr, formatdate, parseaddr
from functools import lru_cache
from importlib.resources import files

from jinja2 import Template

from scoreline_predictions.mail.models import ADDRESS
from scoreline_predictions.outbox.letters import Notice
from scoreline_shared.messages import Fault

_HTML = Template(
    files("scoreline_predictions.mail").joinpath("notice.html").read_text("utf-8"),
    autoescape=True,
    trim_blocks=True,
)
# Quoted-printable text cannot hold "=_", so no search for an unused boundary is needed.
_BOUNDARY = "=_part"
# It stands for a reader's own path in what is worded once for all. No player's text can hold it.
_STOP = secrets.token_hex(16)


@dataclass(frozen=True)
class Sender:
    name: str
    address: str

    @classmethod
    def parse(cls, text: str) -> "Sender":
        name, address = parseaddr(text)
        if not (text.isprintable() and ADDRESS.fullmatch(address)):
            raise Fault("mail.bad-sender")
        return cls(name, address)

    def __str__(self) -> str:
        return f"{self.name} <{self.address}>" if self.name else self.address


def compose(
    notice: Notice, *, id_: str, sender: Sender, to: str, site: str, unsubscribe: str | None = None
) -> bytes:
    """`unsubscribe` is the path that stops such mail."""
    shared, text, html = _for_every_reader(
        notice.model_dump_json(), sender, site, bool(unsubscribe)
    )
    # The same on every try, so that a mailbox can tell a repeat.
    unique = hashlib.sha256(f"{site} {id_}".encode()).hexdigest()[:32]

    # Joined here, as the email package would take longer than all the rest of the sending.
    lines = [
        shared,
        f"To: {to}",
        f"Date: {formatdate(usegmt=True)}",
        f"Message-ID: <{unique}@{sender.address.partition('@')[2]}>",
    ]
    if unsubscribe:
        lines.append(f"List-Unsubscribe: <{site}{unsubscribe}>")
        lines.append("List-Unsubscribe-Post: List-Unsubscribe=One-Click")
    lines.append("")
    for kind, content in (("plain", text), ("html", html)):
        own = content.replace(_STOP.encode(), (unsubscribe or "").encode())
        lines += [
            f"--{_BOUNDARY}",
            f'Content-Type: text/{kind}; charset="utf-8"',
            "Content-Transfer-Encoding: quoted-printable",
            "",
            binascii.b2a_qp(own).decode().replace("\n", "\r\n"),
            "",
        ]
    return "\r\n".join([*lines, f"--{_BOUNDARY}--", ""]).encode("ascii")


@lru_cache(maxsize=64)
def _for_every_reader(
    notice_json: str, sender: Sender, site: str, can_stop: bool
) -> tuple[str, bytes, bytes]:
    """The headers, the text and the HTML. Most of a pool's members get the same."""
    notice = Notice.model_validate_json(notice_json)
    stop = {"label": "Stop these e-mails", "path": _STOP} if can_stop else None
    links = [*map(dict, notice.links), *filter(None, [stop])]
    named = [f"{link['label']}:\n{site}{link['path']}" for link in links]
    text = "\n\n".join([*notice.lines, *named, f"-- \n{sender.name}"])
    html = _HTML.render(notice=notice, site=site, stop=stop, sender=sender.name)
    headers = [
        f"From: {formataddr((sender.name, sender.address))}",
        f"Subject: {_subject(notice.title)}",
        "Auto-Submitted: auto-generated",
        "MIME-Version: 1.0",
        f'Content-Type: multipart/alternative; boundary="{_BOUNDARY}"',
    ]
    return "\r\n".join(headers), _with_plain_breaks(text), _with_plain_breaks(html)


def _with_plain_breaks(content: str) -> bytes:
    return b"\n".join(content.encode().splitlines())


def _subject(title: str) -> str:
    """On one line. A name that looks like an encoded word is encoded, so it is read as typed."""
    line = " ".join(title.split())
    if line.isascii() and line.isprintable() and "=?" not in line:
        return line
    return Header(line, "utf-8", header_name="Subject").encode(linesep="\r\n")
