"""A notice as an e-mail, with a text part and an HTML part."""

import binascii
import hashlib
from dataclasses import dataclass
from email.header import Header
from email.utils import formataddr, formatdate, parseaddr
from importlib.resources import files

from jinja2 import Template

from scoreline_predictions.mail.models import ADDRESS
from scoreline_predictions.outbox.letters import Link, Notice
from scoreline_shared.messages import Fault

_HTML = Template(
    files("scoreline_predictions.mail").joinpath("notice.html").read_text("utf-8"),
    autoescape=True,
    trim_blocks=True,
)
# Quoted-printable text cannot hold "=_", so no search for an unused boundary is needed.
_BOUNDARY = "=_part"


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
    stop = Link(label="Stop these e-mails", path=unsubscribe) if unsubscribe else None
    links = [f"{link.label}:\n{site}{link.path}" for link in (*notice.links, stop) if link]
    text = "\n\n".join([*notice.lines, *links, f"-- \n{sender.name}"]) + "\n"
    html = _HTML.render(notice=notice, site=site, stop=stop, sender=sender.name)
    # The same on every try, so that a mailbox can tell a repeat.
    unique = hashlib.sha256(f"{site} {id_}".encode()).hexdigest()[:32]

    # Joined here, as the email package would take longer than all the rest of the sending.
    headers = {
        "From": formataddr((sender.name, sender.address)),
        "To": to,
        "Subject": _subject(notice.title),
        "Date": formatdate(usegmt=True),
        "Message-ID": f"<{unique}@{sender.address.partition('@')[2]}>",
        "Auto-Submitted": "auto-generated",
        "MIME-Version": "1.0",
        "Content-Type": f'multipart/alternative; boundary="{_BOUNDARY}"',
    }
    if stop:
        headers["List-Unsubscribe"] = f"<{site}{stop.path}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    lines = [f"{name}: {value}" for name, value in headers.items()]
    lines += ["", *_part("plain", text), *_part("html", html), f"--{_BOUNDARY}--", ""]
    return "\r\n".join(lines).encode("ascii")


def _part(kind: str, content: str) -> list[str]:
    encoded = binascii.b2a_qp(b"\n".join(content.encode().splitlines())).decode()
    return [
        f"--{_BOUNDARY}",
        f'Content-Type: text/{kind}; charset="utf-8"',
        "Content-Transfer-Encoding: quoted-printable",
        "",
        *encoded.split("\n"),
        "",
    ]


def _subject(title: str) -> str:
    """On one line. A name that looks like an encoded word is encoded, so it is read as typed."""
    line = " ".join(title.split())
    if line.isascii() and line.isprintable() and "=?" not in line:
        return line
    return Header(line, "utf-8", header_name="Subject").encode(linesep="\r\n")
