"""Scores and sides as the terminal shows them, and as a person types them."""

import re

import click

from scoreline_cli.listing import Row

WALKOVERS = {"home": "H-W", "away": "A-W", "neither": "L-L"}


def side_of(fixture: Row, side: str) -> str:
    """The team, or where it will come from."""
    return fixture[side] or f"({fixture[f'{side}_from'] or 'To be decided'})"


def goals(score: Row) -> str:
    return f"{score['home_score']}-{score['away_score']}"


def score_of(fixture: Row) -> str | None:
    """As the match ended, a shoot-out aside."""
    if fixture["walkover"]:
        return WALKOVERS[fixture["walkover"]]
    return None if fixture["home_score"] is None else goals(fixture.get("extra_time") or fixture)


def ending_of(fixture: Row) -> str:
    """What the score does not say of a knock-out match."""
    longer, kicks, total = (fixture.get(name) for name in ("extra_time", "penalties", "aggregate"))
    played = fixture["home_score"] is not None
    parts = (
        longer and f"aet ({goals(fixture)} after 90 minutes)",
        total and f"{goals(total)} {'on aggregate' if played else 'from the first leg'}",
        kicks and f"{goals(kicks)} on penalties",
    )
    return ", ".join(filter(None, parts))


def live_score(fixture: Row) -> str | None:
    """In brackets, so that nobody takes it for a result."""
    live = fixture.get("live")
    return f"({goals(live.get('extra_time') or live)})" if live else None


def state_of_play(fixture: Row) -> str:
    if left := fixture.get("live_overdue"):
        return f"overdue, left at {goals(left.get('extra_time') or left)}"
    if not (live := fixture.get("live")):
        return ""
    parts = (
        "live",
        live["minute"] is not None and f"minute {live['minute']}",
        f"{goals(live['penalties'])} on penalties"
        if "penalties" in live
        else "extra_time" in live and "extra time",
    )
    return ", ".join(part for part in parts if part)


def read_goals(text: str, others: str = "") -> dict[str, int]:
    if match := re.fullmatch(r"([0-9]{1,9}) ?[-:\u2013] ?([0-9]{1,9})", text.strip()):
        return {"home_score": int(match[1]), "away_score": int(match[2])}
    raise click.BadParameter(f"{text!r} is not a score such as 2-1{others}.")
