"""`league`: the commands for a league of several divisions."""

from typing import Any

import click

from scoreline_cli.commands.parameters import slug
from scoreline_cli.connection import Command, connect
from scoreline_cli.listing import field, format_option, print_listing
from scoreline_cli.terminal import Refusal, say, warn
from scoreline_shared.names import league_id, name_key

_league = click.argument("league", type=league_id)
_edition = click.option(
    "--edition", metavar="YEARS", help="Such as 2026/27. The latest by default."
)


@click.group()
def league() -> None:
    """Run a league of several divisions. LEAGUE is its name or its id."""


@league.command("list", cls=Command)
@format_option
def list_leagues(form: str) -> None:
    """List every league's divisions and cups."""
    rows = [
        {"league": found["id"], "edition": edition["edition"], "past": edition["past"]} | each
        for found in connect().get("/leagues")["leagues"]
        for edition in found["editions"]
        for each in edition["seasons"]
    ]
    names = ("league", "edition", "tier", "name", "season")
    columns = [field(name.capitalize(), name) for name in names]
    print_listing({"seasons": rows}, "seasons", form, columns, (*names, "past"))


@league.command(cls=Command)
@click.argument("name", metavar="LEAGUE")
@click.argument("season", type=slug)
@click.option("--tier", type=int, metavar="N", help="1 is the top. Leave it out for a cup.")
@_edition
def join(name: str, season: str, **place: Any) -> None:
    """Make a season one of a league's. A new name starts a league."""
    found = connect().send("PATCH", f"/seasons/{season}", {"league": name, **place})
    kind = f"tier {found['tier']}" if found["tier"] else "a cup"
    say(f"{season} is {kind} of {found['league']} {found['edition']}.")


@league.command(cls=Command)
@click.argument("season", type=slug)
def leave(season: str) -> None:
    """Take a season out of its league."""
    connect().send("PATCH", f"/seasons/{season}", {"league": None})
    say(f"{season} is in no league.")


@league.command(cls=Command)
@_league
@click.argument("name")
@click.option("--tier", type=int, metavar="N", help="Add a division at this tier, and not a cup.")
@click.option("--team", metavar="NAME", multiple=True, help="A cup has every team by default.")
@_edition
def add(league: str, team: tuple[str, ...], **body: Any) -> None:
    """Add a cup for all the divisions, or a further division."""
    made = connect().send("POST", f"/leagues/{league}/seasons", body | {"teams": [*team] or None})
    say(f"Made {made['season']}, with {len(made['teams'])} teams.")
    _about_secretaries(made)


@league.command(cls=Command)
@_league
@click.argument("account", required=False)
@click.option("--remove", is_flag=True, help="Dismiss the account instead.")
def secretary(league: str, account: str | None, remove: bool) -> None:
    """Let an account manage every division, or list those that may."""
    api, path = connect(), f"/leagues/{league}/secretaries"
    if remove:
        ids = {name_key(each["name"]): each["id"] for each in api.get(path)["secretaries"]}
        if name_key(account or "") not in ids:
            raise Refusal(f"--remove needs the name of a secretary of {league}.")
        api.send("DELETE", f"{path}/{ids[name_key(account or '')]}")
    elif account:
        api.send("POST", path, {"name": account})
    found = api.get(path)["secretaries"]
    for each in found:
        share = "the whole league" if each["whole_league"] else ", ".join(each["seasons"])
        say(f"{each['name']}: {share}")
    if not found:
        say(f"{league} has no secretary.")


@league.command("roll-over", cls=Command)
@_league
@click.argument("edition", required=False)
@click.option("--move", metavar="TEAM=DIVISION", multiple=True, help="Send a team elsewhere.")
@click.option("--leave", metavar="TEAM", multiple=True, help="A team that leaves the league.")
@click.option("--join", metavar="TEAM=DIVISION", multiple=True, help="A new team.")
@click.option("--checked", is_flag=True, help="Go ahead in spite of the doubts.")
@click.option("--redo", is_flag=True, help="Replace the teams of an earlier roll-over.")
def roll_over(
    league: str,
    edition: str | None,
    move: tuple[str, ...],
    leave: tuple[str, ...],
    join: tuple[str, ...],
    **flags: bool,
) -> None:
    """Make every division's next season. Without an EDITION, only show what would happen."""
    api, path = connect(), f"/leagues/{league}/roll-over"
    _, proposal = api.exchange("POST", path, {"dry_run": True}, json={"edition": edition})
    ids = {
        name_key(name): each["season"]
        for each in proposal["divisions"]
        for name in (each["name"], each["season"])
    }

    def placed(option: str) -> dict[str, str | None]:
        team, _, division = option.rpartition("=")
        if name_key(division) not in ids:
            raise Refusal(
                f'"{option}" must be TEAM=DIVISION, with a name or id from `league list`.'
            )
        return {"team": team, "to": ids[name_key(division)]}

    moves = [*map(placed, move), *({"team": team, "to": None} for team in leave)]
    body = {"edition": edition, "moves": moves, "newcomers": [*map(placed, join)] or None, **flags}
    _, plan = api.exchange("POST", path, {"dry_run": not edition}, json=body)
    names = {each["season"]: f"goes to {each['name']}" for each in plan["divisions"]}
    for each in plan["divisions"]:
        size = f"{len(each['next_teams'])} teams in {each['next_season']}"
        say(f"{each['name']}: {size if each['next_season'] else 'no teams are left'}")
        for team in (team for team in each["teams"] if team["to"] != each["season"]):
            say(f"  {team['team']} {names.get(team['to'], 'leaves')}")
        for name in each["newcomers"]:
            say(f"  {name} joins")
    for note in (*plan["notes"], *plan["doubts"]):
        warn(note["detail"])
    if edition:
        _about_secretaries(plan)
    else:
        say(f"Nothing was written. To go ahead, add the new edition, such as {plan['edition']}.")


def _about_secretaries(made: dict[str, Any]) -> None:
    if made["secretaries"] is None:
        warn("The secretaries could not be carried over. Use `scoreline league secretary`.")
