"""Who may manage a season: the operator, and that season's secretary."""

from dataclasses import dataclass, replace
from typing import Literal

from flask import request

from scoreline_shared.problems import Forbidden, Unauthenticated
from scoreline_shared.web.context import current_store
from scoreline_shared.web.credentials import Grant, bearer_token, is_admin_token
from scoreline_shared.web.routes import Access
from scoreline_table.keys import SeasonKeys


@dataclass(frozen=True, slots=True)
class Author:
    """Whoever makes a change. The role tells the operator from an account named "operator"."""

    name: str
    role: Literal["operator", "secretary", "captain"]
    # The versions in their If-Match. Nothing that has changed since may be written.
    seen: tuple[str, ...] | None = None
    # The name of the key that their program sent.
    key: str | None = None

    def for_scripts(self) -> dict[str, object]:
        author = {"name": self.name, "role": self.role} | ({"key": self.key} if self.key else {})
        return {"author": author, "seen": self.seen}


THE_OPERATOR = Author("operator", "operator")


def versions_seen() -> tuple[str, ...] | None:
    """None if any will do. A proxy that compresses makes an ETag weak, so a weak one counts."""
    if not request.headers.get("If-Match") or request.if_match.star_tag:
        return None
    return tuple(filter(None, request.if_match.as_set(include_weak=True)))


def _season_uid() -> str | None:
    keys = SeasonKeys((request.view_args or {})["season"])
    uid: str | None = current_store().redis.hget(keys.season, "uid")
    return uid


def _require_secretary() -> Author:
    token = bearer_token()
    if is_admin_token(token):
        return replace(THE_OPERATOR, seen=versions_seen())
    grant = Grant.read(token)
    if grant is None:
        raise Unauthenticated("season.needs-token")
    if _season_uid() not in grant.season_uids:
        raise Forbidden("season.secretary-only")
    return Author(grant.name, "secretary", versions_seen())


def _require_secretary_or_key() -> Author:
    grant = Grant.read(bearer_token())
    if grant is None or (key := grant.key) is None:
        return _require_secretary()
    if _season_uid() != key.season_uid:
        raise Forbidden("key.one-season")
    owner = THE_OPERATOR if key.by_operator else Author(grant.name, "secretary")
    return replace(owner, seen=versions_seen(), key=key.name)


# For a route with <slug:season> in its path. The view's `caller` is an Author.
SECRETARY = Access("secretary", _require_secretary)
SCORER = Access("scorer", _require_secretary_or_key)
