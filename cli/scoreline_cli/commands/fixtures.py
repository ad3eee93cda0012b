"""`fixtures` and `result`."""

from datetime import datetime
from io import BytesIO
from itertools import groupby
from typing import Any
from urllib.parse import urlencode

import click

from scoreline_cli.api import Api
from scoreline_cli.commands.parameters import slug
from scoreline_cli.connection import Command, connect
from scoreline_cli.listing import (
    Column,
    Row,
    figure,
    format_option,
    print_listing,
    print_sections,
    print_sheet,
)
from scoreline_cli.scores import (
    WALKOVERS,
    ending_of,
    live_score,
    read_goals,
    score_of,
    side_of,
    state_of_play,
)
from scoreline_cli.teams import Teams
from scoreline_cli.terminal import Refusal, count, say

_FIELDS = ("round", "kickoff", "home", "away", "home_score", "away_score", "status", "walkover")


@click.command(cls=Command)
@click.argument("season", type=slug)
@click.option("--round", "round_", type=int, metavar="N")
@click.option("--team", metavar="NAME")
@format_option
def fixtures(season: str, round_: int | None, team: str | None, form: str) -> None:
    """List a season's fixtures, with kickoffs in this machine's time zone."""
    api = connect()
    name = team and Teams(api, season).named(team)["name"]
    answer = api.get(f"/seasons/{season}/fixtures", round=round_, team=name)
    if form == "csv" and any(each.get("stage") or each.get("venue") for each in answer["fixtures"]):
        # Only the service's own sheet holds all that importing these again needs.
        query = urlencode(
            {key: value for key, value in (("round", round_), ("team", name)) if value}
        )
        sheet = BytesIO()
        api.download(f"/seasons/{season}/fixtures.csv?{query}", sheet)
        print_sheet(sheet.getvalue().decode())
        return
    if form == "csv":
        timezone = api.get(f"/seasons/{season}")["timezone"] or "UTC"
        # A bare date where the time is unknown, so that importing it again invents none.
        for fixture in answer["fixtures"]:
            fixture["timezone"] = timezone
            if not fixture["kickoff_time_known"]:
                fixture["kickoff"] = fixture["date"]
    print_fixtures(answer, form, with_rests=not team)


def print_fixtures(answer: Row, form: str, with_rests: bool = True) -> None:
    columns = [
        figure("Id", "id"),
        figure("Round", "round"),
        Column("Kickoff", kickoff_of),
        Column("Group", lambda fixture: fixture.get("group")),
        Column("Match", lambda fixture: fixture.get("number"), right=True),
        Column("Home", lambda fixture: side_of(fixture, "home"), right=True),
        Column("", lambda fixture: score_of(fixture) or live_score(fixture) or " v"),
        Column("Away", lambda fixture: side_of(fixture, "away")),
        Column("Venue", lambda fixture: fixture.get("venue")),
        Column("", _remark),
    ]
    if form == "text" and any(fixture.get("stage") for fixture in answer["fixtures"]):
        in_rounds = sorted(answer["fixtures"], key=lambda fixture: fixture["round"] or 0)
        named = groupby(in_rounds, lambda fixture: fixture["round_name"] or "")
        print_sections([(title, list(rows)) for title, rows in named], columns)
    else:
        print_listing(answer, "fixtures", form, columns, [*_FIELDS, "timezone"])
    shown = {str(fixture["round"]) for fixture in answer["fixtures"]}
    for number, teams in answer.get("resting", {}).items():
        if form == "text" and with_rests and number in shown:
            say(f"Resting in round {number}: {', '.join(teams)}")


def _remark(fixture: Row) -> str:
    status = None if fixture["status"] in ("scheduled", "finished") else fixture["status"]
    gone = fixture.get("withdrawal")
    why = [f"{gone['team']} withdrew", gone["reason"]] if gone else [fixture.get("reason")]
    return ": ".join(filter(None, [status, state_of_play(fixture), ending_of(fixture), *why]))


def kickoff_of(fixture: Row) -> str | None:
    if fixture["kickoff_time_known"]:
        return f"{datetime.fromisoformat(fixture['kickoff']).astimezone():%a %Y-%m-%d %H:%M}"
    return f"{datetime.fromisoformat(fixture['date']):%a %Y-%m-%d}" if fixture["date"] else None


def _read_score(text: str) -> dict[str, Any] | None:
    """The body of a result, or None to clear it."""
    word = text.strip().lower()
    if word == "clear":
        return None
    for winner, written in WALKOVERS.items():
        if word == written.lower():
            return {"walkover": winner}
    if "aet" in word or "pen" in word:
        raise click.BadParameter(
            "Give the score after 90 minutes, as in: 2-2 --extra-time 3-3 --penalties 4-2"
        )
    return read_goals(text, ", or H-W, A-W, L-L or clear")


@click.command(cls=Command)
@click.argument("season", type=slug)
@click.argument("home")
@click.argument("away")
@click.argument("score", type=_read_score)
@click.option("--round", "round_", type=int, metavar="N", help="Where the pair meets twice.")
@click.option(
    "--extra-time", type=read_goals, metavar="2-1", help="The whole score at 120 minutes."
)
@click.option("--penalties", type=read_goals, metavar="4-2", help="The shoot-out alone.")
@click.option(
    "--through", type=click.Choice(["home", "away"]), help="Who wins a tie that stays level."
)
@click.option("--awarded", is_flag=True, help="The league set this score. Picks on it are void.")
@click.option(
    "--reason", metavar="TEXT", help="Why it is awarded or a walkover. The table shows it."
)
def result(
    season: str,
    home: str,
    away: str,
    score: dict[str, Any] | None,
    round_: int | None,
    awarded: bool,
    **details: Any,
) -> None:
    """Enter or correct a result.

    SCORE is such as 2-1, H-W or A-W for a walkover, L-L for a double forfeit, or `clear` to take
    the result away. In a knock-out it is the score after 90 minutes.
    """
    given = {name: value for name, value in details.items() if value}
    if given and score is None:
        option = next(iter(given)).replace("_", "-")
        raise click.UsageError(f"A cleared result takes no --{option}.")
    api = connect()
    before = find_fixture(api, season, home, away, round_)
    path = f"/seasons/{season}/fixtures/{before['id']}/result"
    if score is None:
        status, after = api.exchange("DELETE", path)
    else:
        body = score | {"status": "awarded"} if awarded else score
        # A correction elsewhere may have given the fixture to other teams since it was found.
        seen = {"between": [before["home"], before["away"]]} if before.get("stage") else {}
        status, after = api.exchange("PUT", path, json=body | given | seen)
    _report(before, after)
    if status == 202:
        say("It is stored. The pools' points will follow.")


def _report(before: Row, after: Row) -> None:
    was, now = (", ".join(filter(None, [score_of(f), ending_of(f)])) for f in (before, after))
    remark = "" if not score_of(before) else " (as before)" if was == now else f" (was {was})"
    match = f"{side_of(after, 'home')} {score_of(after) or 'v'} {side_of(after, 'away')}"
    say(", ".join(filter(None, [match, ending_of(after)])) + remark)
    if after.get("winner"):
        say(f"{after['winner']} won the tie.")
    elif after.get("knockout") and after["leg"] != 1 and score_of(after):
        say("The tie is not settled. If it is level, add --extra-time, --penalties or --through.")
    for note in after.get("notes", []):
        say(note["detail"])


def find_fixture(api: Api, season: str, home: str, away: str, round_: int | None) -> Row:
    teams = Teams(api, season)
    home, away = teams.named(home)["name"], teams.named(away)["name"]
    listed: list[Row] = api.get(f"/seasons/{season}/fixtures", team=home)["fixtures"]
    meetings = [each for each in listed if (each["home"], each["away"]) == (home, away)]
    chosen = [each for each in meetings if round_ in (None, each["round"])]
    if len(chosen) == 1:
        return chosen[0]
    if not meetings:
        raise Refusal(f"{season} has no fixture {home} v {away}. The home team comes first.")
    rounds = " and ".join(dict.fromkeys(_where(each) for each in meetings))
    if not chosen:
        raise Refusal(f"{home} v {away} is not in round {round_}. It is {rounds}.")
    told_apart = round_ is None and any(each["round"] for each in chosen)
    advice = "Say which with --round." if told_apart else "Give each a round of its own first."
    raise Refusal(f"{home} v {away} is listed {count(len(meetings), 'time')}: {rounds}. {advice}")


def _where(fixture: Row) -> str:
    name = f" ({fixture['round_name']})" if fixture.get("round_name") else ""
    return f"in round {fixture['round']}{name}" if fixture["round"] else "with no round"
