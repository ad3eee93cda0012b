"""The `scoreline` command."""

from typing import Any

import click

from scoreline_cli.commands import (
    backup,
    bracket,
    fixtures,
    imports,
    leagues,
    planning,
    players,
    repair,
    seasons,
    serve,
    standings,
)
from scoreline_cli.connection import data_option
from scoreline_cli.terminal import Refusal
from scoreline_shared import __version__


class _Scoreline(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly, as `scoreline table epl | head` should.
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise Refusal(f"{where}{error.strerror}.") from None
        except UnicodeEncodeError:
            raise Refusal("Some text is not in the terminal's encoding. Use UTF-8.") from None


@click.group(
    cls=_Scoreline,
    params=[data_option()],
    commands=[
        serve.serve,
        serve.token,
        imports.import_fixtures,
        imports.import_picks,
        imports.pool_aliases,
        seasons.seasons,
        seasons.previous,
        leagues.league,
        seasons.teams,
        seasons.remove_alias,
        seasons.deduct,
        fixtures.fixtures,
        fixtures.result,
        planning.ground,
        planning.round_robin,
        planning.move,
        standings.table,
        bracket.bracket,
        standings.leaderboard,
        players.pools,
        players.reset_link,
        players.sign_up,
        players.secretary,
        repair.rebuild,
        repair.check,
        backup.backup,
        backup.restore,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="scoreline")
def main() -> None:
    """Live league tables and a score-prediction game.

    `serve` runs the site. The other commands are clients of it: of the stack running in the data
    folder, or of SCORELINE_URL with SCORELINE_ADMIN_TOKEN.
    """
