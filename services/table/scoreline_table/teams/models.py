"""What clients send and get about teams."""

import re
from dataclasses import asdict
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, Field

from scoreline_shared.fields import Body, Name, Reason
from scoreline_shared.messages import Fault
from scoreline_shared.snapshot import TeamLook
from scoreline_table.limits import MAX_ALIASES_OF_TEAM
from scoreline_table.patches import Patch
from scoreline_table.records.looks import looks_of
from scoreline_table.records.season import Outline, Withdrawal
from scoreline_table.records.venues import Venue


def _code(text: str) -> str:
    code = text.strip().upper()
    if not (2 <= len(code) <= 4 and code.isalnum()):
        raise Fault("team.not-code")
    return code


def _colour(text: str) -> str:
    if not re.fullmatch("#[0-9a-fA-F]{6}", text):
        raise Fault("team.not-colour")
    return text.lower()


Code = Annotated[str, AfterValidator(_code)]
Colour = Annotated[str, AfterValidator(_colour)]
_OR_USUAL = "Null goes back to the feed's, or the default."


class NewName(Body):
    name: Name


class NewTeam(NewName):
    ground: Venue | None = None


class TeamPatch(Patch):
    required = ("name", "aliases")

    name: Name | None = None
    aliases: list[Name] | None = Field(default=None, max_length=MAX_ALIASES_OF_TEAM)
    ground: Venue | None = Field(default=None, description="Where it plays at home.")
    withdrawn: Withdrawal | None = None
    reason: Reason | None = Field(default=None, description="Why it withdrew.")
    short_name: Name | None = Field(default=None, description=_OR_USUAL)
    code: Code | None = Field(default=None, description=f"Such as MUN. {_OR_USUAL}")
    colour: Colour | None = Field(default=None, description="As #rrggbb. Null is the default.")


class TeamAnswer(TeamLook):
    id: int
    name: str
    aliases: list[str]
    ground: str | None = None
    withdrawn: Withdrawal | None
    reason: str | None

    @classmethod
    def of(cls, outline: Outline, team: int, **more: Any) -> Self:
        look = looks_of(outline)[team].model_dump()
        return cls.model_validate(asdict(outline.teams[team]) | look | more)


class VersionedTeam(TeamAnswer):
    version: str


class TeamList(BaseModel):
    version: str
    teams: list[TeamAnswer]
