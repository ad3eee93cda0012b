"""How teams are shown: a person's choice, or else the feed's, a well-known club's, or a default."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path

from scoreline_shared.snapshot import TeamLook
from scoreline_shared.team_codes import team_codes
from scoreline_shared.team_names import team_key
from scoreline_table.records.season import Outline, Team

# Common shirts, far enough apart to tell at a glance.
_SHIRTS = (
    "#d7262c", "#1d4fb5", "#f7d117", "#128a4b", "#ffffff", "#7a1538", "#6cb4e4",
    "#f47b20", "#1c1c1c", "#6a35a3", "#14285f", "#12a5a0", "#ec7fb0", "#8bc53f",
)  # fmt: skip
_CLUB_LETTERS = re.compile(r"^(1\. )?(A?FC|CF|SC|SV) | (A?FC|CF|SC)$")


def looks_of(outline: Outline) -> Mapping[int, TeamLook]:
    """By team id. Give it the whole season, as no two teams get one code by default."""
    # A table asks once for each row. An Outline is frozen, so it can keep the answer.
    kept = vars(outline)
    if "looks" not in kept:
        kept["looks"] = _looks(tuple(outline.teams.values()))
    looks: Mapping[int, TeamLook] = kept["looks"]
    return looks


@lru_cache(maxsize=64)
def _looks(teams: tuple[Team, ...]) -> Mapping[int, TeamLook]:
    clubs = {team.id: club for team in teams if (club := _club(team.name, *team.aliases))}
    codes = team_codes(
        (team.name for team in teams),
        chosen={team.name: team.code for team in teams if team.code},
        preferred=[
            *((team.name, team.feed_code) for team in teams if team.feed_code),
            *((team.name, clubs[team.id].code) for team in teams if team.id in clubs),
        ],
    )
    short = {team.id: team.short_name or _shortened(team) for team in teams}
    uses = Counter(name for team in teams for name in {team.name, short[team.id]})
    return {
        n: TeamLook(
            short_name=team.short_name or (short[n] if uses[short[n]] == 1 else team.name),
            code=codes[team.name],
            colour=team.colour or (clubs[n].colour if n in clubs else _any_shirt(team)),
        )
        for n, team in ((team.id, team) for team in teams)
    }


def newcomer(name: str, others: Iterable[Team]) -> Team:
    """One that joins teams whose colours are written down, in a shirt that none of them has."""
    worn = {team.colour for team in others}
    spare = next((shirt for shirt in _SHIRTS if shirt not in worn), None)
    return Team(0, name, colour=None if _club(name) else spare)


def _shortened(team: Team) -> str:
    club = _club(team.name)
    usual = club.short_name if club else _CLUB_LETTERS.sub("", team.name)
    return team.feed_short_name or min(team.name, usual, key=len)


def _any_shirt(team: Team) -> str:
    """By id, so that the first teams all differ, and a new name or a new team changes nothing."""
    return _SHIRTS[(team.id - 1) % len(_SHIRTS)]


def _club(*names: str) -> TeamLook | None:
    return next(filter(None, (_clubs().get(team_key(name)) for name in names)), None)


@cache
def _clubs() -> dict[str, TeamLook]:
    lines = Path(__file__).with_name("clubs.txt").read_text(encoding="utf-8").splitlines()
    return {
        team_key(name): TeamLook(short_name=names[0], code=code, colour=colour)
        for colour, code, *names in (line.split("|") for line in lines if line[1] != " ")
        for name in names
    }
