"""Well-known competitions, and the best address that this site has for each."""

from dataclasses import dataclass
from datetime import date
from itertools import product

from scoreline_table.feeds.models import Competition

OPENLIGADB_URL = "https://api.openligadb.de"
_OPENFOOTBALL_URL = "https://raw.githubusercontent.com/openfootball"
# By then the last season is over, and the next one's fixtures are out.
_FIRST_MONTH = 7
_YEARS_KNOWN = 5


@dataclass(frozen=True)
class _Entry:
    id: str
    name: str
    # Its code at each source that has it.
    football_data: str | None = None
    openfootball: str | None = None
    openligadb: str | None = None
    # For a tournament that is held every fourth year.
    held_in: int | None = None


_ENTRIES = (
    _Entry("premier-league", "Premier League", "PL", "en.1"),
    _Entry("championship", "Championship", "ELC", "en.2"),
    _Entry("bundesliga", "Bundesliga", openligadb="bl1"),
    _Entry("2-bundesliga", "2. Bundesliga", openligadb="bl2"),
    _Entry("3-liga", "3. Liga", openligadb="bl3"),
    _Entry("dfb-pokal", "DFB-Pokal", openligadb="dfb"),
    _Entry("la-liga", "La Liga", "PD", "es.1"),
    _Entry("serie-a", "Serie A", "SA", "it.1"),
    _Entry("ligue-1", "Ligue 1", "FL1", "fr.1"),
    _Entry("eredivisie", "Eredivisie", "DED", "nl.1"),
    _Entry("primeira-liga", "Primeira Liga", "PPL", "pt.1"),
    _Entry("champions-league", "Champions League", "CL"),
    _Entry("world-cup", "World Cup", "WC", "worldcup", held_in=2022),
    _Entry("euro", "Euro", "EC", "euro", held_in=2024),
)


def competitions(today: date, football_data_url: str | None) -> list[Competition]:
    """`football_data_url` is None for a site that has no token for it."""
    offered = (_offer(entry, today, football_data_url) for entry in _ENTRIES)
    return [each for each in offered if each]


def year_before(url: str, today: date, football_data_url: str | None) -> Competition | None:
    """If the address is that of a yearly competition's present season, or a recent one."""
    for year, entry in product(range(today.year - _YEARS_KNOWN, today.year + 1), _ENTRIES):
        this, last = (date(each, _FIRST_MONTH, 1) for each in (year, year - 1))
        offer = _offer(entry, this, football_data_url)
        if offer and offer.url == url and not entry.held_in:
            return _offer(entry, last, football_data_url)
    return None


def _offer(entry: _Entry, today: date, football_data_url: str | None) -> Competition | None:
    if entry.held_in:
        year = today.year - (today.year - entry.held_in) % 4
        years = str(year)
        file = f"{entry.openfootball}.json/master/{year}/{entry.openfootball}.json"
    else:
        year = today.year - (today.month < _FIRST_MONTH)
        years = f"{year}-{(year + 1) % 100:02}"
        file = f"football.json/master/{years}/{entry.openfootball}.json"
    if entry.openligadb:
        source, url = "OpenLigaDB", f"{OPENLIGADB_URL}/getmatchdata/{entry.openligadb}/{year}"
    elif football_data_url:
        path = f"/v4/competitions/{entry.football_data}/matches?season={year}"
        source, url = "football-data.org", football_data_url.rstrip("/") + path
    elif entry.openfootball:
        source, url = "openfootball", f"{_OPENFOOTBALL_URL}/{file}"
    else:
        return None
    name, live = f"{entry.name} {years}", source != "openfootball"
    return Competition(id=entry.id, name=name, source=source, url=url, live=live)
