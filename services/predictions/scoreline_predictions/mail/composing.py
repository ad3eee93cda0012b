"""A notice as an e-mail, with a text part and an HTML part."""

import hashlib
from dataclasses import dataclass
from email.charset import QP, Charset
from email.header import Header
from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText
from email.policy import compat32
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
_UTF8 = Charset("utf-8")
_UTF8.body_encoding = QP
# Not the newer policy, which encodes a long List-Unsubscribe so that no mail program can use it.
_POLICY = compat32.clone(linesep="\r\n", max_line_length=998)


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

    parts = [MIMEText(text, "plain", _UTF8), MIMEText(html, "html", _UTF8)]  # type: ignore[arg-type]
    # Quoted-printable text cannot hold "=_", so no search for an unused boundary is needed.
    message = MIMEMultipart("alternative", "=_part", parts)
    message["From"] = formataddr((sender.name, sender.address))
    message["To"] = to
    message["Subject"] = _subject(notice.title)
    message["Date"] = formatdate(usegmt=True)
    message["Message-ID"] = f"<{unique}@{sender.address.partition('@')[2]}>"
    message["Auto-Submitted"] = "auto-generated"
    if stop:
        message["List-Unsubscribe"] = f"<{site}{stop.path}>"
        message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return message.as_bytes(policy=_POLICY)


def _subject(title: str) -> str:
    """On one line. A name that looks like an encoded word is encoded, so it is read as typed."""
    line = " ".join(title.split())
    if line.isascii() and line.isprintable() and "=?" not in line:
        return line
    return Header(line, "utf-8", header_name="Subject").encode()
