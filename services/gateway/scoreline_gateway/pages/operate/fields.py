"""Fields that several of these forms have."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.pages.base.forms import Form
from scoreline_shared.names import slug_of
from scoreline_shared.problems import Changed, Conflict, InvalidInput

_PRESET_NAMES = {
    "default": "Standard: goal difference, then goals",
    "efl": "English Football League",
    "ligue-1-2023": "Ligue 1 (2023 to 2025)",
    "austrian-bundesliga-2025": "Austrian Bundesliga (2021 to 2026, points halved)",
    "belgian-pro-league-2025": "Belgian Pro League (2023 to 2026, points halved)",
    "brasileirao": "Brasileirão",
    "world-cup-2022": "World Cup (until 2022)",
    "champions-league-2021": "Champions League groups (2021 to 2024)",
    "champions-league-2020": "Champions League groups (until 2021)",
}


@cache
def time_zones() -> list[str]:
    return ["UTC", *sorted(zone for zone in available_timezones() if "/" in zone)]


def preset_choices() -> list[tuple[str, str]]:
    names = [rules["preset"] for rules in Visitor().get("/presets")["presets"]]
    return [(name, _PRESET_NAMES.get(name, name.replace("-", " ").title())) for name in names]


@contextmanager
def unless_changed(form: Form) -> Iterator[Visitor]:
    """For a form that replaces or removes a whole thing: only the thing as the page showed it."""
    version = form.text("version")
    try:
        yield Visitor().matching(
            f'"{version}"' if version.isascii() and version.isalnum() else None
        )
    except Changed:
        raise Conflict("form.changed-unseen") from None


def preset_rules(name: str) -> dict[str, Any]:
    for rules in Visitor().get("/presets")["presets"]:
        if rules["preset"] == name:
            return dict(rules)
    raise InvalidInput.at("rules", "form.no-such-rules")


def new_season_id(form: Form, name: str) -> str:
    season = form.text("id") or slug_of(name)
    if not season:
        raise InvalidInput.at("id", "form.no-id")
    if season != slug_of(season):
        raise InvalidInput.at("id", "form.bad-id")
    if any(season == known["id"] for known in Visitor().get("/seasons")["seasons"]):
        raise InvalidInput.at("id", "form.id-taken", season=season)
    return season


def read_kickoff(form: Form, zone: str | None, suffix: str = "") -> str | None:
    """From the fields `date` and `time`. A season without a zone keeps UTC."""
    day, time = form.text(f"date{suffix}"), form.text(f"time{suffix}")
    if time and not day:
        raise InvalidInput.at(f"date{suffix}", "form.time-without-date")
    return f"{day}T{time}{'' if zone else 'Z'}" if time else day or None


def kickoff_fields(fixture: dict[str, Any], zone: str | None) -> tuple[str, str]:
    if not fixture["kickoff_time_known"]:
        return fixture["date"] or "", ""
    local = datetime.fromisoformat(fixture["kickoff"]).astimezone(ZoneInfo(zone or "UTC"))
    return f"{local:%Y-%m-%d}", f"{local:%H:%M}"


def read_round_robin(form: Form, zone: str | None) -> dict[str, Any]:
    return {
        "meetings": form.required_number("meetings"),
        "start": read_kickoff(form, zone),
        "interval_days": form.required_number("interval_days"),
    }
