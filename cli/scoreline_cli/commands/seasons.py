"""`seasons`, `previous`, `teams`, `remove-alias` and `deduct`."""

import sys
from datetime import datetime

import click

from scoreline_cli.commands.parameters import slug
from scoreline_cli.commands.standings import describe_adjustment
from scoreline_cli.connection import Command, connect
from scoreline_cli.listing import Column, field, format_option, print_listing
from scoreline_cli.teams import Teams
from scoreline_cli.terminal import Refusal, say
from scoreline_shared.names import name_key


@click.command(cls=Command)
@format_option
def seasons(form: str) -> None:
    """List the seasons."""
    columns = [
        field("Id", "id"),
        field("Name", "name"),
        Column("Rules", lambda season: season["rules"].get("preset") or "its own"),
        field("Time zone", "timezone"),
    ]
    print_listing(connect().get("/seasons"), "seasons", form, columns, ("id", "name", "timezone"))


@click.command(cls=Command)
@click.argument("season", type=slug)
@click.argument("earlier", type=slug, required=False)
@click.option("--clear", is_flag=True, help="Link it to no season.")
def previous(season: str, earlier: str | None, clear: bool) -> None:
    """Show or set the season before, which forecasts learn from."""
    if earlier and clear:
        raise click.UsageError("Give EARLIER or --clear, not both.")
    api, path = connect(), f"/seasons/{season}"
    found = api.send("PATCH", path, {"previous": earlier}) if earlier or clear else api.get(path)
    say(f"{season} follows {found['previous'] or 'no season'}.")


@click.command(cls=Command)
@click.argument("season", type=slug)
@format_option
def teams(season: str, form: str) -> None:
    """List a season's teams, with their aliases and grounds."""
    columns = [
        field("Team", "name"),
        field("Aliases", "aliases"),
        field("Ground", "ground"),
        field("Withdrawn", "withdrawn"),
    ]
    answer = connect().get(f"/seasons/{season}/teams")
    print_listing(answer, "teams", form, columns, ("name", "aliases", "withdrawn"))


@click.command("remove-alias", cls=Command)
@click.argument("season", type=slug)
@click.argument("alias")
def remove_alias(season: str, alias: str) -> None:
    """Forget another name for a team."""
    api = connect()
    for name, team in Teams(api, season).by_name.items():
        if name_key(alias) in map(name_key, team["aliases"]):
            api.exchange("DELETE", f"/seasons/{season}/teams/{team['id']}/aliases", {"name": alias})
            say(f'"{alias}" no longer means {name}.')
            return
    raise Refusal(f'{season} has no alias "{alias}". `scoreline teams {season}` lists them.')


@click.command(cls=Command)
@click.argument("season", type=slug)
@click.argument("team")
@click.argument("points", type=click.IntRange(min=1))
@click.option("--reason", required=True, help="Shown with the table.")
@click.option("--date", type=click.DateTime(["%Y-%m-%d"]), help="When it took effect.")
@click.option("--restore", is_flag=True, help="Give points instead, as after an appeal.")
@click.option("--again", is_flag=True, help="A second offence, just like one that is recorded.")
def deduct(
    season: str,
    team: str,
    points: int,
    reason: str,
    date: datetime | None,
    restore: bool,
    again: bool,
) -> None:
    """Take points from a team. The same deduction again asks first, or needs --again."""
    api = connect()
    adjustment = {
        "team": Teams(api, season).named(team)["name"],
        "points": points if restore else -points,
        "reason": reason,
        "date": date and date.date().isoformat(),
    }
    path, repeated = f"/seasons/{season}/adjustments", adjustment | {"again": True}
    status, answer = api.exchange("POST", path, json=repeated if again else adjustment)
    if status == 201:
        say(describe_adjustment(answer))
        return
    say(f"{describe_adjustment(answer)}, as before")
    if not sys.stdin.isatty():
        click.echo("Nothing was changed. If this is another one, add --again.", err=True)
    elif click.confirm("Nothing was changed. Is this another one?", err=True):
        say(describe_adjustment(api.send("POST", path, repeated)))
