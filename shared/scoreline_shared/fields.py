"""Field types and base models for what clients send."""

import re
from functools import cache
from typing import Annotated
from zoneinfo import available_timezones

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from scoreline_shared import limits
from scoreline_shared.messages import Fault
from scoreline_shared.names import SLUG_PATTERN, clean_name, clean_text


def _check_slug(text: str) -> str:
    if not re.fullmatch(SLUG_PATTERN, text):
        raise Fault("value.not-id", limit=limits.MAX_NAME_LENGTH)
    return text


Slug = Annotated[str, AfterValidator(_check_slug)]
Name = Annotated[str, AfterValidator(clean_name)]
Reason = Annotated[str, AfterValidator(lambda text: clean_text(text, limits.MAX_REASON_LENGTH))]
Goals = Annotated[int, Field(ge=0, le=limits.MAX_GOALS)]
Round = Annotated[int, Field(ge=1, le=limits.MAX_ROUND)]


class Body(BaseModel):
    """A JSON body. Strict, so that `true` is not a goal and a misspelt field is not ignored."""

    model_config = ConfigDict(extra="forbid", strict=True)


class Page(BaseModel):
    """The query of a paged list."""

    offset: int = Field(default=0, ge=0, le=10**9)
    limit: int = Field(default=limits.DEFAULT_PAGE_ROWS, ge=1, le=limits.MAX_PAGE_ROWS)


@cache
def _zone_names() -> dict[str, str]:
    # "localtime" is the server's own zone, which may differ from one copy to the next.
    return {name.lower(): name for name in available_timezones() - {"localtime", "Factory"}}


def check_zone(name: str) -> str:
    if name.lower() not in _zone_names():
        raise Fault("time.not-a-zone", name=name)
    return _zone_names()[name.lower()]


TimeZone = Annotated[str, AfterValidator(check_zone)]
