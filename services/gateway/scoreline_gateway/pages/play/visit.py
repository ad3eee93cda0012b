"""What every page of a pool starts from."""

from collections.abc import Iterable
from typing import Any, Literal

from flask import render_template
from pydantic import BaseModel, Field

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.pages.play import limits
from scoreline_shared.fields import Round

Answer = dict[str, Any]


class Place(BaseModel):
    """The query of a page that goes by round, by page, or both."""

    round: Round | None = None
    page: int = Field(default=1, ge=1, le=10**6)

    @property
    def rows(self) -> dict[str, int]:
        return {"offset": (self.page - 1) * limits.ROWS_ON_A_PAGE, "limit": limits.ROWS_ON_A_PAGE}


class RoundChoice(BaseModel):
    round: Round | Literal["none"] | None = None


class PoolVisit:
    """A pool as the viewer may see it. The API refuses whoever may not."""

    def __init__(self, pool: str, known: Answer | None = None) -> None:
        """`known` is the pool's own answer, if the page has it already."""
        self.api, self.path = Visitor(), f"/pools/{pool}"
        self.pool: Answer = known or self.api.get(self.path)

    def get(self, part: str, /, **query: Any) -> Answer:
        answer: Answer = self.api.get(self.path + part, **query)
        return answer

    def standing(self, name: str) -> Answer:
        """The leaderboard with only that predictor's row."""
        return self.get("/leaderboard", around=name, limit=1)

    def questions(self, name: str | None = None) -> list[Answer]:
        """The bonus questions, with that predictor's answers or else the viewer's."""
        return self.get("/questions", predictor=name)["questions"] if self.pool["questions"] else []

    def has_consent_of(self, member: int) -> bool:
        """Whether they let the organiser enter their picks."""
        first = self.get("/consents", after=max(member - 1, 0), limit=1)["predictors"]
        return any(each["id"] == member for each in first)

    def render(self, template: str, **values: Any) -> str:
        values["next_pool"] = self.get("/next")["pool"] if self.pool.get("rolled_over") else None
        return render_template(
            template, pool=self.pool, home=self.path, page_rows=limits.ROWS_ON_A_PAGE, **values
        )


def round_numbers(rounds: Answer) -> list[int]:
    return [each["round"] for each in rounds["rounds"]]


def round_choices(rounds: Answer, numbers: Iterable[int]) -> list[tuple[int, str]]:
    return [(each, rounds["round_names"].get(str(each), f"Round {each}")) for each in numbers]
