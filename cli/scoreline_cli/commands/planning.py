"""`ground`, `round-robin` and `move`: where and when matches are played."""

import click

from scoreline_cli.commands.fixtures import find_fixture, kickoff_of, print_fixtures
from scoreline_cli.commands.parameters import slug
from scoreline_cli.connection import Command, connect
from scoreline_cli.listing import Row
from scoreline_cli.teams import Teams
from scoreline_cli.terminal import count, say, warn

_WHEN = "YYYY-MM-DD[THH:MM]"


@click.command(cls=Command)
@click.argument("season", type=slug)
@click.argument("team")
@click.argument("name")
def ground(season: str, team: str, name: str) -> None:
    """Give a team its home ground. A NAME of "" takes it away."""
    api = connect()
    path = f"/seasons/{season}/teams/{Teams(api, season).named(team)['id']}"
    saved = api.send("PATCH", path, {"ground": name or None})
    say(
        f"{saved['name']} plays at {saved['ground']}."
        if name
        else f"{saved['name']} has no ground."
    )


@click.command("round-robin", cls=Command)
@click.argument("season", type=slug)
@click.option("--start", metavar=_WHEN, help="Of the first round, in the season's time zone.")
@click.option("--every", "interval_days", type=int, default=7, metavar="DAYS", show_default=True)
@click.option("--skip", "skip_dates", multiple=True, metavar="YYYY-MM-DD", help="A blank date.")
@click.option("--meetings", type=int, metavar="N", help="By default, as the season's rules say.")
@click.option("--dry-run", is_flag=True, help="Show the list, and save nothing.")
@click.option("--draw", help="From a dry run. Exactly that list is saved, or nothing is.")
def round_robin(season: str, dry_run: bool, **wanted: object) -> None:
    """Give a season that has teams, and no fixtures yet, a round robin."""
    path = f"/seasons/{season}/round-robin"
    made = connect().exchange("POST", path, {"dry_run": dry_run}, json=wanted)[1]
    print_fixtures(made, "text")
    _warn_of(made)
    if dry_run:
        say(
            f"Nothing is saved. To save this list, put --draw {made['draw']} in place of --dry-run."
        )
    else:
        say(f"Added {count(len(made['fixtures']), 'fixture')}.")


@click.command(cls=Command)
@click.argument("season", type=slug)
@click.argument("home")
@click.argument("away")
@click.option("--to", "kickoff", metavar=_WHEN, help="In the season's time zone.")
@click.option("--venue", metavar="NAME", help='"" goes back to the home ground.')
@click.option("--swap", is_flag=True, help="Swap home and away. Picks follow their teams.")
@click.option("--round", "round_", type=int, metavar="N", help="Where the pair meets twice.")
@click.option("--dry-run", is_flag=True, help="Show any clashes, and save nothing.")
def move(
    season: str,
    home: str,
    away: str,
    swap: bool,
    round_: int | None,
    dry_run: bool,
    **given: str | None,
) -> None:
    """Move a match to another time or place."""
    change: dict[str, object] = {name: it or None for name, it in given.items() if it is not None}
    if not (change or swap):
        raise click.UsageError("Give --to, --venue or --swap.")
    api = connect()
    before = find_fixture(api, season, home, away, round_)
    if swap:
        sides = [before["home"], before["away"]]
        change |= {"home": sides[1], "away": sides[0], "between": sides}
    path = f"/seasons/{season}/fixtures/{before['id']}"
    after = api.exchange("PATCH", path, {"dry_run": dry_run}, json=change)[1]
    told = [f"{after['home']} v {after['away']}", kickoff_of(after), after["venue"]]
    say(", ".join(filter(None, told)) + (" (not saved)" if dry_run else ""))
    _warn_of(after)


def _warn_of(answer: Row) -> None:
    for warning in answer["warnings"]:
        warn(f"Warning: {warning['detail']}")
