"""The competitions that files name, with the zone of each and its rules as of a year."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from scoreline_shared.sheets.headings import header_key
from scoreline_table.imports import eras
from scoreline_table.records.presets import preset, up_and_down
from scoreline_table.records.rules import Points, Rules, Zone


@dataclass(frozen=True)
class League:
    name: str
    # None for one that moves from host to host.
    timezone: str | None
    # Its codes and titles in the formats that are read, with commas between.
    called: str
    preset: str = "default"
    # The first year of the first season in which a win was three points.
    three_points_from: int = 0
    # In place of the preset's, for a division that borrows another's tiebreaks.
    zones: tuple[Zone, ...] | None = None
    meetings: int | None = None
    calendar_year: bool = False
    # Turns today's rules into those of the season that starts in a year.
    era: Callable[[Rules, int], Rules] | None = None
    # The season, if any, that was stopped early and ranked by points per game.
    stopped_in: int | None = None
    is_cup: bool = False
    host_zones: Mapping[int, str] = field(default_factory=dict)
    # From each year on: how many of a group go through, and how many of the next-placed teams.
    going_through: Mapping[int, tuple[int, int]] = field(default_factory=dict)
    # The first season in which away goals no longer settled a tie.
    away_goals_until: int = 0

    def title(self, year: int | None) -> str:
        if year is None:
            return self.name
        if (self.name, year) == ("Euro", 2021):  # It was played a year late.
            return "Euro 2020"
        return f"{self.name} {year}" + ("" if self.calendar_year else f"-{(year + 1) % 100:02}")

    def zone(self, year: int | None) -> str | None:
        return self.host_zones.get(year or 0, self.timezone)

    def away_goals(self, year: int) -> bool:
        return year < self.away_goals_until

    def qualifying(self, year: int) -> tuple[int, int] | None:
        """A first stage's `advance` and `best`, where they are known."""
        began = max((each for each in self.going_through if each <= year), default=0)
        return self.going_through.get(began)

    def rules(self, year: int) -> Rules:
        """For the season that starts in `year`."""
        changes: dict[str, object] = {}
        if self.zones is not None:
            changes["zones"] = self.zones
        if self.meetings:
            changes["meetings"] = self.meetings
        rules = preset(self.preset).model_copy(update=changes)
        rules = self.era(rules, year) if self.era else rules
        trial = self.preset == "ligue-1" and year == 1988  # France tried three for a year.
        if year < self.three_points_from and not trial:
            rules = rules.model_copy(update={"points": Points(win=2)})
        if year == self.stopped_in:
            rules = rules.model_copy(update={"steps": ("points_per_game", *rules.steps)})
        return rules


_UK = "Europe/London"

_LEAGUES = (
    League(
        "Premier League",
        _UK,
        "E0, PL, EPL, Premier League, English Premier League",
        "premier-league",
        1981,
        era=eras.premier_league,
    ),
    League(
        "Championship",
        _UK,
        "E1, ELC, Championship, English Championship",
        "efl",
        1981,
        era=eras.championship,
    ),
    League(
        "League One",
        _UK,
        "E2, EL1, English League One",
        "efl",
        1981,
        up_and_down(2, 6, 4),
        era=eras.league_one,
        stopped_in=2019,
    ),
    League(
        "League Two",
        _UK,
        "E3, EL2, English League Two",
        "efl",
        1981,
        up_and_down(3, 7, 2),
        era=eras.league_two,
        stopped_in=2019,
    ),
    League(
        "Scottish Premiership",
        _UK,
        "SC0, SPL, Scottish Premiership",
        "scottish-premiership",
        1994,
        era=eras.scotland,
        stopped_in=2019,
    ),
    League(
        "Scottish Championship",
        _UK,
        "SC1, Scottish Championship",
        "default",
        1994,
        meetings=4,
        stopped_in=2019,
    ),
    League(
        "Scottish League One",
        _UK,
        "SC2, Scottish League One",
        "default",
        1994,
        meetings=4,
        stopped_in=2019,
    ),
    League(
        "Scottish League Two",
        _UK,
        "SC3, Scottish League Two",
        "default",
        1994,
        meetings=4,
        stopped_in=2019,
    ),
    League(
        "La Liga",
        "Europe/Madrid",
        "SP1, PD, La Liga, Primera División, Primera División de España, Spain Primera División",
        "la-liga",
        1995,
    ),
    League(
        "Segunda División",
        "Europe/Madrid",
        "SP2, SD, Segunda División, Segunda División de España, Spain Segunda División",
        "la-liga",
        1995,
        zones=(),
    ),
    League("Serie A", "Europe/Rome", "I1, SA, Serie A, Italian Serie A", "serie-a", 1994),
    League("Serie B", "Europe/Rome", "I2, SB, Serie B, Italian Serie B", "serie-a", 1994, zones=()),
    League(
        "Bundesliga",
        "Europe/Berlin",
        "D1, BL1, Bundesliga, Deutsche Bundesliga",
        "bundesliga",
        1995,
    ),
    League(
        "2. Bundesliga",
        "Europe/Berlin",
        "D2, BL2, 2. Bundesliga, Deutsche 2. Bundesliga",
        "bundesliga",
        1995,
        zones=(),
    ),
    League(
        "Ligue 1",
        "Europe/Paris",
        "F1, FL1, Ligue 1, French Ligue 1",
        "ligue-1",
        1994,
        era=eras.ligue_1,
        stopped_in=2019,
    ),
    League(
        "Austrian Bundesliga",
        "Europe/Vienna",
        "Austria Bundesliga, Austrian Bundesliga, Österr. Bundesliga, Österreichische Bundesliga",
        "austrian-bundesliga",
        1995,
        era=eras.austria,
    ),
    League(
        "Belgian Pro League",
        "Europe/Brussels",
        "B1, Belgian Pro League, Belgium First Division A, Jupiler Pro League",
        "belgian-pro-league",
        1995,
        era=eras.belgium,
    ),
    League(
        "Danish Superliga",
        "Europe/Copenhagen",
        "Denmark Superliga, Danish Superliga",
        "danish-superliga",
        1995,
        era=eras.denmark,
    ),
    League(
        "Brasileirão",
        "America/Sao_Paulo",
        "BSA, Brazil Serie A, Brasileirão, Brasileiro Série A, Campeonato Brasileiro Série A",
        "brasileirao",
        1995,
        calendar_year=True,
    ),
    League(
        "World Cup",
        None,
        "WC, WM, WM26, World Cup, FIFA World Cup",
        "world-cup",
        1994,
        calendar_year=True,
        era=eras.world_cup,
        is_cup=True,
        host_zones={2006: "Europe/Berlin", 2010: "Africa/Johannesburg", 2022: "Asia/Qatar"},
        going_through={1954: (2, 0), 1986: (2, 4), 1998: (2, 0), 2026: (2, 8)},
    ),
    # Not "EC", football-data.org's code for it: that is also England's fifth division.
    League(
        "Euro",
        None,
        "EM, Euro, UEFA Euro, European Championship",
        "euro",
        1996,
        calendar_year=True,
        era=eras.euro,
        is_cup=True,
        host_zones={2016: "Europe/Paris", 2024: "Europe/Berlin", 2028: _UK},
        going_through={1984: (2, 0), 2016: (2, 4)},
    ),
    League(
        "Champions League",
        "Europe/Paris",
        "CL, UCL, Champions League, UEFA Champions League",
        "champions-league",
        1995,
        era=eras.champions_league,
        is_cup=True,
        going_through={1999: (2, 0), 2024: (24, 0)},
        away_goals_until=2021,
    ),
    League("DFB-Pokal", "Europe/Berlin", "DFB, DFB-Pokal", is_cup=True),
    # The tiebreaks of these are not known. They get the default ones, and the report says so.
    League("Ligue 2", "Europe/Paris", "F2, FL2, Ligue 2, French Ligue 2", "default", 1994),
    League(
        "Eredivisie",
        "Europe/Amsterdam",
        "N1, DED, Eredivisie, Dutch Eredivisie, Netherlands Eredivisie",
        "default",
        1995,
    ),
    League(
        "Primeira Liga",
        "Europe/Lisbon",
        "P1, PPL, Primeira Liga, Portuguese Primeira Liga",
        "default",
        1995,
    ),
    League("Süper Lig", "Europe/Istanbul", "T1, Süper Lig, Turkish Süper Lig", "default", 1987),
    League(
        "Super League Greece",
        "Europe/Athens",
        "G1, Greek Super League, Super League Greece",
        "default",
        1992,
    ),
    League("Eliteserien", "Europe/Oslo", "Norway Eliteserien", "default", 1988, calendar_year=True),
    League(
        "Allsvenskan", "Europe/Stockholm", "Sweden Allsvenskan", "default", 1990, calendar_year=True
    ),
)

_BY_NAME = {header_key(name): each for each in _LEAGUES for name in each.called.split(",")}
_YEARS = re.compile(r"[ _-]*(?<![0-9])(19|20)[0-9]{2}(?![0-9]).*")


def find_league(name: str) -> League | None:
    """By a code, or by a title with or without its years."""
    return _BY_NAME.get(header_key(_YEARS.sub("", name[:200])))
