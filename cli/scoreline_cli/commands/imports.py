"""`import`, `import-picks` and `pool-aliases`."""

import contextlib
from pathlib import Path
from typing import Any

import click

from scoreline_cli.api import BrokenOff
from scoreline_cli.commands.parameters import interval, slug
from scoreline_cli.connection import Command, connect
from scoreline_cli.feeds.follow import Feed, follow, import_once
from scoreline_cli.feeds.pace import manners_from_environment
from scoreline_cli.import_report import describe_divisions, describe_import, describe_pick
from scoreline_cli.terminal import Refusal, say
from scoreline_shared.feeds.addresses import is_url
from scoreline_shared.limits import MAX_UPLOAD_BYTES
from scoreline_shared.messages import Message
from scoreline_shared.names import league_id

_dry_run = click.option("--dry-run", is_flag=True, help="Say what would change; change nothing.")
_encoding = click.option(
    "--encoding", metavar="NAME", help="Of a text file that is not UTF-8, such as cp1250."
)
_column = click.option(
    "--column",
    metavar="HEADING=FIELD",
    multiple=True,
    help="What a column holds, such as Hosts=home. Without a heading, give its number: 2=home. "
    "May be repeated.",
)
_dates = click.option(
    "--dates",
    type=click.Choice(["day-first", "month-first"]),
    help="For a file whose dates all fit both.",
)
_alias = click.option(
    "--alias",
    metavar="THEIRS=OURS",
    multiple=True,
    help="The file's name for a team, and the season's. May be repeated.",
)


@click.command("import", cls=Command)
@click.argument("source", metavar="FILE|URL")
@click.option("--season", type=slug, metavar="ID", help="Made if it is new.")
@click.option("--league", metavar="NAME", help="In place of --season, for a file of divisions.")
@click.option("--edition", metavar="YEARS", help="Of that league, such as 2026/27.")
@click.option(
    "--division",
    metavar="PART=WHERE",
    multiple=True,
    help="Where a part goes: a season's id, a new tier, cup or skip. May be repeated.",
)
@click.option("--timezone", metavar="ZONE", help="Of the file's times, such as Europe/London.")
@click.option("--rules", metavar="NAME", help="A preset, such as premier-league.")
@_alias
@click.option("--add-teams", is_flag=True, help="Take unknown names as new teams.")
@click.option("--part", metavar="NAME", help="Which season to take from a file of many.")
@_dates
@click.option("--year", type=int, help="In which the season starts, for dates that have none.")
@_column
@click.option("--skip-bad-rows", is_flag=True, help="Leave out the rows that cannot be read.")
@click.option("--meetings", type=int, metavar="N", help="How often each pair of teams meets.")
@click.option("--overwrite", is_flag=True, help="Let the file win over what the season has.")
@click.option("--keep", is_flag=True, help="Let the season win each conflict, and import the rest.")
@_encoding
@_dry_run
@click.option("--every", type=interval, metavar="TIME", help="Keep asking the URL, such as 5m.")
def import_fixtures(
    source: str, season: str | None, league: str | None, every: int | None, **options: Any
) -> None:
    """Import fixtures and results from a file or a feed."""
    if league and not (season or every or is_url(source)):
        path = f"/leagues/{league_id(league)}/imports"
        _import_file(path, league, Path(source), options | {"name": league})
        return
    if not season or league or options.pop("edition") or options.pop("division"):
        raise click.UsageError("Give --season, or for a file of several divisions give --league.")
    if every and not is_url(source):
        raise click.UsageError("--every follows a URL, not a file.")
    if every and options["dry_run"]:
        raise click.UsageError("--every and --dry-run do not go together.")
    if not is_url(source):
        _import_file(f"/seasons/{season}/imports", season, Path(source), options)
        return
    feed = Feed(source, manners_from_environment())
    if every:
        with contextlib.suppress(KeyboardInterrupt):
            follow(connect, season, feed, every, **options)
    else:
        _report(season, import_once(connect(), season, feed, **options), options)


@click.command("import-picks", cls=Command)
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--pool", type=slug, metavar="ID", required=True)
@click.option("--season", type=slug, metavar="ID", help="Make the pool, on this season, if new.")
@click.option("--late", is_flag=True, help="Take picks past their lock. Members see them as late.")
@click.option("--predictor", metavar="NAME", help="Whose picks, for lines like 'Ash 2-1 Elm'.")
@click.option(
    "--kind", type=click.Choice(["user", "expert", "ai", "guest"]), help="Of that predictor."
)
@click.option("--round", type=int, metavar="N", help="Of those lines, or of a form.")
@click.option(
    "--player",
    metavar="THEIRS=OURS",
    multiple=True,
    help="The file's name for a player, and the pool's. May be repeated.",
)
@click.option(
    "--not-player", metavar="NAME", multiple=True, help="A column to leave out. May be repeated."
)
@_alias
@_column
@click.option("--timezone", metavar="ZONE", help="Of a form's timestamps, if not the season's.")
@_dates
@_encoding
@_dry_run
def import_picks(file: Path, pool: str, **options: Any) -> None:
    """Import a sheet of picks, and its predictors."""
    try:
        _import_file(f"/pools/{pool}/imports", pool, file, options)
    except BrokenOff as lost:
        if options["dry_run"]:
            raise
        raise Refusal(str(Message("picks-file.part-done", cause=lost.message))) from None


@click.command("pool-aliases", cls=Command)
@click.argument("pool", type=slug)
@click.option("--forget-team", metavar="NAME", help="Forget which team this name means.")
@click.option("--forget-player", metavar="NAME", help="Forget whose picks this name heads.")
def pool_aliases(pool: str, forget_team: str | None, forget_player: str | None) -> None:
    """List or forget the names that a pool's sheets use."""
    api, path = connect(), f"/pools/{pool}/aliases"
    for of, name in (("team", forget_team), ("player", forget_player)):
        if name:
            api.exchange("DELETE", path, query={"of": of, "name": name})
    aliases = api.get(path)
    for name, team in aliases["teams"].items():
        say(f"{name} means the team {team}.")
    for name, player in aliases["players"].items():
        say(f"{name} means the player {player}." if player else f"{name} is not a player.")
    if not aliases["teams"] and not aliases["players"]:
        say("The pool remembers no names.")


def _import_file(path: str, target: str, file: Path, options: dict[str, Any]) -> None:
    with file.open("rb") as opened:
        content = opened.read(MAX_UPLOAD_BYTES + 1)
    if len(content) > MAX_UPLOAD_BYTES:
        raise Refusal(f"{file} is larger than the limit of {MAX_UPLOAD_BYTES >> 20} MB.")
    filename = click.format_filename(file.name)
    _report(target, connect().upload(path, content, filename=filename, **options), options)


def _report(target: str, report: Any, options: dict[str, Any]) -> None:
    say(describe_divisions(report) if "parts" in report else describe_import(target, report))
    for change in report.get("changes", []) if "pool" in report else []:
        say(f"  {describe_pick(change)}")
    if options["dry_run"]:
        say("This was a dry run: nothing was written.")
