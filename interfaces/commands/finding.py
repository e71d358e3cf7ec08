"""What exploring has found: listing it, playing it again, and keeping it as a test."""

from pathlib import Path
from typing import Any

import click

from ..output import Reply
from .group import command, env_option, headed_option, url_option


def _finding() -> Any:
    from .. import finding

    return finding


@command()
@click.argument("name", metavar="[ID]", required=False)
def findings(name: str | None) -> Reply:
    """List the defects that exploring has found, or show the manifest of one."""
    return _finding().show(Path.cwd(), name) if name else _finding().listing(Path.cwd())


@command()
@click.argument("name", metavar="ID")
@env_option
@url_option
@headed_option
def replay(name: str, **options: Any) -> Reply:
    """Play a finding's steps again on fresh data. Exits 0 only if it is seen to be gone."""
    return _finding().replay(Path.cwd(), name, **options)


@command()
@click.argument("name", metavar="ID")
@click.option("--write", is_flag=True, help="Add it to e2e/regressions, and run it once.")
@env_option
@url_option
@headed_option
def regression(name: str, **options: Any) -> Reply:
    """Show a finding as a test that is red until the defect is mended."""
    return _finding().regression(Path.cwd(), name, **options)
