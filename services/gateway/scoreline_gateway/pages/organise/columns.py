"""Whose picks each name in a sheet heads. Every choice stays in the form, to be changed."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from scoreline_gateway.pages.base.forms import Form

_ITSELF, _NO_PLAYER = "", "-"
# In front of a predictor's name in a list of choices, so that no name can be taken for the others.
_SAME_AS = "="
# A sheet with more new names is a publisher's list, which nobody goes through by hand.
_MOST_OFFERED = 100


class Choice(NamedTuple):
    now: str
    # What the pool does if it is told nothing, and so need not be told.
    remembered: str


@dataclass(frozen=True)
class Columns:
    choices: dict[str, Choice] = field(default_factory=dict)

    @classmethod
    def of(cls, form: Form) -> "Columns":
        sent = zip(form.all("column"), form.all("player"), form.all("remembered"), strict=False)
        choices = {}
        for number, (name, now, remembered) in enumerate(sent, 1):
            typed = form.text(f"called-{number}")
            choices[name] = Choice(_SAME_AS + typed if typed else now, remembered)
        return cls(choices)

    @property
    def query(self) -> dict[str, list[str]]:
        changed = {name: c.now for name, c in self.choices.items() if c.now != c.remembered}
        return {
            "player": [f"{n}={now[1:] or n}" for n, now in changed.items() if now != _NO_PLAYER],
            "not_player": [name for name, now in changed.items() if now == _NO_PLAYER],
        }

    def with_report(self, report: dict[str, Any]) -> "Columns":
        found = {
            name: _SAME_AS + predictor if predictor else _NO_PLAYER
            for name, predictor in report["players_read_as"].items()
        }
        return self._adding(
            found | dict.fromkeys(report["new_predictors"][:_MOST_OFFERED], _ITSELF)
        )

    def with_names(self, names: Iterable[str]) -> "Columns":
        return self._adding(dict.fromkeys(names, _ITSELF))

    def options(self, predictors: Iterable[str]) -> list[tuple[str, str]]:
        """What each name's list offers."""
        chosen = (each[1:] for c in self.choices.values() for each in c if each[:1] == _SAME_AS)
        names = sorted({*predictors, *chosen}, key=str.casefold)
        others = [(_SAME_AS + name, name) for name in names]
        return [(_ITSELF, "A player of that name"), (_NO_PLAYER, "Not a player"), *others]

    def _adding(self, found: dict[str, str]) -> "Columns":
        new = {name: Choice(c, c) for name, c in found.items() if name not in self.choices}
        return Columns(self.choices | new)
