"""What is queued, and what it says."""

from collections.abc import Callable, Sequence
from typing import Any

from pydantic import AwareDatetime, BaseModel, Field

from scoreline_shared.storage.store import Store


class Link(BaseModel):
    label: str
    # A channel puts the public address in front of it.
    path: str = Field(pattern=r"^/\S*$")


class Notice(BaseModel):
    """Plain text, which each channel escapes. One that has room for a single link has the first."""

    title: str
    lines: list[str]
    links: list[Link] = []
    # When these words stop being true. A letter that is unsent by then is worded again.
    deadline: AwareDatetime | None = None


class Letter(BaseModel):
    """It has its `notice`, or else a `kind` whose writer words it from `data` as it is sent."""

    # Until the deadline, posting this id again does nothing.
    id: str
    account: str
    deadline: AwareDatetime
    notice: Notice | None = None
    kind: str = ""
    data: dict[str, Any] = {}


class Delivery(BaseModel):
    """A letter on its way to one target of one channel, such as a device."""

    letter: Letter
    target: str

    @property
    def id(self) -> str:
        return f"{self.letter.id} {self.target}"


# Gives a notice for each letter, or None for one that is no longer wanted.
Writer = Callable[[Store, Sequence[Letter]], Sequence[Notice | None]]
