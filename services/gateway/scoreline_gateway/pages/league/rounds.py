"""Which of a season's fixtures a page shows."""

from datetime import date, datetime, timedelta
from typing import Any

Fixture = dict[str, Any]

NO_ROUND = "none"


def in_order(fixtures: list[Fixture]) -> list[Fixture]:
    """By kickoff, and those without one last."""
    return sorted(fixtures, key=lambda f: (f["kickoff"] is None, f["kickoff"] or "", f["id"]))


def chosen_round(wanted: str | None, season: dict[str, Any]) -> int | str:
    """The round asked for if the season has it, or else the current one."""
    if wanted == NO_ROUND:
        return NO_ROUND
    known: dict[str | None, int] = {str(number): number for number in season["rounds"]}
    return known.get(wanted) or season["current_round"] or NO_ROUND


def of_round(fixtures: list[Fixture], chosen: int | str) -> list[Fixture]:
    return in_order([f for f in fixtures if (f["round"] or NO_ROUND) == chosen])


def by_round(fixtures: list[Fixture]) -> dict[int | None, list[Fixture]]:
    """Those that are in no round come last."""
    found: dict[int | None, list[Fixture]] = {}
    for fixture in sorted(in_order(fixtures), key=lambda f: (not f["round"], f["round"] or 0)):
        found.setdefault(fixture["round"], []).append(fixture)
    return found


def monday_of(day: date) -> date:
    return day - timedelta(day.weekday())


def week_of(fixture: Fixture) -> date | None:
    return monday_of(date.fromisoformat(fixture["date"])) if fixture["date"] else None


def of_week(
    fixtures: list[Fixture], monday: str | None, current_round: int | None
) -> list[Fixture]:
    """A league without any dates names no week, and shows the current round."""
    if not monday:
        return of_round(fixtures, current_round or NO_ROUND)
    return in_order([f for f in fixtures if f["date"] and str(week_of(f)) == monday])


def other_choices(fixtures: list[Fixture]) -> list[tuple[str, str]]:
    """What a round picker lists beside the numbered rounds."""
    return [(NO_ROUND, "No round")] if of_round(fixtures, NO_ROUND) else []


def has_result(fixture: Fixture) -> bool:
    return fixture["status"] in ("finished", "awarded")


def next_match(fixtures: list[Fixture], now: datetime) -> Fixture | None:
    """The one in play, or else the first to come. One that only lacks its result is not next."""

    def is_past(fixture: Fixture) -> bool:
        lasts = timedelta(hours=2 if fixture["kickoff_time_known"] else 24)
        return bool(fixture["kickoff"]) and datetime.fromisoformat(fixture["kickoff"]) + lasts < now

    scheduled = [fixture for fixture in in_order(fixtures) if fixture["status"] == "scheduled"]
    in_play = [fixture for fixture in scheduled if fixture.get("live")]
    return next(iter(in_play or [f for f in scheduled if not is_past(f)]), None)


def nearest(fixtures: list[Fixture], count: int) -> list[Fixture]:
    """The last results and the next matches: half of each, unless one kind runs short."""
    ordered = sorted(in_order(fixtures), key=lambda fixture: fixture["round"] or 0)
    played = [fixture for fixture in ordered if has_result(fixture)]
    coming = [fixture for fixture in ordered if fixture["status"] == "scheduled"]
    played = played[-max(count // 2, count - len(coming)) :]
    return played + coming[: count - len(played)]
