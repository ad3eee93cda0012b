"""What the site is called, and how to reach whoever runs it."""

import re
from dataclasses import dataclass
from urllib.parse import quote


@dataclass(frozen=True)
class Identity:
    name: str
    contact: str | None

    @property
    def contact_link(self) -> str | None:
        """None for a contact that is only words."""
        contact = self.contact or ""
        if re.fullmatch(r"https?://\S+", contact):
            return contact
        is_email = re.fullmatch(r"[^\s@:]+@[^\s@]+\.[^\s@]+", contact)
        return f"mailto:{quote(contact, safe='@')}" if is_email else None
