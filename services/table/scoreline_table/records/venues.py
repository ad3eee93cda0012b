"""Where matches are played."""

from dataclasses import replace
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator

from scoreline_shared.names import clean_text, name_key
from scoreline_table.limits import MAX_VENUE_LENGTH
from scoreline_table.records.season import Fixture


def clean_venue(text: str) -> str:
    return clean_text(text, MAX_VENUE_LENGTH)


Venue = Annotated[str, AfterValidator(clean_venue)]


@lru_cache(maxsize=1024)
def pitch(venue: str | None) -> str:
    """Equal for two spellings of one venue, and empty for none."""
    return "".join(filter(str.isalnum, name_key(venue or ""))) or venue or ""


def own_venue(venue: str | None, ground: str | None) -> str | None:
    """At the home team's `ground` a fixture has no venue of its own, and so follows a swap."""
    return venue if venue and pitch(venue) != pitch(ground) else None


def placed(fixture: Fixture, venue: str | None, ground: str | None) -> Fixture:
    return replace(fixture, venue=own_venue(venue, ground))
