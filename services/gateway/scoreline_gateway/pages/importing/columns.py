"""Which column is which. The form carries the rows that were shown, and the options in force."""

from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from scoreline_gateway.pages.base.forms import Form
from scoreline_shared.sheets.mapping import IGNORE, NO_HEADINGS, Sample, column_options

_LABELS = {
    "home": "Home team",
    "away": "Away team",
    "match": "Both teams",
    "home_score": "Home goals",
    "away_score": "Away goals",
    "side": "Home or away (H, A)",
    "predictor": "Player's name",
    "pick": "The row's pick",
    "home_pick": "Home goals picked",
    "away_pick": "Away goals picked",
    IGNORE: "Leave out",
}


@dataclass(frozen=True)
class Columns:
    # As the API's `column` takes them. None are sent until a person changes a choice.
    options: tuple[str, ...] = ()
    sheet: Sample | None = None
    changed: bool = False

    @classmethod
    def of(cls, form: Form) -> "Columns":
        carried = tuple(form.all("mapped"))
        try:
            shown = Sample.model_validate_json(form.raw("sheet"))
        except ValidationError:
            return cls(carried)
        picked = dict(enumerate(form.all("field")))
        fields = [picked.get(i) or was for i, was in enumerate(shown.fields)]
        has_headings = form.checked("has_headings")
        sheet = shown.model_copy(update={"fields": fields, "has_headings": has_headings})
        if sheet == shown:
            return cls(carried, shown)
        chosen = {i: it for i, it in enumerate(fields) if it and it in (*shown.choices, IGNORE)}
        headings = shown.rows[0] if has_headings and shown.rows else []
        options = column_options(headings, chosen) + ([] if has_headings else [NO_HEADINGS])
        return cls(tuple(options), sheet, changed=True)

    def showing(self, answer: dict[str, Any]) -> "Columns":
        """`answer` is a report, or a refusal's members. Not every one has the sheet."""
        sheet = answer.get("sheet")
        return replace(self, sheet=Sample.model_validate(sheet)) if sheet else self

    def choices(self, field: str | None) -> list[tuple[str, str]]:
        """What the list above a column offers, when it was taken for `field`."""
        names = [*(self.sheet.choices if self.sheet else ()), IGNORE]
        first = [] if field in names else [("", _label(field) if field else "Not read")]
        return [*first, *((name, _label(name)) for name in names)]


def _label(field: str) -> str:
    return _LABELS.get(field) or field.replace("_", " ").capitalize()
