"""A file between its preview and its import. The form carries it, so the server keeps nothing."""

import base64
import hashlib
from dataclasses import dataclass, field, replace
from typing import Any

from flask import request

from scoreline_gateway.pages.base.forms import Form
from scoreline_gateway.pages.importing.columns import Columns
from scoreline_gateway.pages.importing.matches import Matches
from scoreline_shared.code_pages import CODE_PAGES
from scoreline_shared.problems import InvalidInput

_WORKBOOK = b"PK\x03\x04"


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes
    matches: Matches
    # Which season, of a file that holds many.
    part: str | None = None
    encoding: str | None = None
    # False for a new file, code page or columns, whose names no choices were made for.
    same_names: bool = False
    columns: Columns = field(default_factory=Columns)
    # It holds for this file and these columns only, as others have other bad rows.
    skips_bad_rows: bool = False

    @classmethod
    def of(cls, form: Form) -> "Upload":
        """A newly chosen file leaves behind the choices made for the one before."""
        if (file := request.files.get("file")) and file.filename:
            return cls(file.filename, file.read(), Matches())
        if not form.text("filename"):
            raise InvalidInput.at("file", "form.no-file")
        try:
            content = base64.b64decode(form.raw("content"))
        except ValueError:
            raise InvalidInput.at("file", "form.damaged-file") from None
        encoding, columns = form.optional("encoding"), Columns.of(form)
        same_names = encoding == form.optional("read_as") and not columns.changed
        matches = Matches.of(form) if same_names else Matches()
        name, part = form.text("filename"), form.optional("part")
        skips = form.checked("skip_bad_rows") and not columns.changed
        return cls(name, content, matches, part, encoding, same_names, columns, skips)

    def showing(self, answer: dict[str, Any]) -> "Upload":
        return replace(self, columns=self.columns.showing(answer))

    def code_pages(self, report: dict[str, Any] | None) -> list[tuple[str, str]]:
        """The choices for "Saved as". None for a file that can be read in only one way."""
        notes = [message["code"] for message in report.get("messages", [])] if report else []
        plain = self.content.isascii() or self.content.startswith(_WORKBOOK)
        if not self.encoding and (plain or (report and "note.encoding" not in notes)):
            return []
        pages = [(name, f"{page.label} ({name})") for name, page in CODE_PAGES.items()]
        return [("", "Go by the time zone"), *pages]

    @property
    def encoded(self) -> str:
        return base64.b64encode(self.content).decode()

    def fingerprint(self, options: dict[str, Any]) -> str:
        """Tells whether what is to be imported is what was previewed."""
        return hashlib.sha256(repr(options).encode() + self.content).hexdigest()
