"""Find the gateway, and the token that belongs to it."""

import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click

from scoreline_cli.api import Api
from scoreline_cli.data_folder import DataFolder, RunningStack, default_path
from scoreline_cli.terminal import Refusal

_DATA = "scoreline.data"


def _remember(context: click.Context, _: click.Parameter, path: Path | None) -> None:
    if path:
        context.meta[_DATA] = path


def data_option() -> click.Option:
    return click.Option(
        ["--data"],
        type=click.Path(file_okay=False, path_type=Path),
        metavar="DIR",
        expose_value=False,
        callback=_remember,
        help="The stack's data folder.  [default: SCORELINE_DATA, or ~/.local/share/scoreline]",
    )


class Command(click.Command):
    """Every command takes --data."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.params.append(data_option())


def chosen_folder() -> DataFolder:
    given = click.get_current_context().meta.get(_DATA) or os.environ.get("SCORELINE_DATA")
    return DataFolder(Path(given) if given else default_path())


def secret_from(variable: str) -> str | None:
    secret = os.environ.get(variable, "").strip()
    if not re.fullmatch(r"[ -~]*", secret):
        raise Refusal(f"{variable} holds a character that cannot be sent in an HTTP header.")
    return secret or None


def site_url(text: str) -> str:
    """The address of a site, without its last slash. Raises ValueError."""
    parts = urlsplit(text.strip())
    plain = parts.hostname and parts.port != 0 and not (parts.username or parts.query)
    if parts.scheme not in ("http", "https") or not plain or parts.fragment:
        raise ValueError(text)
    return parts.geturl().rstrip("/")


def url_from(variable: str) -> str | None:
    try:
        return site_url(text) if (text := os.environ.get(variable)) else None
    except ValueError:
        raise Refusal(f"{variable} must be an address such as https://example.org.") from None


def connect() -> Api:
    url = url_from("SCORELINE_URL")
    token = secret_from("SCORELINE_KEY") or secret_from("SCORELINE_ADMIN_TOKEN")
    public_url = url_from("SCORELINE_PUBLIC_URL")
    if url and token:
        return Api(url, token, public_url)
    folder = chosen_folder()
    stack = folder.running()
    # A folder's token goes to the port that its own stack holds, and nowhere else.
    if stack and (url is None or url in _addresses(stack)):
        return Api(stack.url, token or stack.token, stack.public_url)
    if url:
        return Api(url, None, public_url)
    raise Refusal(
        f"No stack is running in {folder.path}. Start one with `scoreline serve`, name its "
        "folder with --data, or set SCORELINE_URL."
    )


def _addresses(stack: RunningStack) -> set[str | None]:
    return {stack.url, stack.url.replace("//127.0.0.1:", "//localhost:"), stack.public_url}
