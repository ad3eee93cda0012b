"""Ids, and names that people type: what is accepted, and when two names are the same."""

import hashlib
import re
import unicodedata

from scoreline_shared.limits import MAX_NAME_LENGTH
from scoreline_shared.messages import Fault

SLUG_PATTERN = rf"[a-z0-9][a-z0-9-]{{0,{MAX_NAME_LENGTH - 1}}}"

# These reorder the text that follows them, so a name could rewrite the rest of its row.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")

# Letters and marks that draw nothing, beside the whole of category Cf.
_BLANKS = frozenset("\u034f\u115f\u1160\u2800" + "".join(map(chr, range(0xFE00, 0xFE10))))


def clean_text(text: str, max_length: int) -> str:
    """One line of text in its stored form. Raises a Fault with the cause."""
    cleaned = unicodedata.normalize("NFC", " ".join(text.split()))
    if len(cleaned) > max_length:
        raise Fault("value.too-long", max_length=max_length)
    if not cleaned.isprintable() and any(map(_is_control, cleaned)):
        raise Fault("value.control-character")
    if not name_key(cleaned):
        raise Fault("value.empty")
    return cleaned


def _is_control(character: str) -> bool:
    return character in _DIRECTION_CONTROLS or unicodedata.category(character) in ("Cc", "Cs")


def clean_name(name: str) -> str:
    return clean_text(name, MAX_NAME_LENGTH)


def name_key(name: str) -> str:
    """Equal for names that differ only in case, Unicode form, spacing or invisible characters."""
    key = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    if not key.isascii():
        key = "".join(c for c in key if c not in _BLANKS and unicodedata.category(c) != "Cf")
    return " ".join(key.split())


def slug_of(name: str) -> str:
    """An id for a name. Empty if it has no Latin letter or digit."""
    return "-".join(re.findall(r"[a-z0-9]+", _unaccented(name)))[:MAX_NAME_LENGTH]


def league_id(name: str) -> str:
    """Letters that an id cannot hold still tell two names apart. An id's own id is itself."""
    slug = slug_of(name)
    if slug and all(c.isascii() for c in _unaccented(name) if c.isalnum()):
        return slug.rstrip("-")
    digest = hashlib.sha256(name_key(name).encode()).hexdigest()[:6]
    return slug_of(f"{slug[: MAX_NAME_LENGTH - 7]} {digest}")


def _unaccented(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name.casefold())
    return "".join(c for c in plain if not unicodedata.combining(c) and c not in "'\u2019")
