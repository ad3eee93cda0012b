"""Where matches are played."""

from typing import Annotated

from pydantic import AfterValidator

from scoreline_shared.names import clean_text
from scoreline_table.limits import MAX_VENUE_LENGTH


def clean_venue(text: str) -> str:
    return clean_text(text, MAX_VENUE_LENGTH)


Venue = Annotated[str, AfterValidator(clean_venue)]
