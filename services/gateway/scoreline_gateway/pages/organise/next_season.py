"""What the organiser is offered for next season."""

from contextlib import suppress
from dataclasses import dataclass

from scoreline_gateway.pages.league.divisions import as_offered
from scoreline_gateway.pages.play.visit import Answer, PoolVisit
from scoreline_shared.limits import MAX_NAME_LENGTH
from scoreline_shared.problems import Problem


@dataclass(frozen=True)
class Offer:
    # Those that follow the pool's season come first.
    seasons: list[Answer]
    follows: bool
    # The pool's name, without that of its season.
    stem: str

    @classmethod
    def to(cls, visit: PoolVisit) -> "Offer":
        seasons, own, stem = [], visit.pool["season"], visit.pool["name"]
        # A pool goes on while the table service is away.
        with suppress(Problem):
            seasons = as_offered(visit.api.get("/seasons")["seasons"])
        for each in seasons:
            if each["id"] == own:
                stem = stem.removesuffix(f" ({each['name']})")
        following = [each for each in seasons if each.get("previous") == own]
        others = [each for each in seasons if each["id"] != own and each not in following]
        return cls(following + others, bool(following), stem)

    def name_for(self, season: str) -> str:
        """Members have both pools on their front page, and must be able to tell them apart."""
        names = (f"{self.stem} ({each['name']})" for each in self.seasons if each["id"] == season)
        return next((name for name in names if len(name) <= MAX_NAME_LENGTH), self.stem)
