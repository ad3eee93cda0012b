"""When the rows of a form were sent."""

from collections.abc import Collection

from scoreline_predictions.imports.listing import Answer
from scoreline_predictions.imports.readers.pick_columns import Filled
from scoreline_shared.sheets.dates import is_date
from scoreline_shared.sheets.rows import Row
from scoreline_shared.sheets.tables import Table


def answer_in(table: Table, row: Row) -> Answer:
    stamps = (row.cell(column) for column in table.columns.get("timestamp", []))
    return Answer(row, next((it for it in stamps if it.text), None))


def timestamp_columns(table: Table, filled: Filled, picks: Collection[int]) -> list[int]:
    """Dates under an unknown heading are asked about, or late answers would count.

    Before a known timestamp they tell when the form was opened. After it they may be an edit's.
    """
    known = table.columns.get("timestamp", [])
    for column, texts in filled.items():
        is_unknown = column not in (*known, *picks, *table.mapped) and column > min(known or [-1])
        if is_unknown and texts and all(_is_timestamp(it, needs_time=bool(known)) for it in texts):
            raise table.header.cell(column).refusal("cell.may-be-timestamps")
    return [column for column in known if filled[column]]


def _is_timestamp(text: str, *, needs_time: bool) -> bool:
    # Google Forms ends it in a zone that `is_date` may not know.
    day = text.partition(" ")[0]
    is_a_day = len(text) > len("45885") and (is_date(text) or is_date(day))
    return is_a_day and (":" in text or not needs_time)
