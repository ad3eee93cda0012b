"""`serve` and `token`."""

import contextlib
import os
import shlex
import shutil
import signal
import socket
import sys
import threading
from types import FrameType

import click

from scoreline_cli.api import Api
from scoreline_cli.commands.parameters import interval, slug
from scoreline_cli.connection import Command, chosen_folder, secret_from, site_url
from scoreline_cli.data_folder import DataFolder, RunningStack, default_path
from scoreline_cli.demo.in_play import Matchday
from scoreline_cli.demo.install import install_demo, pick_dater
from scoreline_cli.feeds.follow import Feed, follow
from scoreline_cli.feeds.pace import manners_from_environment
from scoreline_cli.stack.child import Child
from scoreline_cli.stack.layout import SERVICES, SMTP_VARIABLE, lay_out
from scoreline_cli.stack.listeners import is_loopback, listen, local_url
from scoreline_cli.stack.supervisor import Supervisor
from scoreline_cli.terminal import Refusal, say, warn
from scoreline_shared.feeds.addresses import is_url

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def _public_url(text: str) -> str:
    try:
        return site_url(text)
    except ValueError:
        raise click.BadParameter("give an address such as https://scores.example.org.") from None


def _season_and_url(text: str) -> tuple[str, str]:
    season, _, url = text.partition("=")
    if not is_url(url):
        raise click.BadParameter("give a season's id and its feed, as in epl=https://...")
    return slug(season), url


@click.command(cls=Command)
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets others in.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="PORT",
    default=8000,
    help="0 takes any free one.  [default: 8000]",
)
@click.option("--demo", is_flag=True, help="Add a season and a pool to look around in.")
@click.option(
    "--public-url",
    type=_public_url,
    metavar="URL",
    envvar="SCORELINE_PUBLIC_URL",
    help="The address that players use, for invites and links in e-mail.",
)
@click.option(
    "--follow",
    "follows",
    type=_season_and_url,
    metavar="SEASON=URL",
    multiple=True,
    help="Keep a season in step with a feed. May be repeated.",
)
@click.option(
    "--every",
    type=interval,
    metavar="TIME",
    default="5m",
    help="How often to ask each feed.  [default: 5m]",
)
def serve(
    host: str,
    port: int,
    demo: bool,
    public_url: str | None,
    follows: tuple[tuple[str, str], ...],
    every: int,
) -> None:
    """Run the whole stack in the foreground."""
    folder = chosen_folder()
    manners = manners_from_environment()
    feeds = [(season, Feed(url, manners)) for season, url in follows]
    os.umask(0o077)
    _interrupt_on_stop_signals()
    with contextlib.suppress(KeyboardInterrupt), contextlib.ExitStack() as held:
        lock = held.enter_context(folder.claimed())
        listeners = {"gateway": held.enter_context(listen(host, port))}
        listeners |= {name: held.enter_context(listen("127.0.0.1", 0)) for name in SERVICES[:-1]}
        urls = {name: local_url(listener) for name, listener in listeners.items()}

        secret = secret_from("SCORELINE_ADMIN_TOKEN") or folder.kept_token() or folder.make_token()
        stack = RunningStack(urls["gateway"], public_url, secret)
        site = public_url or _site_for_mail(listeners["gateway"])
        settings = {"SCORELINE_ADMIN_TOKEN": secret, "SCORELINE_PUBLIC_URL": site}
        children = lay_out(folder, lock, listeners, settings)
        held.enter_context(folder.advertising(stack))
        supervisor = held.enter_context(Supervisor(children, urls))
        supervisor.start()

        api = Api(stack.url, secret)
        if demo:
            _add_demo(api, children["predictions"])
        _welcome(stack, folder, listeners["gateway"])
        for season, feed in feeds:
            work = (lambda: api, season, feed, every)
            threading.Thread(target=follow, args=work, daemon=True).start()
        supervisor.keep_running()


def _site_for_mail(gateway: socket.socket) -> str:
    """With no public address, a link can only lead to a site that is for this machine alone."""
    if not os.environ.get(SMTP_VARIABLE):
        return ""
    if not is_loopback(gateway):
        raise Refusal("To send e-mail, give --public-url: the address that its links begin with.")
    return local_url(gateway)


def _interrupt_on_stop_signals() -> None:
    def interrupt(_number: int, _frame: FrameType | None) -> None:
        # `make` passes on a signal that the terminal also sent. The second must not cut in.
        for number in _STOP_SIGNALS:
            signal.signal(number, lambda *_: None)
        raise KeyboardInterrupt

    under_nohup = signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
    for number in _STOP_SIGNALS:
        if not (under_nohup and number == signal.SIGHUP):
            signal.signal(number, interrupt)


def _add_demo(api: Api, predictions: Child) -> None:
    try:
        install_demo(api, pick_dater(predictions.environment, predictions.folder))
    except Refusal as refusal:
        warn(f"The demo is unfinished, and the next --demo will go on with it: {refusal.message}")
    threading.Thread(target=Matchday(api).play, daemon=True).start()


def _welcome(stack: RunningStack, folder: DataFolder, listener: socket.socket) -> None:
    program = sys.argv[0]
    words = ["scoreline" if shutil.which("scoreline") == program else program, "token"]
    if folder.path != default_path():
        words += ["--data", str(folder.path)]
    say(f"scoreline is running at {stack.url}", bold=True)
    if stack.public_url:
        say(f"  Players use  {stack.public_url}")
    elif not is_loopback(listener):
        say("  Invites      need --public-url, with the address that other devices use")
    elif os.environ.get(SMTP_VARIABLE):
        say("  E-mail       its links open only on this machine, without --public-url")
    say(f"  Operator     sign in at {stack.url}/operate")
    say(f"  Admin token  run: {shlex.join(words)}")
    say(f"  Data, logs   {folder.path}")
    say("Press Ctrl-C to stop.")


@click.command(cls=Command)
def token() -> None:
    """Print the admin token, with which the operator signs in."""
    folder = chosen_folder()
    stack = folder.running()
    secret = stack.token if stack else folder.kept_token()
    if secret is None:
        raise Refusal(f"There is no token in {folder.path}. `scoreline serve` makes one.")
    say(secret)
