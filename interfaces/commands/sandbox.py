"""Workers in isolation."""

from typing import Any

import click

from ..output import Reply
from .group import cli, env_option, json_option, workspace

_PROVIDERS = click.Choice(["bubblewrap", "container", "github"])
name_argument = click.argument("name", default="default")


def _sandboxing() -> Any:
    from .. import sandboxing

    return sandboxing


@cli.group()
def sandbox() -> None:
    """A worker that sees only a copy of the project, its own secrets and its allow-list."""


@sandbox.command()
@name_argument
@click.option("--provider", type=_PROVIDERS, default="bubblewrap", show_default=True)
@click.option("--action", metavar="OWNER/REPO@REF", help="For github: where Surveyor's action is.")
@env_option
@json_option
def init(name: str, provider: str, action: str | None) -> Reply:
    """Write sandboxes/NAME.yaml, and the provider's own files. Never overwrites an edit."""
    return _sandboxing().init(workspace(), name, provider, action)


@sandbox.command()
@name_argument
@click.option("--go", is_flag=True, help="Really start it.")
@click.option("--wait", is_flag=True, help="With --go: return only when it has stopped.")
@click.option("--provider", type=_PROVIDERS, help="In place of the file's.")
@json_option
def launch(name: str, go: bool, wait: bool, provider: str | None) -> Reply:
    """Show what it would be given. With --go, start it."""
    return _sandboxing().launch(workspace(), name, provider, go=go, wait=wait)


@sandbox.command()
@name_argument
@json_option
def status(name: str) -> Reply:
    """Say whether it is running, and why it stopped."""
    return _sandboxing().status(workspace(), name)


@sandbox.command()
@name_argument
@json_option
def sync(name: str) -> Reply:
    """Bring its copy of the project up to date, and fetch its runs."""
    return _sandboxing().sync(workspace(), name)


@sandbox.command()
@name_argument
@click.option("--remove", is_flag=True, help="Also delete its copy.")
@json_option
def stop(name: str, remove: bool) -> Reply:
    """Stop it, and fetch its runs."""
    return _sandboxing().stop(workspace(), name, remove=remove)


@sandbox.command()
@name_argument
@json_option
def export(name: str) -> Reply:
    """Give its endpoints, labels and status, for other tools. They hold no secret."""
    return _sandboxing().export(workspace(), name)
